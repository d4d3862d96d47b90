//! The columns of an agents file that give animals their age, their energy and their attributes.

use super::{Header, lines};
use crate::{
    formats::{decimals::Decimals, headed, prelude::*},
    model::{Field, Names, Numbers, Population},
};

const FIELDS: [Field; 2] = [Field::Age, Field::Energy];

/// The names that such a column may have.
pub(crate) fn number_names(names: &Names) -> Vec<&str> {
    FIELDS.map(Field::name).into_iter().chain(names.attributes()).collect()
}

pub(super) struct Column<'a> {
    pub place: usize,
    name: &'a str,
}

pub(super) fn find<'a>(
    source: &Source,
    header: &Header,
    names: &'a Names,
) -> Result<Vec<Column<'a>>> {
    let (all, mut found) = (number_names(names), Vec::new());
    for &name in &all {
        let free = header.others(&[]).filter(|it| it.1 == name || !all.contains(&it.1));
        found.extend(headed::column(source, free, name)?.map(|place| Column { place, name }));
    }
    Ok(found)
}

/// Each column that holds anything, with a number for each of the `agents`. An empty cell is NaN.
pub(super) fn read(
    source: &Source,
    (header, columns): (&Header, &[Column]),
    (agents, names): (&[(Cell, Population)], &Names),
    warnings: &mut Vec<Warning>,
) -> Result<Vec<(String, Numbers)>> {
    let (mut decimals, mut stray) = (Decimals::beside(header.separator), None);
    let mut all = vec![Vec::new(); columns.len()];
    for (line, &(_, kind)) in lines(source).zip(agents).take_while(|_| !columns.is_empty()) {
        let cells: Vec<&str> = header.cells(line).collect();
        source.check_row(line, &cells, header.names.len(), header.separator)?;
        for (column, numbers) in columns.iter().zip(&mut all) {
            let cell = cells.get(column.place).copied().unwrap_or_default();
            let number = if cell.is_empty() { Some(f64::NAN) } else { decimals.read(cell) };
            let number = column.checked(source, cell, number)?;
            let is_stray = !number.is_nan() && !column.belongs_to(kind, names);
            stray = stray.or(is_stray.then_some((cell, column.name, kind)));
            numbers.push(if is_stray { f64::NAN } else { number });
        }
    }
    decimals.check(source)?;
    warnings.extend(stray.map(|(cell, name, kind)| {
        source.at(cell, format!("{} have no `{name}`, so this is not used", names.of(kind)))
    }));
    let filled = columns.iter().zip(all).filter(|it| it.1.iter().any(|number| !number.is_nan()));
    Ok(filled.map(|(column, numbers)| (column.name.to_owned(), numbers.into())).collect())
}

impl Column<'_> {
    fn field(&self) -> Option<Field> {
        FIELDS.into_iter().find(|field| field.name() == self.name)
    }

    fn belongs_to(&self, kind: Population, names: &Names) -> bool {
        let has_it = |id| names.of_animals(id).attribute(self.name).is_some();
        kind.species().is_some_and(|id| self.field().is_some() || has_it(id))
    }

    fn checked(&self, source: &Source, cell: &str, number: Option<f64>) -> Result<f64> {
        let range = self.field().map_or(f64::MIN..=f64::MAX, Field::range);
        let is_whole = self.field().is_some_and(Field::is_whole);
        let kind = if is_whole { "a number of ticks" } else { "a plain number" };
        let fits = |it: f64| range.contains(&it) && !(is_whole && it.fract() != 0.0);
        number.filter(|&it| it.is_nan() || fits(it)).ok_or_else(|| {
            let help = format!("this column gives each its `{}`; if not, rename it", self.name);
            source.expected(cell, kind).help(help)
        })
    }
}
