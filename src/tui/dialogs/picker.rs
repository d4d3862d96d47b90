//! Choosing a bundled item or a file: the gallery, the Load buttons, Open and the stamps.

use std::{cell::OnceCell, path::is_separator, rc::Rc};

use super::*;
use crate::{
    formats::bundled::{Category, Item},
    session::preview,
    tui::kept_runs::Shelf,
};

const KEPT_ON_TOP: usize = 8;

struct Entry {
    name: String,
    about: String,
    target: Target,
}

enum Target {
    /// With its picture, once that has been wanted.
    Bundled(Category, OnceCell<Option<Rc<Run>>>),
    File(PathBuf),
    /// An autosave.
    Kept(PathBuf),
    Folder,
}

impl Entry {
    fn preview(&self) -> Option<Rc<Run>> {
        let Target::Bundled(Category::Scenario | Category::World, run) = &self.target else {
            return None;
        };
        run.get_or_init(|| preview(&self.name).ok().map(Rc::new)).clone()
    }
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
                (entry.name.to_lowercase(), matches!(entry.target, Target::Bundled(..)));
            let is_hidden = name.starts_with('.') && name != "../" && !filter.starts_with('.');
            let text = format!("{name} {}", entry.about.to_lowercase());
            let is_described = is_bundled || matches!(entry.target, Target::Kept(_));
            let tests = [
                entry.name == typed && !is_bundled,
                name == filter,
                name.starts_with(&filter),
                name.contains(&filter),
                filter.split_whitespace().all(|word| name.contains(word)),
                is_described && filter.split_whitespace().all(|word| text.contains(word)),
            ];
            tests.iter().position(|&holds| holds).filter(|_| !is_hidden)
        };
        let mut matches: Vec<_> = self.entries.iter().filter(|it| rank(it).is_some()).collect();
        crate::sort::by_key(&mut matches, |entry| rank(entry));
        matches
    }

    /// With nothing to choose, what was typed is tried as it is: it may be a rule such as B36/S23.
    fn choose(&mut self) -> Reply {
        let (name, is_bundled) = match self.matches().get(self.focus) {
            Some(Entry { target: Target::Folder, name, .. }) => {
                self.retype(format!("{}{name}", self.parts().0));
                return Reply::Stay;
            }
            Some(Entry { target: Target::File(path) | Target::Kept(path), .. }) => {
                (path.clone(), false)
            }
            Some(Entry { target: Target::Bundled(..), name, .. }) => (name.into(), true),
            None if self.wanted == Wanted::Exhibit => return Reply::Stay,
            None => (typed_path(self.typed.trim()), false),
        };
        Reply::CloseAndDo(Action::Do(Command::Load { wanted: self.wanted, name, is_bundled }))
    }
}

impl Dialog for Picker {
    fn sheet(&self, state: &State, room: Rect) -> Sheet {
        let (title, placeholder) = match self.wanted {
            Wanted::World => ("Load World", "type to filter, or a path"),
            Wanted::Rules => ("Load Rules", "type to filter, or a path, or a rule such as B36/S23"),
            Wanted::Agents => ("Load Agents", "type to filter, or a path"),
            Wanted::Start => ("Open a scenario or a saved run", "type to filter, or a path"),
            Wanted::Exhibit => ("Gallery of scenarios and patterns", "type to filter; Enter opens"),
            Wanted::Stamp => ("Stamp a pattern", "type to filter, or a path; or paste RLE"),
        };
        let (matches, typed) = (self.matches(), self.typed.clone());
        let chosen = matches.get(self.focus);
        let otherwise =
            if self.wanted == Wanted::Exhibit { "" } else { "Enter tries what you have typed." };
        let has_pictures = !matches!(self.wanted, Wanted::Rules | Wanted::Agents);
        Sheet {
            prompt: Some(Prompt { label: "> ", typed, placeholder: placeholder.into() }),
            rows: matches.iter().map(|it| Row::pair(state.theme, &it.name, &it.about)).collect(),
            focus: Some(self.focus),
            min_rows: self.entries.len().clamp(6, 40),
            footer: vec![chosen.map_or(otherwise, |it| &it.about).into()],
            footer_rows: if has_pictures { (room.height / 3).clamp(2, 13) } else { 2 },
            preview: chosen.and_then(|entry| entry.preview()),
            width: Sheet::USUAL_WIDTH + 28,
            ..Sheet::new(title, &[("Choose", Input::Accept), ("Cancel", Input::Cancel)])
        }
    }

    fn handle(&mut self, input: Input, _: &State, _: Rect) -> Reply {
        let is_rle = matches!(input, Input::Paste(text) if text.ends_with('!'));
        if is_rle && self.wanted == Wanted::Stamp {
            return Reply::StayAndPass;
        }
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
    if wanted == Wanted::Exhibit {
        return entries;
    }
    let folder = typed_path(folder);
    let Ok(listing) = Path::new(".").join(&folder).read_dir() else { return entries };
    let mut found: Vec<Entry> =
        listing.flatten().map(|found| on_disk(folder.join(found.file_name()))).collect();
    crate::sort::by_key(&mut found, |it| {
        (matches!(it.target, Target::Folder), it.name.to_lowercase())
    });
    let (name, about) = ("../".into(), "the folder above".into());
    entries.extend(found.into_iter().chain([Entry { name, about, target: Target::Folder }]));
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
    let categories: &[Category] = match wanted {
        Wanted::World | Wanted::Stamp => &[Category::World],
        Wanted::Rules => &[Category::Rules],
        Wanted::Agents => &[Category::Agents],
        Wanted::Start => &[Category::Scenario],
        Wanted::Exhibit => &[Category::Scenario, Category::World],
    };
    let items = categories.iter().flat_map(|&kind| kind.items().map(move |item| (kind, item)));
    let entry = |(category, Item { name, class, description })| {
        let about = if class.is_empty() { description } else { format!("{class}: {description}") };
        Entry { name: name.into(), about, target: Target::Bundled(category, OnceCell::new()) }
    };
    let kept = Shelf::find().filter(|_| wanted == Wanted::Start).map(|shelf| shelf.list());
    let kept = kept.into_iter().flatten().map(|(path, about)| Entry {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        about,
        target: Target::Kept(path),
    });
    // The latest come first, to be seen without scrolling.
    let mut entries: Vec<Entry> = kept.collect();
    let place = entries.len().min(KEPT_ON_TOP);
    entries.splice(place..place, items.map(entry));
    entries
}
