//! The mean, deviation and extremes of numbers that come one at a time.

/// The deviation is kept by Welford's method.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Statistics {
    pub count: u64,
    pub sum: f64,
    squares: f64,
    extremes: Option<(f64, f64)>,
}

impl Statistics {
    /// A missing value is left out.
    pub fn add(&mut self, value: Option<f64>) {
        let Some(value) = value else { return };
        let before = self.mean().unwrap_or(0.0);
        (self.count, self.sum) = (self.count + 1, self.sum + value);
        self.squares += ((value - before) * (value - self.sum / self.count as f64)).max(0.0);
        let (least, greatest) = self.extremes.unwrap_or((value, value));
        self.extremes = Some((least.min(value), greatest.max(value)));
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    /// That of a sample, which one value does not have.
    pub fn deviation(&self) -> Option<f64> {
        (self.count > 1).then(|| (self.squares / (self.count - 1) as f64).sqrt())
    }

    pub fn least(&self) -> Option<f64> {
        self.extremes.map(|extremes| extremes.0)
    }

    pub fn greatest(&self) -> Option<f64> {
        self.extremes.map(|extremes| extremes.1)
    }
}
