//! The edits that name single animals by their ids.

use std::collections::{BTreeMap, BTreeSet};

use super::Editor;
use crate::{
    error::{Error, Result},
    model::{AnimalNames, Animals, Field, Update},
    sim::{founders::complete_attributes, herd::Newcomers, prelude::*, spacing::check_spacing},
};

/// Rows with their updates, by the old and the new species.
type Groups<'a> = BTreeMap<(SpeciesId, SpeciesId), Vec<(usize, &'a Update)>>;

pub(super) fn remove(editor: &mut Editor, ids: &[u64]) -> Result<()> {
    let found = find_distinct(editor, ids)?;
    take_out(editor, found.into_iter().map(|(species, row)| (species, row, Some(Event::Removed))));
    Ok(())
}

/// Takes the animals out, and adds them again as they are to be.
pub(super) fn update(editor: &mut Editor, updates: &[Update]) -> Result<()> {
    let found = find_distinct(editor, &updates.iter().map(|update| update.id).collect::<Vec<_>>())?;
    let mut groups = Groups::new();
    for (update, (species, row)) in updates.iter().zip(found) {
        let to = checked_species(editor, update, species, row)
            .map_err(|error| error.about(format_args!("animal {}", update.id)))?;
        groups.entry((species, to)).or_default().push((row, update));
    }
    check_moves(editor, &groups)?;
    let mut newcomers = Vec::new();
    for (&(from, to), group) in &groups {
        let mut animals = editor.herd(from).copy(group.iter().map(|it| it.0));
        animals.change_species(&editor.rules.settings, from, to);
        editor.with_formulas(|formulas| complete_attributes(formulas, to, &mut animals, &[]))?;
        let names = editor.rules.settings.names.of_animals(to);
        overwrite(&mut animals, names, group.iter().map(|it| it.1));
        newcomers.push(Newcomers::new(to, animals, (from != to).then_some(Event::Gained)));
    }
    let leaving = groups.iter().flat_map(|(&(from, to), group)| {
        group.iter().map(move |it| (from, it.0, (from != to).then_some(Event::Lost)))
    });
    take_out(editor, leaving);
    newcomers.iter().for_each(|newcomers| editor.store.add(editor.world, newcomers));
    Ok(())
}

/// Those that move, or change their species, must find their cells free once all have.
fn check_moves(editor: &mut Editor, groups: &Groups) -> Result<()> {
    let (rules, mut put, mut gone) =
        (editor.rules.clone(), BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
    for (&(from, to), group) in groups {
        let herd = editor.herd(from);
        for &(row, update) in group {
            let cell = update.cell.unwrap_or(herd.cell(row));
            if (to, cell) != (from, herd.cell(row)) {
                put.entry(to).or_default().push(cell);
                gone.insert((from, row));
            }
        }
    }
    put.into_iter().try_for_each(|(species, cells)| {
        let all = editor.herd(species).cells().enumerate();
        let mut staying = all.filter(|it| !gone.contains(&(species, it.0))).map(|it| it.1);
        check_spacing(&rules, species, &mut cells.into_iter(), &mut staying)
    })
}

fn find_distinct(editor: &mut Editor, ids: &[u64]) -> Result<Vec<(SpeciesId, usize)>> {
    let mut sorted = ids.to_vec();
    sorted.sort_unstable();
    match sorted.array_windows().find(|[one, next]| one == next) {
        Some([id, _]) => {
            Err(Error::new(format!("the id {id} is given twice")).help("give each once"))
        }
        None => editor.find(ids),
    }
}

fn take_out(editor: &mut Editor, all: impl Iterator<Item = (SpeciesId, usize, Option<Event>)>) {
    let mut by_species: BTreeMap<_, Vec<_>> = BTreeMap::new();
    all.for_each(|(species, row, cause)| by_species.entry(species).or_default().push((row, cause)));
    for (species, mut rows) in by_species {
        rows.sort_unstable_by_key(|it| it.0);
        editor.store.take_out(editor.world, species, &rows);
    }
}

/// The species that an animal is to have, if all of its update can be made.
fn checked_species(
    editor: &Editor,
    update: &Update,
    from: SpeciesId,
    row: usize,
) -> Result<SpeciesId> {
    let settings = &editor.rules.settings;
    let to = update.species.as_ref().map_or(Ok(from), |name| settings.names.species_named(name))?;
    if to != from || update.cell.is_some() {
        let cell = update.cell.unwrap_or_else(|| editor.store.herd(editor.world, from).cell(row));
        editor.rules.check_open(to.into(), cell)?;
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
    let help = match field.range().into_inner() {
        _ if field.range().contains(&number) => return Ok(()),
        (f64::MIN, _) => "give a finite number".to_owned(),
        (least, f64::MAX) => format!("give a number from {least} up"),
        (least, greatest) => format!("give a number from {least} to {greatest}"),
    };
    Err(Error::new(format!("{number} cannot be its {}", field.name())).help(help))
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
            column[row] = number + 0.0;
        }
    }
    changed.into_iter().for_each(|(field, column)| animals.set(field, column));
}
