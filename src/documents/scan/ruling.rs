//! Finding a form's ruled lines, which show its boxes, and erasing them, since OCR reads them as letters.

use image::GrayImage;

use crate::documents::layout::Area;

/// As shares of the picture's long side: longer than any letter's stroke, and thinner than a heading's.
const SHORTEST: f32 = 0.021;
const THICKEST: f32 = 0.0028;
/// Thin lines come out paler than letters.
const PALE_INK: u8 = 200;

/// How to step along a line and across it.
#[derive(Clone, Copy)]
struct Direction {
    along: usize,
    across: usize,
    length: usize,
    lanes: usize,
}

/// Returns where they were.
pub fn erase(picture: &mut GrayImage) -> Vec<Area> {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let side = width.max(height).max(2000) as f32;
    let (shortest, thickest) = ((SHORTEST * side) as usize, (THICKEST * side) as usize);
    let level = Direction { along: 1, across: width, length: width, lanes: height };
    let upright = Direction { along: width, across: 1, length: height, lanes: width };
    let (mut rules, mut erased) = (Vec::new(), Vec::new());
    // The serifs of a word can touch along its baseline, so a level line must be longer.
    for (direction, shortest) in [(level, 2 * shortest), (upright, shortest)] {
        for (lane, run) in direction.long_runs(picture, shortest) {
            let pixels = run.clone().map(|at| lane * direction.across + at * direction.along);
            let thin: Vec<usize> = pixels
                .filter(|&at| direction.thickness(picture, at, thickest) <= thickest)
                .collect();
            if thin.len() * 10 >= run.len() * 7 {
                let (start, end, lane) = (run.start as f32, run.end as f32, lane as f32);
                let is_level = direction.along == 1;
                add(
                    &mut rules,
                    if is_level {
                        Area::between((start, lane), (end, lane))
                    } else {
                        Area::between((lane, start), (lane, end))
                    },
                );
                erased.extend(thin.into_iter().flat_map(|at| {
                    [at.saturating_sub(direction.across), at, at + direction.across]
                }));
            }
        }
    }
    let shades: &mut [u8] = picture;
    for at in erased {
        shades.get_mut(at).into_iter().for_each(|shade| *shade = u8::MAX);
    }
    rules
}

/// The runs of neighbouring lanes are one line.
fn add(rules: &mut Vec<Area>, run: Area) {
    let is_same = |rule: &&mut Area| {
        (rule.width() > rule.height()) == (run.width() > run.height())
            && rule.shared_width(&run) > -3.0
            && rule.shared_height(&run) > -3.0
    };
    match rules.iter_mut().rev().take(60).find(is_same) {
        Some(rule) => *rule = rule.union(run),
        None => rules.push(run),
    }
}

impl Direction {
    fn long_runs(self, shades: &[u8], shortest: usize) -> Vec<(usize, std::ops::Range<usize>)> {
        let mut runs = Vec::new();
        for lane in 0..self.lanes {
            let is_ink = |at: usize| shades[lane * self.across + at * self.along] < PALE_INK;
            // Any run that is long enough covers one of these probes.
            let mut probe = 0;
            while probe < self.length {
                if is_ink(probe) {
                    let start = (0..probe).rev().find(|&at| !is_ink(at)).map_or(0, |at| at + 1);
                    probe = (probe..self.length).find(|&at| !is_ink(at)).unwrap_or(self.length);
                    runs.extend((probe - start >= shortest).then_some((lane, start..probe)));
                }
                probe += shortest;
            }
        }
        runs
    }

    fn thickness(self, shades: &[u8], at: usize, most: usize) -> usize {
        let is_ink = |at: Option<usize>| {
            at.and_then(|at| shades.get(at)).is_some_and(|&shade| shade < PALE_INK)
        };
        let before =
            (1..=most).take_while(|step| is_ink(at.checked_sub(step * self.across))).count();
        1 + before + (1..=most).take_while(|step| is_ink(Some(at + step * self.across))).count()
    }
}
