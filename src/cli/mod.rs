//! The command line: the only code that prints or picks an exit status.

mod bench;
mod completions;
mod console;
mod count;
mod generate;
mod load;
mod options;
mod run;
mod solve;
mod stats;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::output::is_closed_pipe;
use console::Console;
use options::NoInput;

/// Solve Sudoku puzzles by the million.
#[derive(Parser)]
#[command(
    name = "lanedoku",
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
    Verify(verify::Arguments),
    Generate(generate::Arguments),
    Bench(bench::Arguments),
    Stats(stats::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    fn run(self, console: &mut Console) -> Result<()> {
        match self {
            Self::Solve(arguments) => arguments.run(console),
            Self::Count(arguments) => arguments.run(console),
            Self::Verify(arguments) => arguments.run(console),
            Self::Generate(arguments) => arguments.run(console),
            Self::Bench(arguments) => arguments.run(console),
            Self::Stats(arguments) => arguments.run(console),
            Self::Completions(arguments) => arguments.run(Arguments::command()),
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let mut definition = Arguments::command();
    let matches = definition.get_matches_mut();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut console = Console::default();
    let outcome = arguments.command.run(&mut console);
    console.end_progress();
    match outcome {
        Err(error) if error.is::<NoInput>() => {
            let command =
                matches.subcommand_name().and_then(|name| definition.find_subcommand_mut(name));
            console.say(command.map(|command| command.render_help()).unwrap_or_default());
            ExitCode::from(2)
        }
        Err(error) if !is_closed_pipe(&error) => {
            console.say(format_args!("lanedoku: {error:#}"));
            ExitCode::from(2)
        }
        _ => ExitCode::from(u8::from(console.has_failed_record)),
    }
}
