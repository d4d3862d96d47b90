//! `pasture` with no command: the terminal app.

use std::{io::IsTerminal, time::Instant};

use super::{
    advice::mistyped_command,
    args::{SaveArgs, WatchArgs},
    prelude::*,
    setup::Prepared,
};
use crate::{
    error::{Warning, shell_quoted},
    session::{self, LiveRun, Overwrite, Pace, Session},
    tui::{self, App, Machine, Theme, is_same_file},
};

pub(super) fn watch(args: &WatchArgs) -> Result<ExitCode> {
    if let Some(slip) = args.start.start.as_deref().and_then(mistyped_command) {
        return Err(slip);
    }
    if !io::stdout().is_terminal() || std::env::var_os("TERM").is_some_and(|name| name == "dumb") {
        return Err(Error::new("the output is not a terminal that can be drawn on")
            .help("use `pasture run` with the same options to get the counts as CSV"));
    }
    threads::join_global_pool(args.threads.threads)?;
    let (session, warnings) = begin(args)?;
    let own_file = session.own_file().and_then(|it| it.0.canonicalize().ok());
    let theme = Theme::detect(args.ascii);
    let mut app = App::new(session, theme, &warnings);

    let shown = tui::show(&mut app);
    warnings.iter().for_each(|warning| say(theme.text(&format!("note: {warning}"))));
    // After a panic the state may be half a tick old, so it goes nowhere but to an autosave.
    let is_sound = shown.as_ref().map_or(true, |&status| status == ExitCode::SUCCESS);
    let mut failures = Failures::default();
    if is_sound {
        save(&args.saving, app.session(), own_file.as_deref(), &mut failures);
    }
    if let Some(path) = app.session().autosave()? {
        let path = shell_quoted(&session::shown(path));
        say(theme
            .text(&format!("Your unsaved edits were kept. To reopen that run:\n  pasture {path}")));
    }
    shown.map(|status| failures.status_or(status))
}

fn begin(args: &WatchArgs) -> Result<(Session, Vec<Warning>)> {
    let mut opener = args.start.opener();
    let Prepared { run, recipe, ticks, is_saved_run } =
        args.start.prepare(&args.saving, &[], &mut opener)?;
    let speed = args.speed.or(recipe.pick(|overrides| overrides.speed)).unwrap_or_default();
    let limit = args.ticks.or(ticks).map(|ticks| run.tick().saturating_add(ticks));
    let is_paused = args.paused || limit.map_or(is_saved_run, |limit| limit == run.tick());
    let (mut live, warnings) = (LiveRun::new(run, recipe), std::mem::take(&mut opener.warnings));
    let is_for_drawing = live.is_blank() && limit.is_none();
    let pace = Pace::new(speed, limit, is_paused || is_for_drawing);
    let start = args.start.start.as_deref();
    if let Some(path) = start.filter(|path| !is_saved_run && path.is_file()) {
        live.set_scenario_file(path);
    }
    let options = [&args.start.world, &args.start.rules, &args.start.agents];
    let mut sources = opener.files.clone();
    sources.retain(|it| live.scenario_file.is_some() && !options.contains(&&Some(it.clone())));
    let mut session =
        Session::of(live, Box::new(Machine(Instant::now()))).with_options(pace, opener);
    if let Some(path) = start.filter(|path| is_saved_run && path.exists()) {
        session.set_file(path);
    }
    session.set_sources(&sources);
    session.show_layers(&args.layer).map_err(|error| error.about("--layer").in_usage())?;
    Ok((session, warnings))
}

/// `opened` is the saved run that the app began with, which no other run may replace unasked.
fn save(saving: &SaveArgs, session: &mut Session, opened: Option<&Path>, failures: &mut Failures) {
    if let Some(path) = opened.filter(|&path| saving.replaces(path))
        && let Some(obstacle) = match session.own_file().filter(|it| is_same_file(it.0, path)) {
            Some((_, Overwrite::ChangedOutside)) => Some("has been changed since it was opened"),
            Some((_, Overwrite::Harmless)) => None,
            None => path.exists().then_some("holds another run than the one that was on screen"),
        }
    {
        let error = Error::new(format!("not saved: {} {obstacle}", path.display()));
        return failures
            .report(Err(error.help("use Save in the app, or give --save another name")));
    }
    if saving.write_whole_run(session.run(), failures) {
        session.mark_saved();
    }
    saving.write_parts(session.run(), failures);
}
