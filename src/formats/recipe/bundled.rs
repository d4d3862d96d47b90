//! Finding the bundled files and the options that make a start.

use std::{path::Path, sync::Arc};

use super::Recipe;
use crate::formats::{Opener, Overrides, prelude::*, save::former_rules};

impl Recipe {
    /// The bundled scenario, and perhaps world, that have the title and the names of `start`, but
    /// for measures that were added.
    pub fn bundled(start: &Scenario) -> Option<Self> {
        let ((name, world), mut opener) = (Self::parts_of_title(&start.name), Opener::default());
        let world = world.map(|world| opener.world(Path::new(world), None)).transpose().ok()?;
        let options = Overrides { world, ..Overrides::default() };
        let mut recipe = Self::named(name.to_owned(), opener.scenario(name).ok()?, options);
        let added = start.settings.names.measures.get(recipe.declarations().measures.len()..)?;
        let added = added.iter().map(|it| Some((it.clone(), start.settings.get(it).ok()?)));
        recipe.add_measures(&added.collect::<Option<Vec<_>>>()?).ok()?;
        (recipe.declarations().names == start.settings.names).then_some(recipe)
    }

    /// One that makes `start` from bundled files, settings and the
    /// [named options](Self::named_options) alone. It is tried before it is given.
    pub fn from_bundled(start: &Scenario) -> Option<Self> {
        let settings = Arc::new(former_rules::without_idle(&start.settings));
        let start = &Scenario { settings, ..start.clone() };
        let mut recipe = Self::bundled(start)?;
        recipe.options.seed = Some(start.seed);
        let plain = recipe.assemble(&mut Vec::new()).ok()?;
        recipe.options.size = Some(start.size()).filter(|&size| size != plain.size());
        recipe.options.edges = Some(start.edges()).filter(|&edges| edges != plain.edges());
        let changed = start.settings.differences(&plain.settings);
        recipe.options.settings = changed.map(|(setting, value)| (setting.key, value)).collect();
        let rebuilt = Scenario { name: start.name.clone(), ..recipe.build(&mut Vec::new()).ok()? };
        (rebuilt == *start).then_some(recipe)
    }

    /// The world, the seed, the size and the edges, as far as its options give them.
    pub fn named_options(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let Overrides { world, seed, size, edges, .. } = &self.options;
        let options = [
            ("world", world.as_ref().map(|world| world.name.clone())),
            ("seed", seed.map(|seed| seed.to_string())),
            ("size", size.map(|size| size.to_string())),
            ("edges", edges.map(|edges| edges.to_string())),
        ];
        options.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }
}
