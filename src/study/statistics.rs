//! The mean, deviation and extremes of numbers that come one at a time.

/// The deviation is kept by Welford's method.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Statistics {
    pub count: u64,
    pub sum: f64,
    squares: f64,
    extremes: Option<(f64, f64)>,
    /// Whether there was a number that is not known. Nothing is then said of the others.
    pub is_incomplete: bool,
}

impl Statistics {
    /// As they were when they gave these figures.
    pub fn of(count: u64, sum: f64, deviation: Option<f64>, extremes: Option<(f64, f64)>) -> Self {
        let squares = deviation.map_or(0.0, |it| it * it * count.saturating_sub(1) as f64);
        Self { count, sum, squares, extremes, is_incomplete: false }
    }

    /// A missing value is left out.
    pub fn add(&mut self, value: Option<f64>) {
        value.into_iter().for_each(|value| self.add_many(value, 1));
    }

    /// The outer `None` is a value that is not known.
    pub fn add_known(&mut self, value: Option<Option<f64>>) {
        self.is_incomplete |= value.is_none();
        self.add(value.flatten());
    }

    pub fn add_many(&mut self, value: f64, times: u64) {
        let (before, weight) = (self.mean().unwrap_or(0.0), times as f64);
        (self.count, self.sum) = (self.count.saturating_add(times), self.sum + value * weight);
        let after = self.sum / self.count as f64;
        self.squares += (weight * (value - before) * (value - after)).max(0.0);
        let (least, greatest) = self.extremes.unwrap_or((value, value));
        self.extremes = Some((least.min(value), greatest.max(value)));
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0 && !self.is_incomplete).then(|| self.sum / self.count as f64)
    }

    /// That of a sample, which one value does not have.
    pub fn deviation(&self) -> Option<f64> {
        (self.count > 1 && !self.is_incomplete)
            .then(|| (self.squares / (self.count - 1) as f64).sqrt())
    }

    pub fn least(&self) -> Option<f64> {
        self.extremes.map(|extremes| extremes.0)
    }

    pub fn greatest(&self) -> Option<f64> {
        self.extremes.map(|extremes| extremes.1)
    }
}
