//! Boxes and ruled lines on a page.

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

/// A page's ruled lines, each sorted by its place across its own direction.
#[derive(Debug, Default)]
pub struct Rules {
    level: Vec<Area>,
    upright: Vec<Area>,
}

impl Area {
    pub fn between((x1, y1): (f32, f32), (x2, y2): (f32, f32)) -> Self {
        Self { left: x1.min(x2), top: y1.min(y2), right: x1.max(x2), bottom: y1.max(y2) }
    }

    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    pub fn height(&self) -> f32 {
        self.bottom - self.top
    }

    pub fn centre(&self) -> (f32, f32) {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub fn holds(&self, (x, y): (f32, f32)) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Negative where there is a gap between them.
    pub fn shared_width(&self, other: &Self) -> f32 {
        self.right.min(other.right) - self.left.max(other.left)
    }

    pub fn shared_height(&self, other: &Self) -> f32 {
        self.bottom.min(other.bottom) - self.top.max(other.top)
    }

    pub fn is_level_with(&self, other: &Self) -> bool {
        self.shared_height(other) > 0.5 * self.height().min(other.height())
    }
}

impl Rules {
    pub fn new(lines: impl IntoIterator<Item = Area>) -> Self {
        let (mut level, mut upright): (Vec<_>, Vec<_>) =
            lines.into_iter().partition(|line| line.width() > line.height());
        level.sort_by(|a, b| a.top.total_cmp(&b.top));
        upright.sort_by(|a, b| a.left.total_cmp(&b.left));
        Self { level, upright }
    }

    pub fn count(&self) -> usize {
        self.level.len() + self.upright.len()
    }

    /// The box around them all.
    pub fn frame(&self) -> Option<Area> {
        self.level.iter().chain(&self.upright).copied().reduce(Area::union)
    }

    /// Whether a line parts two boxes that stand one over the other. A line under just the upper one's words does not.
    pub fn part_rows(&self, upper: &Area, lower: &Area) -> bool {
        let middle = upper.left.max(lower.left).midpoint(upper.right.min(lower.right));
        let underlines =
            |line: &Area| line.left > upper.left - 1.0 && line.right < upper.right + 1.0;
        self.level_between(upper.bottom - 2.0, lower.top + 2.0)
            .any(|line| (line.left..=line.right).contains(&middle) && !underlines(line))
    }

    pub fn part_columns(&self, left: &Area, right: &Area) -> bool {
        let first = self.upright.partition_point(|line| line.left < left.right - 1.0);
        let between = self.upright[first..].iter().take_while(|line| line.left <= right.left + 1.0);
        between.into_iter().any(|line| (line.top..=line.bottom).contains(&left.centre().1))
    }

    /// Whether a line that is no part of a box runs through the middle of a word.
    pub fn strike(&self, word: &Area, line_of_text: &Area) -> bool {
        let (top, height) = (word.top, word.height());
        self.level_between(top + 0.4 * height, top + 0.65 * height).any(|line| {
            line.shared_width(word) > 0.8 * word.width()
                && line.left > line_of_text.left - 0.4 * height
                && line.right < line_of_text.right + 0.6 * height
        })
    }

    fn level_between(&self, top: f32, bottom: f32) -> impl Iterator<Item = &Area> {
        let first = self.level.partition_point(|line| line.top < top);
        self.level[first..].iter().take_while(move |line| line.top <= bottom)
    }
}

/// The middle one of some measures.
pub fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f32::total_cmp).1)
}
