//! The edits that name single animals by their ids.

use std::collections::{BTreeMap, HashMap};

use super::Editor;
use crate::{
    error::{Error, Result},
    model::{AnimalNames, Animals, Field, Update},
    sim::{founders::complete_attributes, herd::Newcomers, prelude::*},
};

pub(super) fn remove(editor: &mut Editor, ids: &[u64]) -> Result<()> {
    for (species, rows) in by_species(&find(editor, ids)?) {
        editor.remove(species, &rows);
    }
    Ok(())
}

/// Takes the animals out, and adds them again as they are to be.
pub(super) fn update(editor: &mut Editor, updates: &[Update]) -> Result<()> {
    let found = find(editor, &updates.iter().map(|update| update.id).collect::<Vec<_>>())?;
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (update, &Found { species, row, cell }) in updates.iter().zip(&found) {
        let to = checked_species(editor, update, species, cell)
            .map_err(|error| error.about(format_args!("animal {}", update.id)))?;
        groups.entry((species, to)).or_default().push((row, update));
    }
    let mut newcomers = Vec::new();
    for (&(from, to), group) in &groups {
        let mut animals = editor.herd(from).copy(group.iter().map(|it| it.0));
        animals.change_species(&editor.rules.settings, from, to);
        editor.with_formulas(|formulas| complete_attributes(formulas, to, &mut animals, &[]))?;
        let names = editor.rules.settings.names.of_animals(to);
        overwrite(&mut animals, names, group.iter().map(|it| it.1));
        newcomers.push(Newcomers::new(to, animals, (from != to).then_some(Event::Gained)));
    }
    for ((from, _), group) in groups.into_iter().filter(|((from, to), _)| from != to) {
        let mut leaving = Selection::default();
        group.iter().for_each(|it| leaving.insert(it.0));
        editor.store.record(editor.world, from, &leaving, Event::Lost);
    }
    for (species, rows) in by_species(&found) {
        editor.store.remove(editor.world, species, &rows);
    }
    newcomers.iter().for_each(|newcomers| editor.store.add(editor.world, newcomers));
    Ok(())
}

#[derive(Clone, Copy)]
struct Found {
    species: SpeciesId,
    row: usize,
    cell: Cell,
}

fn find(editor: &mut Editor, ids: &[u64]) -> Result<Vec<Found>> {
    let mut found = HashMap::with_capacity(ids.len());
    if let Some(twice) = ids.iter().find(|&&id| found.insert(id, None).is_some()) {
        return Err(Error::new(format!("the id {twice} is given twice")).help("give each once"));
    }
    for species in editor.rules.settings.names.species_ids() {
        let herd = editor.herd(species);
        for (row, id) in herd.ids().enumerate() {
            found
                .entry(id)
                .and_modify(|it| *it = Some(Found { species, row, cell: herd.cell(row) }));
        }
    }
    let place_of = |id: &u64| {
        found[id].ok_or_else(|| {
            Error::new(format!("no living animal has the id {id}"))
                .help("take the ids from the animals of the present tick")
        })
    };
    ids.iter().map(place_of).collect()
}

fn by_species(found: &[Found]) -> BTreeMap<SpeciesId, Selection> {
    let mut rows: BTreeMap<_, Selection> = BTreeMap::new();
    found.iter().for_each(|it| rows.entry(it.species).or_default().insert(it.row));
    rows
}

/// The species that an animal is to have, if all of its update can be made.
fn checked_species(
    editor: &Editor,
    update: &Update,
    from: SpeciesId,
    cell: Cell,
) -> Result<SpeciesId> {
    let settings = &editor.rules.settings;
    let to = update.species.as_ref().map_or(Ok(from), |name| settings.names.species_named(name))?;
    if to != from || update.cell.is_some() {
        editor.rules.check_open(to.into(), update.cell.unwrap_or(cell))?;
    }
    for (field, number) in update.numbers() {
        if field.as_trait().is_some_and(|feature| !settings[to].does_evolve(feature)) {
            let (name, key) = (settings.names.of_species(to), field.name());
            return Err(Error::new(format!("{name} have no {key} of their own"))
                .help(format!("give them `evolves = {{ {key} = 0 }}`, or set {name}.{key}")));
        }
        check_range(field, number)?;
    }
    for (name, number) in update.attributes() {
        settings.names.of_animals(to).attribute_named(name)?;
        if !number.is_finite() {
            return Err(
                Error::new(format!("{number} cannot be its {name}")).help("give a finite number")
            );
        }
    }
    Ok(to)
}

fn check_range(field: Field, number: f64) -> Result<()> {
    let range = match field.greatest() {
        greatest if (0.0..=greatest).contains(&number) => return Ok(()),
        f64::MAX => "from 0 up".to_owned(),
        greatest => format!("from 0 to {greatest}"),
    };
    Err(Error::new(format!("{number} cannot be its {}", field.name()))
        .help(format!("give a number {range}")))
}

/// There is an update for each row.
fn overwrite<'a>(
    animals: &mut Animals,
    names: &AnimalNames,
    updates: impl Iterator<Item = &'a Update>,
) {
    let mut changed: BTreeMap<Field, Vec<f64>> = BTreeMap::new();
    for (row, update) in updates.enumerate() {
        animals.cells[row] = update.cell.unwrap_or(animals.cells[row]);
        for (place, number) in
            update.attributes().filter_map(|it| Some((names.attribute(it.0)?, it.1)))
        {
            animals.attributes[place][row] = number + 0.0;
        }
        for (field, number) in update.numbers() {
            let before = |row| animals.number(field, row).unwrap_or(0.0);
            let column =
                changed.entry(field).or_insert_with(|| (0..animals.len()).map(before).collect());
            // This makes 0 of -0.
            column[row] = number.abs();
        }
    }
    changed.into_iter().for_each(|(field, column)| animals.set(field, column));
}
