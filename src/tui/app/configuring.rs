//! Changing a setting: as an edit where that can be done, and otherwise by a new run.

use std::sync::Arc;

use super::App;
use crate::{
    error::Result,
    formats::{Opener, Recipe},
    model::{Edit, Owner, Setting, Settings, decimal::parse_number},
    tui::dialogs::{Field, typed_path},
};

impl App {
    pub(super) fn configure(&mut self, field: Field, value: &str) -> Result<()> {
        let (mut recipe, mut drawing) = (self.state.session.recipe_now(), self.drawn_at_start());
        self.opener.warnings.clear();
        match field {
            Field::Speed => return value.parse().map(|speed| self.state.pace.set_speed(speed)),
            Field::Limit => {
                let limit = (!value.eq_ignore_ascii_case("none")).then(|| parse_number(value));
                return limit.transpose().map(|limit| self.state.pace.set_limit(limit));
            }
            Field::Seed => {
                (recipe.options.seed, drawing) = (Some(parse_number(value)?), Vec::new())
            }
            Field::Size => recipe.options.size = Some(value.parse()?),
            Field::Edges => recipe.options.edges = Some(value.parse()?),
            Field::Setting(setting) if self.moves_zone(&setting) => {
                self.move_zone(&mut recipe, &setting, value)?
            }
            Field::Setting(setting) if self.is_fixed(&setting.key, value) => {
                if setting.shapes_grass() {
                    recipe.forget_grass(self.state.session.run().scenario());
                }
                recipe.options.settings.push((setting.key, value.to_owned()));
                drawing.clear();
            }
            Field::Setting(setting) => return self.change(&setting, value),
        }
        self.begin(recipe, drawing)?;
        self.state.say("The run has begun again. u undoes this.");
        self.say_warnings();
        Ok(())
    }

    /// Whether only a new run can take a value.
    fn is_fixed(&self, key: &str, value: &str) -> bool {
        Settings::clone(self.state.settings()).change(key, value).is_err()
    }

    fn change(&mut self, setting: &Setting, value: &str) -> Result<()> {
        let before = Arc::clone(self.state.view().settings());
        self.edit(vec![Edit::set(&setting.key, value)], false)?;
        self.opener.warnings = self.state.settings().remarks(&before);
        self.say_warnings();
        let tick = self.state.view().tick();
        if self.state.message.is_none() && tick > 0 {
            self.state
                .say(format!("Changed from t={tick} on. R restarts with the present settings."));
        }
        Ok(())
    }

    /// Whether it gives a zone a map, or an area in place of its map.
    fn moves_zone(&self, setting: &Setting) -> bool {
        let Owner::Zone(zone) = setting.owner else { return false };
        let has_map = self.state.settings().zones[zone].map.0.is_some();
        setting.is_map() || setting.field.name == "area" && has_map
    }

    /// A zone has an area or a map, so the one replaces the other.
    fn move_zone(&mut self, recipe: &mut Recipe, setting: &Setting, value: &str) -> Result<()> {
        let zone = self.state.settings().name_of(setting.owner);
        let (area, map, options) =
            (format!("{zone}.area"), format!("{zone}.map"), &mut recipe.options);
        options.maps.retain(|it| it.0 != map);
        if setting.is_map() && value != "none" {
            options.maps.push((map, self.opener.world(&typed_path(value), Opener::here())?));
            options.settings.push((area, "none".to_owned()));
        } else {
            options
                .settings
                .extend([(map, "none".to_owned()), (setting.key.clone(), value.to_owned())]);
        }
        Ok(())
    }
}
