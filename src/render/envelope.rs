//! A measure over time, in bounded memory and with every peak kept.

/// About one for each pixel across a plot.
const MAX_BUCKETS: usize = 1024;

/// A tick and a value. A mean has none while no animal lives.
pub(super) type Point = (u64, Option<f64>);

/// The lowest and highest point in a stretch of ticks.
type Bucket = [Point; 2];

/// When the buckets run out, neighbours are merged.
#[derive(Default)]
pub(super) struct Envelope {
    buckets: Vec<Bucket>,
    merges: u32,
    pushed: u64,
    first_and_last: Option<[Point; 2]>,
}

impl Envelope {
    pub fn push(&mut self, point: Point) {
        if self.pushed >> self.merges == MAX_BUCKETS as u64 {
            self.buckets = self.buckets.chunks(2).map(|pair| merged(pair[0], pair[1])).collect();
            self.merges += 1;
        }
        match self.buckets.get_mut((self.pushed >> self.merges) as usize) {
            Some(bucket) => *bucket = merged(*bucket, [point; 2]),
            None => self.buckets.push([point; 2]),
        }
        self.pushed += 1;
        self.first_and_last.get_or_insert([point; 2])[1] = point;
    }

    pub fn latest(&self) -> Option<f64> {
        self.first_and_last?[1].1
    }

    /// In order of tick.
    pub fn points(&self) -> Vec<Point> {
        let mut points = [&self.buckets, self.first_and_last.as_slice()].concat().into_flattened();
        crate::sort::by_key(&mut points, |point| point.0);
        points.dedup();
        points
    }
}

fn merged([low, high]: Bucket, [later_low, later_high]: Bucket) -> Bucket {
    let is_lower = later_low.1.is_some_and(|later| low.1.is_none_or(|low| later < low));
    let is_higher = later_high.1 >= high.1;
    [if is_lower { later_low } else { low }, if is_higher { later_high } else { high }]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_ticks_keep_a_one_tick_peak_and_trough() {
        let mut envelope = Envelope::default();
        for tick in 0..=1_000_000 {
            let value = match tick {
                123_457 => Some(900.0),
                765_431 => Some(1.0),
                765_432 => None,
                _ => Some((50 + tick % 7) as f64),
            };
            envelope.push((tick, value));
        }
        let points = envelope.points();
        assert!(points.len() <= 2 * MAX_BUCKETS + 2);
        assert!(points.contains(&(123_457, Some(900.0))) && points.contains(&(765_431, Some(1.0))));
        assert_eq!((points[0].0, points[points.len() - 1].0), (0, 1_000_000));
    }
}
