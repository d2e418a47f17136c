//! Finding and undoing the slant of a page. Along its lines, ink falls into the sharpest rows.

use image::GrayImage;

use super::lighting::INK;

const MAX_DEGREES: f32 = 12.0;
const MAX_SAMPLES: usize = 30_000;
/// In pixels.
const ROW_HEIGHT: f32 = 4.0;

pub struct Slant {
    pub degrees: f32,
    /// Whether its lines seem to run up or down the picture.
    pub is_sideways: bool,
}

pub fn measure(picture: &GrayImage) -> Slant {
    let (width, shades) = (picture.width() as usize, picture.as_raw());
    let is_ink = |at: usize| shades.get(at).is_some_and(|&shade| shade < INK);
    // Ruled lines run both ways, so only the ink of short strokes is counted.
    let is_stroke = |&at: &usize| {
        is_ink(at)
            && ![1, width].iter().any(|step| [12, 24, 40].iter().all(|far| is_ink(at + far * step)))
    };
    let ink: Vec<usize> = (0..shades.len()).step_by(3).filter(is_stroke).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let sampled = random.choose_multiple(ink, MAX_SAMPLES).into_iter();
    let upright: Vec<(f32, f32)> =
        sampled.map(|at| ((at % width) as f32, (at / width) as f32)).collect();
    let sideways: Vec<(f32, f32)> = upright.iter().map(|&(x, y)| (-y, x)).collect();
    let span = (picture.width() + picture.height()) as f32;
    let [level, turned] = [upright, sideways].map(|points| {
        let best_near = |centre: f32, step: f32, steps: i32| {
            let angles = (-steps..=steps).map(|at| centre + at as f32 * step);
            let scored = angles.map(|degrees| (sharpness(&points, degrees, span), degrees));
            scored
                .max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.abs().total_cmp(&a.1.abs())))
                .unwrap_or_default()
        };
        best_near(best_near(0.0, 0.4, (MAX_DEGREES / 0.4) as i32).1, 0.05, 6)
    });
    let is_sideways = turned.0 > level.0;
    Slant { degrees: if is_sideways { turned.1 } else { level.1 }, is_sideways }
}

fn sharpness(points: &[(f32, f32)], degrees: f32, span: f32) -> f32 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let mut rows = vec![0.0_f32; (2.0 * span / ROW_HEIGHT) as usize + 1];
    for (x, y) in points {
        rows[((y * cos - x * sin + span) / ROW_HEIGHT) as usize] += 1.0;
    }
    // Rows are compared with those half a line away, so that a column of letters doesn't count.
    rows.windows(4).map(|rows| (rows[3] - rows[0]).powi(2)).sum()
}

/// Turns it about its centre, on a canvas that is large enough to lose no corner.
pub fn straighten(picture: GrayImage, degrees: f32) -> GrayImage {
    if degrees.abs() < 0.12 {
        return picture;
    }
    let (sin, cos) = degrees.to_radians().sin_cos();
    let (width, height) = (picture.width() as f32, picture.height() as f32);
    let (across, down) = (width * cos + height * sin.abs(), height * cos + width * sin.abs());
    let (stride, shades) = (picture.width() as usize, picture.as_raw());
    let mut straight = vec![u8::MAX; across as usize * down as usize];
    for (row, pixels) in straight.chunks_mut(across as usize).enumerate() {
        let (from_left, from_top) = (-across / 2.0, row as f32 - down / 2.0);
        let mut x = width / 2.0 + from_left * cos - from_top * sin;
        let mut y = height / 2.0 + from_left * sin + from_top * cos;
        for pixel in pixels {
            if x >= 0.0 && y >= 0.0 && x < width - 1.0 && y < height - 1.0 {
                let (at, right, lower) =
                    (y as usize * stride + x as usize, x - x as u32 as f32, y - y as u32 as f32);
                let blend =
                    |at: usize| shades[at] as f32 * (1.0 - right) + shades[at + 1] as f32 * right;
                *pixel = (blend(at) * (1.0 - lower) + blend(at + stride) * lower + 0.5) as u8;
            }
            (x, y) = (x + cos, y + sin);
        }
    }
    GrayImage::from_raw(across as u32, down as u32, straight).expect("it has that size")
}
