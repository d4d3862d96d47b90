//! What a sweep makes of its runs: effects, intervals, extinction, figures and the report.

use crate::support::{Folder, column, numbers};

/// `level` is `dose` times `site`, plus noise that depends on the seed alone. The mice die at `life`.
const LAB: &str = r#"
size = "3x3"
grass = "none"
ticks = 4
about = "Mice & <men>"
parameters = { dose = 0, site = 1, life = 9 }
globals.level.next = "dose * site + normal(0, 1)"
species.mice = { count = 1, death_chance = "tick >= life" }
"#;

fn lab() -> Folder {
    Folder::new().with("lab.toml", LAB)
}

/// With the header.
fn rows_with(table: &str, part: &str) -> String {
    let rows = table.lines().enumerate().filter(|(at, row)| *at == 0 || row.contains(part));
    rows.map(|(_, row)| format!("{row}\n")).collect()
}

fn rounded(table: &str, name: &str) -> Vec<f64> {
    numbers(table, name).iter().map(|it| (it * 1e6).round() / 1e6).collect()
}

#[test]
fn a_treatment_is_compared_with_the_control_that_has_its_other_values() {
    let folder = lab().with("d.csv", "site,dose\n10,2\n1,5\n1,1\n1,2\n10,1\n10,5\n");
    for (varied, sites, expected) in [
        ("--vary site=1,10 --vary dose=2,1,5", ["1", "1", "10", "10"], [1.0, 4.0, 10.0, 40.0]),
        ("--design d.csv", ["10", "1", "1", "10"], [10.0, 4.0, 1.0, 40.0]),
    ] {
        let out = &varied[2..6];
        folder
            .run(&format!("sweep lab.toml {varied} --control dose=1.0 --runs 3 --out {out}"))
            .ok();
        let effects = rows_with(&folder.read(&format!("{out}/effects.csv")), ",level,");
        assert_eq!(column(&effects, "site"), sites);
        assert_eq!(column(&effects, "pairs"), ["3"; 4]);
        for name in ["difference", "difference_low", "difference_high"] {
            assert_eq!(rounded(&effects, name), expected, "pairing takes out the noise");
        }
    }
    folder.run("sweep vary --control dose=1 --control site=1").says("0 of 18 runs");
    let effects = rows_with(&folder.read("vary/effects.csv"), ",level,");
    assert_eq!(rounded(&effects, "difference"), [1.0, 4.0, 19.0, 9.0, 49.0]);
}

#[test]
fn what_a_sweep_does_not_hold_is_refused_before_any_run() {
    let folder = lab().with("d.csv", "site,dose\n1,0\n1,1\n2,1\n");
    for (options, cause) in [
        ("--vary dose=1,2 --control dose=0", "does not hold the control dose=0"),
        ("--vary dose=1,2 --control does=1", "did you mean `dose`"),
        ("--vary dose=1 --control dose=1", "nothing to compare"),
        ("--vary dose=1,2 --control dose=1 --control dose=2", "dose twice"),
        ("--design d.csv --control dose=0", "row 3 of the design has no control"),
        ("--outcomes mean_mise", "did you mean `mean_mice`"),
        ("--report nowhere/r.html", "cannot write"),
    ] {
        folder.run(&format!("sweep lab.toml {options} --out o")).refused(cause);
        assert!(!folder.path("o").exists());
    }
    folder.run("sweep lab.toml").misused("give --out");
    let folder = folder.with("b.toml", LAB.replace("dose", "censored"));
    folder.run("sweep b.toml --vary censored=1,2 --out o").refused("two columns `censored`");
}

#[test]
fn a_folder_ends_the_same_whenever_it_is_asked_and_however_it_is_shared() {
    let (folder, asked) = (lab(), "--control dose=0 --outcomes level --question Why?");
    for seeds in ["", "--independent-seeds"] {
        let sweep = format!("sweep lab.toml --vary dose=0,1 --vary life=2,9 --every 2 {seeds}");
        let [whole, parts] = ["whole", "parts"].map(|name| format!("{name}{seeds}"));
        folder.run(&format!("{sweep} {asked} --runs 4 --out {whole} --report {whole}/r.html")).ok();
        folder.run(&format!("{sweep} --runs 2 --out {parts} --threads 1")).ok();
        folder.run(&format!("sweep {parts} {asked}")).says("0 of 8 runs");
        folder.run(&format!("{sweep} --runs 4 --out {parts} --shard 2/3")).ok();
        folder.run(&format!("{sweep} --runs 4 --out {parts} --report {parts}/r.html")).ok();
        assert!(folder.contents(&parts) == folder.contents(&whole));
    }
    let mut seeds = numbers(&folder.read("whole--independent-seeds/runs.csv"), "seed");
    seeds.sort_by(f64::total_cmp);
    assert!(seeds.len() == 16 && seeds.is_sorted_by(|a, b| a < b));
    let other = "sweep lab.toml --vary dose=0,1 --vary life=2,9 --every 2 --independent-seeds";
    folder.run(&format!("{other} --out whole")).refused("another --independent-seeds");
}

#[test]
fn the_intervals_of_a_sweep_hold_the_true_mean_19_times_in_20() {
    let folder = lab();
    let design = "--vary dose=0,1 --vary life=10:509:1 --control dose=0 --independent-seeds";
    folder
        .run(&format!("sweep lab.toml {design} --runs 5 --ticks 1 --outcomes level --out o"))
        .ok();
    let effects = rows_with(&folder.read("o/effects.csv"), ",level,");
    for (table, name) in [(folder.read("o/summary.csv"), "level_mean"), (effects, "difference")] {
        let [lows, highs] = ["low", "high"].map(|end| numbers(&table, &format!("{name}_{end}")));
        let truths = numbers(&table, "dose").into_iter().enumerate();
        let covered = truths.filter(|&(row, truth)| (lows[row]..highs[row]).contains(&truth));
        let share = covered.count() as f64 / lows.len() as f64;
        assert!((0.925..0.98).contains(&share), "{name}: {share}");
    }
}

#[test]
fn runs_that_end_with_the_species_alive_are_censored() {
    let folder = lab();
    folder.run("sweep lab.toml --vary life=3,9 --until extinct --runs 4 --out o").ok();
    let (table, summary) = (folder.read("o/extinction.csv"), folder.read("o/summary.csv"));
    let rows = table.lines().skip(1).map(|row| row.rsplitn(3, ',').last().unwrap());
    let expected = ["3,mice,0,4,0,0,0", "3,mice,3,4,4,0,1", "9,mice,0,4,0,0,0", "9,mice,4,4,0,4,0"];
    assert_eq!(Vec::from_iter(rows), expected);
    assert_eq!(rounded(&table, "extinct_high"), [0.489891, 1.0, 0.489891, 0.489891]);
    assert_eq!(rounded(&summary, "mice_survived_low"), [0.0, 0.510109]);
    assert!(folder.read("o/extinction.svg").contains("Chance of extinction of the mice"));
}

#[test]
fn a_world_that_has_settled_is_known_to_last() {
    let folder = Folder::new();
    folder.run("sweep soup --size 6x6 --until settled --ticks 500 --runs 20 --out o").ok();
    let chance = numbers(&folder.read("o/extinction.csv"), "extinct").pop().unwrap();
    let survived = numbers(&folder.read("o/summary.csv"), "grass_survived")[0];
    assert!(chance > 0.0 && survived > 0.0 && (chance + survived - 1.0).abs() < 1e-12);
}

#[test]
fn no_effect_is_that_of_the_runs_that_lasted() {
    let folder = lab();
    let sweep = "sweep lab.toml --vary life=2,9 --control life=9 --until extinct --measure-from 1";
    folder.run(&format!("{sweep} --out o")).ok();
    let effects = folder.read("o/effects.csv");
    assert_eq!(column(&rows_with(&effects, ",mean_level,"), "difference"), [""]);
    assert_eq!(column(&rows_with(&effects, ",mean_mice,"), "difference"), ["-0.75"]);
    assert!(folder.read("o/effects.svg").contains("too soon"));
}

/// All its words, however the lines are broken.
fn words_of(svg: &str) -> String {
    let texts = svg.split("<text").skip(1).map(|it| it.split(['>', '<']).nth(1).unwrap().trim());
    Vec::from_iter(texts).join(" ")
}

#[test]
fn further_keys_become_panels_or_the_figure_says_so() {
    let folder = lab();
    for (lives, summary, series) in [
        ("8,9", "(b) Level at tick 4; life = 9", "(d) site = 2, life = 9"),
        ("8:20:1", "averaged over life", "room for 12 of the 52 treatments"),
    ] {
        let vary = format!("--vary dose=0,1 --vary site=1,2 --vary life={lives} --outcomes level");
        folder.run(&format!("sweep lab.toml {vary} --every 1 --runs 2 --out {}", lives.len())).ok();
        for (figure, text) in [("summary", summary), ("series", series)] {
            let words = words_of(&folder.read(&format!("{}/{figure}.svg", lives.len())));
            assert!(words.contains(text), "no {text:?} in {words}");
        }
    }
}

#[test]
fn a_report_alone_repeats_its_study_maps_and_all() {
    let folder = Folder::new();
    let island = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/island/island.toml");
    let options = "--vary protected=0,1 --control protected=0 --runs 2 --ticks 3 --every 1";
    let mut command = folder.command(&format!("sweep {options} --out o --report r.html"));
    let question = "Is <b>this</b>\u{a0}</pre> safe?";
    assert!(command.args([island, "--question", question]).output().unwrap().status.success());
    let page = folder.read("r.html");
    for text in ["Is &lt;b&gt;this", "2 times for each of 2 treatments", "Figure 3.", "The rules"] {
        assert!(page.contains(text), "{text}");
    }
    assert!(!page.contains("<b>this") && !page.contains("examples") && !page.contains("href"));

    let command = page.split("<code>pasture ").nth(1).unwrap().split('<').next().unwrap();
    let elsewhere = Folder::new().with("r.html", page.replace('\n', "\r\n"));
    elsewhere.run(command).says("4 of 4 runs to do");
    assert!(elsewhere.contents("repeated") == folder.contents("o"));
    elsewhere.run("sweep r.html --out again --report r.html").refused("is an input");
}

#[test]
fn a_finished_folder_of_the_first_release_takes_a_control() {
    let read = |name| {
        let path = format!("{}/tests/fixtures/sweep-v1/{name}", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_to_string(path).unwrap()
    };
    let manifest: serde_json::Value = serde_json::from_str(&read("manifest.json")).unwrap();
    let varied = &manifest["study"]["vary"][0];
    let [key, value] = [&varied[0], &varied[1][0]].map(|it| it.as_str().unwrap());
    let folder = Folder::new().with("o/manifest.json", read("manifest.json"));
    let folder = folder.with("o/results.log", read("results.log"));
    folder.run(&format!("sweep o --control {key}={value} --report r.html")).says(": 0 of ");
    folder.run("sweep r.html --out again").ok();
    let [old, new] = ["o", "again"].map(|it| folder.read(&format!("{it}/effects.csv")));
    assert_eq!(rows_with(&old, ",mean_sheep,"), rows_with(&new, ",mean_sheep,"));
}
