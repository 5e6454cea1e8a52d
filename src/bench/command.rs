//! Runs a solver's whole command once, without a shell.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use wait_timeout::ChildExt;

use crate::output::interrupt::{self, Litter};

const INPUT: &str = "{input}";
const OUTPUT: &str = "{output}";

/// Another solver, given as `NAME=COMMAND`.
#[derive(Clone)]
pub struct Peer {
    pub name: String,
    pub command: String,
    pub words: Vec<OsString>,
}

impl FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected NAME=COMMAND, such as 'mine=./solver {input} {output}'";
        let (name, command) = text.split_once('=').ok_or(EXPECTED)?;
        let words = shlex::split(command).ok_or("the command has an unclosed quote")?;
        if name.trim().is_empty() || words.is_empty() {
            return Err(EXPECTED);
        }
        let words = words.into_iter().map(OsString::from).collect();
        Ok(Self { name: name.trim().into(), command: command.into(), words })
    }
}

/// A finished command.
pub struct Finished {
    pub seconds: f64,
    pub status: ExitStatus,
    /// The last line of its standard error.
    pub complaint: String,
}

/// Runs `words`. Standard input and output stand in for a placeholder that is absent.
pub fn run(words: &[OsString], input: &Path, output: &Path, timeout: Duration) -> Result<Finished> {
    let has = |placeholder| words.iter().any(|word| word.to_string_lossy().contains(placeholder));
    let mut words = words.iter().map(|word| match word.to_str() {
        Some(word) => word
            .replace(INPUT, &input.to_string_lossy())
            .replace(OUTPUT, &output.to_string_lossy())
            .into(),
        None => word.clone(),
    });
    let program = words.next().context("the command is empty")?;
    let log = output.with_extension("log");
    let fresh_output = File::create_new(output)?;
    let mut command = Command::new(&program);
    command
        .args(words)
        .stdin(if has(INPUT) { Stdio::null() } else { File::open(input)?.into() })
        .stdout(if has(OUTPUT) { Stdio::null() } else { fresh_output.into() })
        .stderr(File::create(&log)?);
    // In a group of its own, its children can be stopped with it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);

    let start = Instant::now();
    let spawned = interrupt::guarded(|| {
        let child = command.spawn()?;
        let group = Litter::ProcessGroup(child.id());
        Ok((child, group))
    });
    let (mut child, _guard) =
        spawned.with_context(|| format!("cannot run {}", program.display()))?;
    let Some(status) = child.wait_timeout(timeout)? else {
        child.kill()?;
        child.wait()?;
        bail!("timed out after {} s", timeout.as_secs_f64());
    };
    let seconds = start.elapsed().as_secs_f64();
    let log = fs::read(log)?;
    let last_line = log.trim_ascii().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let complaint = String::from_utf8_lossy(&last_line[..last_line.len().min(200)])
        .replace(char::is_control, " ");
    Ok(Finished { seconds, status, complaint })
}
