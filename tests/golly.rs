//! Agreement with Golly, which must be installed: `cargo test --test golly -- --ignored`.
//!
//! `GOLLY_PATTERNS` names its `Patterns` folder, if that is not where Debian puts it.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use pasture::{Run, Scenario};

/// Less than the room that a centred pattern is given.
const TICKS: &str = "30";

fn run(program: &str, file: &Path, options: &[&str]) -> Output {
    let mut command = Command::new(program);
    command.args(options).arg(file).output().unwrap_or_else(|cause| panic!("{program}: {cause}"))
}

fn printed(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn try_pasture(file: &Path, options: &[&str]) -> Output {
    run(env!("CARGO_BIN_EXE_pasture"), file, &[&["run"], options].concat())
}

fn pasture(file: &Path, options: &[&str]) -> String {
    printed(try_pasture(file, options))
}

fn our_populations(table: &str) -> Vec<u64> {
    let rows = table.lines().skip(1);
    rows.map(|row| row.split(',').nth(1).unwrap().parse().unwrap()).collect()
}

/// The population at every tick. The last state is written to `end`.
fn golly_populations(file: &Path, end: &Path) -> Vec<u64> {
    let output = run("bgolly", file, &["-m", TICKS, "-i", "1", "-o", end.to_str().unwrap()]);
    let text = printed(output).replace(',', "");
    let rows = text.lines().filter_map(|line| line.split_once(": "));
    rows.filter(|(tick, _)| tick.parse::<u64>().is_ok())
        .map(|(_, count)| count.trim().parse().unwrap())
        .collect()
}

/// A file's cells, moved to the top left.
fn shape(file: &Path) -> Vec<(u16, u16)> {
    let cells: Vec<_> =
        Run::new(Scenario::load(file).unwrap()).unwrap().view().grass().cells().collect();
    let left = cells.iter().map(|cell| cell.x).min().unwrap_or(0);
    cells.iter().map(|cell| (cell.x - left, cell.y - cells[0].y)).collect()
}

fn pattern_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_pattern = |path: &PathBuf| {
        [".rle", ".rle.gz", ".lif"].iter().any(|end| path.to_string_lossy().ends_with(end))
    };
    entries
        .flat_map(|path| if path.is_dir() { pattern_files(&path) } else { vec![path] })
        .filter(is_pattern)
        .collect()
}

/// The RLE header without its spaces.
fn header(file: &Path) -> String {
    let mut bytes = fs::read(file).unwrap();
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let packed = std::mem::take(&mut bytes);
        flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
    }
    let text = String::from_utf8_lossy(&bytes).into_owned();
    text.split(['\n', '\r']).find(|line| line.starts_with('x')).unwrap_or_default().replace(' ', "")
}

fn is_true_reason(header: &str, message: &str) -> bool {
    if let Some((_, bounds)) = header.split_once(':') {
        let is_supported =
            bounds.starts_with(['T', 'P']) && !bounds.contains('+') && !bounds.starts_with("T0");
        return !is_supported && message.contains(bounds) && message.contains("not supported");
    }
    let sides: Vec<u64> =
        header.split(',').take(2).map(|side| side[2..].parse::<u64>().unwrap() + 64).collect();
    (sides[0].max(sides[1]) > 65_535 || sides[0] * sides[1] > 1 << 30) && message.contains("limit")
}

/// False if the file is refused.
fn agrees(file: &Path, scratch: &Path) -> bool {
    let (header, loaded) = (header(file), try_pasture(file, &["--ticks", "0"]));
    let message = String::from_utf8_lossy(&loaded.stderr);
    if !loaded.status.success() {
        assert!(is_true_reason(&header, &message), "{message}");
        return false;
    }
    let (ours, theirs) = (scratch.join("ours.rle"), scratch.join("theirs.rle"));
    let needs_room = !header.contains(':') && message.contains("grid 80x25");
    let room: &[&str] = if needs_room { &["--size", "150x95"] } else { &[] };
    let evolved =
        pasture(file, &[&["--ticks", TICKS, "--save", ours.to_str().unwrap()], room].concat());

    // Golly's own count of a LifeHistory pattern includes the cells that only mark history.
    let plain = scratch.join("plain.rle");
    let file = if header.contains("LifeHistory") { as_plain_life(file, &plain) } else { file };
    assert_eq!(our_populations(&evolved), golly_populations(file, &theirs), "{}", file.display());
    assert!(shape(&ours) == shape(&theirs), "{}", file.display());
    true
}

fn as_plain_life<'a>(file: &Path, plain: &'a Path) -> &'a Path {
    let text = fs::read_to_string(file).unwrap();
    let (head, rest) = text.split_once("rule = LifeHistory").unwrap();
    let (bounds, cells) = rest.split_once('\n').unwrap();
    let cells = cells.replace(['A', 'C', 'E'], "o").replace(['.', 'B', 'D', 'F'], "b");
    fs::write(plain, format!("{head}rule = B3/S23{bounds}\n{cells}")).unwrap();
    plain
}

#[test]
#[ignore = "needs Golly"]
fn gollys_patterns_evolve_as_in_golly_or_are_refused_for_the_true_reason() {
    let root = PathBuf::from(
        std::env::var("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()),
    );
    let mut files = ["Life", "Life-Like"].map(|folder| pattern_files(&root.join(folder))).concat();
    files.retain(|file| !header(file).contains("rule=B0"));
    let scratch = tempfile::tempdir().unwrap();
    let agreeing = files.iter().filter(|file| agrees(file, scratch.path())).count();
    println!("{agreeing} of {} agree; the rest are refused", files.len());
    assert!(agreeing > 140);
}

/// The patches touch the edges, so any difference of place or topology changes the populations.
#[test]
#[ignore = "needs Golly"]
fn our_rle_opens_in_golly_with_the_same_cells_place_rule_and_edges() {
    let scratch = tempfile::tempdir().unwrap();
    let (start, end) = (scratch.path().join("start.rle"), scratch.path().join("end.rle"));
    for size in ["80x25", "33x18", "64x7"] {
        for (edges, rules) in
            [("wrap", "life"), ("wall", "life"), ("wall", "blob"), ("wrap", "B2/S")]
        {
            let options = [
                "--size",
                size,
                "--edges",
                edges,
                "--rules",
                rules,
                "--set",
                "grass.patches=4",
                "--seed",
                "1",
            ];
            pasture(
                "soup".as_ref(),
                &[&options[..], &["--ticks", "0", "--save", start.to_str().unwrap()]].concat(),
            );
            let ours = pasture("soup".as_ref(), &[&options[..], &["--ticks", TICKS]].concat());
            assert_eq!(our_populations(&ours), golly_populations(&start, &end), "{options:?}");
        }
    }
}
