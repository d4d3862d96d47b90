//! The lines of the chart, and the comparison.

use super::prelude::*;
use crate::{
    explain::trials,
    render::{RUN_COLOURS, related::LINE_COLOURS},
    session::{Band, Compared, Score, Series},
};

/// About one for each pixel.
const MOST_POINTS: u64 = 600;
const MOST_STRIPS: usize = 2;

/// What the person has chosen to see.
#[derive(Default)]
pub(super) struct Subjects {
    /// The measures come first, a few at a time, and the counts last.
    pub charted: usize,
    /// A column, and whether at the end or on average.
    pub compared: (String, bool),
}

#[derive(Serialize, Tsify)]
pub struct Chart {
    pub subjects: Vec<String>,
    pub subject: usize,
    /// From 0 to the end of the axis.
    pub ticks: Vec<f64>,
    /// Each has lines that share an axis.
    pub strips: Vec<Vec<Line>>,
}

#[derive(Serialize, Tsify)]
pub struct Line {
    pub name: String,
    pub ink: Ink,
    /// For each of the ticks.
    pub values: Vec<Option<f64>>,
    /// The same of the run before.
    pub before: Option<Vec<Option<f64>>>,
}

#[derive(Serialize, Tsify)]
pub struct ComparisonView {
    pub columns: Vec<String>,
    pub column: String,
    pub at_end: bool,
    pub ticks: Vec<f64>,
    pub seeds: usize,
    pub is_repeated: bool,
    pub about_bands: String,
    /// How much of the work is done, unless all is.
    pub percent: Option<f64>,
    pub runs: Vec<ComparedRun>,
}

#[derive(Serialize, Tsify)]
pub struct ComparedRun {
    pub letter: char,
    pub label: String,
    /// Unless it is the one on screen.
    pub scenario: Option<String>,
    pub ink: Ink,
    pub score: String,
    pub verdict: Option<String>,
    pub caveat: Option<String>,
    /// The low edge of its band, its mean and the high edge, for each of the ticks.
    pub band: [Vec<Option<f64>>; 3],
}

impl Subjects {
    fn measures(&self, session: &Session) -> Option<Vec<Vec<String>>> {
        session.charts().groups().chunks(MOST_STRIPS).nth(self.charted).map(<[_]>::to_vec)
    }

    /// The measures that must be worked out in each tick.
    pub fn watched(&self, session: &Session) -> Vec<String> {
        self.measures(session).unwrap_or_default().concat()
    }

    pub fn chart(&self, session: &Session) -> Chart {
        let (data, now) = (session.charts(), session.run().tick());
        let axis = data.time_axis(false).ticks();
        let gap = axis.end().div_ceil(MOST_POINTS).max(1);
        let mut ticks: Vec<u64> = (0..=axis.end().div_ceil(gap)).map(|it| it * gap).collect();
        if let Err(place) = ticks.binary_search(&now) {
            ticks.insert(place, now);
        }
        let values = |it: Series| ticks.iter().map(|&tick| Some(it.at(tick)?.1)).collect();
        let inks = Ink::all(session.run().view());
        let line = |(name, colour): (String, _)| Line {
            ink: inks.iter().find(|it| it.0 == name).map_or(Ink::of(colour), |it| it.1.clone()),
            values: data.series(&name).map_or(vec![None; ticks.len()], values),
            before: data.previous(&name).map(values),
            name,
        };
        let groups = self.measures(session).unwrap_or_else(|| data.count_groups(axis, MOST_STRIPS));
        let colours = LINE_COLOURS.into_iter().cycle();
        let strip = |names: Vec<String>| names.into_iter().zip(colours.clone()).map(line).collect();
        let mut subjects: Vec<String> =
            data.groups().chunks(MOST_STRIPS).map(|it| it.concat().join(", ")).collect();
        subjects.extend((!data.populations().is_empty()).then(|| "Counts".to_owned()));
        Chart {
            subject: self.charted.min(subjects.len().saturating_sub(1)),
            subjects,
            strips: groups.into_iter().map(strip).collect(),
            ticks: ticks.iter().map(|&tick| tick as f64).collect(),
        }
    }

    pub fn comparison(&self, session: &Session) -> ComparisonView {
        let (comparison, (wanted, at_end)) = (session.comparison(), &self.compared);
        let columns = comparison.subjects();
        let column = columns.iter().find(|it| *it == wanted).or(columns.first());
        let column = column.cloned().unwrap_or_default();
        let score = if *at_end { Score::End } else { Score::Average };
        let lines: Vec<_> = comparison.runs().iter().map(|it| it.line(&column)).collect();
        let ticks = lines.iter().max_by_key(|line| line.len()).map_or(&[][..], Vec::as_slice);
        let parts: [fn(Band) -> f64; 3] = [|it| it.low, |it| it.mean, |it| it.high];
        let run = |(place, run): (usize, &Compared)| ComparedRun {
            letter: run.letter(),
            label: run.label().to_owned(),
            scenario: (run.trial.start.name != session.run().scenario().name)
                .then(|| printable(&run.trial.start.name)),
            ink: Ink::of(RUN_COLOURS[place]),
            score: trials::band(run.score(&column, score)),
            verdict: comparison.verdict(place, &column, score).map(|it| it.to_string()),
            caveat: run.caveat(),
            band: parts.map(|part| {
                (0..ticks.len()).map(|row| lines[place].get(row)?.1.map(part)).collect()
            }),
        };
        ComparisonView {
            runs: comparison.runs().iter().enumerate().map(run).collect(),
            ticks: ticks.iter().map(|it| it.0 as f64).collect(),
            seeds: crate::session::Comparison::SEEDS,
            about_bands: trials::about_bands(),
            is_repeated: comparison.is_repeated(),
            percent: comparison.percent_done().map(|it| it as f64),
            at_end: *at_end,
            columns,
            column,
        }
    }
}
