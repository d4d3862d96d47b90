//! Being asked to stop loses nothing.

use std::{
    io::Read,
    os::unix::process::ExitStatusExt,
    process::{Child, Command, Stdio},
};

use crate::support::{Folder, PASTURE, wait_for};

const FILES: &str = "--save a.json --plot a.svg --lives a.csv";

/// A run that has printed its first rows. It waits whenever they are not read.
fn begun(folder: &Folder, prelude: &str, options: &str) -> Child {
    let script = format!("{prelude} exec \"$0\" run --seed 1 {options}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, PASTURE]).current_dir(folder.path("")).stdin(Stdio::null());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 100]).unwrap();
    child
}

fn send(child: &Child, signal: &str) {
    Folder::new().shell(&format!("kill -{signal} {}", child.id())).ok();
}

#[test]
fn a_signal_stops_at_a_tick_and_the_files_are_written() {
    for (signal, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        let folder = Folder::new();
        let child = begun(&folder, "", &format!("meadow --ticks 20000 {FILES}"));
        // As `timeout` does.
        folder.shell(&format!("kill -{signal} {0}; kill -{signal} {0}", child.id())).ok();
        let output = child.wait_with_output().unwrap();
        let last_row = String::from_utf8(output.stdout).unwrap().lines().last().unwrap().to_owned();

        // The tests may themselves run under `nohup`.
        let went_on = signal == "HUP" && last_row.starts_with("20000,") && is_nohup(&folder);
        // A shell leaves a loop only if the command has died of the signal.
        assert_eq!(output.status.signal(), (!went_on).then_some(number));
        assert_eq!(folder.run("run a.json --ticks 0").last_row(), last_row);
        assert!(folder.read("a.svg").ends_with("</svg>\n"));
        assert!(folder.contents("").keys().eq(["a.csv", "a.json", "a.svg"]));
    }
}

fn is_nohup(folder: &Folder) -> bool {
    !cfg!(target_os = "linux") || folder.shell("sh -c 'kill -HUP $$'; echo $?").ok() == "0\n"
}

#[test]
fn a_hang_up_is_ignored_under_nohup() {
    let folder = Folder::new();
    let child = begun(&folder, "trap '' HUP;", "blinker --ticks 30000");
    send(&child, "HUP");
    assert!(child.wait_with_output().unwrap().stdout.ends_with(b"\n30000,3,0,0,0\n"));
}

#[test]
fn asking_again_later_ends_the_program_and_leaves_no_draft() {
    let folder = Folder::new();
    // Nothing reads this pipe, so the run cannot finish saving.
    let mut child = begun(&folder, "mkfifo a.json;", &format!("meadow --ticks 1e9 {FILES}"));
    let status = wait_for(|| {
        send(&child, "TERM");
        child.try_wait().unwrap()
    });
    assert_eq!(status.signal(), Some(15));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}
