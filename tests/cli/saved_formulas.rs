//! Saved runs hold all that formulas name, and earlier versions keep their rules.

use pasture::{Edit, Run, Scenario, Update};
use serde_json::{Value, json};

use crate::support::{Folder, column};

const MARSH: &str = r#"
size = "6x4"
grass = "none"
[parameters]
growth = { value = 0.25, range = "0..1", about = "How fast reeds grow" }
[globals]
water = { start = -1.5, next = "water + normal(0, 1)" }
[layers.reeds]
start = "x + random()"
next = "reeds + growth"
diffuse = 0.1
[species.voles]
count = 12
energy = 3
attributes.size = { start = "uniform(-1, 1)", born = "normal(size, 0.1)" }
attributes.fed = { next = "fed + meal" }
eats = { reeds = 1 }
bite = 0.5
birth_chance = 0.2
[zones.bank]
where = "chance(0.5)"
counts = ["voles"]
[interventions.drought]
at = 2
lasts = 5
set = { growth = 0, "voles.cost" = "0.1 * abs(size)" }
[measures]
mean_size = "mean(voles, size)"
"#;

fn marsh() -> Run {
    let mut run = Run::new(Scenario::from_toml(MARSH).unwrap().with_seed(4)).unwrap();
    run.seek(1).unwrap();
    let vole = Update::of(run.animals()[0].id).attribute("size", -0.1 - 0.2);
    run.edit(Edit::Update(vec![vole])).unwrap();
    run.edit(Edit::set_layer("reeds", (0..24).map(|it| f64::from(it) / 7.0).collect())).unwrap();
    run.seek(4).unwrap();
    run.edit(Edit::Update(vec![Update::of(run.animals()[0].id).energy(-2.0)])).unwrap();
    run
}

#[test]
fn a_run_with_every_kind_of_name_goes_on_and_replays() {
    let mut run = marsh();
    assert!(run.animals().iter().any(|vole| vole.energy < 0.0));
    let mut opened = Run::from_json(&run.to_json()).unwrap();
    assert_eq!(opened.scenario(), run.scenario());
    for tick in [4, 12, 1] {
        run.seek(tick).and_then(|()| opened.seek(tick)).unwrap();
        assert_eq!(opened.animals(), run.animals());
        assert_eq!(opened.layer("reeds"), run.layer("reeds"));
        assert_eq!(opened.to_json(), run.to_json());
    }
    assert_eq!(opened.layer("reeds").unwrap()[8], 8.0 / 7.0);
}

#[test]
fn each_bundled_model_continues_as_the_unbroken_one() {
    for name in ["ants", "daisyworld", "sugarscape", "fire", "migration", "viability", "boldness"] {
        let folder = Folder::new();
        folder.run(&format!("run {name} --seed 3 --ticks 2 --save half.json")).ok();
        folder.run("run half.json --ticks 2 --save resumed.json").ok();
        folder.run(&format!("run {name} --seed 3 --ticks 4 --save unbroken.json")).ok();
        assert_eq!(folder.read("resumed.json"), folder.read("unbroken.json"), "{name}");
    }
}

#[test]
fn parts_that_do_not_fit_together_are_refused() {
    let whole: Value = serde_json::from_str(&marsh().to_json()).unwrap();
    let of = |pointer: &str| whole.pointer(pointer).unwrap().clone();
    for (pointer, value, cause) in [
        ("/present/layers", json!([]), "layers do not match"),
        ("/present/layers/0", of("/present/globals"), "a layer has 1 numbers, not 24"),
        ("/present/globals", Value::Null, "globals has 0 numbers"),
        ("/present/zones", json!([]), "zones do not match"),
        ("/present/animals/0/attributes", json!([]), "attributes do not match"),
        ("/present/animals/0/attributes/1", of("/present/globals"), "an attribute has 1"),
        ("/present/grass", of("/present/zones/0"), "no grass"),
        ("/present/settings/voles.cost", json!("turn"), "only `prefers`"),
        ("/present/reversals/1/2", json!("mean_size"), "no rule can read"),
        ("/start/settings/reeds.next", json!("size"), "belongs to an animal"),
    ] {
        let mut saved = whole.clone();
        *saved.pointer_mut(pointer).expect(pointer) = value;
        let message = Run::from_json(&saved.to_string()).unwrap_err().to_string();
        assert!(message.contains("damaged") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_measure_is_added_to_a_saved_run_and_to_its_past() {
    let (folder, measure) = (Folder::new(), "--measure half=count(sheep)/2");
    let direct = folder.run(&format!("run meadow --seed 1 --ticks 5 --events {measure}"));
    folder.run("run meadow --seed 1 --ticks 5 --save a.json").ok();
    for _ in 0..2 {
        let replayed = folder.run(&format!("run a.json --replay --events {measure} --save a.json"));
        assert_eq!(replayed.ok(), direct.ok());
    }
    assert!(!direct.ok().contains("sheep_aged"));
    assert_eq!(column(folder.run("run a.json --ticks 0").ok(), "half").len(), 1);
    folder.run("run a.json --measure half=1").misused("there is a measure `half` already");
    folder.run("run a.json --measure count(sheep)>=2").misused("not a name and a formula");
}

#[test]
fn a_former_rule_is_told_only_where_it_matters() {
    let folder = Folder::new()
        .with("stacked.json", include_str!("../fixtures/released-v2/wa-tor.json"))
        .with("plain.json", include_str!("../fixtures/released-v2/outbreak.json"));
    for (name, is_told) in [("stacked", true), ("plain", false)] {
        let shown = folder.run(&format!("show {name}.json"));
        assert_eq!(shown.ok().contains("stacked_start = true"), is_told);
        folder.run(&format!("run {name}.json --ticks 0 --report r.html --save new.json")).ok();
        let page = folder.read("r.html");
        assert_eq!(page.split("<pre id").next().unwrap().contains("stacked"), is_told);
        let again = Run::open(folder.path("new.json")).unwrap();
        assert_eq!(again.setting("stacked_start").unwrap(), "true");
    }
}
