//! Settings that are each in range, but do not go together.

use super::{Action, Intervention, Setting, Settings, Zone};
use crate::{
    error::{Error, Result},
    grid::Size,
    model::{Amount, MAX_ANIMALS, Population},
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
    for (name, intervention) in settings.names.interventions.iter().zip(&settings.interventions) {
        check_intervention(intervention).map_err(of(name))?;
    }
    check_changes(settings, size)
}

fn check_ecosystem(settings: &Settings, size: Size) -> Result<()> {
    for (name, species) in settings.names.species.iter().zip(&settings.species) {
        if species.arrive_above.is_set() && species.eats.0.is_empty() {
            let message = "this counts its first food, but it eats nothing";
            fault("arrive_above", message, "give it `eats`, or set this to never")
                .map_err(of(name))?;
        }
    }
    check_zones(settings, size)
}

pub(crate) fn check_zones(settings: &Settings, size: Size) -> Result<()> {
    let mut zones = settings.names.zones.iter().zip(&settings.zones);
    zones.try_for_each(|(name, zone)| check_zone(zone, size).map_err(of(name)))
}

/// What the interventions set must work, and no two may hold one key at the same time.
fn check_changes(settings: &Settings, size: Size) -> Result<()> {
    let all = settings.names.interventions.iter().zip(&settings.interventions);
    let changers: Vec<_> = all.filter(|(_, each)| !each.set.0.is_empty()).collect();
    if changers.is_empty() {
        return Ok(());
    }
    let ecosystem = Settings { interventions: Vec::new(), ..settings.clone() };
    for (place, &(name, ours)) in changers.iter().enumerate() {
        let mut trial = ecosystem.clone();
        let changed = ours.set.0.iter().try_for_each(|(key, value)| trial.change(key, value));
        changed.and_then(|()| check_ecosystem(&trial, size)).map_err(|e| of(name)(("set", e)))?;
        for (other, theirs) in &changers[..place] {
            if let Some(key) = common_key(ours, theirs).filter(|_| ours.overlaps(theirs)) {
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
        (true, true) => fault("area", "this zone is nowhere", "give it an `area` or a `map`"),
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
    match (it.action(), it.amount, it.lasts.0) {
        (Action::Add(_), Amount::Percent(1..), _) => {
            fault("amount", "a share cannot be added", "give the number to add")
        }
        (Action::Add(Population::Species(_)), Amount::Number(added), _)
            if added as usize > MAX_ANIMALS =>
        {
            fault("amount", "this is over the limit of 50 million animals", "add fewer")
        }
        (Action::Set(_), ..) if it.zone.is_some() => {
            fault("zone", "a setting holds everywhere", "use a zone only with `remove` or `add`")
        }
        (Action::Set(_), _, Some(lasts)) if it.every.0.is_some_and(|every| lasts >= every) => {
            fault("lasts", "this must be less than `every`", "let each change end before the next")
        }
        (Action::Add(_) | Action::Remove(_), _, Some(_)) => {
            fault("lasts", "only a changed setting can be undone", "use `lasts` only with `set`")
        }
        _ => Ok(()),
    }
}
