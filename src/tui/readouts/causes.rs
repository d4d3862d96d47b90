//! Births and deaths by cause, over the last ticks.

use ratatui::{
    layout::Size,
    text::{Line, Span},
};

use crate::{
    explain::events::{Flow, flows},
    model::{EventTotals, Population},
    render::Palette,
    tui::{
        state::{State, WINDOW_TICKS},
        text::{flowed, width_of},
    },
};

const CAUSE_WIDTH: usize = 10;

pub(in crate::tui) struct Causes<'a> {
    state: &'a State,
    /// How many ticks are counted.
    pub ticks: u64,
    flows: Vec<(Population, Vec<Flow>)>,
}

impl<'a> Causes<'a> {
    pub fn of(state: &'a State) -> Self {
        let (now, tick) = (state.simulation().events(), state.simulation().tick());
        let none = EventTotals::none(now.species.len());
        let earlier = state.session.chronicle().events_from(tick.saturating_sub(WINDOW_TICKS));
        let (since, earlier) =
            earlier.filter(|it| tick > WINDOW_TICKS && it.0 < tick).unwrap_or((0, &none));
        let living = state.populations().into_iter().filter(|&it| it != Population::Grass);
        let flows = living.map(|it| (it, flows(it, earlier, &now))).collect();
        Self { state, ticks: tick - since, flows }
    }

    pub fn is_empty(&self) -> bool {
        self.flows.is_empty()
    }

    /// With a bar for each cause if there is room, and otherwise with a line for each species.
    pub fn lines(&self, room: Size) -> Vec<Line<'static>> {
        let palette = Palette::of(self.state.settings());
        let rows: usize = self.flows.iter().map(|it| it.1.len().max(1)).sum();
        let name_width = self.flows.iter().map(|it| width_of(self.name(it.0))).max().unwrap_or(0);
        let has_bars = rows <= room.height.into() && name_width + 22 <= room.width;
        let of_one = |(population, flows): &(Population, Vec<Flow>)| {
            let ink = self.state.theme.ink(palette.swatch(*population));
            let name = self.name(*population);
            let gap = if has_bars || room.width >= 60 { name_width - width_of(name) } else { 0 };
            let name = format!("{name}{:1$}", "", usize::from(gap));
            match has_bars && !flows.is_empty() {
                true => self.bars(Span::styled(name, ink.bold()), flows, room.width),
                false => self.brief(Span::styled(name, ink.bold()), flows, room.width),
            }
        };
        self.flows.iter().flat_map(of_one).collect()
    }

    fn name(&self, population: Population) -> &str {
        self.state.settings().names.of(population)
    }

    fn brief(&self, name: Span<'static>, flows: &[Flow], width: u16) -> Vec<Line<'static>> {
        let quiet = self.state.theme.quiet();
        let flow = |it: &Flow| {
            Line::from(vec![signed(it).into(), Span::styled(format!(" {}", it.cause), quiet)])
        };
        let none = flows.is_empty().then(|| Line::from(Span::styled("none yet", quiet)));
        flowed([name.into()].into_iter().chain(flows.iter().map(flow)).chain(none), width, "  ")
    }

    fn bars(&self, name: Span<'static>, flows: &[Flow], width: u16) -> Vec<Line<'static>> {
        let (theme, ink) = (self.state.theme, name.style);
        let all = self.flows.iter().flat_map(|it| &it.1);
        let digits = all.map(|it| signed(it).len()).fold(5, usize::max);
        let room = usize::from(width).saturating_sub(name.width() + digits + CAUSE_WIDTH + 3);
        let most = flows.iter().map(|it| it.count).fold(1, u64::max);
        let line = |(place, flow): (usize, &Flow)| {
            let length = (flow.count as f64 / most as f64 * room as f64).ceil() as usize;
            let bar = match flow.is_joining {
                true => Span::styled(theme.either("━", "=").repeat(length), ink),
                false => Span::styled(theme.either("─", "-").repeat(length), ink),
            };
            Line::from(vec![
                if place == 0 { name.clone() } else { " ".repeat(name.width()).into() },
                format!(" {:>digits$} ", signed(flow)).into(),
                Span::styled(format!("{:CAUSE_WIDTH$} ", flow.cause), theme.quiet()),
                bar,
            ])
        };
        flows.iter().enumerate().map(line).collect()
    }
}

fn signed(flow: &Flow) -> String {
    format!("{}{}", if flow.is_joining { '+' } else { '-' }, flow.count)
}
