//! A run's animals as a table.

use pasture::{Column, Field, Herd, Result, Values, View};

/// Those of one species or of all, by id, in the columns of `pasture run --trace`. A species is its
/// place in the scenario's order.
pub fn animal_columns(view: View, species: Option<&str>) -> Result<Vec<Column>> {
    let herds: Vec<Herd> = match species {
        Some(name) => vec![view.herd(view.settings().species_named(name)?)],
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
    Ok(common.chain(Field::traced(view.settings()).map(of_field)).collect())
}
