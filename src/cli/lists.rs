//! `pasture list` and `pasture settings`.

use std::{io::Write, sync::Arc};

use super::{console::write_table, prelude::*};
use crate::{
    formats::{Opener, bundled::Category},
    host::FileSystem,
    model::{Owner, Setting, Settings},
    run::Setup,
};

pub(super) fn bundled(out: &mut dyn Write) -> io::Result<()> {
    let rows = Category::ALL.into_iter().flat_map(|category| {
        category.items().map(move |item| {
            [category.to_string(), item.name.into(), item.class.into(), item.description]
        })
    });
    write_table(out, &rows.collect::<Vec<_>>())
}

pub(super) fn settings(start: Option<&Path>) -> Result<()> {
    let mut opener = Opener::over(Arc::new(FileSystem));
    let settings = match start.map(|it| Setup::from(it).open(None, &mut opener)).transpose()? {
        None => Arc::default(),
        Some(Opened::Saved(run, _)) => Arc::clone(run.view().settings()),
        Some(Opened::Fresh(recipe)) => recipe.build(&mut opener.warnings)?.settings,
    };
    say_warnings(&opener.warnings);
    print(|out| write_settings(out, &settings))
}

fn write_settings(out: &mut dyn Write, settings: &Settings) -> io::Result<()> {
    for setting in settings.all_with_entries() {
        let when = if settings.shapes_start(&setting) { "   (start only)" } else { "" };
        let line = format!("{} = {}", setting.key, settings.text(&setting));
        writeln!(out, "{}{when}", line.trim_end())?;
        if setting.entry.is_none() {
            let (meaning, expected) = (meaning(settings, &setting), settings.expected(&setting));
            writeln!(out, "    {meaning}.\n    Takes {expected}.")?;
        }
    }
    let change = "Change one with --set KEY=VALUE, in a scenario file, or in the settings panel.";
    writeln!(out, "\n{change}\n\nA scenario file can add more, each under a name of your own:\n")?;
    write_table(out, &tables())
}

/// A parameter says for itself what it means.
fn meaning<'a>(settings: &'a Settings, setting: &Setting) -> &'a str {
    let own = match (setting.owner, setting.field.name) {
        (Owner::Parameter(place), "value") => &settings.parameters[place].about.0,
        _ => "",
    };
    if own.is_empty() { setting.field.meaning } else { own.trim_end_matches('.') }
}

/// How each kind of thing is declared, with its keys.
fn tables() -> Vec<[String; 2]> {
    let all = Settings::sample();
    let row = |owner| {
        let keys = Vec::from_iter(all.of(owner).map(|it| it.field.name)).join(", ");
        Some(match owner {
            Owner::Species(_) => ["[species.NAME]".into(), "the keys of any species".into()],
            Owner::Attribute(..) => ["[species.NAME.attributes.NAME]".into(), keys],
            Owner::Measure(_) => ["[measures]".into(), "NAME = \"FORMULA\"".into()],
            _ => [format!("[{}.NAME]", owner.group()?.0.table()), keys],
        })
    };
    all.owners().into_iter().filter_map(row).collect()
}
