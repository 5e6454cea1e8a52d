//! What the shared options mean together: their defaults, and what is refused.

use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::console::Console;
use super::options::Writing;
use crate::input::Source;
use crate::output::{Format, RowOptions, naming};

/// Standard input is a terminal and no file was named, so help is shown instead.
#[derive(Debug, thiserror::Error)]
#[error("no input")]
pub struct NoInput;

/// The named inputs, or else standard input.
pub fn sources(named: Vec<Source>) -> Result<Vec<Source>> {
    match named.iter().filter(|&source| *source == Source::StandardInput).count() {
        2.. => bail!("standard input can be read only once"),
        _ if !named.is_empty() => Ok(named),
        _ if std::io::stdin().is_terminal() => Err(NoInput.into()),
        _ => Ok(vec![Source::StandardInput]),
    }
}

impl Writing {
    /// The format that was given, or else the one that the output's name asks for.
    pub fn format(&self, given: Option<Format>, possible: &[Format]) -> Result<Option<Format>> {
        let named = naming::format_of(&self.output)?.filter(|_| given.is_none());
        if let Some(format) = named.filter(|format| !possible.contains(format)) {
            let names = Vec::from_iter(possible.iter().map(|format| format.name()));
            bail!(
                "the output's name asks for {}, but these results can only be written as {}",
                format.name(),
                names.join(", ")
            );
        }
        Ok(given.or(named))
    }

    /// The same, for an input's own rows.
    pub fn rows(&self, given: Option<Format>, possible: &[Format]) -> Result<RowOptions> {
        let is_terminal = self.output == Path::new("-") && std::io::stdout().is_terminal();
        Ok(RowOptions {
            format: self.format(given, possible)?,
            is_by_name: given.is_none(),
            needs_text: is_terminal || naming::ending(&self.output) == "txt",
            ..RowOptions::default()
        })
    }
}

/// The user's seed, or else a random one, which is shown.
pub fn seed_or_drawn(seed: Option<u64>, console: &Console) -> u64 {
    seed.unwrap_or_else(|| {
        // Short enough to survive a spreadsheet or JavaScript.
        let seed = RandomState::new().hash_one(()) >> 16;
        console.say(format_args!("seed {seed}"));
        seed
    })
}

/// People do ask for `chart.png`, and no viewer would open SVG under that name.
pub fn check_chart_name(name: Option<&Path>) -> Result<()> {
    let is_other = |ending| ["png", "jpg", "pdf"].iter().any(|other| ending == *other);
    ensure!(
        !name.and_then(Path::extension).is_some_and(is_other),
        "--plot draws only SVG; give it a name that ends in .svg"
    );
    Ok(())
}
