//! Changing a setting: as an edit where that can be done, and otherwise by a new run.

use std::{path::Path, sync::Arc};

use super::{Control, Session, Tip};
use crate::{
    error::Result,
    formats::{Opener, Overrides},
    model::{Edit, Owner, Setting, Settings, decimal::parse_number, remarks},
};

impl Session {
    /// The present value of a key that [`Command::Set`](super::Command::Set) takes.
    pub fn value(&self, key: &str) -> Result<String> {
        Ok(Control::find(key, self.live.settings())?.value(self))
    }

    pub(super) fn configure(&mut self, key: &str, value: &str) -> Result<()> {
        let (mut recipe, mut drawing) = (self.live.recipe_now(), self.live.drawn_at_start());
        let can_change_now = Settings::clone(self.live.settings()).change(key, value).is_ok();
        match Control::find(key, self.live.settings())? {
            Control::Speed => return value.parse().map(|speed| self.pace.set_speed(speed)),
            Control::Limit => {
                let limit = (!value.eq_ignore_ascii_case("none")).then(|| parse_number(value));
                return limit.transpose().map(|limit| self.pace.limit = limit);
            }
            Control::Seed => {
                recipe.options.seed = Some(parse_number(value)?);
                drawing.clear();
            }
            Control::Size => recipe.options.size = Some(value.parse()?),
            Control::Edges => recipe.options.edges = Some(value.parse()?),
            Control::Setting(setting) if self.moves_zone(&setting) => {
                self.move_zone(&mut recipe.options, &setting, value)?
            }
            Control::Setting(_) if can_change_now => return self.change(key, value),
            Control::Setting(setting) => {
                if setting.shapes_grass() {
                    recipe.forget_grass(self.run().scenario());
                }
                recipe.options.settings.push((setting.key, value.to_owned()));
                drawing.clear();
            }
        }
        self.begin(recipe, drawing)?;
        self.advise("The run has begun again.", Tip::Undo);
        self.warn_of_input();
        Ok(())
    }

    fn change(&mut self, key: &str, value: &str) -> Result<()> {
        let (before, tick) = (Arc::clone(self.live.settings()), self.run().tick());
        self.edit(vec![Edit::set(key, value)], false)?;
        self.warn(remarks(self.live.settings(), &before));
        if self.outcomes.is_empty() && tick > 0 {
            self.advise(format!("Changed from t={tick} on."), Tip::Restart);
        }
        Ok(())
    }

    /// Whether it gives a zone a map, or an area in place of its map.
    fn moves_zone(&self, setting: &Setting) -> bool {
        let Owner::Zone(zone) = setting.owner else { return false };
        let has_map = self.live.settings().zones[zone].map.0.is_some();
        setting.is_map() || setting.field.name == "area" && has_map
    }

    /// A zone has an area or a map, so the one replaces the other.
    fn move_zone(&mut self, options: &mut Overrides, setting: &Setting, value: &str) -> Result<()> {
        let zone = self.live.settings().name_of(setting.owner);
        let (area, map) = (format!("{zone}.area"), format!("{zone}.map"));
        options.maps.retain(|it| it.0 != map);
        if setting.is_map() && value != "none" {
            options.maps.push((map, self.opener.world(Path::new(value), Opener::here())?));
            options.settings.push((area, "none".to_owned()));
        } else {
            options.settings.push((map, "none".to_owned()));
            options.settings.push((setting.key.clone(), value.to_owned()));
        }
        Ok(())
    }
}
