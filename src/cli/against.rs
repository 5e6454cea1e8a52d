//! The option `--against` of `dedup`, which shares the command line with the names of the inputs.

use anyhow::{Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

use crate::input::Source;

/// The files that follow each use of the option. The derive macro would join those lists.
pub struct Against(Vec<Vec<Source>>);

impl Args for Against {
    fn augment_args(command: Command) -> Command {
        let option = Arg::new("against").long("against").value_name("FILE");
        let files = option.num_args(1..).action(ArgAction::Append);
        let help = "Also drop what shares a puzzle or a solution with these files";
        command.arg(files.value_parser(value_parser!(Source)).help(help))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Against {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let uses = matches.get_occurrences::<Source>("against").into_iter().flatten();
        Ok(Self(uses.map(|files| files.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Against {
    /// The references and the inputs, given the inputs that are named apart from the option.
    ///
    /// If there are none, `--against test.csv train.csv` ends with its input. More names than that
    /// may come from a wildcard on either side, and a wrong guess would mix the two sets.
    pub fn split(mut self, mut inputs: Vec<Source>) -> Result<(Vec<Source>, Vec<Source>)> {
        if inputs.is_empty() {
            inputs.extend(self.0.iter_mut().flat_map(|files| files.split_off(1)));
            ensure!(
                inputs.len() <= 1,
                "it is unclear which files after --against are inputs; name the inputs first, \
                 as in `dedup train.csv --against test-*.csv`, with - for standard input"
            );
        }
        Ok((self.0.concat(), inputs))
    }
}
