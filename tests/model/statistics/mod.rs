//! Populations have the right means, which a flaw in the random numbers would shift even where
//! the reference shares it.
//!
//! The tables give the mean ± the standard deviation in many runs of an independent implementation
//! with its own random numbers.

mod classic;
mod ecosystems;
mod formulas;

use pasture::{Run, Scenario};

use crate::real::{self, run_to};

const MOST_STANDARD_ERRORS: f64 = 4.5;

struct Figure<'a> {
    tick: u64,
    column: &'a str,
    mean: f64,
    deviation: f64,
}

fn figures(table: &str) -> Vec<Figure<'_>> {
    let mut rows = table.trim().lines().map(|row| row.split('|').map(str::trim));
    let columns = rows.next().unwrap().skip(1);
    let mut figures = Vec::new();
    for mut row in rows {
        let tick = row.next().unwrap().parse().unwrap();
        for (column, entry) in columns.clone().zip(row).filter(|(_, entry)| !entry.is_empty()) {
            let (mean, deviation) = entry.split_once('±').unwrap();
            let [mean, deviation] = [mean, deviation].map(|text| text.trim().parse().unwrap());
            figures.push(Figure { tick, column, mean, deviation });
        }
    }
    figures
}

fn measure(run: &Run, column: &str) -> f64 {
    match (column.strip_suffix("_vision"), run.count(column)) {
        (Some(species), _) => real::measure(run, &format!("mean({species}, vision)")),
        (_, Ok(count)) => count as f64,
        _ => real::measure(run, column),
    }
}

/// For each figure, its value under every seed.
fn samples(scenario: &Scenario, figures: &[Figure], seeds: u64) -> Vec<Vec<f64>> {
    let mut samples = vec![Vec::new(); figures.len()];
    for seed in 0..seeds {
        let mut run = run_to(0, scenario.clone().with_seed(seed));
        for (figure, sample) in figures.iter().zip(&mut samples) {
            run.seek(figure.tick).unwrap();
            sample.push(measure(&run, figure.column));
        }
    }
    samples
}

/// The table comes from `table_runs` runs, whose error adds to that of the `seeds` made here.
fn assert_means(scenario: &Scenario, table: &str, table_runs: u64, seeds: u64) {
    let figures = figures(table);
    assert!(!figures.is_empty());
    for (figure, sample) in figures.iter().zip(samples(scenario, &figures, seeds)) {
        let what = format!("{} at tick {}", figure.column, figure.tick);
        if figure.deviation == 0.0 {
            assert!(sample.iter().all(|&count| count == figure.mean), "{what}: {sample:?}");
            continue;
        }
        let mean = sample.iter().sum::<f64>() / seeds as f64;
        let error = figure.deviation * (1.0 / seeds as f64 + 1.0 / table_runs as f64).sqrt();
        let errors = (mean - figure.mean).abs() / error;
        println!("{what}: {mean:.3} is {errors:.2} standard errors from {}", figure.mean);
        assert!(errors < MOST_STANDARD_ERRORS, "{what} is too far off");
    }
}
