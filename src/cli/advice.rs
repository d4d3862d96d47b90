//! Help for slips on the command line that the parser's own message would misread.

use clap::{
    Command, CommandFactory,
    error::{ContextKind, ErrorKind},
};

use super::{args::Cli, prelude::*};

/// A better account of `usage`, which came from parsing `words`.
pub(super) fn explain(usage: &clap::Error, words: &[String]) -> Option<Error> {
    use ErrorKind::{ArgumentConflict, InvalidSubcommand, UnknownArgument};
    if !matches!(usage.kind(), UnknownArgument | ArgumentConflict | InvalidSubcommand) {
        return None;
    }
    let cli = Cli::command();
    wrong_command(&cli, words)
        .or_else(|| foreign_option(&cli, &usage.get(ContextKind::InvalidArg)?.to_string(), words))
        .or_else(|| missing_equals(words))
}

/// For a `START` that is one slip away from a command.
pub(super) fn mistyped_command(word: &Path) -> Option<Error> {
    let (cli, typed) = (Cli::command(), word.to_str().filter(|_| !word.exists())?);
    let mut names = cli.get_subcommands().map(Command::get_name);
    // With another first letter it is more likely a world, as `gun` is.
    let meant = names.find(|name| {
        typed.starts_with(&name[..1]) && strsim::damerau_levenshtein(typed, name) == 1
    })?;
    Some(Error::new(format!("`{typed}` is not a command")).help(format!("did you mean `{meant}`?")))
}

fn wrong_command(cli: &Command, words: &[String]) -> Option<Error> {
    match words.iter().position(|word| cli.find_subcommand(word).is_some()) {
        None => mistyped_command(words.first()?.as_ref()),
        Some(0) => None,
        Some(place) => Some(
            Error::new(format!("the command `{}` must come first", words[place]))
                .help(format!("begin with `pasture {}`", words[place])),
        ),
    }
}

/// An option that only other commands have.
fn foreign_option(cli: &Command, option: &str, words: &[String]) -> Option<Error> {
    let long = option.strip_prefix("--")?;
    let has_it =
        |command: &&Command| command.get_arguments().any(|arg| arg.get_long() == Some(long));
    if has_it(&cli.find_subcommand(words.first()?).unwrap_or(cli)) {
        return None;
    }
    let app = Some(cli).filter(has_it).map(|_| "`pasture` with no command".to_owned());
    let others = cli.get_subcommands().filter(has_it).map(|other| format!("`pasture {other}`"));
    let owners: Vec<String> = app.into_iter().chain(others).collect();
    (!owners.is_empty()).then(|| {
        Error::new(format!("this command has no {option}"))
            .help(format!("use {}, or leave it out", owners.join(" or ")))
    })
}

fn missing_equals(words: &[String]) -> Option<Error> {
    let is_slip = |words: &&[String]| {
        matches!(words[0].as_str(), "--set" | "--vary") && !words[1].contains('=')
    };
    let [option, key] = words.windows(2).find(is_slip)? else { return None };
    Some(
        Error::new(format!("`{key}` has no value"))
            .help(format!("write {option} {key}=VALUE, with no spaces around the =")),
    )
}
