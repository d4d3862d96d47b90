//! Using the tools: pens, stamps, and following an animal.

use super::{Follower, prelude::*, selection::lies_between, tools::Stamp};
use crate::{
    formats::{Contents, Source, world::Pattern},
    model::no_grass,
};

impl Session {
    pub(super) fn choose(&mut self, tool: Tool) {
        if !tool.exists_among(&self.live.settings().names) {
            let missing = if matches!(tool, Tool::Animal(_)) { "species" } else { "tool" };
            self.say(format!("This scenario has no such {missing}."));
        } else if tool == Tool::Stamp && self.tools.stamp.is_none() {
            self.advise("Nothing has been copied.", Tip::SelectOrPickPattern);
        } else if tool == Tool::Follow && !self.run().view().has_animals() {
            self.say("There is no animal to follow.");
        } else {
            (self.tools.tool, self.tools.selection) = (tool, None);
            self.outcomes.push(Outcome::Chosen(tool));
            if let (Tool::Stamp, Some(Stamp { name, rule, .. })) = (tool, &self.tools.stamp) {
                self.warn_of_rule(&name.clone(), *rule);
            }
        }
    }

    pub(super) fn put_away(&mut self) {
        self.choose(self.live.usual_tool());
        self.live.follower = None;
    }

    pub(super) fn press(&mut self, cell: Cell) -> Result<()> {
        self.run().scenario().size().check(cell)?;
        if matches!(self.tools.tool, Tool::Grass | Tool::Stamp) {
            self.reveal_grass();
        }
        self.tools.began_on_grass = self.run().view().grass().get(cell);
        let view = self.run().view();
        match (self.tools.tool, &self.tools.stamp) {
            (Tool::Select, _) => self.select([cell; 2]),
            (Tool::Stamp, Some(stamp)) => {
                let cells: Vec<Cell> = stamp.cells_at(cell, view.grid()).collect();
                match cells.iter().any(|&it| takes_grass(view, it)) {
                    true => self.edit(vec![Edit::Stamp(cells)], false),
                    false => Ok(()),
                }
            }
            (Tool::Follow, _) => {
                self.live.follower = Follower::nearest(view, cell);
                self.outcomes.extend(self.live.followed().map(|_| Outcome::Following));
                Ok(())
            }
            _ => self.use_pen(vec![cell]),
        }
    }

    pub(super) fn drag(&mut self, from: Option<Cell>, to: Cell) -> Result<()> {
        let size = self.run().scenario().size();
        size.check(to)?;
        // The stroke may have begun on the larger grid of an earlier run.
        let from = from.filter(|&cell| size.check(cell).is_ok());
        match self.tools.tool {
            Tool::Select => self.select([self.tools.selection.map_or(to, |it| it[0]), to]),
            Tool::Stamp | Tool::Follow => Ok(()),
            _ => self.use_pen(from.map_or(vec![to], |from| line(from, to))),
        }
    }

    /// A stroke passes over the cells that are closed to the pen, or that it would not change.
    fn use_pen(&mut self, cells: Vec<Cell>) -> Result<()> {
        let (view, tool) = (self.run().view(), self.tools.tool);
        let (names, added) = (&view.settings().names, tool.adds(&view.settings().names));
        if names.populations().next().is_none() {
            return Ok(());
        }
        let mut open = cells.clone();
        open.retain(|&cell| added.is_none_or(|it| view.is_open(cell, it)));
        let edits = self.pen_edits(&open);
        if let Some(population) = added.filter(|_| open.len() < cells.len()) {
            let is_off_land =
                view.off_land().is_some_and(|off| cells.iter().any(|&it| off.get(it)));
            self.say(match is_off_land {
                true => "Nothing can be put off the land.".to_owned(),
                false => format!("That zone is closed to {}.", names.of(population)),
            });
        }
        if edits.is_empty() {
            return Ok(());
        }
        let joined = std::mem::replace(&mut self.tools.is_in_stroke, true);
        self.edit(edits, joined)
    }

    fn pen_edits(&self, cells: &[Cell]) -> Vec<Edit> {
        let (view, tool) = (self.run().view(), self.tools.tool);
        let mows = tool == Tool::Grass && self.tools.began_on_grass;
        let occupied = if tool == Tool::Erase { occupied(view, cells) } else { Vec::new() };
        let would_change = |&cell: &Cell| match tool {
            Tool::Grass if mows => view.grass().get(cell),
            Tool::Grass => takes_grass(view, cell),
            Tool::Zombie => !view.zombies().get(cell),
            Tool::Erase => view.grass().get(cell) || occupied.contains(&cell),
            _ => true,
        };
        let edit = |cell| {
            if mows { Edit::Mow(vec![cell]) } else { tool.edit(cell, &view.settings().names) }
        };
        cells.iter().copied().filter(would_change).map(edit).collect()
    }

    pub(super) fn edit(&mut self, edits: Vec<Edit>, joined: bool) -> Result<()> {
        let (tick, furthest) = (self.run().tick(), self.live.furthest());
        self.live.edit(edits, joined)?;
        self.undone_runs.clear();
        if furthest > tick {
            self.advise(
                format!("A new branch begins. The old one, to t={furthest}, is kept."),
                Tip::Branches,
            );
        }
        Ok(())
    }

    pub(super) fn change_stamp(&mut self, change: fn(&mut Stamp)) -> Result<()> {
        if self.tools.selection.is_some() {
            self.cut()?;
        }
        match (self.tools.tool, &mut self.tools.stamp) {
            (Tool::Stamp, Some(stamp)) => change(stamp),
            _ => self.advise("There is no stamp in hand.", Tip::PickPattern),
        }
        Ok(())
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<()> {
        self.need_grass()?;
        let help = "paste a pattern, in RLE or as rows of . and O; pasted text never acts as keys";
        let source = Source::read("the pasted text", text.as_bytes())?;
        let pattern = self
            .opener
            .world_in(&Contents::Text(source), None)
            .map_err(|error| error.help(help))?;
        self.take_stamp(&pattern, false)
    }

    /// A bundled pattern that names no rule is known to be made for Life.
    pub(super) fn take_stamp(&mut self, pattern: &Pattern, is_bundled: bool) -> Result<()> {
        self.need_grass()?;
        let rule = pattern.rule.or(is_bundled.then_some(LifeRule::LIFE));
        let (stamp, [width, height]) = Stamp::of(&pattern.cells, &pattern.name, rule)?;
        let name = stamp.name.clone();
        self.tools.stamp = Some(stamp);
        self.choose(Tool::Stamp);
        let size = self.run().scenario().size();
        if width > size.width() || height > size.height() {
            let text = format!("At {width}x{height}, {name} does not fit this {size} field.");
            self.advise(text, Tip::Resize);
        }
        self.warn_of_input();
        Ok(())
    }

    /// Patterns are made of grass.
    pub(super) fn need_grass(&self) -> Result<()> {
        if self.live.settings().names.lacks_grass { Err(no_grass()) } else { Ok(()) }
    }
}

fn takes_grass(view: View, cell: Cell) -> bool {
    view.is_open(cell, Population::Grass) && !view.grass().get(cell) && !view.zombies().get(cell)
}

/// Those of the cells of a straight line that have an animal or a zombie.
fn occupied(view: View, line: &[Cell]) -> Vec<Cell> {
    let (Some(&first), Some(&last)) = (line.first(), line.last()) else { return Vec::new() };
    let near = view.occupants().map(|it| it.0).filter(|&it| lies_between(it, [first, last]));
    near.filter(|cell| line.contains(cell)).collect()
}

/// The cells after `from` up to `to`, each touching the one before.
fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let between = |start: u16, end: u16, step: u16| {
        let share = f64::from(step) / f64::from(steps);
        (f64::from(start) + (f64::from(end) - f64::from(start)) * share).round() as u16
    };
    let cell = |step| Cell::new(between(from.x, to.x, step), between(from.y, to.y, step));
    (1..=steps).map(cell).collect()
}
