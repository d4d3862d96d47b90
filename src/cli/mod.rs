//! The command line: arguments, commands and exit status.

mod advice;
mod arg_values;
mod args;
mod console;
mod edge;
mod explain;
mod failures;
mod link;
mod lists;
mod outputs;
mod prelude;
mod recorder;
mod rows;
mod run;
mod search;
mod setup;
mod show;
mod signals;
mod sweep;
mod watch;

use std::{ffi::OsString, process::ExitCode};

use clap::{CommandFactory, Parser};

use crate::error::{Cause, Result, printable};
use args::{Cli, Command};
use console::{print, say};

const MISUSED: u8 = 2;

/// The whole `pasture` program.
pub fn main() -> ExitCode {
    main_with(&std::env::args_os().collect::<Vec<_>>())
}

/// The same, given its name and its arguments.
pub fn main_with(args: &[OsString]) -> ExitCode {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(usage) => return misused(&usage, args),
    };
    signals::survive_file_size_limit();
    match execute(cli) {
        Ok(status) => status,
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("error: {error}"));
            if error.cause() == Cause::Usage { MISUSED.into() } else { ExitCode::FAILURE }
        }
    }
}

fn misused(usage: &clap::Error, args: &[OsString]) -> ExitCode {
    let words: Vec<String> =
        args.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    match advice::explain(usage, &words) {
        Some(error) => say(format_args!("error: {error}")),
        // The message quotes what was typed.
        None => usage.to_string().lines().for_each(|line| say(printable(line))),
    }
    MISUSED.into()
}

fn execute(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        None => return watch::watch(&cli.watch),
        Some(Command::Run(args)) => return run::run(&args),
        Some(Command::Sweep(args)) => sweep::sweep(&args)?,
        Some(Command::Search(args)) => return search::search(&args),
        Some(Command::List) => print(lists::bundled)?,
        Some(Command::Settings { start }) => lists::settings(start.as_deref())?,
        Some(Command::Explain(args)) => explain::explain(&args)?,
        Some(Command::Show(args)) => show::show(&args)?,
        Some(Command::Link(args)) => link::link(&args)?,
        Some(Command::Completions { shell }) => {
            // The generator panics if its output fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "pasture", &mut script);
            print(|out| out.write_all(&script))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
