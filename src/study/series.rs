//! Populations over time, in bounded memory and with every peak kept.

use crate::model::{Counts, Species};

/// About one for each pixel across a plot.
const MAX_BUCKETS: usize = 1024;

/// A tick and a count.
type Point = (u64, u64);

/// The lowest and highest point of each species in a stretch of ticks.
type Bucket = [[Point; 2]; 4];

/// When the buckets run out, neighbours are merged.
#[derive(Debug, Default)]
pub(crate) struct Series {
    buckets: Vec<Bucket>,
    merges: u32,
    pushed: u64,
    ends: Option<[(u64, Counts); 2]>,
}

impl Series {
    pub fn push(&mut self, tick: u64, counts: Counts) {
        self.ends.get_or_insert([(tick, counts); 2])[1] = (tick, counts);
        if self.pushed >> self.merges == MAX_BUCKETS as u64 {
            self.buckets = self.buckets.chunks(2).map(|pair| merged(pair[0], pair[1])).collect();
            self.merges += 1;
        }
        let new = counts.values().map(|count| [(tick, count); 2]);
        match self.buckets.get_mut((self.pushed >> self.merges) as usize) {
            Some(bucket) => *bucket = merged(*bucket, new),
            None => self.buckets.push(new),
        }
        self.pushed += 1;
    }

    /// In order of tick.
    pub fn points(&self, species: Species) -> Vec<Point> {
        let extremes = self.buckets.iter().flat_map(|bucket| bucket[species as usize]);
        let ends = self.ends.iter().flatten().map(|(tick, counts)| (*tick, counts.of(species)));
        let mut points: Vec<Point> = extremes.chain(ends).collect();
        points.sort_unstable();
        points.dedup();
        points
    }
}

fn merged(first: Bucket, second: Bucket) -> Bucket {
    let count = |point: &Point| point.1;
    std::array::from_fn(|species| {
        let ([low, high], [other_low, other_high]) = (first[species], second[species]);
        [std::cmp::min_by_key(low, other_low, count), std::cmp::max_by_key(high, other_high, count)]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_ticks_keep_a_one_tick_peak_and_trough() {
        let mut series = Series::default();
        for tick in 0..=1_000_000 {
            let sheep = if tick == 123_457 {
                900
            } else if tick == 765_431 {
                1
            } else {
                50 + tick % 7
            };
            series.push(tick, Counts { sheep, ..Counts::default() });
        }
        let points = series.points(Species::Sheep);
        assert!(points.len() <= 2 * MAX_BUCKETS + 2);
        assert!(points.contains(&(123_457, 900)) && points.contains(&(765_431, 1)));
        assert_eq!((points[0].0, points[points.len() - 1].0), (0, 1_000_000));
    }
}
