//! Populations over time, in bounded memory and with every peak kept.

use crate::model::{Census, Population};

/// About one for each pixel across a plot.
const MAX_BUCKETS: usize = 1024;

/// A tick and a count.
type Point = (u64, u64);

/// The lowest and highest point of each population in a stretch of ticks.
type Bucket = Vec<[Point; 2]>;

/// When the buckets run out, neighbours are merged.
#[derive(Debug, Default)]
pub(crate) struct Series {
    buckets: Vec<Bucket>,
    merges: u32,
    pushed: u64,
    ends: Option<[(u64, Census); 2]>,
}

impl Series {
    pub fn push(&mut self, tick: u64, census: Census) {
        if self.pushed >> self.merges == MAX_BUCKETS as u64 {
            let mut buckets = std::mem::take(&mut self.buckets).into_iter();
            while let Some((mut first, second)) = buckets.next().zip(buckets.next()) {
                merge(&mut first, second.into_iter());
                self.buckets.push(first);
            }
            self.merges += 1;
        }
        let new = census.0.iter().map(|&count| [(tick, count); 2]);
        match self.buckets.get_mut((self.pushed >> self.merges) as usize) {
            Some(bucket) => merge(bucket, new),
            None => self.buckets.push(new.collect()),
        }
        self.pushed += 1;
        match &mut self.ends {
            Some([_, last]) => *last = (tick, census),
            None => self.ends = Some([(tick, census.clone()), (tick, census)]),
        }
    }

    /// In order of tick.
    pub fn points(&self, population: Population) -> Vec<Point> {
        let Some(ends) = &self.ends else { return Vec::new() };
        let place = ends[0].1.place_of(population);
        let extremes = self.buckets.iter().flat_map(|bucket| bucket[place]);
        let ends = ends.iter().map(|(tick, census)| (*tick, census[population]));
        let mut points: Vec<Point> = extremes.chain(ends).collect();
        points.sort_unstable();
        points.dedup();
        points
    }
}

fn merge(bucket: &mut Bucket, later: impl Iterator<Item = [Point; 2]>) {
    let count = |point: &Point| point.1;
    for ([low, high], [other_low, other_high]) in bucket.iter_mut().zip(later) {
        *low = std::cmp::min_by_key(*low, other_low, count);
        *high = std::cmp::max_by_key(*high, other_high, count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_ticks_keep_a_one_tick_peak_and_trough() {
        let mut series = Series::default();
        for tick in 0..=1_000_000 {
            let grass = if tick == 123_457 {
                900
            } else if tick == 765_431 {
                1
            } else {
                50 + tick % 7
            };
            series.push(tick, Census(vec![grass, 0]));
        }
        let points = series.points(Population::Grass);
        assert!(points.len() <= 2 * MAX_BUCKETS + 2);
        assert!(points.contains(&(123_457, 900)) && points.contains(&(765_431, 1)));
        assert_eq!((points[0].0, points[points.len() - 1].0), (0, 1_000_000));
    }
}
