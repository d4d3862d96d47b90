//! The parts of a report that belong to a lesson: what was asked, answered and compared.

use super::{
    comparison_plot::{RUN_COLOURS, comparison_plot},
    html::{escaped, section},
    panels::on_paper,
};
use crate::{
    error::Result,
    explain::{trials, words::counted},
    model::Blank,
    run::Run,
    study::{Comparison, Score},
};

/// Further columns have a table, but no chart.
const MOST_CHARTS: usize = 6;

fn written(run: &Run, blank: &Blank) -> Option<String> {
    let lines: Vec<String> = run.notebook.text(blank).trim().lines().map(escaped).collect();
    (!lines.is_empty()).then(|| lines.join("<br>"))
}

/// The name, what the scenario is about, and the prediction.
pub(super) fn opening(run: &Run) -> String {
    let about = Some(escaped(run.scenario().about())).filter(|it| !it.is_empty());
    let parts = [
        written(run, &Blank::Name).map(|it| format!("<p><b>Name:</b> {it}</p>\n")),
        about.map(|it| format!("<p>{it}</p>\n")),
        written(run, &Blank::Prediction).map(|it| format!("<p><b>Prediction:</b> {it}</p>\n")),
    ];
    parts.into_iter().flatten().collect()
}

pub(super) fn questions(run: &Run) -> String {
    let item = |question: &String| {
        let answer = written(run, &Blank::Answer(question.clone()));
        let answer = answer.map(|it| format!("<p class=\"answer\">{it}</p>")).unwrap_or_default();
        format!("<li>{}{answer}</li>\n", escaped(question))
    };
    match run.scenario().questions().iter().map(item).collect::<String>() {
        none if none.is_empty() => none,
        items => section("Questions", &format!("<ol>\n{items}</ol>\n")),
    }
}

pub(super) fn comparison(comparison: &Comparison) -> Result<String> {
    let Some(control) = comparison.runs().first() else { return Ok(String::new()) };
    let mut html = format!("<p>{}</p>\n", escaped(&method(comparison, &control.trial.start.name)));
    for (place, column) in comparison.subjects().iter().enumerate() {
        html += &format!("<div class=\"compared\">\n<h3>{}</h3>\n", escaped(column));
        if place < MOST_CHARTS {
            let svg = comparison_plot(comparison, column)?.svg;
            html += &format!("<figure class=\"chart\">{svg}</figure>\n");
        }
        html += &(table(comparison, column) + "</div>\n");
    }
    Ok(format!("<article>\n<h2>The comparison</h2>\n{html}</article>\n"))
}

fn method(comparison: &Comparison, name: &str) -> String {
    let (ticks, seed) = (counted(comparison.ticks(), "tick"), comparison.first_seed());
    let seeds = match comparison.is_repeated() {
        true => format!(
            "Each was repeated with the same {} seeds, from {seed} on. Lines and numbers are the \
             means of those. Bands and brackets leave out the highest tenth of the seeds and the \
             lowest. A difference from the control is called more than luck if tosses of a coin \
             would be so one-sided less than one time in twenty.",
            Comparison::SEEDS
        ),
        false => "Each was run with one seed only, so a difference may be luck.".to_owned(),
    };
    let opening = format!("The control is {name} with seed {seed}, and each run lasts {ticks}.");
    let caveats = comparison.runs().iter().filter_map(|it| it.caveat());
    [opening, seeds].into_iter().chain(caveats).collect::<Vec<_>>().join(" ")
}

fn table(comparison: &Comparison, column: &str) -> String {
    let mut html =
        "<table>\n<tr><th>Run</th><th>Average over time</th><th>At the end</th></tr>\n".to_owned();
    for (place, run) in comparison.runs().iter().enumerate() {
        let cell = |score| {
            let verdict = comparison.verdict(place, column, score);
            let verdict = verdict.map(|it| format!("<br><small>{it}</small>")).unwrap_or_default();
            format!("<td>{}{verdict}</td>", trials::band(run.score(column, score)))
        };
        let (ink, cells) = (on_paper(RUN_COLOURS[place]), [Score::Average, Score::End].map(cell));
        html += &format!(
            "<tr><th><span class=\"key\"><i style=\"background:rgb({},{},{})\"></i>{}</span> {}</th>{}</tr>\n",
            ink.0,
            ink.1,
            ink.2,
            run.letter(),
            escaped(run.label()),
            cells.concat()
        );
    }
    html + "</table>\n"
}
