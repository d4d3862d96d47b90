//! The outcomes by treatment: lines for one varied key or for each key of a design, and heat maps for
//! two keys.

use super::{
    axis::{Axis, shortened},
    chart::{Chart, Shape},
    heat_map,
    pens::Pen,
    sheet::{Sheet, uneven_ends},
};
use crate::{
    explain::{study as words, words::listed},
    study::{Estimate, Overview, Profile, Response, Statistics, Study},
};

/// With more values of a key than this, dots would hide the line.
const MAX_DOTTED: usize = 30;

pub(super) fn sheet(study: &Study, overview: &Overview) -> Sheet {
    let (profiles, responses) = (&overview.profiles[..], overview.responses(study));
    let mut summaries = profiles.iter().flat_map(|profile| &profile.summaries);
    let is_pooled = summaries.any(|it| it.runs > study.replicates as u64);
    let plot = Plot { study, profiles, is_pooled };
    let groups = responses.iter().map(|&response| plot.charts(response)).collect();
    let mut caption = plot.caption(&responses);
    caption.extend(uneven_ends(study, overview, &responses));
    Sheet { caption, groups, ..Sheet::default() }
}

/// An interval is not drawn below 0 for what never is.
pub(super) fn above_zero(estimate: Estimate, runs: &Statistics) -> Estimate {
    let least = if runs.least() < Some(0.0) { f64::MIN } else { 0.0 };
    Estimate { interval: estimate.interval.map(|[low, high]| [low.max(least), high]), ..estimate }
}

struct Plot<'a> {
    study: &'a Study,
    profiles: &'a [Profile],
    /// Whether runs of several combinations are taken together. They are no sample of one thing, so
    /// their spread is drawn in place of an interval.
    is_pooled: bool,
}

impl Plot<'_> {
    fn is_map(&self) -> bool {
        !self.profiles[0].keys[1].is_empty()
    }

    fn caption(&self, responses: &[Response]) -> Vec<String> {
        let mut caption = vec![match (self.is_pooled, self.is_map()) {
            (true, _) => self.pooling(),
            (false, true) => {
                "Means and shares of the runs. Where there is room, the 95% confidence \
                              interval is below each; summary.csv has them all."
                    .to_owned()
            }
            (false, false) => {
                "Means and shares of the runs, with 95% confidence intervals.".to_owned()
            }
        }];
        let summaries = self.profiles.iter().flat_map(|profile| &profile.summaries);
        let mut all = summaries.flat_map(|summary| {
            responses.iter().map(|&it| (summary.runs, summary.of(self.study, it)))
        });
        if all.clone().any(|it| it.1.is_incomplete) {
            caption.push("Nothing is drawn where a run stopped too soon to tell.".to_owned());
        }
        if all.any(|(runs, it)| it.mean().is_some() && it.count < runs) {
            caption.push("Means are of the runs with a value; summary.csv counts them.".to_owned());
        }
        let is_design = self.study.protocol.factors.iter().any(|it| it.is_design);
        let counted = self.profiles.iter().take(if is_design { 1 } else { usize::MAX });
        let drawn: u64 = counted.flat_map(|it| &it.summaries).map(|it| it.runs).sum();
        if drawn < self.study.runs() as u64 {
            caption.push("There is room for only some of the values; summary.csv has all.".into());
        }
        caption
    }

    fn pooling(&self) -> String {
        let keys = self.study.protocol.keys();
        match self.is_map() {
            true => format!("Means and shares, averaged over {}.", listed(keys.skip(2), "and")),
            false => {
                let left_out = keys.count() - self.profiles.len();
                let more = if left_out > 0 {
                    format!(" There is no room for {left_out} more keys.")
                } else {
                    String::new()
                };
                format!(
                    "Each point is averaged over all rows of the design that have its value, or one \
                     near it, whatever their other keys. Bands are one standard deviation of the runs.{more}"
                )
            }
        }
    }

    fn estimate(&self, runs: &Statistics, response: Response) -> Option<Estimate> {
        let estimate = match self.is_pooled {
            true if self.is_map() || response.is_share() => Estimate::within(runs.mean()?, None),
            true => Estimate::within(runs.mean()?, runs.deviation()),
            false => response.estimate(runs),
        };
        estimate.map(|it| above_zero(it, runs))
    }

    /// They have one scale, so that they can be compared.
    fn charts(&self, response: Response) -> Vec<Chart> {
        let along = |profile: &Profile| -> Vec<_> {
            let all = profile.summaries.iter().map(|it| it.of(self.study, response));
            all.map(|runs| self.estimate(runs, response)).collect()
        };
        let all = self.profiles.iter().flat_map(along).flatten();
        let name = words::response(self.study, response);
        let bounds = if response.is_share() { &[0.0, 1.0][..] } else { &[] }.iter().copied();
        if self.is_map() {
            let scale = heat_map::scale(&name, all.map(|it| it.value).chain(bounds));
            let chart = |it| heat_map::chart(self.title(it), self.axes(it), &scale, &along(it));
            return self.profiles.iter().map(chart).collect();
        }
        let is_count = response.measure().is_none_or(|it| self.study.measures[it].is_count());
        let ends = all.flat_map(Estimate::ends).chain(bounds).chain(is_count.then_some(0.0));
        let values = Axis::of(&name, ends);
        self.profiles.iter().map(|it| self.line(it, values.clone(), &along(it))).collect()
    }

    fn title(&self, profile: &Profile) -> String {
        words::pairs(profile.held.iter().map(|(key, value)| (key, shortened(value))))
    }

    fn axes(&self, profile: &Profile) -> [Axis; 2] {
        [0, 1].map(|it| {
            Axis::of_steps(&words::key(self.study, &profile.keys[it]), &profile.labels[it])
        })
    }

    /// Along numbers it is a line in a band. Words get a row each.
    fn line(&self, profile: &Profile, values: Axis, estimates: &[Option<Estimate>]) -> Chart {
        let [steps, _] = self.axes(profile);
        let Some((x, places)) = Axis::of_numbers(&steps.name, &profile.labels[0]) else {
            return Chart::of_rows(String::new(), values, steps, estimates);
        };
        let mut points: Vec<_> = places.into_iter().zip(estimates.iter().copied()).collect();
        crate::sort::by_key(&mut points, |point| point.0);
        let mut shapes = Vec::new();
        for stretch in points.split(|point| point.1.is_none()) {
            let known = Vec::from_iter(stretch.iter().filter_map(|it| Some((it.0, it.1?))));
            match known[..] {
                [] => {}
                [(x, it)] => {
                    shapes.push(Shape::Line(it.ends().map(|y| (x, y)).into(), Pen::PLAIN.ink))
                }
                _ => shapes.extend(Shape::ribbon(&known, Pen::PLAIN.ink)),
            }
            let dotted = known.iter().filter(|_| points.len() <= MAX_DOTTED || known.len() == 1);
            shapes.extend(dotted.map(|(x, it)| Shape::Mark((*x, it.value), Pen::PLAIN)));
        }
        Chart::new(String::new(), x, values, shapes)
    }
}
