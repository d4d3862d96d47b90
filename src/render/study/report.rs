//! A sweep on one page of HTML that needs no other file, and from which it can be run again.

use std::path::Path;

use super::{Figure, sheet};
use crate::{
    error::Result,
    explain::{Explanation, Provenance, study as words, words::significant},
    render::{
        html::{self, escaped, paragraph, section},
        repeat,
    },
    study::{Estimate, Overview, Response, Risk, Study, Treatment, manifest},
};

/// A key with more values has only its first and last listed.
const MOST_VALUES: usize = 30;

/// The page names the `file` that it is to be.
pub(crate) fn study_report(study: &Study, overview: &Overview, file: &Path) -> Result<String> {
    let report = Report { study, overview, responses: overview.responses(study) };
    let (name, version) = (&study.protocol.name, env!("CARGO_PKG_VERSION"));
    let header = format!(
        "<header>\n<h1>{}</h1>\n<p>{} runs &middot; pasture {version}</p>\n</header>\n",
        escaped(name),
        study.runs()
    );
    let question = html::prose(&words::question(study, &report.responses));
    let question = format!("<p class=\"answer\">{question}</p>\n{}", paragraph(&study.aim.about));
    let parts = [
        section("The question", &question),
        section("The design", &report.design()),
        report.results()?,
        section("The rules", &report.rules()?),
        section("To repeat this study", &repetition(file)),
    ];
    let body = format!("<main class=\"study\">\n{header}{}</main>\n", parts.concat());
    Ok(html::page(name, &(body + &manifest::in_page(study))))
}

fn repetition(file: &Path) -> String {
    let (command, version) = (repeat::sweep_command(file), env!("CARGO_PKG_VERSION"));
    format!(
        "<pre><code>{}</code></pre>\n<p>This file holds the whole study: \
         its rules, its maps and data, and its seeds. With pasture {version} or later, the command \
         makes every run again on any machine, and writes these figures and the full tables.</p>\n",
        escaped(&command)
    )
}

struct Report<'a> {
    study: &'a Study,
    overview: &'a Overview,
    responses: Vec<Response>,
}

impl Report<'_> {
    fn design(&self) -> String {
        let mut rows = Vec::new();
        for factor in &self.study.protocol.factors {
            for (place, key) in factor.keys.iter().enumerate() {
                let values = factor.values.iter().skip(place).step_by(factor.keys.len());
                let values = match factor.levels() {
                    ..=MOST_VALUES => Vec::from_iter(values.cloned()).join("; "),
                    count => format!(
                        "{}; and {} more",
                        Vec::from_iter(values.take(3).cloned()).join("; "),
                        count - 3
                    ),
                };
                let how = if factor.is_design { " (row by row)" } else { "" };
                rows.push(vec![words::key(self.study, key), key.clone(), values + how]);
            }
        }
        let [runs, statistics] = words::methods(self.study).map(|it| paragraph(&it));
        runs + &html::table(&["What is varied", "Key", "Values"].map(String::from), &rows)
            + &statistics
            + &self.stoppages()
    }

    fn stoppages(&self) -> String {
        let Overview { stopped_by_limit, failed_runs, .. } = *self.overview;
        let notes = [
            (stopped_by_limit, "stopped at the limit of 50 million animals"),
            (
                failed_runs,
                "ended because a formula gave no number, so their treatments have no means",
            ),
        ];
        let notes = notes.into_iter().filter(|note| note.0 > 0);
        notes.map(|(runs, what)| format!("<p><b>Of the runs, {runs} {what}.</b></p>\n")).collect()
    }

    fn results(&self) -> Result<String> {
        let (mut html, mut numbers) = (String::new(), 1..);
        for figure in Figure::ALL {
            let Some(sheet) = figure.sheet(self.study, self.overview) else { continue };
            let (heading, tables) = match figure {
                Figure::Effects => ("Effects", self.each_outcome(Self::effects)),
                Figure::Summary => ("Outcomes", self.each_outcome(Self::means)),
                Figure::Series => ("Over time", String::new()),
                Figure::Extinction => ("Extinction", self.extinctions()),
            };
            let (number, caption) = (numbers.next().unwrap_or(0), escaped(&sheet.full_caption()));
            let figure = format!(
                "<figure>{}<figcaption><b>Figure {number}.</b> {caption}</figcaption></figure>\n",
                sheet.draw("")?.svg
            );
            html += &section(heading, &(figure + &tables));
        }
        Ok(html)
    }

    fn each_outcome(&self, table: fn(&Self, Response) -> String) -> String {
        let omission = sheet::omission(self.study, self.overview.treatments().count());
        let tables = self.responses.iter().map(|&response| {
            let name = words::capitalised(&words::response(self.study, response));
            titled(&name, &response.name(self.study), &table(self, response))
        });
        tables.chain(omission.map(|it| paragraph(&it))).collect()
    }

    /// A row for each treatment that `cells` gives any, after its keys.
    fn table(
        &self,
        headings: &[&str],
        cells: &dyn Fn(&Treatment) -> Option<Vec<String>>,
    ) -> String {
        let row = |treatment: &Treatment| {
            let keys = self.study.combination(treatment.combination).values().map(str::to_owned);
            Some(keys.chain(cells(treatment)?).collect())
        };
        let headings = self.study.protocol.keys().chain(headings.iter().copied()).map(String::from);
        let rows = self.overview.treatments().filter_map(row);
        html::table(&Vec::from_iter(headings), &Vec::from_iter(rows))
    }

    fn effects(&self, response: Response) -> String {
        let size = if self.study.protocol.has_independent_seeds { "Runs" } else { "Pairs" };
        self.table(&["Treatment", "Control", "Difference", "95% interval", size], &|treatment| {
            let it = treatment.effects.get(self.study.place_of(response))?;
            let difference = it.difference();
            let means = [it.treatment, it.control].map(|runs| written(runs.mean(), difference));
            let size = it.pairs().unwrap_or(it.treatment.count).to_string();
            Some([&means[..], &with_interval(difference), &[size]].concat())
        })
    }

    fn means(&self, response: Response) -> String {
        let what = if response.is_share() { "Share" } else { "Mean" };
        self.table(&[what, "95% interval", "Runs"], &|treatment| {
            let runs = treatment.summary.of(self.study, response);
            let size = if runs.is_incomplete { treatment.summary.runs } else { runs.count };
            Some([&with_interval(response.estimate(runs))[..], &[size.to_string()]].concat())
        })
    }

    fn extinctions(&self) -> String {
        let (first, last) = (self.study.protocol.origin.tick(), self.overview.longest);
        let mut ticks = [4, 2, 1].map(|part| first + (last - first).div_ceil(part)).to_vec();
        ticks.dedup();
        let headings = Vec::from_iter(ticks.iter().map(|tick| format!("By tick {tick}")));
        let headings = Vec::from_iter(headings.iter().map(String::as_str).chain(["Median tick"]));
        let table = |place: usize| {
            let table = self.table(&headings, &|treatment| {
                let steps = Some(&treatment.risks[place]).filter(|it| !it.is_empty())?;
                let median = steps.iter().find(|it| it.chance.value >= 0.5);
                let median = median.map_or("not reached".to_owned(), |it| it.tick.to_string());
                Some(ticks.iter().map(|&tick| risk_by(steps, tick)).chain([median]).collect())
            });
            let name = Response::Last(place).name(self.study);
            titled("Chance of extinction, with its 95% interval", &name, &table)
        };
        self.overview.lost(self.study).into_iter().map(table).collect()
    }

    /// Those of the control, or else of the first treatment.
    fn rules(&self) -> Result<String> {
        let number =
            self.overview.treatments().find(|it| it.is_control).map_or(0, |it| it.combination);
        let run = self.study.begin(number, None);
        let Ok(run) = run else { return Ok(paragraph("The first run could not begin.")) };
        let start = run.present_scenario();
        let values = words::pairs(self.study.combination(number).pairs());
        let whose =
            if values.is_empty() { values } else { format!("These are the rules with {values}.") };
        let rules = html::rules(&Explanation::of(&start, &Provenance::as_it_is(&start)));
        #[cfg(feature = "images")]
        let rules = rules + &crate::render::report::field(run.view(), &Default::default());
        Ok(paragraph(&whose) + &rules)
    }
}

fn titled(title: &str, column: &str, table: &str) -> String {
    let (title, column) = (escaped(title), escaped(column));
    format!("<div class=\"compared\">\n<h3>{title} <small>{column}</small></h3>\n{table}</div>\n")
}

/// Past the last step it is known only if it is certain.
fn risk_by(steps: &[Risk], tick: u64) -> String {
    let step = steps.iter().rfind(|it| it.tick <= tick);
    let is_known = steps.last().is_some_and(|it| it.tick >= tick || it.chance.value == 1.0);
    match with_interval(step.filter(|_| is_known).map(|it| it.chance)) {
        [value, interval] if is_known => format!("{value} ({interval})"),
        [unknown, _] => unknown,
    }
}

fn with_interval(estimate: Option<Estimate>) -> [String; 2] {
    let ends = estimate.and_then(|it| it.interval);
    let ends = ends.map(|ends| ends.map(|end| written(Some(end), estimate)).join(" to "));
    [written(estimate.map(|it| it.value), estimate), ends.unwrap_or_default()]
}

/// To the second digit of the width of an interval, past which digits mean nothing.
fn written(value: Option<f64>, like: Option<Estimate>) -> String {
    let Some(value) = value.filter(|it| it.is_finite()) else { return "unknown".to_owned() };
    let width = like.map_or(0.0, |it| it.ends()[1] - it.ends()[0]);
    let text = match (1e-6..1e9).contains(&width) && value.abs() < 1e12 {
        true => format!("{value:.*}", (1.0 - width.log10().floor()).max(0.0) as usize),
        false => significant(value, 4),
    };
    text.replacen('-', "−", 1)
}
