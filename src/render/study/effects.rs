//! Each treatment's difference from its control, as a point with its interval, against zero.

use super::{
    axis::Axis,
    chart::{Chart, Shape},
    sheet::{self, Sheet},
};
use crate::{
    explain::study as words,
    render::page::FAINT,
    study::{Overview, Panel, Response, Study, Treatment},
};

pub(super) fn sheet(study: &Study, overview: &Overview) -> Sheet {
    let control = words::control(study);
    let how = if study.protocol.has_independent_seeds { "by Welch's t" } else { "paired by seed" };
    let mut caption = vec![format!(
        "Differences from the control ({control}), with 95% confidence intervals, {how}."
    )];
    let responses = overview.responses(study);
    let effects = overview
        .treatments()
        .filter(|it| !it.is_control)
        .flat_map(|treatment| responses.iter().map(|&it| &treatment.effects[study.place_of(it)]));
    if effects.clone().any(|it| it.treatment.is_incomplete || it.control.is_incomplete) {
        caption.push("Nothing is drawn where a run stopped too soon to tell.".to_owned());
    }
    if effects.clone().filter_map(|it| it.difference()?.interval).any(|[low, high]| low == high) {
        caption
            .push("An interval of no width means that the difference was the same with every seed that was tried.".into());
    }
    let mut sizes = effects
        .filter(|it| !(it.treatment.is_incomplete || it.control.is_incomplete))
        .map(|it| it.treatment.count.min(it.control.count));
    if sizes.any(|size| size < study.replicates as u64) {
        caption.push("Runs with no value are left out; the tables count the others.".to_owned());
    }
    caption.extend(sheet::uneven_ends(study, overview, &responses));
    caption.extend(sheet::omission(study, overview.treatments().count()));
    let groups = responses.iter().map(|&it| charts(study, overview, it)).collect();
    Sheet { caption, groups, ..Sheet::default() }
}

fn charts(study: &Study, overview: &Overview, response: Response) -> Vec<Chart> {
    let place = study.place_of(response);
    let difference = |it: &Treatment| it.effects.get(place)?.difference();
    let ends = overview.treatments().filter_map(difference).flat_map(|it| it.ends());
    let name = format!("difference in {}", words::response(study, response));
    let x = Axis::of(&name, ends.chain([0.0]));
    let chart = |title, name: &str, rows: Vec<(String, &Treatment)>| {
        let (labels, rows): (Vec<_>, Vec<_>) =
            rows.into_iter().map(|it| (it.0, difference(it.1))).unzip();
        let mut chart = Chart::of_rows(title, x.clone(), Axis::of_steps(name, &labels), &rows);
        chart.shapes.insert(0, Shape::Line(vec![(0.0, -0.5), (0.0, rows.len() as f64)], FAINT));
        (!rows.is_empty()).then_some(chart)
    };
    let (panels, first) = (&overview.panels, &overview.panels[0]);
    // One treatment in several settings is best seen in one chart.
    if panels.len() > 1 && panels.iter().all(|it| treated(it).count() == 1) {
        let setting =
            |it: &Panel| Vec::from_iter(it.further.iter().map(|pair| &*pair.1)).join(", ");
        let rows = panels.iter().flat_map(|panel| treated(panel).map(|it| (setting(panel), it)));
        let title =
            words::pairs(overview.keys.iter().zip(treated(first).flat_map(|it| &it.values)));
        let further = Vec::from_iter(first.further.iter().map(|pair| pair.0.clone()));
        return Vec::from_iter(chart(title, &sheet::keys(study, &further), rows.collect()));
    }
    let of_panel = |panel: &Panel| {
        let rows = treated(panel).map(|it| (it.values.join(", "), it)).collect();
        chart(sheet::panel_title(panel), &sheet::keys(study, &overview.keys), rows)
    };
    panels.iter().filter_map(of_panel).collect()
}

fn treated(panel: &Panel) -> impl Iterator<Item = &Treatment> {
    panel.treatments.iter().filter(|it| !it.is_control)
}
