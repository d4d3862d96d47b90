//! A run on one page of HTML that needs no other file.

use std::{fmt::Write, path::Path};

use super::{
    Colouring, PhasePlot, TimePlot,
    html::{self, escaped, list, rules, section},
    repeat, report_lesson,
};
use crate::{
    error::{Error, Result},
    explain::{
        Explanation, Provenance, changes, events,
        words::{capitalised, counted, rounded, significant},
    },
    formats::save,
    model::{EventTotals, Population, Settings, columns::Measure},
    run::{Replay, Run},
    study::{Comparison, Statistics},
};

const HOLDS_RUN: &str = "<p>This file holds the run itself. Without <code>run</code>, the command \
                         shows it in the terminal.</p>\n";

pub(crate) struct Report {
    /// The last tick that the run has reached, if it was rewound.
    pub furthest: u64,
    provenance: Provenance,
    plot: TimePlot,
    /// Of the first two species.
    phase: Option<PhasePlot>,
    tracked: Vec<Tracked>,
    /// All its work must be done before the page is made.
    pub comparison: Comparison,
}

/// One measure over all ticks at which it had a value.
struct Tracked {
    measure: Measure,
    first: Option<f64>,
    values: Statistics,
}

impl Report {
    /// It must then observe every tick from 0.
    pub fn new(provenance: Provenance, settings: &Settings) -> Self {
        let track = |measure| Tracked { measure, first: None, values: Statistics::default() };
        let tracked = Measure::all(settings).map(track).collect();
        let phase = PhasePlot::usual(settings).filter(|_| settings.species.len() > 1);
        Self {
            furthest: 0,
            provenance,
            plot: TimePlot::new(settings),
            phase,
            tracked,
            comparison: Comparison::default(),
        }
    }

    /// It must then observe every tick from the run's present one.
    pub fn joining(provenance: Provenance, run: &Run) -> Result<Self> {
        let mut report = Self::new(provenance, &run.scenario().settings);
        if run.tick() > 0 {
            let mut past = Replay::of(run);
            while past.run().tick() < run.tick() {
                report.observe(past.run());
                past.step()?;
            }
        }
        Ok(report)
    }

    pub fn observe(&mut self, run: &Run) {
        self.plot.observe(run);
        self.phase.iter_mut().for_each(|phase| phase.observe(run));
        for (it, value) in self.tracked.iter_mut().zip(self.plot.latest()) {
            it.first = it.first.or(value);
            it.values.add(value);
        }
    }

    /// The page names the `file` that it is to be, if it holds the run.
    pub fn page(mut self, file: &Path, run: &Run, colouring: &Colouring) -> Result<String> {
        let title = escaped(&self.provenance.title);
        let (command, holds_run) = repeat::command(run, file);
        let command = format!("<pre><code>{}</code></pre>\n", escaped(&command));
        let explanation = Explanation::of(&run.present_scenario(), &self.provenance);
        let parts = [
            header(&title, run) + &run.obstacle().map(stoppage).unwrap_or_default(),
            early_end(run.tick(), self.furthest).unwrap_or_default(),
            report_lesson::opening(run),
            report_lesson::comparison(&self.comparison)?,
            if self.comparison.runs().is_empty() { "" } else { "<h2>The run on screen</h2>\n" }
                .into(),
            format!("<figure class=\"chart\">{}</figure>\n", self.plot.draw("", run)?.svg),
            section("What happened", &(self.numbers(run) + &causes(run).unwrap_or_default())),
            section("What was changed", &self.changes(run)),
            self.figures(run, colouring)?,
            report_lesson::questions(run),
            section("The rules", &rules(&explanation)),
            section("To repeat this run", &(command + if holds_run { HOLDS_RUN } else { "" })),
        ];
        let holds_run = holds_run || !run.notebook.is_empty();
        let saved_run =
            if holds_run { save::in_page(save::FORMAT, &run.to_json()) } else { String::new() };
        Ok(html::page(&self.provenance.title, &format!("{}\n{saved_run}", parts.concat())))
    }

    fn seen(&self) -> impl Iterator<Item = &Tracked> {
        let is_grass = |it: &Tracked| it.measure == Measure::Count(Population::Grass);
        let is_due = move |it: &Tracked| is_grass(it) || it.measure.is_named();
        self.tracked.iter().filter(move |it| is_due(it) || it.values.greatest() > Some(0.0))
    }

    fn numbers(&self, run: &Run) -> String {
        let state = run.view();
        let row = |it: &Tracked| {
            let (all, last) = (it.values, state.measure(it.measure));
            let values = [it.first, last, all.least(), all.mean(), all.greatest()];
            let written = if it.measure.is_named() { |it| significant(it, 4) } else { rounded };
            let cells = values.map(|value| value.filter(|it| it.is_finite()).map(written));
            let cells = cells.map(|it| format!("<td>{}</td>", it.unwrap_or_default()));
            let name = escaped(&it.measure.name(state.settings()));
            format!("<tr><th>{name}</th>{}</tr>\n", cells.concat())
        };
        let head =
            ["", "Start", "End", "Lowest", "Mean", "Highest"].map(|it| format!("<th>{it}</th>"));
        let rows: String = self.seen().map(row).collect();
        format!("<table>\n<tr>{}</tr>\n{rows}</table>\n", head.concat())
    }

    fn changes(&self, run: &Run) -> String {
        let at_start = changes::at_start(&self.provenance, run.scenario());
        let at_start = at_start.into_iter().map(|it| format!("From the start: {it}."));
        let mut later = [changes::interventions(run), changes::during(run)].concat();
        crate::sort::by_key(&mut later, |it| it.0);
        let later = later.into_iter().map(|(tick, it)| format!("At tick {tick}: {it}."));
        list(at_start.chain(later)).unwrap_or("<p>Nothing was changed in this run.</p>\n".into())
    }

    /// The field and, if two species were there, one against the other.
    #[cfg_attr(not(feature = "images"), allow(unused_variables))]
    fn figures(&mut self, run: &Run, colouring: &Colouring) -> Result<String> {
        let mut figures = String::from("<div class=\"pair\">\n");
        #[cfg(feature = "images")]
        figures.push_str(&field(run.view(), colouring));
        let has_seen = |measure: &Measure| self.seen().any(|it| it.measure == *measure);
        let were_there = self.phase.as_ref().is_some_and(|it| it.measures.iter().all(has_seen));
        if let Some(phase) = self.phase.as_mut().filter(|_| were_there) {
            _ = writeln!(figures, "<figure>{}</figure>", phase.draw("", run)?.svg);
        }
        Ok(figures + "</div>\n")
    }
}

#[cfg(feature = "images")]
pub(super) fn field(state: crate::run::View, colouring: &Colouring) -> String {
    use base64::{Engine, prelude::BASE64_STANDARD};

    let png = BASE64_STANDARD.encode(colouring.picture_in_memory(state, [960, 1600]));
    let (names, scheme) = (&state.settings().names, colouring.scheme(state));
    let is_plainly_shown = |&it: &Population| match it {
        Population::Grass => scheme.shows_grass,
        _ => scheme.shaded.iter().all(|shaded| it != shaded.0.into()),
    };
    let populations = names.populations().filter(|&it| state.count(it) > 0);
    let population = |it| key(scheme.palette.swatch(it).colour, names.of(it));
    let populations = populations.filter(is_plainly_shown).map(population);
    let legend: String = populations.chain(scheme.scales().map(scale_key)).collect();
    format!(
        "<figure><img alt=\"The field\" src=\"data:image/png;base64,{png}\">\
         <figcaption>The field at tick {}.{legend}</figcaption></figure>\n",
        state.tick()
    )
}

#[cfg(feature = "images")]
fn key(colour: crate::model::Colour, name: &str) -> String {
    format!(" <span class=\"key\"><i style=\"background:{colour}\"></i>{}</span>", escaped(name))
}

#[cfg(feature = "images")]
fn scale_key(scale: &super::ColourScale) -> String {
    if !scale.classes().is_empty() {
        let class = |(value, name): (f64, &String)| key(scale.colour_of(value, None), name);
        let classes: String = scale.visible_classes().map(class).collect();
        let title = escaped(&scale.title_of_classes().unwrap_or_default());
        return format!(" <span class=\"key\">{title}</span>{classes}");
    }
    let stops: String = scale.colours.iter().map(|colour| format!(",{colour}")).collect();
    let (title, [low, high]) = (escaped(&scale.title()), scale.range_in_words());
    format!(
        " <span class=\"key\">{title}: {low} \
         <i class=\"scale\" style=\"background:linear-gradient(90deg{stops})\"></i>{high}</span>"
    )
}

fn header(title: &str, run: &Run) -> String {
    let (seed, size) = (run.scenario().seed(), run.scenario().size());
    let (ticks, width, height) = (counted(run.tick(), "tick"), size.width(), size.height());
    format!(
        "<header>\n<h1>{title}</h1>\n<p>Seed {seed} &middot; {ticks} &middot; {width} by {height} \
         cells &middot; pasture {}</p>\n</header>\n",
        env!("CARGO_PKG_VERSION")
    )
}

fn early_end(tick: u64, furthest: u64) -> Option<String> {
    let rest = || format!("The run had reached tick {furthest}, and was rewound.");
    (tick < furthest)
        .then(|| format!("<p><b>This report ends at tick {tick}.</b> {}</p>\n", rest()))
}

fn stoppage(error: &Error) -> String {
    format!("<p><b>The run went no further.</b> It {}.</p>\n", escaped(&error.headline()))
}

fn causes(run: &Run) -> Option<String> {
    let (names, totals) = (&run.scenario().settings.names, run.view().events());
    let none = EventTotals::none(names.species.len());
    list(names.populations().filter_map(|population| {
        let flows = events::flows(population, &none, &totals).into_iter();
        let flows = flows.map(|it| format!("{} {}", it.count, it.cause));
        let flows = flows.reduce(|all, next| format!("{all}, {next}"))?;
        Some(format!("{}: {flows}.", capitalised(names.of(population))))
    }))
}
