//! The panel's rows: a group for the run, and one for the grass, each species and each other part.

use std::cell::OnceCell;

use super::slider::Slider;
use crate::{
    explain::words::capitalised,
    model::{Owner, Setting, Settings},
    tui::dialogs::dialog::Field,
};

pub(super) struct Group {
    pub name: String,
    pub lines: Vec<Line>,
    /// Those that the scenario does not use, until they are asked for.
    pub folded: Vec<Line>,
}

pub(super) struct Line {
    pub field: Field,
    /// Made when it is first shown, and then kept, so that its ends stay put.
    pub slider: OnceCell<Option<Slider>>,
}

impl Line {
    fn of(field: Field) -> Self {
        Self { field, slider: OnceCell::new() }
    }
}

impl Group {
    pub fn all(settings: &Settings) -> Vec<Self> {
        let lines = Field::OF_RUN.map(Line::of).into();
        let mut groups = vec![Self { name: "Run".to_owned(), lines, folded: Vec::new() }];
        let classic = settings.classic_counterpart().filter(|_| !settings.declares_species);
        let (defaults, all) = (
            classic.unwrap_or_else(|| settings.defaults()),
            Vec::from_iter(settings.all_with_entries()),
        );
        for of_owner in all.chunk_by(|a, b| a.owner == b.owner) {
            let (mut used, mut unused): (Vec<_>, Vec<_>) =
                of_owner.iter().partition(|it| is_in_use(settings, &defaults, it));
            if unused.len() < 4 {
                (used, unused) = (of_owner.iter().collect(), Vec::new());
            }
            let [lines, folded] = [used, unused].map(|list| {
                list.into_iter().map(|it| Line::of(Field::Setting(it.clone()))).collect()
            });
            groups.push(Self {
                name: capitalised(settings.name_of(of_owner[0].owner)),
                lines,
                folded,
            });
        }
        groups
    }
}

fn is_in_use(settings: &Settings, defaults: &Settings, setting: &Setting) -> bool {
    let is_basic = match setting.owner {
        Owner::Species(_) if settings.declares_species => {
            ["count", "speed", "birth_chance"].contains(&setting.field.name)
        }
        Owner::Species(_) => settings.is_classic_key(&setting.key),
        Owner::Grass => true,
        _ => false,
    };
    let has_own_rows = setting.entry.is_none() && settings.is_table(setting);
    let is_set = settings.text(setting) != defaults.text(setting);
    (is_basic || is_set) && !setting.is_cosmetic() && !has_own_rows
}
