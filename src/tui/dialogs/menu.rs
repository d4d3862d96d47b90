//! Every action with its key, to read, to search and to choose from.

use super::*;
use crate::{
    formats::bundled::Category,
    tui::keys::{GROUPS, SPECIES_KEYS, TOOLS},
};

/// The group of the bundled scenarios and patterns, which only a search shows.
const GALLERY: &str = "Gallery";
/// Words that people search for, with those that the menu uses.
const SYNONYMS: [(&str, &str); 8] = [
    ("graph", "chart"),
    ("plot", "chart"),
    ("export", "save"),
    ("screenshot", "picture"),
    ("import", "open"),
    ("exit", "quit"),
    ("play", "resume"),
    ("delete", "erase"),
];

struct Entry {
    group: &'static str,
    keys: String,
    meaning: String,
    action: Action,
}

pub(super) struct Menu {
    entries: Vec<Entry>,
    typed: String,
    /// Nothing is chosen at first, so that Enter alone only closes the menu.
    focus: Option<usize>,
}

impl Menu {
    pub fn new(state: &State, only_group: Option<&str>) -> Self {
        let mut entries = Vec::new();
        let groups = GROUPS.iter().filter(|it| only_group.is_none_or(|only| it.0 == only));
        for &(group, bindings) in groups {
            let species = state.settings().names.species.iter().zip(0..).filter(|_| group == TOOLS);
            entries.extend(species.map(|(name, number)| Entry {
                group,
                keys: SPECIES_KEYS.get(usize::from(number)).map_or("Tab".into(), char::to_string),
                meaning: format!("Add {name}"),
                action: Action::Do(Command::Choose(Tool::Animal(number))),
            }));
            entries.extend(bindings.iter().filter(|it| it.action.suits(&state.session)).map(
                |it| Entry {
                    group,
                    keys: it.keys.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
                    meaning: it.meaning.to_owned(),
                    action: it.action.clone(),
                },
            ));
        }
        let exhibits = [Category::Scenario, Category::World].into_iter().flat_map(|it| it.items());
        entries.extend(exhibits.filter(|_| only_group.is_none()).map(|item| Entry {
            group: GALLERY,
            keys: String::new(),
            meaning: format!("{}: {}", item.name, item.description),
            action: Action::Do(Command::Load {
                wanted: Wanted::Exhibit,
                name: item.name.into(),
                is_bundled: true,
            }),
        }));
        Self { entries, typed: String::new(), focus: None }
    }

    /// Those that have every typed word. One that begins with what was typed comes first.
    fn matches(&self) -> Vec<&Entry> {
        let typed = self.typed.trim_start_matches('/').to_lowercase();
        let has_words = |entry: &&Entry| {
            let text = format!("{} {}", entry.meaning, entry.group).to_lowercase();
            let has = |word: &str| {
                text.contains(word) || SYNONYMS.iter().any(|it| it.0 == word && text.contains(it.1))
            };
            typed.split_whitespace().all(has) && (entry.group != GALLERY || !typed.is_empty())
        };
        let mut matches: Vec<&Entry> = self.entries.iter().filter(has_words).collect();
        crate::sort::by_key(&mut matches, |entry| {
            (entry.group == GALLERY, !entry.meaning.to_lowercase().starts_with(&typed))
        });
        matches
    }
}

impl Dialog for Menu {
    fn sheet(&self, state: &State, _: Rect) -> Sheet {
        let matches = self.matches();
        let row = |(place, entry): (usize, &&Entry)| {
            let is_first = place == 0 || matches[place - 1].group != entry.group;
            let group = if is_first { entry.group } else { "" };
            Row::pair(state.theme, format!("{group:8}{:>5}", entry.keys), &entry.meaning)
        };
        let placeholder = "type to search, and Enter to choose".into();
        Sheet {
            prompt: Some(Prompt { label: "> ", typed: self.typed.clone(), placeholder }),
            rows: matches.iter().enumerate().map(row).collect(),
            focus: self.focus,
            min_rows: self.entries.iter().filter(|it| it.group != GALLERY).count(),
            ..Sheet::new("Every action and its key", &[("Close", Input::Cancel)])
        }
    }

    fn handle(&mut self, input: Input, _: &State, _: Rect) -> Reply {
        match input {
            Input::Cancel => return Reply::Close,
            Input::Type('?') if self.typed.is_empty() => return Reply::Close,
            Input::Type(' ') if self.typed.is_empty() => return Reply::CloseAndPass,
            Input::Accept => {}
            Input::Move(1) | Input::Tab(_) if self.focus.is_none() => self.focus = Some(0),
            _ if input.edit(&mut self.typed) => self.focus = Some(0),
            _ => {
                let rows = self.matches().len();
                input.steer(self.focus.get_or_insert(0), rows);
            }
        }
        match (input, self.focus.and_then(|focus| self.matches().get(focus).copied())) {
            (Input::Accept | Input::Click(_), Some(it)) => Reply::CloseAndDo(it.action.clone()),
            (Input::Accept, None) if self.typed.is_empty() => Reply::Close,
            _ => Reply::Stay,
        }
    }
}
