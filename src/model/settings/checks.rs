//! Settings that are each in range, but do not go together.

use super::{
    Action, Breeding, Global, Intervention, Layer, Setting, Settings, Species, Zone, contexts,
};
use crate::{
    error::{Error, Result},
    grid::Size,
    model::{Amount, MAX_ANIMALS, Population, Quantity},
};

/// A field's name, and what is wrong with it.
type Fault = (&'static str, Error);

fn fault(field: &'static str, message: &str, help: &str) -> Result<(), Fault> {
    Err((field, Error::new(message).help(help)))
}

fn of(owner: &str) -> impl Fn(Fault) -> Error {
    move |(field, error)| error.about_key(format!("{owner}.{field}"))
}

pub(crate) fn check_settings(settings: &Settings, size: Size) -> Result<()> {
    check_ecosystem(settings, size)?;
    for (name, intervention) in settings.each_intervention() {
        check_intervention(intervention).map_err(of(name))?;
    }
    check_changes(settings, size)
}

/// All but the interventions. It must still hold after any of them has set something.
fn check_ecosystem(settings: &Settings, size: Size) -> Result<()> {
    let names = &settings.names;
    for (name, species) in names.species.iter().zip(&settings.species) {
        check_species(species, &names.attributes()).map_err(of(name))?;
        if !settings.top.becomes_in_order {
            check_fates(species).map_err(of(name))?;
        }
    }
    for (name, global) in names.globals.iter().zip(&settings.globals) {
        check_global(global).map_err(of(name))?;
    }
    for (name, layer) in names.layers.iter().zip(&settings.layers) {
        check_layer(layer, size).map_err(of(name))?;
    }
    check_zones(settings, size).and_then(|()| contexts::check_all(settings))
}

fn check_species(it: &Species, attributes: &[&str]) -> Result<(), Fault> {
    if it.arrive_above.is_set() && it.attractant().is_none() {
        match it.eats.0.is_empty() {
            true => {
                let message = "this counts its first food, but it eats nothing";
                fault("arrive_above", message, "give it `eats`, or set this to never")?;
            }
            false => fault("arrive_above", "this cannot count a layer", "use `arrivals`")?,
        }
    }
    for feature in it.evolving() {
        if it.usual(feature).is_nan() {
            let help = "give a number, or make it an attribute whose `born` drifts";
            fault(feature.key(), "a trait that evolves cannot be a formula", help)?;
        } else if attributes.contains(&feature.key()) {
            let message = format!("there is an attribute called `{}` too", feature.key());
            fault("evolves", &message, "give the attribute another name")?;
        }
    }
    let for_parents = [("mate", it.mate.is_given()), ("young_energy", it.young_energy.is_given())];
    for (field, _) in for_parents.into_iter().filter(|given| given.1) {
        if it.breeding == Breeding::Neighbours {
            let message = "young that appear between neighbours have no one parent";
            fault(field, message, "leave this out, or set `breeding` to single")?;
        }
    }
    match it.colour_by {
        Some(Quantity::Field(field))
            if field.as_trait().is_some_and(|own| !it.does_evolve(own)) =>
        {
            fault("colour_by", "they have none of their own", "name a trait that `evolves`")
        }
        _ => Ok(()),
    }
}

fn check_fates(it: &Species) -> Result<(), Fault> {
    let total: f64 = it.becomes.0.iter().filter_map(|fate| Some(fate.1.plain()?.0)).sum();
    // The doubles nearest to 0.1, 0.2 and 0.7 add up to a little more than 1.
    if total <= 1.0 + 1e-9 {
        return Ok(());
    }
    let message = format!("these chances add up to {}, which is more than 1", total as f32);
    fault("becomes", &message, "each is a share of all that are there: make them smaller")
}

fn check_global(it: &Global) -> Result<(), Fault> {
    let formulas = [("start", it.start.number() != 0.0), ("next", it.next.is_given())];
    match (formulas.into_iter().find(|given| given.1), &it.data.0) {
        (Some((field, _)), Some(_)) => {
            fault(field, "this global has `data` too", "give only one; another global can read it")
        }
        _ => Ok(()),
    }
}

fn check_layer(it: &Layer, size: Size) -> Result<(), Fault> {
    match &it.map.0 {
        Some(_) if it.start.number() != 0.0 => {
            fault("start", "this layer has a map too", "give only one; another layer can read it")
        }
        Some(map) if (map.width, map.height) != (size.width(), size.height()) => {
            let message =
                format!("this has {}x{} cells, but the grid has {size}", map.width, map.height);
            fault("map", &message, "leave the size to the map")
        }
        _ => Ok(()),
    }
}

pub(crate) fn check_zones(settings: &Settings, size: Size) -> Result<()> {
    let mut zones = settings.names.zones.iter().zip(&settings.zones);
    zones.try_for_each(|(name, zone)| check_zone(zone, size).map_err(of(name)))
}

/// What the interventions set must work, and no two may hold one key at the same time.
fn check_changes(settings: &Settings, size: Size) -> Result<()> {
    let all = settings.each_intervention();
    let changers: Vec<_> = all.filter(|(_, each)| !each.set.0.is_empty()).collect();
    if changers.is_empty() {
        return Ok(());
    }
    let ecosystem = Settings { interventions: Default::default(), ..settings.clone() };
    for (place, &(name, ours)) in changers.iter().enumerate() {
        let mut trial = ecosystem.clone();
        let changed = ours.set.0.iter().try_for_each(|(key, value)| {
            trial.restore(key, value).and_then(|()| settings.check_live(key))
        });
        changed.and_then(|()| check_ecosystem(&trial, size)).map_err(|e| of(name)(("set", e)))?;
        for (other, theirs) in changers[..place].iter().filter(|it| ours.overlaps(it.1)) {
            if let Some(key) = common_key(ours, theirs) {
                let message = format!("this would change {key} at the same time as `{other}`");
                fault("at", &message, "let one change end before the next begins")
                    .map_err(of(name))?;
            }
        }
    }
    Ok(())
}

fn common_key<'a>(ours: &'a Intervention, theirs: &Intervention) -> Option<&'a String> {
    let is_theirs = |key: &&String| theirs.set.0.iter().any(|it| Setting::keys_overlap(key, &it.0));
    ours.set.0.iter().map(|(key, _)| key).find(is_theirs)
}

fn check_zone(zone: &Zone, size: Size) -> Result<(), Fault> {
    match (zone.area.0.is_empty(), zone.map.0.is_none()) {
        (true, true) if zone.r#where.is_given() => Ok(()),
        (true, true) => {
            fault("area", "this zone is nowhere", "give it an `area`, a `map` or a `where`")
        }
        _ if zone.r#where.is_given() => {
            fault("where", "this zone has an area or a map too", "give only one of them")
        }
        (false, false) => fault("area", "this zone has a map too", "give only one of the two"),
        _ if zone.map.0.as_ref().is_some_and(|map| !map.covers(size)) => {
            fault("map", "this map was laid on a grid of another size", "keep that size")
        }
        _ => {
            let on_grid = zone.area.0.iter().try_for_each(|area| size.check(area.bottom_right));
            on_grid.map_err(|error| ("area", error))
        }
    }
}

fn check_intervention(it: &Intervention) -> Result<(), Fault> {
    let actions = [("remove", it.remove.is_some()), ("add", it.add.is_some())];
    let mut given = actions.into_iter().chain([("set", !it.set.0.is_empty())]).filter(|a| a.1);
    match (given.next(), given.next()) {
        (None, _) => fault("at", "this does nothing", "give it `remove`, `add` or `set`")?,
        (_, Some((second, _))) => {
            fault(second, "an intervention does only one thing", "write another for this")?;
        }
        _ => {}
    }
    match (it.action(), it.amount.plain(), it.lasts.0) {
        (Action::Add(_), Some(Amount::Percent(1..)), _) if !it.r#where.is_given() => {
            fault("amount", "a share cannot be added", "give the number to add")
        }
        (Action::Add(Population::Species(_)), Some(Amount::Number(added)), _)
            if added as usize > MAX_ANIMALS =>
        {
            fault("amount", "this is over the limit of 50 million animals", "add fewer")
        }
        (Action::Set(_), ..) if it.zone.is_some() => {
            fault("zone", "a setting holds everywhere", "use a zone only with `remove` or `add`")
        }
        (Action::Set(_), ..) if it.r#where.is_given() => fault(
            "where",
            "a setting holds everywhere",
            "use `when`, or make the setting a formula",
        ),
        (Action::Set(_), _, Some(lasts)) if it.every.0.is_some_and(|every| lasts >= every) => {
            fault("lasts", "this must be less than `every`", "let each change end before the next")
        }
        (Action::Add(_) | Action::Remove(_), _, Some(_)) => {
            fault("lasts", "only a changed setting can be undone", "use `lasts` only with `set`")
        }
        _ => Ok(()),
    }
}
