//! The tools: pens, stamps, the selection, and following an animal.

use std::path::Path;

use super::App;
use crate::{
    error::{Error, Result, printable},
    explain::words::counted,
    formats::{
        Source,
        world::{Pattern, write_free_rle},
    },
    grid::{Cell, LifeRule, Plane},
    model::Edit,
    session::Follower,
    tui::{
        action::Draw,
        state::{Chart, Stamp, Tool},
    },
};

const NEW_FUTURE: &str = "A new future begins, without your later edits. Undo brings them back.";
const PASTED: &str = "the pasted text";

impl App {
    pub(super) fn apply_draw(&mut self, action: Draw) -> Result<()> {
        let (view, brush) = (self.layout().view, &mut self.state.brush);
        let (cells, is_press) = match action {
            Draw::Choose(tool) => return self.choose(tool),
            Draw::NextTool => return self.choose(self.next_pen()),
            Draw::Turn | Draw::Flip => return self.turn_stamp(action),
            Draw::Copy => return self.copy(),
            Draw::Clear => return self.clear(),
            Draw::Undo => return self.undo(),
            Draw::Press(cell) => (brush.press(cell), true),
            Draw::Drag(cell) => (brush.drag(cell), false),
            Draw::Span(corners) => {
                brush.selection = Some(corners);
                return Ok(());
            }
            Draw::AtCursor if brush.tool != Tool::Select => (brush.press_at_cursor(&view), true),
            Draw::AtCursor | Draw::PenUpOrDown => (brush.pen_up_or_down(&view), true),
            Draw::MoveCursor(right, down) => {
                let cells = brush.move_cursor(right, down, &view);
                self.state.camera.reveal(brush.cursor(), &view);
                (cells, false)
            }
        };
        let Some(&last) = cells.last() else { return Ok(()) };
        self.state.session.arrive()?;
        match (self.state.brush.tool, &mut self.state.brush.selection) {
            (Tool::Select, Some([_, corner])) if !is_press => *corner = last,
            (Tool::Select, selection) => *selection = Some([last; 2]),
            (Tool::Stamp, _) if is_press => self.stamp(last)?,
            (Tool::Follow, _) if is_press => self.follow(last),
            (Tool::Stamp | Tool::Follow, _) => {}
            _ => self.use_pen(cells)?,
        }
        Ok(())
    }

    fn next_pen(&self) -> Tool {
        let names = &self.state.settings().names;
        let mut later = Tool::pens(names).skip_while(|&pen| pen != self.state.brush.tool);
        later.nth(1).unwrap_or(Tool::usual(names))
    }

    fn choose(&mut self, tool: Tool) -> Result<()> {
        let (view, state) = (self.layout().view, &mut self.state);
        let refusal = match tool {
            Tool::Put(_) if !Tool::pens(&state.settings().names).any(|pen| pen == tool) => {
                "This scenario has no such species."
            }
            Tool::Stamp if state.brush.stamp.is_none() => {
                "Nothing has been copied: v selects, and p offers patterns."
            }
            Tool::Follow if !state.view().has_animals() => "There is no animal to follow.",
            _ => "",
        };
        if !refusal.is_empty() {
            state.say(refusal);
            return Ok(());
        }
        state.brush.choose(tool);
        match tool {
            Tool::Follow => {
                let near = state.brush.focus().unwrap_or(view.middle());
                state.session.arrive()?;
                self.follow(near);
            }
            Tool::Stamp | Tool::Select => state.brush.show_cursor(&view),
            _ => state.brush.hover(None),
        }
        Ok(())
    }

    pub(super) fn escape(&mut self) {
        let usual = Tool::usual(&self.state.settings().names);
        self.state.brush.choose(usual);
        self.state.brush.hide_cursor();
        (self.state.session.follower, self.state.panes.are_hidden) = (None, false);
    }

    /// A stroke passes over the cells that are closed to the pen.
    fn use_pen(&mut self, mut cells: Vec<Cell>) -> Result<()> {
        let (view, tool, wanted) = (self.state.view(), self.state.brush.tool, cells.len());
        let (names, mut refusal) = (&view.settings().names, None);
        if let Tool::Put(population) = tool {
            cells.retain(|&cell| view.is_open(cell, population));
            refusal = (cells.len() < wanted)
                .then(|| format!("That zone is closed to {}.", names.of(population)));
        }
        let edits: Vec<Edit> = cells.into_iter().map(|cell| tool.edit(cell, names)).collect();
        refusal.into_iter().for_each(|it| self.state.say(it));
        let continues = !edits.is_empty() && self.state.brush.continues_stroke();
        self.edit(edits, continues)
    }

    pub(super) fn edit(&mut self, edits: Vec<Edit>, continues: bool) -> Result<()> {
        if self.state.session.edit(edits, continues)? {
            self.state.say(NEW_FUTURE);
        }
        Ok(())
    }

    fn follow(&mut self, near: Cell) {
        self.state.session.follower = Follower::nearest(self.state.view(), near);
        if self.layout().charts.contains(&Chart::Animal) {
            (self.state.panes.chart, self.state.panes.hides_chart) = (Chart::Animal, false);
        }
    }

    fn stamp(&mut self, middle: Cell) -> Result<()> {
        let Some(stamp) = &self.state.brush.stamp else { return Ok(()) };
        let cells = stamp.cells_at(middle, self.state.view().grid()).collect();
        self.edit(vec![Edit::Stamp(cells)], false)
    }

    fn turn_stamp(&mut self, how: Draw) -> Result<()> {
        let brush = &mut self.state.brush;
        match brush.stamp.as_mut().filter(|_| brush.tool == Tool::Stamp) {
            Some(stamp) if how == Draw::Turn => stamp.turn(),
            Some(stamp) => stamp.flip(),
            None => self.state.say("There is no stamp in hand: p offers patterns."),
        }
        Ok(())
    }

    pub(super) fn take_pasted_pattern(&mut self, text: &str) -> Result<()> {
        self.opener.warnings.clear();
        let source = Source::read(PASTED, text.as_bytes())?;
        let pattern = self.opener.read_world(&source).map_err(|error| {
            error.help(
                "paste a pattern, in RLE or as rows of . and O; pasted text never acts as keys",
            )
        })?;
        self.take_stamp(&pattern, PASTED, None)?;
        self.dialogs.clear();
        Ok(())
    }

    /// `usual_rule` is the one that it is made for, if it names none.
    pub(super) fn take_stamp(
        &mut self,
        pattern: &Pattern,
        name: &str,
        usual_rule: Option<LifeRule>,
    ) -> Result<()> {
        let (stamp, size) = (stamp_of(&pattern.cells, name)?, self.state.view().grid().size);
        let [width, height] = stamp.extent();
        let name = printable(&Path::new(name).file_name().unwrap_or_default().to_string_lossy());
        self.state.brush.stamp = Some(stamp);
        self.choose(Tool::Stamp)?;
        if width > size.width() || height > size.height() {
            self.state.say(format!("At {width}x{height}, {name} does not fit this {size} field. Settings (e) has the size."));
        }
        self.warn_of_rule(&name, pattern.rule.or(usual_rule));
        self.say_warnings();
        Ok(())
    }

    /// With no selection, all the grass.
    fn copy(&mut self) -> Result<()> {
        self.state.session.arrive()?;
        let view = self.state.view();
        let mut cells = view.grass().clone();
        if let Some([first, last]) = self.state.brush.selected() {
            let mut inside = Plane::new(view.grid().size);
            inside.fill(first, last);
            cells.intersect(&inside);
        }
        let (stamp, mut rle) = (stamp_of(&cells, "the selection")?, Vec::new());
        let [width, height] = stamp.extent();
        write_free_rle(
            &mut rle,
            &trimmed(&cells),
            view.settings().grass.rule,
            "Copied from pasture",
        )
        .expect("memory takes any write");
        self.copied = Some(String::from_utf8_lossy(&rle).into_owned());
        self.state.say(format!(
            "Copied {} ({width}x{height}) as RLE. P pastes.",
            counted(cells.count(), "cell")
        ));
        self.state.brush.stamp = Some(stamp);
        Ok(())
    }

    fn clear(&mut self) -> Result<()> {
        match self.state.brush.selected() {
            Some([first, last]) => self.edit(vec![Edit::Clear(first, last)], false),
            None => {
                self.state.say("Nothing is selected: press v, and drag.");
                Ok(())
            }
        }
    }
}

fn stamp_of(cells: &Plane, name: &str) -> Result<Stamp> {
    if cells.count() > Stamp::MAX_CELLS {
        return Err(Error::new(format!("{name} is over the limit of a million cells for a stamp"))
            .help("Save and Load World take any size"));
    }
    Stamp::of(cells).ok_or_else(|| Error::new(format!("{name} has no grass")))
}

fn trimmed(cells: &Plane) -> Plane {
    let (columns, rows) = cells.bounds().unwrap_or_default();
    let mut trimmed = Plane::blank(columns.len(), rows.len());
    trimmed.paste(cells, -(columns.start as i64), -(rows.start as i64));
    trimmed
}
