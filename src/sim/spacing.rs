//! Refusing to put two that are `one_per_cell` on one cell.

use std::collections::HashSet;

use super::prelude::*;
use crate::error::{Error, Result};

/// Fails if two of those that are `put` down share a cell, or one does with those that are there.
pub(super) fn check_spacing(
    rules: &Rules,
    species: SpeciesId,
    mut put: &mut dyn Iterator<Item = Cell>,
    there: &mut dyn Iterator<Item = Cell>,
) -> Result<()> {
    if !rules.settings.is_spaced(species) {
        return Ok(());
    }
    let mut cells = HashSet::new();
    let Some(cell) = (&mut put)
        .find(|&cell| !cells.insert(cell))
        .or_else(|| there.filter(|it| cells.contains(it)).min())
    else {
        return Ok(());
    };
    let name = rules.settings.names.of_species(species);
    Err(Error::new(format!("two {name} would stand on {cell}, but they are `one_per_cell`"))
        .help("choose a free cell"))
}
