//! Each limit refuses before the memory is taken.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use crate::support::{Folder, Outcome};

fn capped(folder: &Folder, arguments: &str) -> Outcome {
    // Not every system lets the cap be set.
    folder.shell(&format!("ulimit -v 1048576; exec \"$0\" run --threads 1 {arguments}"))
}

#[test]
fn worlds_over_a_limit_are_refused() {
    for (text, limit) in [
        ("99999999999o!".to_owned(), "65535"),
        (format!("{}o!", "9".repeat(23)), "65535"),
        ("o65535$o!".to_owned(), "65535"),
        ("60000b60000o!".to_owned(), "65535"),
        ("o40000$40000bo!".to_owned(), "2^30"),
        ("x = 1, y = 1, rule = B3/S23:T60000,60000\no!".to_owned(), "2^30"),
        ("#Life 1.06\n0 0\n99999999999999999999999 0\n".to_owned(), "65535"),
        ("#Life 1.05\n*\n#P 50000 50000\n*\n".to_owned(), "2^30"),
        ("50000 50000\n".to_owned(), "2^30"),
        ("01".repeat(40_000), "65535"),
        ("010\n".repeat(70_000), "65535"),
        ("*.".repeat(30_000) + &"\n*".repeat(30_000), "2^30"),
    ] {
        capped(&Folder::new().with("in", text), "in").refused(limit);
    }
}

#[test]
fn options_over_a_limit_are_refused() {
    let folder = Folder::new();
    capped(&folder, "--size 65536x3").misused("65535");
    capped(&folder, "--size 40000x40000").misused("2^30");
    capped(&folder, "--size 2x9").misused("3x3");
    capped(&folder, "--set sheep.count=50000001").misused("limit");
    capped(&folder, "--set sheep.count=30000000 --set wolves.count=30000000").refused("50 million");
}

#[test]
fn listed_agents_are_counted_before_they_are_read() {
    let agents = "Flock 1\nx,y,kind\n1,1,0\n# 2,2,0\n\n\"3\",\"3\",\"0\"\n4,4,goat\n";
    let folder = Folder::new().with("flock", agents);
    capped(&folder, "--agents flock --set sheep.count=49999997").refused("`goat`");
    capped(&folder, "--agents flock --set sheep.count=49999998").refused("50000001 animals");
    let folder = folder.with("dead", "1,1,zombie\n2,2,2\n3,3,goat\n");
    capped(&folder, "--agents dead --set sheep.count=49999999").refused("`goat`");
}

#[test]
fn files_over_256_mib_are_refused_plain_or_packed() {
    let mut member = GzEncoder::new(Vec::new(), Compression::fast());
    member.write_all(&vec![b'0'; 1 << 20]).unwrap();
    let folder = Folder::new().with("bomb.gz", member.finish().unwrap().repeat(2000));
    std::fs::File::create(folder.path("huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    capped(&folder, "bomb.gz").refused("256 MiB");
    capped(&folder, "huge").refused("256 MiB");
}

#[test]
fn a_run_that_outgrows_the_limit_on_animals_keeps_its_rows() {
    let flood = "grass.density = 0\nsheep.count = 1\n\
                 interventions.flood = { at = 1, add = 'sheep', amount = 50000000 }";
    let outcome = capped(&Folder::new().with("s.toml", flood), "s.toml");
    let rows = "tick,grass,sheep,wolves,zombies\n0,0,1,0,0\n1,0,50000001,0,0\n";
    assert_eq!(outcome.refused("50 million").out, rows);
}

#[cfg(target_os = "linux")]
#[test]
fn zombies_are_limited_only_by_the_memory() {
    let rising = "--set grass.density=1 --set zombies.rise_chance=1";
    let outcome = capped(&Folder::new(), &format!("soup --size 7100x7100 {rising}"));
    let rows = "tick,grass,sheep,wolves,zombies\n0,50410000,0,0,0\n";
    assert_eq!(outcome.refused("50410000 zombies: this needs at least").out, rows);
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_outgrows_the_memory_ends_with_what_can_be_saved() {
    let swarm = "grass = 'none'\nspecies.a = { count = 100, birth_chance = 1 }";
    let folder = Folder::new().with("a.toml", swarm);
    let line = "run a.toml --seed 1 --threads 1 --save a.json";
    let outcome = folder.shell(&format!("ulimit -v 300000; exec \"$0\" {line}"));
    let last_row = outcome.refused("which the system refuses").out.lines().last().unwrap();
    assert!(folder.run("run a.json --ticks 0").ok().ends_with(&format!("{last_row}\n")));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_the_start_needs_is_asked_for_first() {
    let folder = Folder::new();
    let within = |mebibytes: u32, line: &str| {
        folder.shell(&format!("ulimit -v {}; exec \"$0\" {line} --ticks 0", mebibytes << 10))
    };
    within(1024, "run classic --set sheep.count=2e7 --threads 1").refused("1.7 GiB of memory");
    within(512, "run soup --size 32768x32768 --threads 1").refused("640 MiB of memory");
    within(1024, "sweep classic --vary sheep.count=1,2e7 --threads 1 --out o").refused("1.7 GiB");
    within(1024, "sweep soup --size 32768x32768 --threads 2 --out o").refused("lower --threads");
    assert!(!folder.path("o").exists());

    let sparse = "run glider --size 16384x16384 --threads 1";
    within(340, &format!("{sparse} --save a.rle")).says("memory may run out").ok();
    within(1024, &format!("{sparse} --save a.json")).is_quiet().ok();
    assert!(!within(180, "run a.json --threads 1").refused("of memory").err.contains("damaged"));
}

#[test]
fn saved_rle_and_agents_open_past_256_mib() {
    let folder = Folder::new();
    folder.run("run glider --agents pack --ticks 0 --save a.rle --save-agents a.csv").ok();
    let lengthened = |name: &str, option: &str| {
        let comment = "printf '#C '; head -c 268435456 /dev/zero | tr '\\0' c; echo";
        folder.shell(&format!("(cat {name}; {comment}) | \"$0\" run --ticks 0 {option} -"))
    };
    assert_eq!(lengthened("a.rle", "--world").last_row(), "0,5,0,0,0");
    let mut member = GzEncoder::new(Vec::new(), Compression::fast());
    member.write_all((folder.read("a.rle") + &" ".repeat(1 << 20)).as_bytes()).unwrap();
    let folder_of_packed = Folder::new().with("a.rle.gz", member.finish().unwrap().repeat(257));
    assert_eq!(folder_of_packed.run("run a.rle.gz --ticks 0").last_row(), "0,5,0,0,0");
    assert_eq!(lengthened("a.csv", "glider --agents").last_row(), "0,5,0,12,0");
}
