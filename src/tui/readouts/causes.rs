//! Births and deaths by cause, over the last ticks.

use crate::{explain::events::Flow, tui::prelude::*};

const CAUSE_WIDTH: usize = 10;
const LEAST_NAME: u16 = 8;

pub(in crate::tui) struct Causes<'a> {
    state: &'a State,
    /// How many ticks are counted.
    pub ticks: u64,
    flows: Vec<(Population, Vec<Flow>)>,
}

impl<'a> Causes<'a> {
    pub fn of(state: &'a State) -> Self {
        let (flows, ticks) = state.session.charts().flows();
        Self { state, ticks, flows }
    }

    pub fn is_empty(&self) -> bool {
        self.flows.is_empty()
    }

    /// Whether any has been born or has died.
    pub fn has_any(&self) -> bool {
        self.flows.iter().any(|it| !it.1.is_empty())
    }

    /// With a bar for each cause if there is room, and otherwise with a line for each species,
    /// in a table if that is shorter.
    pub fn lines(&self, room: Size) -> Vec<Line<'static>> {
        let rows: usize = self.flows.iter().map(|it| it.1.len().max(1)).sum();
        let name_width = self.flows.iter().map(|it| width_of(self.name(it.0))).max().unwrap_or(0);
        let has_bars = rows <= room.height.into() && name_width + 22 <= room.width;
        let of_one = |(population, flows): &(Population, Vec<Flow>)| {
            let name = self.name(*population);
            let gap = if has_bars || room.width >= 60 { name_width - width_of(name) } else { 0 };
            let name =
                Span::styled(name.to_owned() + &" ".repeat(gap.into()), self.ink(*population));
            match has_bars && !flows.is_empty() {
                true => self.bars(name, flows, room.width),
                false => self.brief(name, flows, room.width),
            }
        };
        let lines: Vec<_> = self.flows.iter().flat_map(of_one).collect();
        let table = (!has_bars).then(|| self.table(name_width, room.width)).flatten();
        table.filter(|table| table.len() <= lines.len()).unwrap_or(lines)
    }

    /// With a column for each cause. `None` if those leave too little of the names.
    fn table(&self, name_width: u16, width: u16) -> Option<Vec<Line<'static>>> {
        let (theme, columns) = (self.state.theme, self.columns());
        let room = width.checked_sub(columns.iter().map(|it| it.1 as u16).sum())?;
        let row = |name: &str, ink, cell: &dyn Fn(&str) -> Span<'static>| {
            let name = shortened(name, room);
            let gap = " ".repeat(name_width.min(room).saturating_sub(width_of(&name)).into());
            let cells = columns.iter().map(|&(cause, width)| {
                let Span { content, style } = cell(cause);
                Span::styled(format!("{content:>width$}"), style)
            });
            [Span::styled(name + &gap, ink)].into_iter().chain(cells).collect::<Line>()
        };
        let head = row("", theme.quiet(), &|cause| Span::styled(cause.to_owned(), theme.quiet()));
        let rows = self.flows.iter().map(|(population, flows)| {
            row(self.name(*population), self.ink(*population), &|cause| {
                flows.iter().find(|it| it.cause == cause).map(signed).unwrap_or_default().into()
            })
        });
        (room >= name_width.min(LEAST_NAME)).then(|| [head].into_iter().chain(rows).collect())
    }

    /// Each cause that has struck any species, with the width of its column.
    fn columns(&self) -> Vec<(&'static str, usize)> {
        let mut all: Vec<&Flow> = self.flows.iter().flat_map(|it| &it.1).collect();
        crate::sort::by_key(&mut all, |it| (!it.is_joining, it.cause));
        let width = |flow: &&Flow| signed(flow).len().max(flow.cause.len()) + 2;
        let columns = all.chunk_by(|a, b| a.cause == b.cause);
        columns.map(|flows| (flows[0].cause, flows.iter().map(width).fold(7, usize::max))).collect()
    }

    fn name(&self, population: Population) -> &str {
        self.state.settings().names.of(population)
    }

    fn ink(&self, population: Population) -> Style {
        self.state.theme.ink(&self.state.swatch(population)).bold()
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
        let digits = all.clone().map(|it| signed(it).len()).fold(5, usize::max);
        let room = usize::from(width).saturating_sub(name.width() + digits + CAUSE_WIDTH + 3);
        let most = all.map(|it| it.count).fold(1, u64::max);
        let line = |(place, flow): (usize, &Flow)| {
            let length = (flow.count as f64 / most as f64 * room as f64).round() as usize;
            let bar =
                if flow.is_joining { theme.either("━", "=") } else { theme.either("─", "-") };
            Line::from(vec![
                if place == 0 { name.clone() } else { " ".repeat(name.width()).into() },
                format!(" {:>digits$} ", signed(flow)).into(),
                Span::styled(format!("{:CAUSE_WIDTH$} ", flow.cause), theme.quiet()),
                Span::styled(bar.repeat(length), ink),
            ])
        };
        flows.iter().enumerate().map(line).collect()
    }
}

fn signed(flow: &Flow) -> String {
    match flow.count {
        0 => "0".to_owned(),
        count => format!("{}{count}", if flow.is_joining { '+' } else { '-' }),
    }
}
