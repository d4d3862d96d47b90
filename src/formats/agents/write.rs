//! Writing an agents file.

use std::io::{self, Write};

use crate::{
    grid::Cell,
    model::{Names, Numbers, Population, classic::Alias},
};

/// Writes the agents sorted by column, row and kind. With `given`, which are named columns with a
/// number or NaN for each animal, there is a header. Without, the classic kinds go by their numbers.
pub(crate) fn write(
    out: &mut dyn Write,
    names: &Names,
    agents: impl Iterator<Item = (Cell, Population)>,
    given: &[(String, Numbers)],
) -> io::Result<()> {
    let word = |name: &str| {
        let alias = Alias::of(name).filter(|it| it.population.eq_ignore_ascii_case(name));
        alias.filter(|_| given.is_empty()).map_or(name.to_owned(), |it| it.number.to_string())
    };
    let mut kinds: Vec<_> = names.populations().map(|it| (word(names.of(it)), it)).collect();
    kinds.sort_unstable();
    let rank = |population| kinds.iter().position(|kind| kind.1 == population).unwrap_or(0) as u8;
    let mut lines: Vec<_> =
        agents.zip(0u32..).map(|((cell, kind), row)| (cell.x, cell.y, rank(kind), row)).collect();
    lines.sort_unstable();
    if !given.is_empty() {
        let headings: Vec<&str> = given.iter().map(|column| column.0.as_str()).collect();
        writeln!(out, "x,y,species,{}", headings.join(","))?;
    }
    for (x, y, kind, row) in lines {
        write!(out, "{x},{y},{}", kinds[usize::from(kind)].0)?;
        for (_, numbers) in given {
            match numbers.get(row as usize).filter(|number| !number.is_nan()) {
                Some(number) => write!(out, ",{number}")?,
                None => out.write_all(b",")?,
            }
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}
