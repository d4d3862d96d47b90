//! Using the tools: pens, stamps, the selection, and following an animal.

use super::{Follower, prelude::*, tools::Stamp};
use crate::{
    explain::words::counted,
    formats::{
        Contents, Source,
        world::{Pattern, write_free_rle},
    },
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
        }
    }

    pub(super) fn put_away(&mut self) {
        self.choose(Tool::usual(&self.live.settings().names));
        self.live.follower = None;
    }

    pub(super) fn press(&mut self, cell: Cell) -> Result<()> {
        self.run().scenario().size().check(cell)?;
        if matches!(self.tools.tool, Tool::Grass | Tool::Stamp) {
            self.reveal_grass();
        }
        let view = self.run().view();
        match (self.tools.tool, &self.tools.stamp) {
            (Tool::Select, _) => self.select([cell; 2]),
            (Tool::Stamp, Some(stamp)) => {
                self.edit(vec![Edit::Stamp(stamp.cells_at(cell, view.grid()).collect())], false)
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

    pub(super) fn select(&mut self, corners: [Cell; 2]) -> Result<()> {
        corners.into_iter().try_for_each(|cell| self.run().scenario().size().check(cell))?;
        self.tools.selection = Some(corners);
        Ok(())
    }

    /// A stroke passes over the cells that are closed to the pen.
    fn use_pen(&mut self, cells: Vec<Cell>) -> Result<()> {
        let (view, tool) = (self.run().view(), self.tools.tool);
        let (names, added) = (&view.settings().names, tool.adds(&view.settings().names));
        if names.populations().next().is_none() {
            return Ok(());
        }
        let open = cells.iter().filter(|&&cell| added.is_none_or(|it| view.is_open(cell, it)));
        let edits: Vec<Edit> = open.map(|&cell| tool.edit(cell, names)).collect();
        if let Some(population) = added.filter(|_| edits.len() < cells.len()) {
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

    pub(super) fn edit(&mut self, edits: Vec<Edit>, joined: bool) -> Result<()> {
        let had_future = !self.run().edits_due().is_empty();
        self.live.edit(edits, joined)?;
        if had_future {
            self.say("A new future begins, without your later edits. Undo brings them back.");
        }
        Ok(())
    }

    pub(super) fn change_stamp(&mut self, change: fn(&mut Stamp)) {
        match (self.tools.tool, &mut self.tools.stamp) {
            (Tool::Stamp, Some(stamp)) => change(stamp),
            _ => self.advise("There is no stamp in hand.", Tip::PickPattern),
        }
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
        let (stamp, [width, height]) = Stamp::of(&pattern.cells, &pattern.name)?;
        let name = shown(Path::new(&pattern.name).file_name().unwrap_or_default().as_ref());
        self.tools.stamp = Some(stamp);
        self.choose(Tool::Stamp);
        let size = self.run().scenario().size();
        if width > size.width() || height > size.height() {
            let text = format!("At {width}x{height}, {name} does not fit this {size} field.");
            self.advise(text, Tip::Resize);
        }
        self.warn_of_rule(&name, pattern.rule.or(is_bundled.then_some(LifeRule::LIFE)));
        self.warn_of_input();
        Ok(())
    }

    /// Patterns are made of grass.
    fn need_grass(&self) -> Result<()> {
        if self.live.settings().names.lacks_grass { Err(no_grass()) } else { Ok(()) }
    }

    pub(super) fn copy(&mut self) -> Result<()> {
        self.need_grass()?;
        let (view, rule) = (self.run().view(), self.live.settings().grass.rule);
        let mut cells = view.grass().clone();
        if let Some([first, last]) = self.tools.selected() {
            let mut inside = Plane::new(view.grid().size);
            inside.fill(first, last);
            cells.intersect(&inside);
        }
        let (stamp, [width, height]) = Stamp::of(&cells, "the selection")?;
        self.tools.stamp = Some(stamp);
        let mut rle = Vec::new();
        write_free_rle(&mut rle, &trimmed(&cells), rule, "Copied from pasture")
            .expect("memory takes any write");
        self.outcomes.push(Outcome::Copied(String::from_utf8_lossy(&rle).into_owned()));
        let count = counted(cells.count(), "cell");
        self.advise(format!("Copied {count} ({width}x{height}) as RLE."), Tip::Paste);
        Ok(())
    }

    pub(super) fn clear(&mut self) -> Result<()> {
        match self.tools.selected() {
            Some([first, last]) => self.edit(vec![Edit::Clear(first, last)], false)?,
            None => self.advise("Nothing is selected.", Tip::Select),
        }
        Ok(())
    }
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

fn trimmed(cells: &Plane) -> Plane {
    let (columns, rows) = cells.bounds().unwrap_or_default();
    let mut trimmed = Plane::blank(columns.len(), rows.len());
    trimmed.paste(cells, -(columns.start as i64), -(rows.start as i64));
    trimmed
}
