//! A line for each treatment, in its band: of the measures, and of the chance of extinction.

use super::{
    axis::{Axis, shortened},
    chart::{Chart, Shape},
    pens::Pen,
    sheet::{self, Sheet},
    summary::above_zero,
};
use crate::{
    explain::{study as words, words::counted},
    study::{Estimate, Overview, Panel, Response, Study, Treatment},
};

/// How many marks a line has.
const MARKS: usize = 4;

/// By tick. The line breaks where there is no value.
type Points = Vec<(f64, Option<Estimate>)>;

pub(super) fn series(study: &Study, overview: &Overview) -> Sheet {
    let courses = || overview.treatments().flat_map(|it| &it.course);
    let step = counted(courses().map(|it| it.step).max().unwrap_or(1), "tick");
    let mut caption =
        vec![format!("Means of the runs in steps of {step}, with 95% confidence intervals.")];
    let places = overview.measures(study);
    let points = courses().flat_map(|it| it.points.values());
    let mut all = points.flat_map(|point| places.iter().map(|&place| &point[place]));
    if all.clone().any(|it| it.is_incomplete) {
        caption.push("A line ends where one of its runs stopped, unless the rest is known.".into());
    }
    if all.any(|it| it.mean().is_some() && it.count < study.replicates as u64) {
        caption.push("A mean is of the runs that had a value at that tick.".to_owned());
    }
    let group = |&place: &usize| {
        let line = |treatment: &Treatment| {
            let points = treatment.course.iter().flat_map(|it| &it.points);
            let estimate = |runs| Estimate::of_mean(runs).map(|it| above_zero(it, runs));
            points.map(|(&tick, all)| (tick as f64, estimate(&all[place]))).collect::<Points>()
        };
        let ends =
            overview.treatments().flat_map(line).filter_map(|it| it.1).flat_map(Estimate::ends);
        let zero = study.measures[place].is_count().then_some(0.0);
        charts(study, overview, &Axis::of(&words::measure(study, place), ends.chain(zero)), &line)
    };
    with_legend(study, overview, caption, places.iter().map(group).collect())
}

pub(super) fn extinction(study: &Study, overview: &Overview) -> Option<Sheet> {
    let mut caption = vec![
        "The chance that a species has died out by each tick (Kaplan-Meier), with 95% confidence \
         intervals. Runs that ended with it alive are censored."
            .to_owned(),
    ];
    let places = overview.lost(study);
    let steps = overview.treatments().flat_map(|it| places.iter().flat_map(|&at| &it.risks[at]));
    if steps.into_iter().any(|it| it.censored > 0 && it.tick < study.protocol.last_tick()) {
        caption
            .push("Some stopped early, and are taken to be at the same risk as the rest.".into());
    }
    let group = |&place: &usize| {
        let line = |treatment: &Treatment| {
            let (steps, mut points) = (&treatment.risks[place], Points::new());
            for step in steps {
                let tick = step.tick.min(overview.longest) as f64;
                points.extend(points.last().map(|before| (tick, before.1)));
                points.push((tick, Some(step.chance)));
            }
            let is_certain = steps.last().filter(|it| it.chance.value == 1.0);
            points.extend(is_certain.map(|it| (overview.longest as f64, Some(it.chance))));
            points
        };
        let name = Response::Last(place).name(study).replace('_', " ");
        let y = Axis::of(&format!("chance of extinction of the {name}"), [0.0, 1.0]);
        charts(study, overview, &y, &line)
    };
    let groups = places.iter().map(group).collect();
    (!places.is_empty()).then(|| with_legend(study, overview, caption, groups))
}

fn with_legend(
    study: &Study,
    overview: &Overview,
    mut caption: Vec<String>,
    groups: Vec<Vec<Chart>>,
) -> Sheet {
    caption.extend(sheet::omission(study, overview.treatments().filter(|it| it.has_line).count()));
    let is_always_control =
        |place: usize| overview.panels.iter().all(|it| it.treatments[place].is_control);
    let entry = |(place, treatment, pen): (usize, &Treatment, Pen)| {
        let role = if is_always_control(place) { " (control)" } else { "" };
        (shortened(&treatment.values.join(", ")) + role, Some(pen))
    };
    let entries = pens(&overview.panels[0]).into_iter().map(entry);
    let heading = (crate::error::printable(&sheet::keys(study, &overview.keys)), None);
    let legend = [heading].into_iter().chain(entries).filter(|_| !overview.keys.is_empty());
    Sheet { caption, legend: legend.collect(), groups }
}

/// The treatments that have lines, each with its place in the panel.
fn pens(panel: &Panel) -> Vec<(usize, &Treatment, Pen)> {
    let drawn = panel.treatments.iter().enumerate().filter(|it| it.1.has_line);
    let count = drawn.clone().count();
    drawn.enumerate().map(|(number, it)| (it.0, it.1, Pen::numbered(number, count))).collect()
}

fn charts(
    study: &Study,
    overview: &Overview,
    y: &Axis,
    line: &dyn Fn(&Treatment) -> Points,
) -> Vec<Chart> {
    let (first, last) = (study.protocol.origin.tick() as f64, overview.longest as f64);
    let x = Axis::between("time (ticks)", first, last).whole();
    let chart = |panel: &Panel| {
        let (pens, mut shapes) = (pens(panel), Vec::new());
        for (number, &(_, treatment, pen)) in pens.iter().enumerate() {
            // Marks are staggered, so that lines that lie on each other can all be seen.
            let share =
                |mark| (mark as f64 + (number as f64 + 0.5) / pens.len() as f64) / MARKS as f64;
            let ticks = Vec::from_iter((0..MARKS).map(|it| first + (last - first) * share(it)));
            for stretch in line(treatment).split(|point| point.1.is_none()) {
                let points = Vec::from_iter(stretch.iter().filter_map(|it| Some((it.0, it.1?))));
                shapes.extend(
                    Shape::ribbon(&points, pen.ink).into_iter().filter(|_| points.len() > 1),
                );
                shapes.extend(marks(&points, &ticks).into_iter().map(|it| Shape::Mark(it, pen)));
            }
        }
        Chart::new(sheet::panel_title(panel), x.clone(), y.clone(), shapes)
    };
    overview.panels.iter().map(chart).collect()
}

/// On the line, at those of the ticks that it reaches. A point that stands alone has its own.
fn marks(points: &[(f64, Estimate)], ticks: &[f64]) -> Vec<(f64, f64)> {
    let at = |&tick: &f64| {
        let after = points.partition_point(|point| point.0 <= tick);
        let ((x0, from), (x1, to)) = (points.get(after.checked_sub(1)?)?, points.get(after)?);
        Some((tick, from.value + (to.value - from.value) * (tick - x0) / (x1 - x0)))
    };
    match points {
        [only] => vec![(only.0, only.1.value)],
        _ => ticks.iter().filter_map(at).collect(),
    }
}
