//! The step "Globals", the "Layers" of the step "Life", and how both start.

use super::{Result, Stop, World, rules::Global};

impl World {
    pub(super) fn globals(&mut self) -> Result<()> {
        for global in &self.rules.clone().globals {
            let value = match (&global.data, &global.next) {
                (Some(rows), _) => self.row(global, rows)?,
                _ if self.tick == 0 => self.read_once(&global.start)?,
                (_, Some(next)) => self.read_once(next)?,
                _ => continue,
            };
            self.globals.insert(global.name.clone(), value);
        }
        Ok(())
    }

    fn row(&self, global: &Global, rows: &[f64]) -> Result<f64> {
        let t = self.tick as usize;
        let row = rows.get(if global.repeats { t % rows.len() } else { t });
        row.copied().ok_or(Stop(global.name.clone()))
    }

    pub(super) fn start_layers(&mut self) -> Result<()> {
        for layer in &self.rules.clone().layers {
            let values = layer.map.clone().map_or_else(|| self.read_cells(&layer.start), Ok)?;
            self.set_layer(&layer.name, &values);
        }
        Ok(())
    }

    pub(super) fn set_layer(&mut self, name: &str, values: &[f64]) {
        let on_land = |cell: usize| if self.rules.is_land[cell] { values[cell] } else { f64::NAN };
        self.layers.insert(name.to_owned(), (0..self.space.cells()).map(on_land).collect());
    }

    pub(super) fn layers(&mut self) -> Result<()> {
        for layer in &self.rules.clone().layers {
            if let Some(next) = &layer.next {
                self.set_layer(&layer.name, &self.read_cells(next)?);
            }
            let diffuse = self.read_once(&layer.diffuse)?;
            if diffuse != 0.0 {
                self.set_layer(&layer.name, &self.diffused(&self.layers[&layer.name], diffuse));
            }
        }
        Ok(())
    }

    fn diffused(&self, values: &[f64], diffuse: f64) -> Vec<f64> {
        let gift = |cell: usize| values[cell] * diffuse / 8.0;
        let after = |cell: usize| {
            let n = self.neighbours[cell].len() as f64;
            values[cell] - n * gift(cell) + self.around(cell, 1, false, gift)
        };
        (0..self.space.cells()).map(after).collect()
    }

    pub(super) fn around(
        &self,
        centre: usize,
        r: isize,
        by_four: bool,
        value: impl Fn(usize) -> f64,
    ) -> f64 {
        let offsets = |length: usize| match length as isize {
            length if self.space.wraps => -r.min((length - 1) / 2)..=r.min(length / 2),
            // Whatever lies further is behind a wall.
            length => -r.min(length)..=r.min(length),
        };
        let term = |dx: isize, dy: isize| {
            let is_in = (dx, dy) != (0, 0) && (!by_four || dx.abs() + dy.abs() <= r);
            let cell =
                self.space.offset(centre, (dx, dy)).filter(|&it| is_in && self.rules.is_land[it]);
            cell.map_or(0.0, &value)
        };
        let row = |dy| in_parts(offsets(self.space.width), |dx| term(dx, dy));
        in_parts(offsets(self.space.height), row)
    }
}

fn in_parts(offsets: std::ops::RangeInclusive<isize>, term: impl Fn(isize) -> f64) -> f64 {
    let part = |range: std::ops::Range<isize>| range.fold(0.0, |sum, it| sum + term(it));
    part(*offsets.start()..0) + part(0..1) + part(1..offsets.end() + 1)
}
