//! `lanedoku completions`.

use anyhow::Result;

use crate::output::{Output, commit};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  lanedoku completions bash > ~/.local/share/bash-completion/completions/lanedoku")]
pub struct Arguments {
    /// The shell
    shell: clap_complete::Shell,
}

impl Arguments {
    pub fn run(self, mut definition: clap::Command) -> Result<()> {
        // The generator panics if a write fails, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "lanedoku", &mut script);
        let mut output = Output::create("-".as_ref())?;
        output.write(&script)?;
        commit([output])
    }
}
