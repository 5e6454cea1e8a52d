//! Inputs that another program changes during a run.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::time::SystemTime;

use super::file_count;
use crate::support::*;

/// Far more than a run on one thread reads ahead.
const COPIES: usize = 200;

fn open(path: &Path) -> File {
    File::options().write(true).open(path).unwrap()
}

fn truncate(path: &Path) {
    open(path).set_len(100).unwrap();
}

fn overwrite(path: &Path) {
    open(path).write_all_at(data("hard").repeat(COPIES).as_bytes(), 0).unwrap();
}

/// Runs a command on `in.txt`, and makes a change while it waits for its output to be read.
fn run_during(sandbox: &Sandbox, arguments: &str, change: impl FnOnce(&Path)) -> Ran {
    let input = sandbox.path("in.txt");
    // A coarse clock could otherwise give the change the same time.
    open(&input).set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let mut command = sandbox.command(&format!("{arguments} -j1 --stats stats.json"));
    let mut child = command.stdin(File::open(&input).unwrap()).spawn().unwrap();
    let mut start = [0];
    child.stdout.as_mut().unwrap().read_exact(&mut start).unwrap();
    change(&input);
    let mut output = child.wait_with_output().unwrap();
    output.stdout.insert(0, start[0]);
    output.into()
}

#[test]
fn a_change_ends_the_run_with_its_cause_and_leaves_no_file() {
    let changes: [(fn(&Path), _); 2] = [(truncate, "its size changed"), (overwrite, "modified")];
    for (change, cause) in changes {
        for arguments in [
            "solve in.txt",
            "solve in.txt --no-mmap",
            "solve in.txt -f append",
            "solve",
            "solve --line-buffered",
            "dedup in.txt --exact --keep repeats",
        ] {
            let sandbox = Sandbox::new();
            sandbox.write("in.txt", data("easy").repeat(COPIES));
            let ran = run_during(&sandbox, arguments, change);
            if arguments == "solve in.txt" {
                assert!(data("easy.answers").repeat(COPIES).starts_with(&ran.stdout));
            }
            ran.refuses(cause);
            assert_eq!(file_count(&sandbox), 1, "{arguments}");
        }
    }
}

#[test]
fn a_change_after_the_last_byte_was_parsed_counts_while_rows_are_still_to_be_copied() {
    let sandbox = Sandbox::new();
    // Every chunk is handed out at once, but their rows do not fit in a pipe.
    sandbox.write("in.txt", data("easy"));
    run_during(&sandbox, "augment in.txt --times 2000 --seed 1", truncate).refuses("size changed");
    assert_eq!(file_count(&sandbox), 1);
}

#[test]
fn a_change_to_an_input_that_has_not_been_opened_yet_ends_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("first.txt", data("easy").repeat(COPIES));
    sandbox.write("in.txt", data("easy").repeat(COPIES));
    run_during(&sandbox, "solve first.txt in.txt", overwrite).refuses("modified during the run");
}

#[test]
fn a_file_that_is_read_in_rounds_must_be_the_same_file_in_each() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("easy").repeat(COPIES)).write("new.txt", data("hard"));
    let mut child = sandbox.command("generate 250000 --from in.txt -j1").spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    fs::rename(sandbox.path("new.txt"), sandbox.path("in.txt")).unwrap();
    Ran::from(child.wait_with_output().unwrap()).refuses("its size changed");
}

#[test]
fn an_open_file_that_is_replaced_by_a_rename_is_read_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("easy").repeat(COPIES)).write("new.txt", data("hard"));
    let replace = |input: &Path| fs::rename(sandbox.path("new.txt"), input).unwrap();
    let solutions = run_during(&sandbox, "solve in.txt", replace).exits(0);
    assert!(solutions == data("easy.answers").repeat(COPIES));
}
