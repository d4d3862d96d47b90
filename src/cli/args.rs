//! Every command and option, with its help.

use std::{num::NonZero, path::PathBuf};

use clap::{Args, Parser, Subcommand};

use super::arg_values::{
    agents_path, assignment, at_least_one, html_path, layer_target, named_formula, picture,
    rule_assignment, save_target, seed, table_path, thread_count, ticks, two_names, variation,
};
use crate::{
    grid::{Edges, LifeRule, Size},
    model::Speed,
    run::{Export, Until},
    study::Shard,
};

const PLOTS: &[&str] = &["svg", "png"];

/// Ecosystems from a few lines of TOML, on grass that can live by the Game of Life.
#[derive(Parser)]
#[command(name = "pasture", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "\
With no command, the run is shown in the terminal; press ? there for the keys.

Examples:
  pasture                                    the meadow, with a new seed
  pasture food-chain                         rabbits, foxes and eagles
  pasture mine.toml                          an ecosystem of your own
  pasture gosper-gun --speed 30              a bundled world
  pasture --rules labyrinth --agents flock   random grass under another rule
  pasture < my-world.txt                     a world of your own")]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub watch: WatchArgs,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Run with no screen and print the counts as CSV
    #[command(after_help = "\
Examples:
  pasture run meadow --seed 1 --ticks 500 --plot waves.svg > counts.csv
  pasture run evolution --ticks 200 --every 10 --trace sheep.csv.gz --lives lives.csv
  pasture run diehard --until settled --show
  pasture run classic --ticks 100 --save run.json")]
    Run(RunArgs),
    /// Run every combination of some settings many times
    #[command(after_help = "\
Giving the same command again continues a sweep that was stopped. START may also
be a saved run, from which every replicate goes on with a seed of its own, or
the manifest.json or the report of an earlier sweep, which repeats it. With no
--out it is a sweep's folder, of which the options under Results can be asked
without running anything again.

Examples:
  pasture sweep meadow --vary wolves.birth_chance=0.1:0.7:0.2 --runs 10 --out cubs
  pasture sweep soup --vary grass.rule=B3/S23,B36/S23 --until settled --out two-rules
  pasture sweep rewilding --vary hunt.amount=0,50%,100% --measure-from 300 --out hunts
  pasture sweep hunts --control hunt.amount=0 --report hunts.html
  pasture sweep wolf-sheep --design samples.csv --runs 1 --out sensitivity")]
    Sweep(SweepArgs),
    /// Find the still lifes, oscillators and spaceships that random starts leave
    #[command(after_help = "\
The columns are count (how many all the starts left), name (- if it has none),
class (still life, oscillator or spaceship), period (in ticks) and rle (its cells).

Examples:
  pasture search --runs 2000
  pasture search --rules B36/S23 --out found")]
    Search(SearchArgs),
    /// List the bundled scenarios, worlds, rules and agents
    List,
    /// List a scenario's settings, with their values and meanings
    Settings {
        /// A scenario or a saved run [default: the classic sheep and wolves]
        start: Option<PathBuf>,
    },
    /// Print the rules in plain sentences, marking what is not classic or was changed
    #[command(after_help = "\
Examples:
  pasture explain classic
  pasture explain wolf-sheep --set wolves.cost=2 > methods.txt
  pasture explain viability --odd > odd.md")]
    Explain(ExplainArgs),
    /// Print a whole scenario as a commented file, to read or to change
    #[command(after_help = "\
Examples:
  pasture show wolf-sheep > mine.toml
  pasture show meadow --set wolves.cost=1 --size 100x40")]
    Show(ShowArgs),
    /// Print a link that opens a run in the web page
    #[command(after_help = "\
The run is in the part after the #, so no server sees it. A link is also a START.

Examples:
  pasture link wolf-sheep --seed 1 --tick 300 --page https://example.org/pasture.html
  pasture link mine.toml --embed --page https://example.org/pasture.html
  pasture run '#scenario=wolf-sheep&seed=1&tick=300'")]
    Link(LinkArgs),
    /// Print a script that completes commands and options in a shell
    #[command(after_help = "Example:\n  source <(pasture completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Start", allow_negative_numbers = true)]
pub(super) struct StartArgs {
    /// A scenario, world or saved run: a bundled name, a file, a link, or - for standard input
    /// [default: meadow; soup if a world is piped in, or with --world, --rules or --agents]
    pub start: Option<PathBuf>,
    /// The grass: a file or a bundled name
    #[arg(long, value_name = "FILE")]
    pub world: Option<PathBuf>,
    /// A rules file, a bundled name, or a rule such as B36/S23
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Animals and zombies to place: a file or a bundled name
    #[arg(long, value_name = "FILE")]
    pub agents: Option<PathBuf>,
    /// The grid [default: the scenario's; else 80x25, or what the world needs]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// Whether the grid is a torus or has walls [default: the scenario's or the world's; else wrap]
    #[arg(long, value_name = "wrap|wall")]
    pub edges: Option<Edges>,
    /// Which symbols of a picture, or which numbers of a map, are grass in the world
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub alive: Option<String>,
    /// The same seed gives the same run [default: the scenario's; else a new one, or 0 for sweep]
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,
    /// Change a setting; repeatable. `pasture settings START` lists them
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// Add a column that a formula fills, as in 'old=count(sheep, age > 50)'; repeatable
    #[arg(long, value_name = "NAME=FORMULA", value_parser = named_formula)]
    pub measure: Vec<(String, String)>,
}

#[derive(Args)]
pub(super) struct Threads {
    /// Threads to use [default: all, where the work is large enough to gain]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    pub threads: Option<NonZero<usize>>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Saving")]
pub(super) struct SaveArgs {
    /// At the end, save the run (.json) or its grass (.rle, .cells, .txt); repeatable
    #[arg(long, value_name = "FILE", value_parser = save_target)]
    pub save: Vec<(PathBuf, Export)>,
    /// At the end, save the agents as x,y,kind, and with their numbers if they have attributes
    #[arg(long, value_name = "FILE", value_parser = agents_path)]
    pub save_agents: Option<PathBuf>,
    /// At the end, save a layer as a GeoTIFF (.tif), an ESRI grid (.asc) or a table (.csv, .txt);
    /// repeatable
    #[arg(long, value_name = "NAME=FILE", value_parser = layer_target)]
    pub save_layer: Vec<(PathBuf, Export)>,
    /// With a saved run: begin at its start and make its edits again
    #[arg(long, conflicts_with_all = ["set", "rules"])]
    pub replay: bool,
}

#[derive(Args)]
pub(super) struct WatchArgs {
    #[command(flatten)]
    pub start: StartArgs,
    /// Pause after this many ticks [default: the scenario's; else never]
    #[arg(long, value_name = "N", value_parser = ticks, help_heading = "Watching")]
    pub ticks: Option<u64>,
    /// Ticks a second, or max [default: the scenario's; else 10]
    #[arg(long, value_name = "N", help_heading = "Watching")]
    pub speed: Option<Speed>,
    /// Start paused
    #[arg(long, help_heading = "Watching")]
    pub paused: bool,
    /// The layer to show first, or several to lay over each other; m shows the next
    #[arg(long, value_name = "NAME", value_delimiter = ',', help_heading = "Watching")]
    pub layer: Vec<String>,
    /// Draw with plain ASCII only
    #[arg(long, help_heading = "Watching")]
    pub ascii: bool,
    #[command(flatten, next_help_heading = "Watching")]
    pub threads: Threads,
    #[command(flatten)]
    pub saving: SaveArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(super) struct PlanArgs {
    /// Ticks to run [default: the scenario's; else 1000, or a million with --until]
    #[arg(long, value_name = "N", value_parser = ticks)]
    pub ticks: Option<u64>,
    /// Stop early: `settled` when the state repeats, `extinct` when a species is gone for good,
    /// `absent` when one is gone for now, or when a formula such as 'count(sheep) < 10' is true
    #[arg(long, value_name = "WHEN")]
    pub until: Option<Until>,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    pub start: StartArgs,
    #[command(flatten)]
    pub plan: PlanArgs,
    /// A row and a frame for the first tick, every Kth and the last
    #[arg(long, value_name = "K", default_value = "1", help_heading = "Output")]
    #[arg(value_parser = at_least_one::<NonZero<u64>>)]
    pub every: NonZero<u64>,
    /// Add columns for the births and deaths since the row before
    #[arg(long, help_heading = "Output")]
    pub events: bool,
    /// Write every animal's state at each row; gzipped if the name ends in .gz
    #[arg(long, value_name = "FILE.csv", value_parser = table_path, help_heading = "Output")]
    pub trace: Option<PathBuf>,
    /// Write every animal's parent, birth, death and its cause; gzipped likewise
    #[arg(long, value_name = "FILE.csv", value_parser = table_path, help_heading = "Output")]
    pub lives: Option<PathBuf>,
    /// Print the last frame in place of the CSV: # is grass, and each species has a letter
    #[arg(long, help_heading = "Output")]
    pub show: bool,
    /// Plot the populations over time, as .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture(PLOTS), help_heading = "Output")]
    pub plot: Option<PathBuf>,
    /// Plot one species against another, as .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture(PLOTS), help_heading = "Output")]
    pub phase: Option<PathBuf>,
    /// The columns across and up in --phase [default: the first two species]
    #[arg(long, value_name = "A,B", value_parser = two_names, help_heading = "Output")]
    #[arg(requires = "phase")]
    pub phase_of: Option<[String; 2]>,
    /// The layer that the picture, animation, report and --show have, or several over each other
    /// [default: those that have colours, and the grass]
    #[arg(long, value_name = "NAME", value_delimiter = ',', help_heading = "Output")]
    pub layer: Vec<String>,
    /// Draw the last frame
    #[arg(long, value_name = "FILE.png", value_parser = picture(&["png"]), help_heading = "Output")]
    pub picture: Option<PathBuf>,
    /// Record the field as an animation
    #[arg(long, value_name = "FILE.gif", value_parser = picture(&["gif"]), help_heading = "Output")]
    pub gif: Option<PathBuf>,
    /// Write one page with the chart, the field, the rules and the command that repeats the run
    #[arg(long, value_name = "FILE.html", value_parser = html_path, help_heading = "Output")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub saving: SaveArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Sweep")]
pub(super) struct SweepArgs {
    /// A setting, size, edges or world, as KEY=A,B,C or KEY=FROM:TO:STEP; repeatable
    #[arg(long, value_name = "KEY=VALUES", value_parser = variation)]
    pub vary: Vec<(String, String)>,
    /// A table with keys for its header, and a combination in each row
    #[arg(long, value_name = "FILE.csv")]
    pub design: Option<PathBuf>,
    /// Runs of each combination, each with its own seed [default: 10]
    #[arg(long, value_name = "N", value_parser = at_least_one::<NonZero<usize>>)]
    pub runs: Option<NonZero<usize>>,
    /// Give every run a seed of its own; otherwise every combination has the same seeds
    #[arg(long)]
    pub independent_seeds: bool,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Also write series.csv, with the counts at every Kth tick, and draw them over time
    #[arg(long, value_name = "K", value_parser = at_least_one::<NonZero<u64>>)]
    pub every: Option<NonZero<u64>>,
    /// Leave the ticks before T out of the means, and add sd, min and max
    #[arg(long, value_name = "T", value_parser = ticks)]
    pub measure_from: Option<u64>,
    /// Add each run's total births and deaths, by cause
    #[arg(long)]
    pub events: bool,
    /// Do only share K of N; the same command without it writes the tables
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// Check the options, the files and the folder, and count the runs, but write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Write effects.csv, which compares the other values of a varied key with this; repeatable
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment, help_heading = "Results")]
    pub control: Vec<(String, String)>,
    /// What the figures and the report show, such as mean_sheep,wolves_survived
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Results")]
    pub outcomes: Vec<String>,
    /// Write one page with the design, the results, the rules and all that repeats the study
    #[arg(long, value_name = "FILE.html", value_parser = html_path, help_heading = "Results")]
    pub report: Option<PathBuf>,
    /// The question that the report begins with
    #[arg(long, value_name = "TEXT", help_heading = "Results")]
    pub question: Option<String>,
    /// Also write each figure as PNG
    #[arg(long, help_heading = "Results")]
    pub png: bool,
    #[command(flatten)]
    pub start: StartArgs,
    #[command(flatten)]
    pub plan: PlanArgs,
}

#[derive(Args)]
pub(super) struct ExplainArgs {
    /// Describe the model in Markdown, under the headings of the ODD protocol
    #[arg(long)]
    pub odd: bool,
    #[command(flatten)]
    pub start: StartArgs,
}

#[derive(Args)]
pub(super) struct ShowArgs {
    #[command(flatten)]
    pub start: StartArgs,
    /// How long the scenario runs [default: what it says]
    #[arg(long, value_name = "N", value_parser = ticks, help_heading = "Start")]
    pub ticks: Option<u64>,
}

#[derive(Args)]
#[command(next_help_heading = "Link")]
pub(super) struct LinkArgs {
    /// Where the page is [default: print only the part from the # on]
    #[arg(long, value_name = "URL", default_value = "", hide_default_value = true)]
    pub page: String,
    /// Open paused at this tick [default: that of a saved run; else play from the start]
    #[arg(long, value_name = "N", value_parser = ticks)]
    pub tick: Option<u64>,
    /// Show only the field, the chart and the sliders, for a frame in another page
    #[arg(long)]
    pub embed: bool,
    #[command(flatten)]
    pub start: StartArgs,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(super) struct SearchArgs {
    /// A rules file, a bundled name, or a rule such as B36/S23
    #[arg(long, value_name = "FILE", default_value = "B3/S23")]
    pub rules: PathBuf,
    /// The rule, as grass.rule=B36/S23; a search has no other setting
    #[arg(long, value_name = "KEY=VALUE", value_parser = rule_assignment)]
    pub set: Vec<LifeRule>,
    /// How many half-filled 16x16 starts to run
    #[arg(long, value_name = "N", default_value = "1000", value_parser = at_least_one::<NonZero<u64>>)]
    pub runs: NonZero<u64>,
    /// The same seed gives the same starts
    #[arg(long, value_name = "N", default_value = "0", value_parser = seed)]
    pub seed: u64,
    /// Write each object as a world file in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
}
