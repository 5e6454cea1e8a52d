//! Runs a solver's whole command once, without a shell.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wait_timeout::ChildExt;

use crate::output::interrupt::{self, Litter};
use crate::text::printable;

/// How much is kept of the end of a command's standard error.
const TAIL_BYTES: usize = 1000;
const TAIL_LINES: usize = 5;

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
        let words = split_words(command).ok_or("the command has an unclosed quote")?;
        if name.trim().is_empty() || words.is_empty() {
            return Err(EXPECTED);
        }
        let words = words.into_iter().map(OsString::from).collect();
        Ok(Self { name: name.trim().into(), command: command.into(), words })
    }
}

/// Splits as a Unix shell would, except that on Windows a backslash is part of a path.
fn split_words(command: &str) -> Option<Vec<String>> {
    if !cfg!(windows) {
        return shlex::split(command);
    }
    // No argument can hold a NUL, so it stands in for the backslash meanwhile.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// A finished command.
pub struct Finished {
    pub seconds: f64,
    /// `None` if it timed out.
    pub status: Option<ExitStatus>,
    /// The last lines of its standard error, fit to show.
    pub complaints: Vec<String>,
}

/// Reads a stream to its end on another thread. Returns a function that gives its last lines.
fn keep_tail(mut stream: impl Read + Send + 'static) -> impl FnOnce() -> Vec<String> {
    let (tail, (is_reading, has_ended)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel::<()>());
    let kept = Arc::clone(&tail);
    std::thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = stream.read(&mut buffer) {
            let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
            kept.extend_from_slice(&buffer[length.saturating_sub(TAIL_BYTES)..length]);
            let surplus = kept.len().saturating_sub(TAIL_BYTES);
            kept.drain(..surplus);
        }
        drop(is_reading);
    });
    move || {
        // A process that left its group could hold the stream open for ever.
        let _ = has_ended.recv_timeout(Duration::from_millis(500));
        let tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        let lines = tail
            .split(|&byte| byte == b'\n')
            .map(<[u8]>::trim_ascii_end)
            .filter(|it| !it.is_empty());
        let lines: Vec<_> = lines.map(printable).collect();
        lines[lines.len().saturating_sub(TAIL_LINES)..].to_vec()
    }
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
    // It is closed unless it is standard output, since Windows lets no program replace an open file.
    let fresh_output = Some(File::create_new(output)?).filter(|_| !has(OUTPUT));
    let mut command = Command::new(&program);
    command
        .args(words)
        .stdin(if has(INPUT) { Stdio::null() } else { File::open(input)?.into() })
        .stdout(fresh_output.map_or(Stdio::null(), Stdio::from))
        .stderr(Stdio::piped());
    // In a group of its own, its children can be stopped with it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);

    let start = Instant::now();
    let spawned = interrupt::guarded(|| {
        let child = command.spawn()?;
        let group = Litter::ProcessGroup(child.id());
        Ok((child, group))
    });
    let (mut child, guard) =
        spawned.with_context(|| format!("cannot run {}", program.display()))?;
    let tail = child.stderr.take().map(keep_tail);
    let status = child.wait_timeout(timeout)?;
    let seconds = start.elapsed().as_secs_f64();
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }
    drop(guard);
    Ok(Finished { seconds, status, complaints: tail.map(|tail| tail()).unwrap_or_default() })
}
