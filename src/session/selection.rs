//! Selecting a rectangle, and copying, cutting or clearing it.

use super::{prelude::*, tools::Stamp};
use crate::{explain::words::counted, formats::world::write_free_rle};

impl Session {
    pub(super) fn select(&mut self, corners: [Cell; 2]) -> Result<()> {
        corners.into_iter().try_for_each(|cell| self.run().scenario().size().check(cell))?;
        self.tools.selection = Some(corners);
        Ok(())
    }

    pub(super) fn copy(&mut self) -> Result<()> {
        let (cells, [width, height]) = self.make_stamp()?;
        let (mut rle, rule) = (Vec::new(), self.live.settings().grass.rule);
        write_free_rle(&mut rle, &trimmed(&cells), rule, "Copied from pasture")
            .expect("memory takes any write");
        self.outcomes.push(Outcome::Copied(String::from_utf8_lossy(&rle).into_owned()));
        let count = counted(cells.count(), "cell");
        self.advise(format!("Copied {count} ({width}x{height}) as RLE."), Tip::Paste);
        Ok(())
    }

    pub(super) fn cut(&mut self) -> Result<()> {
        if self.tools.selection.is_none() {
            self.advise("Nothing is selected.", Tip::Select);
            return Ok(());
        }
        let (cells, _) = self.make_stamp()?;
        self.edit(vec![Edit::Mow(cells.to_list())], false)?;
        self.choose(Tool::Stamp);
        self.outcomes.extend(self.tools.stamp.as_ref().map(|it| Outcome::Lifted(it.middle)));
        self.advise(
            format!("Lifted {}, to be stamped.", counted(cells.count(), "cell")),
            Tip::Undo,
        );
        Ok(())
    }

    /// Of the selected grass, or with no selection of all. Gives that grass, and its width and height.
    fn make_stamp(&mut self) -> Result<(Plane, [usize; 2])> {
        self.need_grass()?;
        let cells = self.selected_grass();
        let (stamp, size) =
            Stamp::of(&cells, "the selection", Some(self.live.settings().grass.rule))?;
        self.tools.stamp = Some(stamp);
        Ok((cells, size))
    }

    fn selected_grass(&self) -> Plane {
        let view = self.run().view();
        let mut cells = view.grass().clone();
        if let Some([first, last]) = self.tools.selected() {
            let mut inside = Plane::new(view.grid().size);
            inside.fill(first, last);
            cells.intersect(&inside);
        }
        cells
    }

    pub(super) fn clear(&mut self) -> Result<()> {
        let Some(corners @ [first, last]) = self.tools.selected() else {
            self.advise("Nothing is selected.", Tip::Select);
            return Ok(());
        };
        let has_agents = self.run().view().occupants().any(|it| lies_between(it.0, corners));
        if !has_agents && self.selected_grass().is_empty() {
            return Ok(());
        }
        self.edit(vec![Edit::Clear(first, last)], false)
    }
}

/// Whether it is in the rectangle with these two opposite corners.
pub(super) fn lies_between(cell: Cell, [a, b]: [Cell; 2]) -> bool {
    (a.x.min(b.x)..=a.x.max(b.x)).contains(&cell.x)
        && (a.y.min(b.y)..=a.y.max(b.y)).contains(&cell.y)
}

fn trimmed(cells: &Plane) -> Plane {
    let (columns, rows) = cells.bounds().unwrap_or_default();
    let mut trimmed = Plane::blank(columns.len(), rows.len());
    trimmed.paste(cells, -(columns.start as i64), -(rows.start as i64));
    trimmed
}
