//! `pasture` with no command: the terminal app.

use std::{
    io::{self, IsTerminal},
    path::Path,
    process::ExitCode,
};

use super::{
    advice::mistyped_command,
    args::{SaveArgs, WatchArgs},
    console::say,
    failures::Failures,
    setup::Prepared,
};
use crate::{
    error::{Error, Result, printable, shell_quoted},
    tui::{self, App, Pace, Session, Theme},
};

pub(super) fn watch(args: &WatchArgs) -> Result<ExitCode> {
    if let Some(slip) = args.start.start.as_deref().and_then(mistyped_command) {
        return Err(slip);
    }
    if !io::stdout().is_terminal() || std::env::var_os("TERM").is_some_and(|name| name == "dumb") {
        return Err(Error::new("the output is not a terminal that can be drawn on")
            .help("use `pasture run` with the same options to get the counts as CSV"));
    }
    args.threads.start()?;
    let mut opener = args.start.opener();
    let Prepared { run, recipe, ticks, is_saved_run } =
        args.start.prepare(&args.saving, &[], &mut opener)?;
    let theme = Theme::detect(args.ascii);
    let speed = args.speed.or(recipe.pick(|overrides| overrides.speed)).unwrap_or_default();
    let limit = args.ticks.or(ticks).map(|ticks| run.tick().saturating_add(ticks));
    let pace = Pace::new(speed, limit, args.paused || limit == Some(run.tick()));
    let warnings = opener.warnings.clone();
    let mut session = Session::new(run, recipe);
    match args.start.start.as_deref() {
        Some(path) if is_saved_run => session.came_from(path),
        Some(path) => session.was_read_from(path),
        None => {}
    }
    let own_file = session.file().map(Path::to_owned);
    let mut app = App::new(session, pace, theme, opener);

    let shown = tui::show(&mut app);
    warnings.iter().for_each(|warning| say(theme.text(&format!("note: {warning}"))));
    // After a panic the state may be half a tick old, so it goes nowhere but to the last run.
    let is_sound = shown.as_ref().map_or(true, |&status| status == ExitCode::SUCCESS);
    let mut failures = Failures::default();
    if is_sound {
        save(&args.saving, app.session(), own_file.as_deref(), &mut failures);
    }
    if let Some(path) = app.keep_unsaved()? {
        let path = shell_quoted(&printable(&path.to_string_lossy()));
        say(theme
            .text(&format!("Your unsaved edits were kept. To reopen that run:\n  pasture {path}")));
    }
    shown.map(|status| failures.status_or(status))
}

/// `opened` is the saved run that the app began with, which no other run may replace unasked.
fn save(saving: &SaveArgs, session: &mut Session, opened: Option<&Path>, failures: &mut Failures) {
    if let Some(path) = opened.filter(|&path| saving.replaces(path) && !session.is_own_file(path)) {
        return failures.report(Err(Error::new(format!(
            "not saved: {} holds another run than the one that was on screen",
            path.display()
        ))
        .help("use Save in the app, or give --save another name")));
    }
    if saving.write_whole_run(session.run(), failures) {
        session.mark_saved();
    }
    saving.write_parts(session.run(), failures);
}
