//! Whatever goes wrong, the old output stays and nothing is left behind.

#[cfg(unix)]
mod changed_inputs;
#[cfg(unix)]
mod climbs;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(windows)]
mod windows;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::time::Duration;

use crate::compression::{gzip, zip, zstd};
use crate::support::*;

const SOLVE: &str = "solve in.txt -o out.txt --stats stats.json";

fn with_old_outputs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("in.txt", data("easy").repeat(20))
        .write("out.txt", "old")
        .write("stats.json", "old");
    sandbox
}

fn file_count(sandbox: &Sandbox) -> usize {
    fs::read_dir(sandbox.path(".")).unwrap().count()
}

#[track_caller]
fn assert_untouched(sandbox: &Sandbox) {
    assert_eq!([sandbox.read("out.txt"), sandbox.read("stats.json")], ["old", "old"]);
    assert_eq!(file_count(sandbox), 3);
}

#[test]
fn a_bad_name_leaves_the_old_files() {
    let sandbox = with_old_outputs();
    sandbox.run("solve in.txt -o absent/").refuses("directory");
    sandbox.run("solve in.txt -o out.zip").refuses("writes no .zip");
    sandbox.run("solve in.txt --stats stats.zip").refuses("only .gz and .zst");
    sandbox.run("solve in.txt -o out.txt --stats absent/stats.json").refuses("cannot write");
    sandbox.run(&format!("{SOLVE} absent.txt")).refuses("absent.txt");
    assert_untouched(&sandbox);
}

#[test]
fn a_killed_run_leaves_the_old_files() {
    let sandbox = with_old_outputs();
    let mut child = sandbox.command("solve -o out.txt --stats stats.json").spawn().unwrap();
    // More than a pipe holds, so the run is under way; it then blocks on the open pipe.
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(sandbox.read("in.txt").as_bytes()).unwrap();
    assert_eq!(file_count(&sandbox), 5);
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!([sandbox.read("out.txt"), sandbox.read("stats.json")], ["old", "old"]);
}

#[test]
fn a_finished_run_replaces_the_old_files() {
    let sandbox = with_old_outputs();
    sandbox.run(SOLVE).exits(0);
    assert!(sandbox.read("out.txt") == data("easy.answers").repeat(20));
    assert_eq!(sandbox.json("stats.json")["solved"], 20_000);
    assert_eq!(file_count(&sandbox), 3);
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    let sandbox = with_old_outputs();
    let input = sandbox.path("in.txt");
    fs::hard_link(&input, sandbox.path("hard")).unwrap();
    let mut commands = Vec::from(
        [
            "solve in.txt -o ./in.txt",
            "count in.txt --stats hard",
            "verify out.txt in.txt -o in.txt",
            "generate 1 --from in.txt -o in.txt",
            "bench in.txt --json in.txt",
        ]
        .map(|arguments| sandbox.command(arguments)),
    );
    let mut reading = sandbox.command("solve -o in.txt");
    reading.stdin(File::open(&input).unwrap());
    let mut appending = sandbox.command("solve in.txt");
    appending.stdout(File::options().append(true).open(&input).unwrap());
    commands.extend([reading, appending]);
    for mut command in commands {
        Ran::from(command.output().unwrap()).refuses("is also an input");
    }
    sandbox.run("solve in.txt -o new --stats ./new").refuses("two outputs");
    assert!(sandbox.read("in.txt") == data("easy").repeat(20));
    assert_eq!(file_count(&sandbox), 4);
}

#[test]
fn a_file_whose_size_changes_ends_the_run() {
    let length = 200 * 82_000;
    for (arguments, changed) in
        [("--no-mmap", length - 82), ("--no-mmap", length + 1), ("", length + 1)]
    {
        let sandbox = Sandbox::new();
        sandbox.write("in.txt", data("easy").repeat(200));
        let mut child = sandbox.command(&format!("solve in.txt -j1 {arguments}")).spawn().unwrap();
        // The run has begun, and cannot get far until more of its output is read.
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 10]).unwrap();
        File::options().write(true).open(sandbox.path("in.txt")).unwrap().set_len(changed).unwrap();
        Ran::from(child.wait_with_output().unwrap()).refuses("its size changed");
    }
}

#[test]
fn finished_results_that_cannot_take_their_places_are_kept_and_named() {
    let sandbox = Sandbox::new();
    sandbox.write("finished-out.txt", "earlier");
    let mut child = sandbox.command("solve -o out.txt --stats stats.json").spawn().unwrap();
    // More than a pipe holds, so the run is under way.
    child.stdin.as_mut().unwrap().write_all(data("easy").repeat(20).as_bytes()).unwrap();
    fs::create_dir(sandbox.path("out.txt")).unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert!(ran.stderr.contains("finished-2-out.txt and "), "{}", ran.stderr);
    ran.refuses("cannot write out.txt");
    assert!(sandbox.read("finished-2-out.txt") == data("easy.answers").repeat(20));
    assert_eq!(sandbox.json("finished-stats.json")["solved"], 20_000);
    assert_eq!((sandbox.read("finished-out.txt"), file_count(&sandbox)), ("earlier".into(), 4));
}

#[test]
fn a_truncated_archive_leaves_the_old_files() {
    let sandbox = with_old_outputs();
    let text = sandbox.read("in.txt");
    for archive in [gzip(&text), zstd(&text), zip(&[("a.txt", text.as_bytes())])] {
        for length in [archive.len() / 2, archive.len() - 3] {
            sandbox.write("in.txt", &archive[..length]).run(SOLVE).refuses("truncated or damaged");
            assert_untouched(&sandbox);
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    for (first, code) in [("easy", 0), ("ambiguous", 1)] {
        sandbox.write("in.txt", data(first) + &data("easy").repeat(50));
        let mut child = sandbox.command("solve in.txt").spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!((ran.code, &ran.stderr[..]), (Some(code), ""));
    }
}

#[test]
fn one_slow_puzzle_stops_the_reading() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("count -j2 --limit 1000000000000000000").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let feeder = std::thread::spawn(move || {
        let easy = data("easy");
        writeln!(stdin, "{:.<81}", "").unwrap();
        (0..1000).take_while(|_| stdin.write_all(easy.as_bytes()).is_ok()).count() * easy.len()
    });
    std::thread::sleep(Duration::from_secs(2));
    assert!(child.try_wait().unwrap().is_none() && !feeder.is_finished(), "the run has ended");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(feeder.join().unwrap() < 8 << 20);
}

#[test]
fn a_closed_pipe_costs_a_finished_run_none_of_its_files() {
    let sandbox = Sandbox::new();
    for arguments in ["solve -o new --stats -", "bench --runs 1 --json new"] {
        let mut child = sandbox.write("new", "old").command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(data("sample").as_bytes()).unwrap();
        assert!(child.wait().unwrap().success());
        assert_ne!(sandbox.read("new"), "old");
    }
}
