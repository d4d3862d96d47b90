//! What can be saved. A session writes bytes, and its front end finds them a place.

use std::io::Write;

use super::prelude::*;
#[cfg(feature = "images")]
use crate::render::LARGE_PICTURE;
use crate::{
    formats::{check_length, csv::Csv, scenario, world::Format},
    render::{Colouring, PhasePlot, Report, TimePlot},
    run::Export,
};

/// Something that can be saved. Where it has several formats, the ending of the name chooses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "browser", derive(serde::Deserialize, tsify::Tsify))]
pub enum Product {
    /// The whole run, as JSON.
    Run,
    /// A page of HTML.
    Report,
    /// The counts at every tick, as CSV.
    Counts,
    /// The chart of the counts.
    Chart,
    /// The chart of one column against another. The number counts through the pairs.
    Phase(usize),
    /// The field, as a PNG.
    #[cfg(feature = "images")]
    Picture,
    /// The grass, as a world file.
    Grass,
    /// Where the animals and zombies stand.
    Agents,
    /// The scenario with the present settings, as TOML.
    Scenario,
}

/// A row in the list of what can be saved.
pub(crate) struct Offer {
    pub product: Product,
    /// The usual one first.
    pub endings: &'static [&'static str],
    /// Ends the suggested name. In a typed name it decides between offers with the same ending.
    pub word: &'static str,
    pub about: &'static str,
}

impl Offer {
    /// `pair` is the number of the phase chart's pair, if there is such a chart.
    pub fn all(pair: Option<usize>, settings: &Settings) -> Vec<Self> {
        use Product::*;
        let charts: &[&str] = if cfg!(feature = "images") { &["png", "svg"] } else { &["svg"] };
        let offer = |product, endings, word, about| Some(Self { product, endings, word, about });
        #[rustfmt::skip]
        let offers = [
            offer(Run, &["json"][..], "", "The whole run, to continue, rewind or replay"),
            offer(Report, &["html"], "report", "A report to hand in: charts, rules, comparison and answers"),
            offer(Counts, &["csv"], "counts", "The counts at every tick, for a spreadsheet"),
            offer(Chart, charts, "chart", "The chart of the counts"),
            pair.and_then(|it| offer(Phase(it), charts, "phase", "The chart of one species or measure against another")),
            #[cfg(feature = "images")]
            offer(Picture, &["png"], "field", "A picture of the field"),
            offer(Grass, &["rle"], "", "The grass, with its rule and edges, for Golly too"),
            offer(Grass, &["txt"], "", "The grass as rows of 0 and 1"),
            offer(Grass, &["cells"], "", "The grass as rows of . and O"),
            offer(Agents, &["csv", "txt"], "agents", "The agents: where each of them stands"),
            offer(Scenario, &["toml"], "", "The scenario with the present settings, to edit"),
        ];
        let exists = |it: &Self| match it.product {
            Grass => !settings.names.lacks_grass,
            Agents => settings.names.populations().next().is_some(),
            _ => true,
        };
        offers.into_iter().flatten().filter(exists).collect()
    }

    pub fn takes(&self, name: &Path) -> bool {
        let ending = name.extension().unwrap_or_default();
        self.endings.iter().any(|it| ending.eq_ignore_ascii_case(it))
    }
}

impl Session {
    /// Writes a product whole, as the contents of a file of this name. Once they are safe, send
    /// [`Command::Saved`](super::Command::Saved).
    pub fn write(&self, product: Product, name: &Path, out: &mut dyn Write) -> Result<()> {
        if let Some(job) = Job::new(self, product, name) {
            return job.advance(out, |_| true).map(drop);
        }
        let run = self.run();
        let written = match product {
            Product::Run => Export::WholeRun.write(run, out),
            Product::Agents => Export::Agents.write(run, out),
            Product::Grass => {
                let export = grass_export(name)?;
                export.least_length(name, run.view().grid(), run.view().settings())?;
                export.write(run, out)
            }
            #[cfg(feature = "images")]
            Product::Picture => self.colouring().write_picture(out, run.view(), LARGE_PICTURE),
            Product::Scenario => out.write_all(self.scenario_text()?.as_bytes()),
            _ => return Err(Error::new("this run has no two columns to chart")),
        };
        written.map_err(|cause| Error::writing(name, &cause))
    }

    /// What to call its files, such as `wolf-sheep-1`.
    pub(crate) fn file_stem(&self) -> String {
        let start = self.run().scenario();
        let words = start.name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        format!("{}-{}", words.collect::<Vec<_>>().join("-"), start.seed)
    }

    /// Says where a product that tells of the run would end, if that is before the run does.
    pub fn early_end(&self, product: Product) -> Option<String> {
        use Product::*;
        let (tick, furthest) = (self.live.destination(), self.live.furthest());
        (matches!(product, Report | Counts | Chart | Phase(_)) && tick < furthest)
            .then(|| format!("It ends at t={tick}, though the run has reached t={furthest}."))
    }

    pub(crate) fn scenario_text(&self) -> Result<String> {
        let start = self.live.recipe_now().build(&mut Vec::new())?;
        let (description, seed) = (self.live.provenance.description.clone(), Some(start.seed));
        let text = scenario::write(&start, &Overrides { description, seed, ..Default::default() });
        check_length(text.len()).map(|()| text)
    }

    pub(super) fn note_saved(&mut self, product: Product, file: PathBuf) {
        self.say(format!("Saved {}.", shown(&file)));
        match product {
            Product::Run => {
                self.saved_notebook = Arc::clone(&self.run().notebook);
                self.set_file(&file);
            }
            Product::Grass => {
                self.warn(grass_export(&file).ok().and_then(|it| it.caveat(self.run())))
            }
            Product::Scenario => {
                self.outcomes.push(Outcome::Tip(Tip::Reload));
                if !self.live.drawn_at_start().is_empty() {
                    self.say("What you drew is not in it.");
                }
                self.live.sources = vec![self.seen(&file)];
                self.live.scenario_file = Some((file, Overrides::default()));
            }
            _ => {}
        }
    }

    /// Notes the file that holds the run as it is. An autosave does not count, since a later one
    /// will overwrite it.
    pub(crate) fn set_file(&mut self, file: &Path) {
        self.live.is_unsaved = self.front_end.is_autosave(file);
        self.live.has_unsaved_start = false;
        self.live.file = (!self.live.is_unsaved).then(|| self.seen(file));
    }

    pub(crate) fn mark_saved(&mut self) {
        self.saved_notebook = Arc::clone(&self.run().notebook);
        (self.live.is_unsaved, self.live.has_unsaved_start, self.live.file) = (false, false, None);
    }
}

fn grass_export(name: &Path) -> Result<Export> {
    let unknown = || Error::new(format!("{} does not end in .rle, .cells or .txt", name.display()));
    Format::of(name).map(Export::Grass).ok_or_else(unknown)
}

/// The writing of a report, a chart or the counts, by going through the run again. It has a copy of
/// the run to itself, so it can be done in steps or on another thread.
pub struct Job {
    replay: Replay,
    observer: Observer,
    title: String,
    name: PathBuf,
}

enum Observer {
    Report(Box<Report>, Colouring),
    Counts(Vec<Measure>),
    Chart(TimePlot),
    Phase(PhasePlot),
}

impl Job {
    /// For a product that needs every tick again. `None` for the others, which
    /// [`Session::write`] makes quickly.
    pub fn new(session: &Session, product: Product, name: &Path) -> Option<Self> {
        let (settings, provenance) = (&session.run().scenario().settings, &session.live.provenance);
        let observer = match product {
            Product::Report => {
                let mut report = Report::new(provenance.clone(), settings);
                report.furthest = session.live.furthest();
                report.comparison = session.comparison().clone();
                Observer::Report(report.into(), session.colouring().clone())
            }
            Product::Counts => Observer::Counts(Measure::all(settings).collect()),
            Product::Chart => Observer::Chart(TimePlot::new(settings)),
            Product::Phase(pair) => Observer::Phase(PhasePlot::new(session.charts().pair(pair)?)),
            _ => return None,
        };
        let (replay, title) = (Replay::of(session.run()), provenance.title.clone());
        Some(Self { replay, observer, title, name: name.to_owned() })
    }

    /// Works until it is done, or until `go_on`, which is told the percentage done after each tick,
    /// gives false. Returns what is left of the job, which must go on with the same `out`.
    pub fn advance(
        mut self,
        out: &mut dyn Write,
        go_on: impl Fn(u64) -> bool,
    ) -> Result<Option<Self>> {
        if let Observer::Report(report, _) = &mut self.observer {
            while let Some(percent) = report.comparison.percent_done() {
                report.comparison.step();
                if !go_on(percent) {
                    return Ok(Some(self));
                }
            }
        }
        let mut table = Csv::new(&self.name, &mut *out);
        let is_done = loop {
            self.observer.observe(self.replay.run(), &mut table)?;
            let has_stepped = self.replay.step()?;
            let percent =
                self.replay.run().tick().saturating_mul(100) / self.replay.last_tick().max(1);
            if !has_stepped || !go_on(percent) {
                break !has_stepped;
            }
        };
        table.flush()?;
        drop(table);
        if is_done { self.finish(out).map(|()| None) } else { Ok(Some(self)) }
    }

    fn finish(self, out: &mut dyn Write) -> Result<()> {
        let (run, name) = (self.replay.run(), &self.name);
        let written = match self.observer {
            Observer::Report(report, colouring) => {
                out.write_all(report.page(name, run, &colouring)?.as_bytes())
            }
            Observer::Chart(plot) => plot.draw(&self.title, run)?.write(out, name),
            Observer::Phase(mut plot) => plot.draw(&self.title, run)?.write(out, name),
            Observer::Counts(_) => Ok(()),
        };
        written.map_err(|cause| Error::writing(name, &cause))
    }
}

impl Observer {
    /// The counts are written as they come, since there may be more than memory holds.
    fn observe(&mut self, run: &Run, table: &mut Csv<impl Write>) -> Result<()> {
        match self {
            Self::Report(report, _) => report.observe(run),
            Self::Chart(plot) => plot.observe(run),
            Self::Phase(plot) => plot.observe(run),
            Self::Counts(measures) => {
                if run.tick() == 0 {
                    let names = measures.iter().map(|it| it.name(&run.scenario().settings));
                    table.texts(["tick"]).texts(names).end_row()?;
                }
                let values = measures.iter().map(|&it| run.view().measure(it));
                table.counts([run.tick()]).numbers(values).end_row()?;
            }
        }
        Ok(())
    }
}
