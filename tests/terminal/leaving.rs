//! Every way out gives the terminal back.

use std::process::Command;

use vt100::MouseProtocolMode;

use crate::screen::{READY, Screen};

const NOTE_MODES: &str = "before=$(stty -g)";
const REPORT: &str =
    r#"status=$?; [ "$(stty -g)" = "$before" ] && echo "restored, status $status.""#;

fn watched(command: &str) -> Screen {
    let screen = Screen::script(
        (80, 24),
        &format!("{NOTE_MODES}; sh -c 'echo $$ > pid; exec {command}'; {REPORT}"),
    );
    assert!(screen.shows(READY).look(|screen| screen.alternate_screen()));
    screen
}

#[track_caller]
fn assert_restored(screen: &Screen, report: &str) {
    let modes = |screen: &vt100::Screen| {
        (screen.alternate_screen(), screen.hide_cursor(), screen.mouse_protocol_mode())
    };
    assert_eq!(screen.shows(report).look(modes), (false, false, MouseProtocolMode::None));
}

fn signal(screen: &Screen, name: &str) {
    let script = format!("kill -{name} {}", screen.file("pid"));
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

#[test]
fn a_redirected_world_keeps_the_keyboard_and_the_mouse() {
    let mut screen = watched(r#"pasture --paused < "$PROJECT/worlds/glider.txt""#);
    screen.shows("grass 5 ").shows("speed 10/s");
    for (key, speed) in [("+", "20"), ("a", "30"), ("-", "20"), ("z", "10")] {
        screen.keys(key).shows(&format!("speed {speed}/s"));
    }
    screen.click((30, 8)).shows("sheep 1 ");
    assert_restored(screen.keys("q"), "restored, status 0.");
}

#[test]
fn ctrl_c_quits_even_from_a_dialog() {
    let mut screen = watched("pasture");
    screen.keys("w").shows("[Choose]");
    assert_restored(screen.keys("\x03"), "restored, status 0.");
}

#[test]
fn sigterm_restores_the_terminal_and_keeps_the_edits() {
    let mut screen = watched("pasture glider --paused");
    screen.click((30, 8)).shows("sheep 1 ");
    signal(&screen, "TERM");
    assert_restored(screen.shows("To reopen that run"), "restored, status 0.");
}

#[test]
fn a_panic_restores_the_terminal_and_keeps_the_edits() {
    let mut screen = watched("env PASTURE_TEST_PANIC=1 pasture glider --paused");
    screen.click((30, 8)).shows("sheep 1 ");
    screen.keys("x").shows("a panic on request").shows("To reopen that run");
    assert_restored(&screen, "restored, status 101.");
}

#[test]
fn a_hang_up_ends_the_process_even_if_the_shell_ignores_it() {
    let mut screen = Screen::script((80, 24), "trap '' HUP; pasture --paused; echo $? > status");
    screen.shows(READY);
    screen.hang_up();
    assert_ne!(screen.file("status").trim(), "101", "it panicked");
}

#[test]
fn ctrl_z_and_fg_work() {
    let script = format!(
        "set -m; {NOTE_MODES}; pasture --paused; true; {REPORT}; read line; fg; echo ended $?."
    );
    let mut screen = Screen::script((80, 24), &script);
    screen.shows(READY);
    screen.keys("..").shows("tick 2 ");
    assert_restored(screen.keys("\x1a"), "restored, status 0.");
    screen.keys("\r").shows("tick 2 ").shows(READY);
    screen.keys(".").shows("tick 3 ");
    assert_restored(screen.keys("q"), "ended 0.");
}
