//! Means, shares and differences with their 95% confidence intervals.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::Statistics;

/// The quantile that leaves 2.5% on either side.
const UPPER: f64 = 0.975;
/// With more degrees of freedom, statrs loses digits: at ten million it is 2% out.
const MOST_FREEDOM: f64 = 10_000.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    /// One run gives a mean none.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    /// With Student's interval.
    pub fn of_mean(sample: &Statistics) -> Option<Self> {
        let margin = variance_of_mean(sample).map(|it| margin(it, sample.count as f64 - 1.0));
        Self::within(sample.mean()?, margin)
    }

    /// Of two independent samples, with Welch's interval.
    pub fn of_difference(first: &Statistics, second: &Statistics) -> Option<Self> {
        let margin = variance_of_mean(first).zip(variance_of_mean(second)).map(|(a, b)| {
            let part = |own: f64, count: u64| (own / (a + b)).powi(2) / (count - 1) as f64;
            margin(a + b, 1.0 / (part(a, first.count) + part(b, second.count)))
        });
        Self::within(first.mean()? - second.mean()?, margin)
    }

    /// With Wilson's interval, which stays honest near 0 and 1.
    pub fn of_share(share: f64, trials: f64) -> Self {
        let spread = quantile(f64::INFINITY).powi(2) / trials;
        let margin = (spread * (share * (1.0 - share) + spread / 4.0)).sqrt();
        let end = |side: f64| (share + spread / 2.0 + side * margin) / (1.0 + spread);
        let low = if share == 0.0 { 0.0 } else { end(-1.0) };
        let high = if share == 1.0 { 1.0 } else { end(1.0) };
        Self { value: share, interval: Some([low, high]) }
    }

    /// `None` if the value has overflowed.
    pub fn within(value: f64, margin: Option<f64>) -> Option<Self> {
        let interval = margin.map(|it| [value - it, value + it]);
        let interval = interval.filter(|ends| ends.iter().all(|end| end.is_finite()));
        value.is_finite().then_some(Self { value, interval })
    }

    /// Those of the interval, or else the value twice.
    pub fn ends(self) -> [f64; 2] {
        self.interval.unwrap_or([self.value; 2])
    }
}

fn variance_of_mean(sample: &Statistics) -> Option<f64> {
    sample.deviation().map(|it| it * it / sample.count as f64)
}

fn margin(variance: f64, freedom: f64) -> f64 {
    if variance == 0.0 { 0.0 } else { quantile(freedom) * variance.sqrt() }
}

/// Student's. Its distance from the normal one comes to fall in proportion to the degrees of freedom.
/// The last digits are dropped, since they depend on the system's logarithm.
fn quantile(freedom: f64) -> f64 {
    let student = |it| StudentsT::new(0.0, 1.0, it).map_or(f64::NAN, |it| it.inverse_cdf(UPPER));
    let normal = Normal::standard().inverse_cdf(UPPER);
    let exact = match freedom {
        ..=MOST_FREEDOM => student(freedom),
        f64::INFINITY => normal,
        _ => normal + (student(MOST_FREEDOM) - normal) * MOST_FREEDOM / freedom,
    };
    (exact * 1e10).round() / 1e10
}
