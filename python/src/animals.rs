//! A run's animals as a table, and a table as changes to them.

use std::collections::BTreeMap;

use pasture::{Cell, Column, Field, Herd, Result, Run, Update, Values, View};

/// Those of one species or of all, by id, in the columns of `pasture run --trace`. A species is its
/// place in the scenario's order.
pub fn animal_columns(view: View, species: Option<&str>) -> Result<Vec<Column>> {
    let settings = view.settings();
    let herds: Vec<Herd> = match species {
        Some(name) => vec![view.herd(settings.species_named(name)?)],
        None => view.herds().collect(),
    };
    let rows = Herd::by_id(&herds);
    let cells: Vec<_> = rows.iter().map(|&(herd, row)| herd.cell(row)).collect();
    let common = [
        ("tick", vec![view.tick(); rows.len()]),
        ("id", rows.iter().map(|&(herd, row)| herd.id(row)).collect()),
        ("species", rows.iter().map(|(herd, _)| herd.species().index() as u64).collect()),
        ("x", cells.iter().map(|cell| cell.x.into()).collect()),
        ("y", cells.iter().map(|cell| cell.y.into()).collect()),
    ];
    let of_field = |field: Field| {
        let numbers = rows.iter().map(|&(herd, row)| herd.number(field, row));
        let values = match field.is_whole() {
            true => Values::Whole(numbers.map(|number| number as u64).collect()),
            false => Values::Real(numbers.collect()),
        };
        Column::new(field.name(), values)
    };
    let common = common.into_iter().map(|(name, values)| Column::new(name, Values::Whole(values)));
    let mut columns: Vec<_> = common.chain(Field::traced(settings).map(of_field)).collect();
    for name in herds.iter().flat_map(|herd| settings.attributes(herd.species())) {
        if columns.iter().all(|column| column.name != *name) {
            columns.push(attribute_column(view, name, &rows));
        }
    }
    Ok(columns)
}

fn attribute_column(view: View, name: &str, rows: &[(&Herd, usize)]) -> Column {
    let place = |id| view.settings().attributes(id).iter().position(|it| it == name);
    let of_species: Vec<_> =
        view.herds().map(|herd| Some(herd.attribute(place(herd.species())?))).collect();
    let number = |&(herd, row): &(&Herd, usize)| {
        of_species[herd.species().index()].map_or(f64::NAN, |numbers| numbers[row])
    };
    Column::new(name, Values::Real(rows.iter().map(number).collect()))
}

/// Every column is as long as `ids`.
pub struct Changes<'a> {
    pub ids: &'a [u64],
    pub species: Option<Vec<String>>,
    pub cell: [Option<&'a [i64]>; 2],
    pub numbers: BTreeMap<&'a str, &'a [f64]>,
}

impl Changes<'_> {
    pub fn updates(&self, run: &mut Run) -> Result<Vec<Update>> {
        let mut updates: Vec<Update> = self.ids.iter().copied().map(Update::of).collect();
        if let Some(names) = &self.species {
            updates = with_each(updates, names.iter().map(String::as_str), Update::species);
        }
        if self.cell != [None, None] {
            updates = with_each(updates, self.cells(run)?, Update::cell);
        }
        let view = run.view();
        for (&name, numbers) in &self.numbers {
            // An attribute may be called as a trait is, if no species evolves that.
            let has_it =
                |it: Herd| view.settings().attributes(it.species()).iter().any(|it| it == name);
            let numbers = numbers.iter().copied();
            updates = match setter(name).filter(|_| !view.herds().any(has_it)) {
                Some(set) => with_each(updates, numbers, set),
                None => with_each(updates, numbers, |it, number| it.attribute(name, number)),
            };
        }
        Ok(updates)
    }

    /// An axis that is not given stays.
    fn cells(&self, run: &mut Run) -> Result<Vec<Cell>> {
        let present =
            if self.cell.contains(&None) { run.animals_with_ids(self.ids)? } else { Vec::new() };
        let [xs, ys] = self.cell;
        let x = |row: usize| xs.map_or_else(|| present[row].cell.x.into(), |all| all[row]);
        let y = |row: usize| ys.map_or_else(|| present[row].cell.y.into(), |all| all[row]);
        (0..self.ids.len()).map(|row| run.scenario().size().cell(x(row), y(row))).collect()
    }
}

fn with_each<T>(
    updates: Vec<Update>,
    values: impl IntoIterator<Item = T>,
    set: impl Fn(Update, T) -> Update,
) -> Vec<Update> {
    updates.into_iter().zip(values).map(|(update, value)| set(update, value)).collect()
}

fn setter(name: &str) -> Option<fn(Update, f64) -> Update> {
    Some(match name {
        "energy" => Update::energy,
        "speed" => Update::speed,
        "vision" => Update::vision,
        "birth_chance" => Update::birth_chance,
        "breed_energy" => Update::breed_energy,
        _ => return None,
    })
}
