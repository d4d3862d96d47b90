//! When the interventions acted, and their names above a plot.

use plotters::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::page::{Area, Drawn, FAINT, TEXT, lettering};
use crate::{
    model::{Edit, TimedEdit},
    run::{Run, View},
};

/// Acts that are closer than this part of the run so far become one mark, which bounds the memory.
const FINEST: u64 = 512;
const MAX_LANES: usize = 8;
const LANE: i32 = 20;

/// For each intervention, the first and last tick of each time that it held.
#[derive(Default)]
pub(super) struct Marks {
    first_tick: Option<u64>,
    spans: Vec<Vec<[u64; 2]>>,
}

/// An intervention's marks in pixels, and where its name goes if there is room for it.
struct Placed<'a> {
    spans: Vec<[i32; 2]>,
    name: &'a str,
    name_at: i32,
    lane: Option<usize>,
}

pub(super) struct Layout<'a>(Vec<Placed<'a>>);

impl Marks {
    pub fn observe(&mut self, view: View) {
        let (tick, settings) = (view.tick(), view.settings());
        let least_gap = (tick - *self.first_tick.get_or_insert(tick)) / FINEST;
        self.spans.resize(settings.interventions.len(), Vec::new());
        for (place, intervention) in settings.interventions.iter().enumerate() {
            let spans = &mut self.spans[place];
            if view.has_acted(place) {
                let end = tick + intervention.lasts.0.map_or(0, u64::from);
                match spans.last_mut().filter(|last| tick <= last[1] + least_gap) {
                    Some(last) => last[1] = end,
                    None => spans.push([tick, end]),
                }
            }
        }
    }

    /// These, and the settings that were changed after tick `first`, in the order of their acts.
    fn with_changes<'a>(&self, run: &'a Run, first: u64) -> Vec<(&'a String, Vec<[u64; 2]>)> {
        let names = run.scenario().settings.names.interventions.iter();
        let mut all: Vec<_> = names.zip(self.spans.clone()).collect();
        for TimedEdit { tick, edit, .. } in run.edits_made().iter().filter(|it| it.tick > first) {
            let Edit::Set(key, _) = edit else { continue };
            match all.iter_mut().find(|(name, _)| *name == key) {
                Some((_, spans)) => spans.push([*tick; 2]),
                None => all.push((key, vec![[*tick; 2]])),
            }
        }
        all.retain(|(_, spans)| !spans.is_empty());
        crate::sort::by_key(&mut all, |(_, spans)| spans[0]);
        all
    }

    /// Gives each name the lowest lane in which it is clear of the others.
    pub fn lay_out<'a>(&self, run: &'a Run, first: u64, x_of: impl Fn(u64) -> i32) -> Layout<'a> {
        let mut taken_to = [i32::MIN; MAX_LANES];
        let place = |(name, spans): (&'a String, Vec<[u64; 2]>)| {
            let spans: Vec<_> = spans.iter().map(|span| span.map(&x_of)).collect();
            let width = 8 * name.width() as i32;
            let name_at = spans[0][0].min(x_of(u64::MAX) + 24 - width);
            let lane = taken_to.iter().position(|&taken| taken + 8 <= name_at);
            if let Some(lane) = lane {
                taken_to[lane] = (name_at + width).max(spans[spans.len() - 1][1]);
            }
            Placed { spans, name, name_at, lane }
        };
        Layout(self.with_changes(run, first).into_iter().map(place).collect())
    }
}

impl Layout<'_> {
    pub fn height(&self) -> u32 {
        let lanes = self.0.iter().filter_map(|it| it.lane).max();
        lanes.map_or(0, |last| (last as u32 + 1) * LANE as u32 + 8)
    }

    /// Each name stands on a rule that joins its marks, which reach down to `bottom`.
    pub fn draw(&self, area: &Area, bottom: i32) -> Drawn {
        let floor = self.height() as i32;
        for Placed { spans, name, name_at, lane } in &self.0 {
            let top = lane.map_or(floor + 4, |lane| floor - lane as i32 * LANE);
            let ink = FAINT.mix(if spans.len() > 20 { 0.3 } else { 0.8 });
            for &[from, to] in spans {
                area.draw(&PathElement::new([(from, top), (from, bottom)], ink))?;
                if to > from {
                    let shade = FAINT.mix(0.14).filled();
                    area.draw(&Rectangle::new([(from, top), (to, bottom)], shade))?;
                }
            }
            if lane.is_some() {
                let rule = [(spans[0][0], top), (spans[spans.len() - 1][1], top)];
                area.draw(&PathElement::new(rule, FAINT))?;
                area.draw_text(name, &lettering(17, TEXT), (*name_at, top - LANE / 2))?;
            }
        }
        Ok(())
    }
}
