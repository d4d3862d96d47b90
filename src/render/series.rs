//! Measures over time, in bounded memory and with every peak kept.

/// About one for each pixel across a plot.
const MAX_BUCKETS: usize = 1024;

/// A tick and a value. A mean has none while no animal lives.
pub(crate) type Point = (u64, Option<f64>);

/// The lowest and highest point of each measure in a stretch of ticks.
type Bucket = Vec<[Point; 2]>;

/// When the buckets run out, neighbours are merged.
#[derive(Debug, Default)]
pub(crate) struct Series {
    buckets: Vec<Bucket>,
    merges: u32,
    pushed: u64,
    ends: Option<[(u64, Vec<Option<f64>>); 2]>,
}

impl Series {
    pub fn push(&mut self, tick: u64, values: Vec<Option<f64>>) {
        if self.pushed >> self.merges == MAX_BUCKETS as u64 {
            let mut buckets = std::mem::take(&mut self.buckets).into_iter();
            while let Some((mut first, second)) = buckets.next().zip(buckets.next()) {
                merge(&mut first, second.into_iter());
                self.buckets.push(first);
            }
            self.merges += 1;
        }
        let new = values.iter().map(|&value| [(tick, value); 2]);
        match self.buckets.get_mut((self.pushed >> self.merges) as usize) {
            Some(bucket) => merge(bucket, new),
            None => self.buckets.push(new.collect()),
        }
        self.pushed += 1;
        match &mut self.ends {
            Some([_, last]) => *last = (tick, values),
            None => self.ends = Some([(tick, values.clone()), (tick, values)]),
        }
    }

    /// Those of the measure at this place, in order of tick.
    pub fn points(&self, place: usize) -> Vec<Point> {
        let extremes = self.buckets.iter().flat_map(|bucket| bucket[place]);
        let ends = self.ends.iter().flatten().map(|(tick, values)| (*tick, values[place]));
        let mut points: Vec<Point> = extremes.chain(ends).collect();
        points.sort_unstable_by_key(|point| point.0);
        points.dedup();
        points
    }
}

fn merge(bucket: &mut Bucket, later: impl Iterator<Item = [Point; 2]>) {
    for ([low, high], [other_low, other_high]) in bucket.iter_mut().zip(later) {
        if other_low.1.is_some_and(|other| low.1.is_none_or(|low| other < low)) {
            *low = other_low;
        }
        if other_high.1 >= high.1 {
            *high = other_high;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_ticks_keep_a_one_tick_peak_and_trough() {
        let mut series = Series::default();
        for tick in 0..=1_000_000 {
            let value = match tick {
                123_457 => Some(900.0),
                765_431 => Some(1.0),
                765_432 => None,
                _ => Some((50 + tick % 7) as f64),
            };
            series.push(tick, vec![value]);
        }
        let points = series.points(0);
        assert!(points.len() <= 2 * MAX_BUCKETS + 2);
        assert!(points.contains(&(123_457, Some(900.0))) && points.contains(&(765_431, Some(1.0))));
        assert_eq!((points[0].0, points[points.len() - 1].0), (0, 1_000_000));
    }
}
