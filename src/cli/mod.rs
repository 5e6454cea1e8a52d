//! The command line: the only code that prints or picks an exit status.

// What commands share.
mod against;
mod console;
mod each;
mod groups;
mod load;
mod options;
mod policy;
mod scorecard;
mod setup;
mod summary;
#[cfg(windows)]
mod wildcards;

mod augment;
mod bench;
mod canon;
mod completions;
mod count;
mod dedup;
mod explain;
mod generate;
mod hint;
mod minimize;
mod rate;
mod solutions;
mod solve;
mod split;
mod stats;
mod trace;
mod verify;

use std::ffi::OsString;

use anyhow::{Result, bail};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::output::{interrupt, is_closed_pipe};
use console::Console;
use policy::NoInput;

/// The commands by job, as the help lists them.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Solve and check", &["solve", "count", "solutions", "verify"]),
    ("Say how hard, and why", &["rate", "explain", "hint"]),
    ("Prepare data sets", &["generate", "split", "trace", "dedup", "canon", "augment", "minimize"]),
    ("Measure", &["bench", "stats"]),
    ("Set up", &["completions"]),
];

/// Solve Sudoku puzzles by the million.
#[derive(Parser)]
#[command(
    name = "lanedoku",
    bin_name = "lanedoku",
    version,
    after_help = "\
Example:
  lanedoku solve puzzles.csv.gz -o solutions.txt

Exit status: 0 if every record was solved, counted or right; 1 if some record was not;
2 if the run could not start or finish."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Arguments),
    Count(count::Arguments),
    Solutions(solutions::Arguments),
    Verify(verify::Arguments),
    Generate(generate::Arguments),
    Split(split::Arguments),
    Trace(trace::Arguments),
    Dedup(dedup::Arguments),
    Canon(canon::Arguments),
    Rate(rate::Arguments),
    Explain(explain::Arguments),
    Hint(hint::Arguments),
    Augment(augment::Arguments),
    Minimize(minimize::Arguments),
    Bench(bench::Arguments),
    Stats(stats::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    fn run(self, console: &mut Console, launcher: Option<Vec<OsString>>) -> Result<()> {
        match self {
            Self::Solve(arguments) => arguments.run(console),
            Self::Count(arguments) => arguments.run(console),
            Self::Solutions(arguments) => arguments.run(console),
            Self::Verify(arguments) => as_check(arguments.run(console)),
            Self::Generate(arguments) => arguments.run(console),
            Self::Split(arguments) => arguments.run(console),
            Self::Trace(arguments) => arguments.run(console),
            Self::Dedup(arguments) if arguments.check => as_check(arguments.run(console)),
            Self::Dedup(arguments) => arguments.run(console),
            Self::Canon(arguments) => arguments.run(console),
            Self::Rate(arguments) => arguments.run(console),
            Self::Explain(arguments) => arguments.run(console),
            Self::Hint(arguments) => arguments.run(console),
            Self::Augment(arguments) => arguments.run(console),
            Self::Minimize(arguments) => arguments.run(console),
            Self::Bench(arguments) => arguments.run(console, launcher),
            Self::Stats(arguments) => arguments.run(console),
            Self::Completions(arguments) => arguments.run(Arguments::command()),
        }
    }
}

/// The outcome of a run whose exit status is its result. Others end quietly when their reader
/// leaves, but a check that did not see every record must not pass.
fn as_check(outcome: Result<()>) -> Result<()> {
    match outcome {
        Err(error) if is_closed_pipe(&error) => {
            bail!("the output was closed before the check had finished")
        }
        outcome => outcome,
    }
}

/// clap would put all the commands under one heading.
fn with_groups(definition: clap::Command) -> clap::Command {
    let (heading, literal) =
        (definition.get_styles().get_header(), definition.get_styles().get_literal());
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (group, names) in GROUPS {
        template += &format!("\n{heading}{group}:{heading:#}\n");
        for command in names.iter().filter_map(|name| definition.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
            template += &format!("  {literal}{name:12}{literal:#} {about}\n");
        }
    }
    template += &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    definition.help_template(template)
}

/// By default glibc gives a finished chunk's buffers back to the kernel, and the next chunk faults
/// them in again, which takes a tenth of the time on easy puzzles.
#[allow(unsafe_code)]
fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (option, bytes) in [(libc::M_MMAP_THRESHOLD, 4 << 20), (libc::M_TRIM_THRESHOLD, 16 << 20)] {
        // SAFETY: it takes no pointer, and only tunes the allocator, under the allocator's own lock.
        unsafe { libc::mallopt(option, bytes) };
    }
}

/// Runs the command that `arguments` name, and returns its exit status. `launcher` is the words
/// that start lanedoku again, where it is not this executable.
pub fn main(arguments: Vec<OsString>, launcher: Option<Vec<OsString>>) -> u8 {
    keep_freed_memory();
    #[cfg(windows)]
    let arguments = wildcards::expand(arguments);
    let mut definition = with_groups(Arguments::command());
    let matches =
        definition.try_get_matches_from_mut(arguments).unwrap_or_else(|error| error.exit());
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut console = Console::default();
    let outcome = arguments.command.run(&mut console, launcher);
    console.end_progress();
    let status = match outcome {
        Err(error) if error.is::<NoInput>() => {
            let command =
                matches.subcommand_name().and_then(|name| definition.find_subcommand_mut(name));
            console.say(command.map(|command| command.render_help()).unwrap_or_default());
            2
        }
        Err(error) if !is_closed_pipe(&error) => {
            console.say(format_args!("lanedoku: {}", crate::text::printable(format!("{error:#}"))));
            2
        }
        _ => console.has_failed_record.into(),
    };
    interrupt::end_if_signalled();
    status
}
