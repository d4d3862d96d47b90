//! `pasture list` and `pasture settings`.

use std::io::{self, Write};

use super::console::write_table;
use crate::{
    formats::library::Shelf,
    model::{Role, Settings},
};

pub(super) fn library(out: &mut dyn Write) -> io::Result<()> {
    let rows = Shelf::ALL.into_iter().flat_map(|shelf| {
        shelf.items().map(move |item| {
            [shelf.to_string(), item.name.into(), item.class.into(), item.description]
        })
    });
    write_table(out, &rows.collect::<Vec<_>>())
}

pub(super) fn settings(out: &mut dyn Write) -> io::Result<()> {
    for (setting, default) in Settings::default().entries() {
        let role = match setting.role {
            Role::Core => "",
            Role::Extension => "   (extension)",
            Role::Start => "   (start only)",
        };
        writeln!(out, "{} = {default}{role}", setting.key)?;
        writeln!(out, "    {}.\n    Takes {}.", setting.meaning, (setting.expected)())?;
    }
    writeln!(
        out,
        "\nChange one with --set KEY=VALUE, in a scenario file, or in the settings panel."
    )
}
