use std::sync::Arc;

use crate::{
    error::{Cause, Result},
    model::{Action, Amount, Intervention, Reversal},
    sim::{editing::Editor, herd::HerdStore, lottery::cutoff, prelude::*, scattering::Scattering},
};

/// What the interventions have done.
#[derive(Resource)]
pub(in crate::sim) struct Intervened {
    /// The changes of settings that are still to be undone, in the order in which they were made.
    pub reversals: Vec<Reversal>,
    /// The last tick at which one may have changed anything.
    pub last_tick: u64,
    /// The places of those that were due in the last tick, and whose `when` was true.
    pub triggered: Vec<usize>,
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
        Err(error) if error.cause() == Cause::Formula => world.resource::<Context>().fail(error),
        Err(error) => world.resource::<Context>().fail(error.about("an intervention failed")),
    }
}

/// True if that may have changed anything.
fn act(editor: &mut Editor, tick: u64) -> Result<bool> {
    let Intervened { reversals, triggered, .. } =
        editor.world.resource_mut::<Intervened>().into_inner();
    triggered.clear();
    let ending: Vec<Reversal> = reversals.extract_if(.., |it| it.tick == tick).collect();
    let (settings, mut has_acted) = (editor.rules.settings.clone(), !ending.is_empty());
    ending.iter().rev().try_for_each(|it| editor.set_as_planned(&it.key, &it.value))?;

    for (number, it) in settings.interventions.iter().enumerate().filter(|it| it.1.is_due(tick)) {
        if editor.with_formulas(|formulas| formulas.number(&it.when))? == 0.0 {
            continue;
        }
        editor.world.resource_mut::<Intervened>().triggered.push(number);
        has_acted |= match it.action() {
            Action::Set(changes) => change_settings(editor, changes, it.lasts.0)?,
            _ => change_population(editor, it, number)?,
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
        editor.set_as_planned(key, value)?;
    }
    Ok(editor.rules.settings != before)
}

/// The draws of one intervention.
#[derive(Clone, Copy)]
struct Lot {
    /// Decides who is chosen.
    key: Key,
    /// Decides whether a fraction of a share is one more, unless shares are rounded.
    rounding: Option<Key>,
}

impl Lot {
    fn of(Editor { dice, rules, .. }: &Editor, number: usize) -> Self {
        let [key, rounding] =
            [Purpose::Remove, Purpose::Amount].map(|it| dice.key(it).varied(number));
        Self { key, rounding: (!rules.settings.top.rounded_shares).then_some(rounding) }
    }

    fn count(self, amount: Amount, available: usize) -> usize {
        let (whole, fraction) = amount.of(available);
        self.rounding.map_or(amount.nearest_of(available), |key| {
            whole + usize::from(key.passes(0, fraction))
        })
    }
}

fn change_population(editor: &mut Editor, it: &Intervention, number: usize) -> Result<bool> {
    let zone = it.zone.map(|zone| editor.rules.zones[zone.0].clone());
    let lot = Lot::of(editor, number);
    if let Action::Remove(Population::Species(id)) = it.action() {
        let candidates = candidates(editor, it, id, zone.as_deref())?;
        let amount = amount(editor, it, number)?;
        return Ok(cull(editor, id, candidates, amount, lot));
    }
    let (within, amount) = (cells_in_sight(editor, it, zone)?, amount(editor, it, number)?);
    match (it.action(), amount, within.as_deref()) {
        (Action::Add(Population::Species(id)), Amount::Number(count), within) => {
            editor.scatter(id, count as usize, within).map(|()| count > 0)
        }
        (Action::Add(Population::Species(id)), share, within) => {
            let usable =
                |formulas: &Formulas| Scattering::among_living(formulas, id, within).usable();
            let cells = chosen(editor.with_formulas(usable)?, share, lot);
            editor.add_on_each(id, &cells).map(|()| !cells.is_empty())
        }
        (action, _, within) => {
            Ok(sow_or_mow(editor, matches!(action, Action::Add(_)), amount, within, lot))
        }
    }
}

fn amount(editor: &mut Editor, it: &Intervention, number: usize) -> Result<Amount> {
    let read = |formulas: &Formulas| {
        Amount::Number(formulas.dice.round(Purpose::Amount, number, formulas.number(&it.amount)))
    };
    it.amount.plain().map_or_else(|| editor.with_formulas(read), Ok)
}

/// Those of its zone for which its `where` is true, if it has either.
fn cells_in_sight(
    editor: &mut Editor,
    it: &Intervention,
    zone: Option<Arc<Plane>>,
) -> Result<Option<Arc<Plane>>> {
    if !it.r#where.is_given() {
        return Ok(zone);
    }
    let mut cells = editor.with_formulas(|formulas| formulas.cells_where(&it.r#where))?;
    zone.into_iter().for_each(|zone| cells.intersect(&zone));
    Ok(Some(Arc::new(cells)))
}

/// The same, of a species' animals.
fn candidates(
    editor: &mut Editor,
    it: &Intervention,
    id: SpeciesId,
    zone: Option<&Plane>,
) -> Result<Selection> {
    let positions = editor.herd(id).positions();
    let mut rows =
        zone.map_or(Selection::all(positions.len()), |it| Selection::standing_on(it, positions));
    if it.r#where.is_given() {
        let read =
            |formulas: &Formulas| formulas.read(&it.r#where, Whom::Animals(&formulas.living(id)));
        rows.intersect(&Selection::of(&editor.with_formulas(read)?, |&truth| truth != 0.0));
    }
    Ok(rows)
}

fn cull(
    editor: &mut Editor,
    id: SpeciesId,
    candidates: Selection,
    amount: Amount,
    lot: Lot,
) -> bool {
    let herd = &editor.herd(id);
    let draw = move |row: usize| lot.key.draw(herd.id(row));
    let Some(cutoff) = cutoff(candidates.rows().map(draw), lot.count(amount, candidates.len()))
    else {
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
    lot: Lot,
) -> bool {
    let (rules, mut ground) = (&editor.rules, editor.world.resource_mut::<Ground>());
    let mut cells = ground.grass().clone();
    if is_sowing {
        ground.find_fertile(rules, &mut cells);
    }
    within.into_iter().for_each(|within| cells.intersect(within));
    let cells = chosen(cells, amount, lot);
    match is_sowing {
        _ if cells.is_empty() => return false,
        true => ground.grow(&cells),
        false => ground.mow(&cells),
    }
    true
}

/// Those with the lowest draws.
fn chosen(mut cells: Plane, amount: Amount, lot: Lot) -> Plane {
    let index = |cell: Cell| u64::from(cell.y) * cells.width() as u64 + u64::from(cell.x);
    let cutoff = cutoff(
        cells.cells().map(|cell| lot.key.draw(index(cell))),
        lot.count(amount, cells.count()),
    );
    cells.retain(|index| cutoff.is_some_and(|cutoff| lot.key.draw(index) <= cutoff));
    cells
}
