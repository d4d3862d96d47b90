use bevy_ecs::system::SystemParam;

use super::prelude::*;
use crate::{grid::Plane, model::Animal};

/// Step 6. An empty cell with the right number of sheep around it gets a lamb, and a wolf that has
/// just fed may have a cub.
pub(in crate::sim) fn births(
    rules: Res<Rules>,
    dice: Res<Dice>,
    ground: Ground,
    mut sheep: Herd<Sheep>,
    mut wolves: Herd<Wolf>,
    mut scratch: ResMut<Scratch>,
    mut ledger: ResMut<Ledger>,
) {
    let (settings, ledger) = (&rules.settings, &mut *ledger);
    if sheep.len() > 0 && settings.lamb_chance.is_possible() {
        let [nests, _] = &mut scratch.0;
        ground.find_nests(&rules, nests);
        dice.lamb.thin(nests, settings.lamb_chance);
        let first_id = ledger.next_id;
        let lambs = sheep
            .add_on(nests, move |nth, cell| Animal::newborn(first_id + nth as u64, cell).into());
        ledger.next_id += lambs;
        ledger.events.sheep_born += lambs;
    }
    if settings.cub_chance.is_possible() {
        let has_cub = dice.cub.odds(settings.cub_chance);
        let mothers = wolves.living().iter().filter(|wolf| wolf.hunger == 0 && has_cub(wolf.id));
        let mut dens: Vec<Cell> = mothers.map(|wolf| wolf.cell).collect();
        // Ids are given in cell order, so that the order of storage cannot matter.
        dens.sort_unstable();
        let cubs = wolves.add(dens.into_iter().map(|cell| ledger.newborn(cell)));
        ledger.events.wolves_born += cubs;
    }
}

/// All that can take up a cell.
#[derive(SystemParam)]
pub(in crate::sim) struct Ground<'w> {
    grass: Res<'w, Grass>,
    flock: Res<'w, Flock>,
    pack: Res<'w, Pack>,
    undead: Res<'w, Undead>,
}

impl Ground<'_> {
    /// The empty cells with exactly `sheep.parents` parents around them.
    fn find_nests(&self, rules: &Rules, nests: &mut Plane) {
        let flock = &*self.flock;
        let parents = if rules.settings.fed_parents { &flock.fed } else { &flock.cells };
        flock.tally.find_squares(rules.grid, parents, rules.settings.parents.0, nests);
        for taken in [&self.grass.0, &flock.cells, &self.pack.cells, &self.undead.0] {
            nests.remove(taken);
        }
    }
}
