use crate::{
    error::Result,
    model::{Action, Amount, Intervention, Reversal, check_zones},
    sim::{dice::Key, editing::Editor, herd::HerdStore, lottery::cutoff, prelude::*},
};

/// What the interventions have done.
#[derive(Resource)]
pub(in crate::sim) struct Intervened {
    /// The changes of settings that are still to be undone, in the order in which they were made.
    pub reversals: Vec<Reversal>,
    /// The last tick at which one may have changed anything.
    pub last_tick: u64,
}

/// Undoes the changes whose time is up, and has the interventions that are due act. They may change
/// anything, as edits may.
pub(in crate::sim) fn interventions(world: &mut World, mut store: Local<HerdStore>) {
    intervene(world, &mut store);
}

pub(in crate::sim) fn intervene(world: &mut World, store: &mut HerdStore) {
    let tick = world.resource::<Context>().dice.tick;
    match act(&mut Editor::new(world, store), tick) {
        Ok(false) => {}
        Ok(true) => world.resource_mut::<Intervened>().last_tick = tick,
        Err(error) => world.resource::<Context>().fail(error.about("an intervention failed")),
    }
}

/// True if that may have changed anything.
fn act(editor: &mut Editor, tick: u64) -> Result<bool> {
    let reversals = &mut editor.world.resource_mut::<Intervened>().into_inner().reversals;
    let ending: Vec<Reversal> = reversals.extract_if(.., |it| it.tick == tick).collect();
    let (settings, mut has_acted) = (editor.rules.settings.clone(), !ending.is_empty());
    ending.iter().rev().try_for_each(|it| editor.set(&it.key, &it.value, check_zones))?;

    for (number, it) in settings.interventions.iter().enumerate().filter(|it| it.1.is_due(tick)) {
        has_acted |= match it.action() {
            Action::Set(changes) => change_settings(editor, changes, it.lasts.0)?,
            _ => change_population(editor, it, number),
        };
    }
    Ok(has_acted)
}

fn change_settings(
    editor: &mut Editor,
    changes: &[(String, String)],
    lasts: Option<u32>,
) -> Result<bool> {
    let before = editor.rules.settings.clone();
    for (key, value) in changes {
        if let Some(lasts) = lasts {
            let (tick, value) =
                (editor.dice.tick + u64::from(lasts), editor.rules.settings.get(key)?);
            let reversal = Reversal { tick, key: key.clone(), value };
            editor.world.resource_mut::<Intervened>().reversals.push(reversal);
        }
        editor.set(key, value, check_zones)?;
    }
    Ok(editor.rules.settings != before)
}

fn change_population(editor: &mut Editor, it: &Intervention, number: usize) -> bool {
    let zone = it.zone.map(|zone| editor.rules.zones[zone.0].clone());
    let (within, key) = (zone.as_deref(), editor.dice.key(Purpose::Remove).varied(number));
    match it.action() {
        Action::Add(Population::Species(id)) => {
            editor.scatter(id, it.amount.of(u32::MAX as usize), within);
            !it.amount.is_nothing()
        }
        Action::Remove(Population::Species(id)) => cull(editor, id, it.amount, within, key),
        action => sow_or_mow(editor, matches!(action, Action::Add(_)), it.amount, within, key),
    }
}

fn cull(
    editor: &mut Editor,
    id: SpeciesId,
    amount: Amount,
    within: Option<&Plane>,
    key: Key,
) -> bool {
    let herd = &editor.herd(id);
    let candidates = match within {
        Some(zone) => Selection::standing_on(zone, herd.positions()),
        None => Selection::all(herd.ids().len()),
    };
    let draw = move |row: usize| key.draw(herd.id(row));
    let Some(cutoff) = cutoff(candidates.rows().map(draw), amount.of(candidates.len())) else {
        return false;
    };
    let chosen = candidates.filter(move |row| draw(row) <= cutoff);
    editor.remove(id, &chosen);
    true
}

fn sow_or_mow(
    editor: &mut Editor,
    is_sowing: bool,
    amount: Amount,
    within: Option<&Plane>,
    key: Key,
) -> bool {
    let (rules, mut ground) = (&editor.rules, editor.world.resource_mut::<Ground>());
    let mut cells = ground.grass().clone();
    if is_sowing {
        ground.find_fertile(rules, &mut cells);
    }
    if let Some(zone) = within {
        cells.intersect(zone);
    }
    let draws = cells.cells().map(|cell| key.draw(rules.grid.size.index(cell)));
    let Some(cutoff) = cutoff(draws, amount.of(cells.count())) else { return false };
    cells.retain(|index| key.draw(index) <= cutoff);
    if is_sowing {
        ground.grow(&cells)
    } else {
        ground.mow(&cells)
    }
    true
}
