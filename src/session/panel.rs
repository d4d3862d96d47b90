//! The rows of a settings panel, in groups.

use std::cell::OnceCell;

use super::{Control, Slider, prelude::*};
use crate::{explain::words::capitalised, model::classic};

/// The rows for the parameters, the run, a species or another part of the scenario.
pub(crate) struct Group {
    pub name: String,
    pub rows: Vec<ControlRow>,
    /// Those that the scenario does not use, until they are asked for.
    pub folded: Vec<ControlRow>,
}

/// Whose settings share a group.
#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Parameters,
    Run,
    Globals,
    Layers,
    Measures,
    Of(Owner),
}

impl Tab {
    fn of(owner: Owner) -> Self {
        match owner {
            Owner::Parameter(_) => Self::Parameters,
            Owner::Top => Self::Run,
            Owner::Global(_) => Self::Globals,
            Owner::Layer(_) => Self::Layers,
            Owner::Measure(_) => Self::Measures,
            Owner::Attribute(id, _) => Self::Of(Owner::Species(id)),
            _ => Self::Of(owner),
        }
    }

    fn name(self, settings: &Settings) -> String {
        match self {
            Self::Parameters => "Parameters".into(),
            Self::Run => "Run".into(),
            Self::Globals => "Globals".into(),
            Self::Layers => "Layers".into(),
            Self::Measures => "Measures".into(),
            Self::Of(owner) => capitalised(&settings.name_of(owner)),
        }
    }
}

impl Group {
    /// The parameters come first, and then the run.
    pub fn all(settings: &Settings) -> Vec<Self> {
        let classic = classic::counterpart(settings).filter(|_| !settings.declares_species);
        let defaults = classic.unwrap_or_else(|| settings.defaults());
        let mut all: Vec<Setting> = settings.all_with_entries().collect();
        crate::sort::by_key(&mut all, |it| match it.owner {
            Owner::Parameter(place) => u8::from(settings.parameters[place].range.0.is_none()),
            Owner::Top => 2,
            _ => 3,
        });
        let tabs = all.chunk_by(|a, b| Tab::of(a.owner) == Tab::of(b.owner));
        tabs.map(|of_tab| Self::of(of_tab, settings, &defaults)).collect()
    }

    fn of(all: &[Setting], settings: &Settings, defaults: &Settings) -> Self {
        let (tab, mut rows, mut folded) = (Tab::of(all[0].owner), Vec::new(), Vec::new());
        rows.extend(Control::OF_RUN.into_iter().filter(|_| tab == Tab::Run).map(ControlRow::of));
        for of_owner in all.chunk_by(|a, b| a.owner == b.owner) {
            let mut is_shown: Vec<bool> =
                of_owner.iter().map(|it| is_in_use(settings, defaults, it)).collect();
            let unused = is_shown.iter().filter(|&&it| !it).count();
            if tab == Tab::Of(of_owner[0].owner) && unused < 4 {
                is_shown.fill(true);
            }
            // All that has a name gets a row.
            is_shown[0] |= unused == of_owner.len() && tab != Tab::Run;
            for (setting, is_shown) in of_owner.iter().zip(is_shown) {
                let row = ControlRow::of(Control::Setting(setting.clone()));
                if is_shown { rows.push(row) } else { folded.push(row) }
            }
        }
        crate::sort::by_key(&mut folded, |it| {
            it.control.setting().is_some_and(Setting::is_cosmetic)
        });
        Self { name: tab.name(settings), rows, folded }
    }

    pub fn unfold(&mut self) {
        self.rows.append(&mut self.folded);
    }

    /// The row of a key, which is unfolded if need be.
    pub fn reveal(&mut self, key: &str) -> Option<usize> {
        let has_key = |row: &ControlRow| row.control.key() == key;
        if self.folded.iter().any(has_key) {
            self.unfold();
        }
        self.rows.iter().position(has_key)
    }
}

fn is_in_use(settings: &Settings, defaults: &Settings, setting: &Setting) -> bool {
    let is_basic = match setting.owner {
        Owner::Species(_) if settings.declares_species => {
            ["count", "speed", "birth_chance"].contains(&setting.field.name)
        }
        Owner::Species(_) => classic::is_classic_key(settings, &setting.key),
        Owner::Global(place) if setting.field.name == "repeats" => {
            settings.globals[place].data.0.is_some()
        }
        Owner::Grass => true,
        _ => false,
    };
    let has_own_rows = setting.entry.is_none() && settings.is_table(setting);
    let is_set = settings.text(setting) != defaults.text(setting);
    (is_basic || is_set) && !setting.is_cosmetic() && !has_own_rows
}

/// Those that have a slider, in the scenario's order.
pub(crate) fn ranged_parameters(settings: &Settings) -> impl Iterator<Item = Control> {
    let all = settings.parameters.iter().enumerate().filter(|it| it.1.range.0.is_some());
    all.filter_map(|(place, _)| settings.of(Owner::Parameter(place)).next()).map(Control::Setting)
}

pub(crate) struct ControlRow {
    pub control: Control,
    slider: OnceCell<Option<Slider>>,
}

impl ControlRow {
    fn of(control: Control) -> Self {
        Self { control, slider: OnceCell::new() }
    }

    /// It is made when first asked for and then kept, so that its ends stay put. A formula has none.
    pub fn slider(&self, session: &Session) -> Option<&Slider> {
        if self.control.setting().is_some_and(|it| session.live.settings().formula(it).is_some()) {
            return None;
        }
        self.slider.get_or_init(|| Slider::of(&self.control, session)).as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::bundled_run;

    /// Each group's name, with the labels of its rows.
    fn panel(name: &str) -> Vec<String> {
        let settings = bundled_run(name, None).unwrap().0.scenario().settings.clone();
        let line = |group: Group| {
            let labels: Vec<_> = group.rows.iter().map(|it| it.control.label(&settings)).collect();
            format!("{}: {}", group.name, labels.join(", "))
        };
        Group::all(&settings).into_iter().map(line).collect()
    }

    #[test]
    fn parameters_with_a_range_come_first_and_unused_keys_are_folded() {
        let migration = panel("migration");
        assert_eq!(
            migration[..4],
            [
                "Parameters: growth, target, year",
                "Run: Ticks a second, Pause at, Seed of the run, Size, Edges",
                "Globals: season in each tick",
                "Layers: forage at the start, forage in each tick",
            ]
        );
        assert_eq!(migration.last().unwrap(), "Measures: latitude, standing");
        assert!(panel("boldness")[2].ends_with(", boldness at first, boldness at birth"));
    }

    #[test]
    fn a_scenario_without_formulas_has_no_group_for_them() {
        let names: Vec<_> =
            panel("meadow").iter().map(|it| it[..it.find(':').unwrap()].to_owned()).collect();
        assert_eq!(names, ["Run", "Grass", "Sheep", "Wolves", "Zombies"]);
    }
}
