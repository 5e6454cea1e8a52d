//! A scratch directory in which to run the command, and the samples from `data/`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use sha2::{Digest, Sha256};

/// The executable under test. `LANEDOKU` may give the full path of another, such as a release build.
pub fn lanedoku() -> String {
    std::env::var("LANEDOKU").unwrap_or_else(|_| env!("CARGO_BIN_EXE_lanedoku").into())
}

pub struct Sandbox(tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Standard output, after checking the exit status.
    #[track_caller]
    pub fn exits(self, code: i32) -> String {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        self.stdout
    }

    /// Checks for exit status 2 and a message.
    #[track_caller]
    pub fn refuses(self, message: &str) {
        assert!(
            self.code == Some(2) && self.stderr.contains(message),
            "{:?}: {}",
            self.code,
            self.stderr
        );
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The command with `arguments`, which are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(lanedoku());
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = std::thread::scope(|scope| {
            // A command that refuses its input need not read it all.
            scope.spawn(move || drop(stdin.write_all(input)));
            child.wait_with_output().unwrap()
        });
        output.into()
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

pub fn in_repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// The text of `data/NAME.txt`.
pub fn data(name: &str) -> String {
    fs::read_to_string(in_repository(&format!("data/{name}.txt"))).unwrap()
}

/// Line `index` of `data/NAME.txt`, from 0.
pub fn line(name: &str, index: usize) -> String {
    data(name).lines().nth(index).unwrap().into()
}

/// An ambiguous, a proper, an unsolvable, an invalid and a clashing record.
pub fn one_of_each() -> [String; 5] {
    [
        line("ambiguous", 0),
        line("easy", 0),
        line("unsolvable", 0),
        "1.3".into(),
        format!("{:.<81}", "11"),
    ]
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The lane engines that this processor has. They are shown, so that none is skipped unseen.
pub fn lane_engines() -> Vec<&'static str> {
    let runs =
        |engine: &&str| Sandbox::new().run(&format!("solve --engine {engine}")).code == Some(0);
    let engines: Vec<_> =
        ["avx512", "avx2", "sse2", "neon", "portable"].into_iter().filter(runs).collect();
    let note = format!("engines run through the command: {}\n", engines.join(", "));
    std::io::stderr().write_all(note.as_bytes()).unwrap();
    assert!(engines.contains(&"portable"));
    engines
}
