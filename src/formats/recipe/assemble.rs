//! Putting a start together: its settings, then its maps and its grid, and then its agents.

use std::sync::Arc;

use super::Recipe;
use crate::{
    formats::{Overrides, maps::Maps, prelude::*, raster::Footprint},
    model::no_grass,
};

impl Recipe {
    /// A scenario whose settings may not yet go together.
    pub fn assemble(&self, warnings: &mut Vec<Warning>) -> Result<Scenario> {
        let world = self.pick(|it| it.world.as_ref());
        let mut settings = Settings::clone(&self.declarations());
        self.refuse_grass(&settings)?;
        settings.grass.rule = world.and_then(|world| world.rule).unwrap_or(settings.grass.rule);
        self.base.apply_to(&mut settings, warnings).map_err(|error| self.locate(error))?;
        self.options.apply_to(&mut settings, warnings)?;

        let maps = self.read_files(&mut settings, warnings)?;
        let map = Footprint::shared_by(&maps.footprints)?;
        let size = self.size_beside(map.as_ref())?;
        let placed = world.map(|it| it.place_beside(map.as_ref(), size, warnings)).transpose()?;
        let size = placed.as_ref().map(|(size, _)| *size).or(size).unwrap_or_default();
        let zones = maps.place_zones(&mut settings, size, map.as_ref(), warnings);
        zones.map_err(|error| self.locate(error))?;
        let edges = self.pick(|it| it.edges).or(world.and_then(|it| it.edges()));
        let mut scenario = Scenario {
            name: self.name.clone(),
            grid: Grid { size, edges: edges.unwrap_or_default() },
            grass: placed.map(|(_, grass)| Arc::new(grass)),
            agents: Arc::default(),
            given: Vec::new(),
            off_world: world.and_then(|world| world.missing.clone()),
            place: map.and_then(|map| map.place),
            settings: Arc::new(settings),
            seed: self.pick(|it| it.seed).unwrap_or_default(),
            replaced: None,
            lesson: Arc::clone(&self.base.lesson),
            warnings: Vec::new(),
        };
        if scenario.off_land().is_some_and(|cells| cells.count() == size.cells()) {
            return Err(Error::new("there is no land, since every cell is missing in some map")
                .help("check the maps' value for missing cells, or give a layer a `missing`"));
        }
        if let Some(agents) = self.pick(|it| it.agents.as_ref()) {
            agents.place(&mut scenario, warnings)?;
        }
        Ok(scenario)
    }

    /// Fails if there is no grass, and yet a world or rules for it.
    fn refuse_grass(&self, settings: &Settings) -> Result<()> {
        let given = |it: &Overrides| match (&it.world, it.rules) {
            _ if !settings.names.lacks_grass => None,
            (Some(_), _) => Some(("world", "a world is given")),
            (None, rules) => rules.map(|_| ("rules", "rules are given")),
        };
        match (given(&self.options), given(&self.base)) {
            (Some((_, what)), _) => Err(no_grass().about(what)),
            (_, Some((key, what))) => Err(self.locate(no_grass().about(what).on_key(key.into()))),
            _ => Ok(()),
        }
    }

    fn read_files(&self, settings: &mut Settings, warnings: &mut Vec<Warning>) -> Result<Maps> {
        let mut maps = Maps::default();
        maps.footprints
            .extend(self.pick(|it| it.world.as_ref()).and_then(|it| it.footprint.clone()));
        maps.footprints.extend(self.base.footprint.clone());
        let kept = self.base.maps.iter().filter(|map| !self.options.sets(&map.0));
        for file in kept.chain(&self.options.maps) {
            let read = maps.read(file, settings, warnings);
            read.map_err(|error| self.locate(error.about_key(file.0.clone())))?;
        }
        Ok(maps)
    }

    /// A map is the grid. One that an option names wins over the size in the scenario's file.
    fn size_beside(&self, map: Option<&Footprint>) -> Result<Option<Size>> {
        let Some(Footprint { name, size, .. }) = map else { return Ok(self.pick(|it| it.size)) };
        let asked = self.options.size.or(self.base.size.filter(|_| !self.options.has_map()));
        let Some(asked) = asked.filter(|asked| asked != size) else { return Ok(Some(*size)) };
        let error = Error::new(format!("the map {name} has {size} cells, but the size is {asked}"))
            .help("a map is the grid, so leave the size out")
            .more_help(phrase!["or ", Hint::Resize(size.to_string())]);
        Err(if self.options.size.is_some() {
            error
        } else {
            self.locate(error.on_key("size".into()))
        })
    }
}
