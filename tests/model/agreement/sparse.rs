//! A few animals on a large grid, for which the engine does not go over every cell.

use pasture::Run;

use super::assert_agree;
use crate::{real, reference::World};

/// All begin round the corners, where a torus joins.
const HUDDLE: &str = "
    size = '500x330'
    grass = { rule = 'B/S012345678', density = 0.999, regrow_after = 7 }

    [species.hares]
    eats = ['grass']
    shares_food = true
    speed = 1.5
    vision = 2.5
    seeks = ['grass', 'mice']
    flees = ['foxes']
    max_lonely = 4

    [species.foxes]
    directions = 4
    eats = ['hares']
    vision = 6
    seeks = ['hares', 'mice']
    one_per_cell = true

    [species.mice]
    eats = ['grass']
    breeding = 'neighbours'
    parents = 1
    birth_chance = 0.3
    death_chance = 0.25

    [zones.corners]
    area = ['0,0:3,3', '496,0:499,3', '0,326:3,329', '496,326:499,329']

    [interventions]
    a = { at = 0, add = 'hares', amount = 25, zone = 'corners' }
    b = { at = 0, add = 'foxes', amount = 6, zone = 'corners' }
    c = { at = 0, add = 'mice', amount = 10, zone = 'corners' }
    mowing = { at = 6, remove = 'grass', amount = '50%', zone = 'corners' }
    rain = { at = 10, lasts = 4, set = { 'grass.regrow_after' = 2 } }";

#[test]
fn on_a_grid_that_is_nearly_empty() {
    for edges in ["wrap", "wall"] {
        let scenario = real::from_toml(&format!("edges = '{edges}'{HUDDLE}"));
        let mut run = Run::new(scenario.with_seed(1)).unwrap();
        let mut world = World::new(&real::start(&run)).unwrap();
        for tick in 1..=24 {
            run.step().unwrap();
            world.step().unwrap();
            if tick == 17 {
                let folder = tempfile::tempdir().unwrap();
                run.save(folder.path().join("run.json")).unwrap();
                run = Run::open(folder.path().join("run.json")).unwrap();
            }
            assert_agree(&run, &world, edges);
        }
        for event in ["hares_eaten", "hares_lonely", "mice_born"] {
            assert!(run.count(event).unwrap() > 0, "no {event} with {edges}");
        }
    }
}
