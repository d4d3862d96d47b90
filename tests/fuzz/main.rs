//! Good files with seeded damage: each is refused with a printable message, or runs.
//!
//! `FUZZ_CASES=100000 cargo test --test fuzz` goes on for longer.

mod formulas;
mod mutation;

use std::{
    fs,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

use mutation::Mutator;
use pasture::{Edit, Result, Run, Scenario};

const WORLDS: [&str; 12] = [
    "Title\n3 3\n0 1 0\n0 0 1\n1 1 1\n",
    "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1\n",
    "# a glider\n-----\n·█·\n\n··█\n███\n",
    "[[0.0; 1.0; 0.0],\n [TRUE; ; 1]]\n",
    "row,col\n0,1\n1,2\n",
    "#CXRLE Pos=-2,-2\nx = 3, y = 3, rule = B3/S23:T9,8\nbo$2bo$3o!",
    "x = 3, y = 2, rule = LifeHistory\n2AF$\n#C c\n.C!",
    "!pasture rule = B3/S23:P4,3\n.O..\n..O.\nOOO.\n",
    "#Life 1.05\n#R 23/3\n#P -1 -1\n.*\n..*\n",
    "#Life 1.06\n0 -1\n1 0\n",
    "P2\n3 2\n9\n0 9 0\n9 0 9\n",
    "ncols 3\nnrows 2\ncellsize 5\nNODATA_value -9\n0 1 -9\n1 0 2\n",
];
const RULES: [&str; 3] =
    ["Title\n2,3\n\n3\n", "# birth\n3\nSurvival: 2 3\n0,5 %\n", "rule = B36/S23:T9,9\n2\n"];
const AGENTS: [&str; 2] =
    ["2\n1,2,0\n(3, 4, wolf) # c\n", "who;xcor;ycor;breed\n0;3;4;\"{breed sheep}\"\n"];

/// Gives `read` damaged copies of the samples, and runs what it accepts.
fn fuzz(
    samples: &[impl AsRef<str>],
    damage: fn(&mut Mutator, &str) -> Vec<u8>,
    read: fn(&Path) -> Result<Option<Run>>,
) {
    let (cases, folder, mut accepted) = (cases(), tempfile::tempdir().unwrap(), 0);
    let mut mutator = Mutator::new(samples.iter().map(AsRef::as_ref));
    for sample in samples.iter().cycle().take(cases) {
        let (path, bytes) = (folder.path().join("in"), damage(&mut mutator, sample.as_ref()));
        fs::write(&path, &bytes).unwrap();
        let input = String::from_utf8_lossy(&bytes);
        accepted += usize::from(outcome(&input, || read(&path)?.map_or(Ok(()), exercise)));
    }
    println!("{accepted} of {cases} were accepted");
    assert!((cases / 50..cases).contains(&accepted));
}

fn cases() -> usize {
    std::env::var("FUZZ_CASES").map_or(400, |it| it.parse().unwrap())
}

/// Whether the input was accepted.
fn outcome(input: &str, attempt: impl FnOnce() -> Result<()>) -> bool {
    let result = catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(|_| panic!("on {input:?}"));
    let text = result.as_ref().err().map(ToString::to_string).unwrap_or_default();
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    result.is_ok()
}

fn exercise(mut run: Run) -> Result<()> {
    if run.animals().len() < 5000 {
        run.step()?;
        run.step()?;
    }
    // Going back replays from the start, which a damaged tick could put far away.
    if run.tick() < 20 { run.seek(1) } else { Ok(()) }
}

/// A large grid would only make the test slow.
fn begin(scenario: Scenario) -> Result<Option<Run>> {
    let is_small = scenario.size().width() * scenario.size().height() < 100_000;
    is_small.then(|| Run::new(scenario)).transpose()
}

fn named_by(key: &str, path: &Path) -> Result<Option<Run>> {
    begin(Scenario::from_toml(&format!("{key} = '{}'", path.display()))?)
}

fn scenarios() -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios");
    let texts = fs::read_dir(folder).unwrap().map(|it| fs::read_to_string(it.unwrap().path()));
    let mut texts: Vec<String> = texts.map(Result::unwrap).collect();
    texts.sort();
    texts
}

const EVERYTHING: &str = include_str!("everything.toml");
const NAMED: &str = include_str!("named.toml");

#[test]
fn worlds() {
    fuzz(&WORLDS, Mutator::text, |path| begin(Scenario::load(path)?));
}

#[test]
fn rules() {
    fuzz(&RULES, Mutator::text, |path| named_by("rules", path));
}

#[test]
fn agents() {
    fuzz(&AGENTS, Mutator::text, |path| named_by("agents", path));
}

#[test]
fn scenario_files() {
    let samples: Vec<_> = scenarios().into_iter().flat_map(|it| [it, EVERYTHING.into()]).collect();
    fuzz(&samples, Mutator::scenario, |path| {
        let scenario = Scenario::load(path)?;
        let shown = scenario.to_toml();
        assert_eq!(Scenario::from_toml(&shown).err(), None, "{shown}");
        begin(scenario)
    });
}

#[test]
fn saved_runs() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |text: &str| {
        let mut run = Run::new(Scenario::from_toml(text).unwrap()).unwrap();
        run.seek(3).unwrap();
        run.edit(Edit::set("grass.rule", "B36/S23")).unwrap();
        run.edit(Edit::Erase(pasture::Cell::new(1, 1))).unwrap();
        run.step().unwrap();
        run.save(folder.path().join("run.json")).unwrap();
        fs::read_to_string(folder.path().join("run.json")).unwrap()
    };
    let classic = "size = '9x9'\n[sheep]\ncount = 9\n[wolves]\ncount = 4";
    let samples = [EVERYTHING, NAMED, classic].map(saved);
    fuzz(&samples, Mutator::saved_run, |path| Run::open(path).map(Some));
}
