//! Choosing a bundled item or a file.

use std::path::{Path, PathBuf, is_separator};

use super::{App, Command, Dialog, Input, Prompt, Reply, Sheet, WIDTH, typed_path};
use crate::{formats::bundled::Category, tui::last_run};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum Wanted {
    World,
    Rules,
    Agents,
    /// A scenario or a saved run.
    Start,
}

struct Entry {
    name: String,
    about: String,
    target: Target,
}

enum Target {
    Bundled,
    File(PathBuf),
    Folder,
}

pub(super) struct Picker {
    wanted: Wanted,
    typed: String,
    /// Those of the folder that `typed` names, and the bundled ones if it names none.
    entries: Vec<Entry>,
    focus: usize,
}

impl Picker {
    pub fn new(wanted: Wanted) -> Self {
        Self { wanted, typed: String::new(), entries: entries(wanted, ""), focus: 0 }
    }

    /// The folder and the filter.
    fn parts(&self) -> (&str, &str) {
        self.typed.split_at(self.typed.rfind(is_separator).map_or(0, |at| at + 1))
    }

    fn retype(&mut self, typed: String) {
        let folder = self.parts().0.to_owned();
        (self.typed, self.focus) = (typed, 0);
        if self.parts().0 != folder {
            self.entries = entries(self.wanted, self.parts().0);
        }
    }

    /// The best first. A file with exactly the typed name beats a bundled item.
    fn matches(&self) -> Vec<&Entry> {
        let (typed, filter) = (self.parts().1, self.parts().1.to_lowercase());
        let rank = |entry: &Entry| {
            let (name, is_bundled) =
                (entry.name.to_lowercase(), matches!(entry.target, Target::Bundled));
            let is_hidden = name.starts_with('.') && name != "../" && !filter.starts_with('.');
            let tests = [
                entry.name == typed && !is_bundled,
                name == filter,
                name.starts_with(&filter),
                name.contains(&filter),
                is_bundled && entry.about.to_lowercase().contains(&filter),
            ];
            tests.iter().position(|&holds| holds).filter(|_| !is_hidden)
        };
        let mut matches: Vec<_> =
            self.entries.iter().filter_map(|entry| Some((rank(entry)?, entry))).collect();
        matches.sort_by_key(|&(rank, _)| rank);
        matches.into_iter().map(|(_, entry)| entry).collect()
    }

    /// With nothing to choose, what was typed is tried as it is: it may be a rule such as B36/S23.
    fn choose(&mut self) -> Reply {
        let (name, is_bundled) = match self.matches().get(self.focus) {
            Some(Entry { target: Target::Folder, name, .. }) => {
                self.retype(format!("{}{name}", self.parts().0));
                return Reply::Stay;
            }
            Some(Entry { target: Target::File(path), .. }) => (path.clone(), false),
            Some(Entry { target: Target::Bundled, name, .. }) => (name.into(), true),
            None => (typed_path(self.typed.trim()), false),
        };
        Reply::CloseAndDo(Command::Load { wanted: self.wanted, name, is_bundled })
    }
}

impl Dialog for Picker {
    fn sheet(&self, _: &App) -> Sheet {
        let (title, placeholder) = match self.wanted {
            Wanted::World => ("Load World", "type to filter, or a path"),
            Wanted::Rules => ("Load Rules", "type to filter, or a path, or a rule such as B36/S23"),
            Wanted::Agents => ("Load Agents", "type to filter, or a path"),
            Wanted::Start => ("Open a scenario or a saved run", "type to filter, or a path"),
        };
        let matches = self.matches();
        let about = matches
            .get(self.focus)
            .map_or("Enter tries what you have typed.", |entry| &entry.about);
        Sheet {
            title,
            prompt: Some(Prompt {
                label: "> ",
                typed: self.typed.clone(),
                placeholder: placeholder.into(),
            }),
            rows: matches
                .iter()
                .map(|entry| format!("{:18} {}", entry.name, entry.about))
                .collect(),
            focus: self.focus,
            marks_focus: true,
            min_rows: self.entries.len().clamp(6, 30),
            footer: Some(about.to_owned()),
            buttons: &[("Choose", Input::Accept), ("Cancel", Input::Cancel)],
            width: WIDTH + 24,
            is_at_side: false,
        }
    }

    fn handle(&mut self, input: Input, _: &App) -> Reply {
        let (mut typed, rows) = (self.typed.clone(), self.matches().len());
        if input.edit(&mut typed) {
            self.retype(typed);
        }
        input.steer(&mut self.focus, rows);
        match input {
            Input::Accept | Input::Click(_) => self.choose(),
            Input::Cancel => Reply::Close,
            _ => Reply::Stay,
        }
    }
}

fn entries(wanted: Wanted, folder: &str) -> Vec<Entry> {
    let mut entries = if folder.is_empty() { bundled(wanted) } else { Vec::new() };
    let folder = typed_path(folder);
    let Ok(listing) = Path::new(".").join(&folder).read_dir() else { return entries };
    let mut found: Vec<Entry> =
        listing.flatten().map(|found| on_disk(folder.join(found.file_name()))).collect();
    found.sort_by_cached_key(|entry| {
        (matches!(entry.target, Target::Folder), entry.name.to_lowercase())
    });
    entries.extend(found);
    entries.push(Entry {
        name: "../".into(),
        about: "the folder above".into(),
        target: Target::Folder,
    });
    entries
}

fn on_disk(path: PathBuf) -> Entry {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    match path.is_dir() {
        true => Entry { name: name + "/", about: "folder".into(), target: Target::Folder },
        false => Entry { name, about: "file".into(), target: Target::File(path) },
    }
}

fn bundled(wanted: Wanted) -> Vec<Entry> {
    let category = match wanted {
        Wanted::World => Category::World,
        Wanted::Rules => Category::Rules,
        Wanted::Agents => Category::Agents,
        Wanted::Start => Category::Scenario,
    };
    let items = category.items().map(|item| {
        let about = if item.class.is_empty() {
            item.description
        } else {
            format!("{}: {}", item.class, item.description)
        };
        Entry { name: item.name.into(), about, target: Target::Bundled }
    });
    let kept =
        last_run::paths().into_iter().filter(|path| wanted == Wanted::Start && path.is_file());
    let kept = kept.map(|path| Entry {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        about: "A run whose edits were not saved; higher numbers are older".into(),
        target: Target::File(path),
    });
    items.chain(kept).collect()
}
