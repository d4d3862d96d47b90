use std::sync::Arc;

use super::{feeding::standing_on, prelude::*};
use crate::{
    model::{Action, Amount, Reversal, Settings},
    sim::{dice::Key, editing::Editor, lottery::cutoff},
};

/// Undoes the changes whose time is up, and has the interventions that are due act. True if that
/// may have changed anything.
pub(in crate::sim) fn intervene(editor: &mut Editor) -> bool {
    let (settings, tick) = (editor.settings(), editor.tick());
    if settings.interventions.is_empty() {
        return false;
    }
    let ending: Vec<Reversal> = editor
        .with_land(|land| land.ledger.reversals.extract_if(.., |it| it.tick == tick).collect());
    ending.iter().rev().for_each(|it| set(editor, &it.key, &it.value));

    let mut has_acted = !ending.is_empty();
    for (number, it) in settings.interventions.iter().enumerate().filter(|(_, it)| it.is_due(tick))
    {
        has_acted |= match it.action() {
            Action::Set(changes) => change_settings(editor, changes, it.lasts.0),
            action => editor.with_land(|land| {
                let within = it.zone.map(|zone| &*land.rules.zones[zone.0]);
                change_population(land, action, it.amount, within, number)
            }),
        };
    }
    has_acted
}

fn change_settings(editor: &mut Editor, changes: &[(String, String)], lasts: Option<u32>) -> bool {
    let before = editor.settings();
    for (key, value) in changes {
        if let (Some(lasts), Ok(value)) = (lasts, editor.settings().get(key)) {
            let reversal =
                Reversal { tick: editor.tick() + u64::from(lasts), key: key.clone(), value };
            editor.with_land(|land| land.ledger.reversals.push(reversal));
        }
        set(editor, key, value);
    }
    editor.settings() != before
}

/// Each change was tried before the run began. One that edits have since ruled out is skipped.
fn set(editor: &mut Editor, key: &str, value: &str) {
    let mut settings = Settings::clone(&editor.settings());
    if settings.change(key, value).and_then(|()| settings.check_zones(editor.size())).is_ok() {
        editor.adopt(Arc::new(settings));
    }
}

fn change_population(
    land: &mut Land,
    action: Action,
    amount: Amount,
    within: Option<&Plane>,
    number: usize,
) -> bool {
    let key = land.dice.key(Purpose::Remove).varied(number);
    match action {
        Action::Add(Population::Species(id)) => {
            land.scatter(id, amount.of(u32::MAX as usize), within);
            !amount.is_nothing()
        }
        Action::Remove(Population::Species(id)) => cull(&mut land.herds[id], amount, within, key),
        _ => {
            let mut cells = land.ground.grass().clone();
            let is_sowing = matches!(action, Action::Add(_));
            if is_sowing {
                land.ground.find_fertile(land.rules, &mut cells);
            }
            within.inspect(|zone| cells.intersect(zone));
            let draws = cells.cells().map(|cell| key.draw(land.rules.grid.size.index(cell)));
            let Some(cutoff) = cutoff(draws, amount.of(cells.count())) else { return false };
            cells.retain(|index| key.draw(index) <= cutoff);
            if is_sowing {
                land.ground.grow(&cells)
            } else {
                land.ground.mow(&cells)
            }
            true
        }
    }
}

fn cull(herd: &mut Herd, amount: Amount, within: Option<&Plane>, key: Key) -> bool {
    let animals = herd.living();
    let candidates =
        within.map_or_else(|| Selection::all(animals.len()), |it| standing_on(it, animals));
    let draw = move |row: usize| key.draw(animals.ids[row].0);
    let Some(cutoff) = cutoff(candidates.rows().map(draw), amount.of(candidates.len())) else {
        return false;
    };
    let chosen = candidates.filter(move |row| draw(row) <= cutoff);
    herd.remove(&chosen, Event::Removed);
    true
}
