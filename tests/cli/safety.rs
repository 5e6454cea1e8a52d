//! Whatever goes wrong, the old output stays and nothing is left behind.

use std::fs::{self, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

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

/// Runs a shell script in which `"$0"` is the command.
fn shell(sandbox: &Sandbox, script: &str) -> Ran {
    Command::new("sh")
        .args(["-c", script, &lanedoku()])
        .current_dir(sandbox.path("."))
        .output()
        .unwrap()
        .into()
}

#[test]
fn a_failed_write_leaves_the_old_files() {
    let sandbox = with_old_outputs();
    shell(&sandbox, &format!("ulimit -f 100; \"$0\" {SOLVE}")).refuses("cannot write out.txt");
    sandbox.run("solve in.txt -o absent/").refuses("directory");
    sandbox.run("solve in.txt -o out.zip").refuses("only .gz and .zst");
    sandbox.run("solve in.txt -o /dev/full --stats stats.json").refuses("No space left");
    sandbox.run("solve in.txt -o out.txt --stats /dev/full").refuses("No space left");
    sandbox.run("solve in.txt -o out.txt --stats absent/stats.json").refuses("cannot write");
    assert_untouched(&sandbox);
}

#[test]
fn a_signal_leaves_the_old_files() {
    // Children inherit an ignored signal but not a handler, so this holds under `nohup` too.
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let ends = Arc::new(AtomicBool::new(true));
        signal_hook::flag::register_conditional_default(signal.as_raw(), ends).unwrap();
        let sandbox = with_old_outputs();
        let mut child = sandbox.command("solve -o out.txt --stats stats.json").spawn().unwrap();
        // More than a pipe holds, so the run is under way; it then blocks on the open pipe.
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(sandbox.read("in.txt").as_bytes()).unwrap();
        assert_eq!(file_count(&sandbox), 5);
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_untouched(&sandbox);
    }
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    for signal in ["HUP", "INT"] {
        let sandbox = with_old_outputs();
        let script = format!(
            "mkfifo fifo; trap '' {signal}; \"$0\" solve fifo -o out.txt &
            (cat in.txt; kill -{signal} $!) > fifo; wait $!"
        );
        shell(&sandbox, &script).exits(0);
        assert!(sandbox.read("out.txt") == data("easy.answers").repeat(20));
    }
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
        fs::File::options()
            .write(true)
            .open(sandbox.path("in.txt"))
            .unwrap()
            .set_len(changed)
            .unwrap();
        Ran::from(child.wait_with_output().unwrap()).refuses("in.txt: its size changed");
    }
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
fn an_unreadable_input_leaves_the_old_files() {
    let sandbox = with_old_outputs();
    // Reading the second fails even for root, and only after the first file's results are written.
    for name in ["absent.txt", "/proc/self/mem"] {
        sandbox.run(&format!("{SOLVE} {name}")).refuses(name);
        assert_untouched(&sandbox);
    }
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    let sandbox = with_old_outputs();
    symlink("in.txt", sandbox.path("soft")).unwrap();
    fs::hard_link(sandbox.path("in.txt"), sandbox.path("hard")).unwrap();
    for arguments in [
        "solve in.txt -o ./in.txt",
        "solve in.txt -o soft",
        "count in.txt --stats hard",
        "solve -o in.txt < in.txt",
        "solve in.txt >> in.txt",
        "verify out.txt in.txt -o in.txt",
        "generate 1 --from in.txt -o in.txt",
        "bench in.txt --json in.txt",
    ] {
        shell(&sandbox, &format!("\"$0\" {arguments}")).refuses("is also an input");
    }
    sandbox.run("solve in.txt -o new --stats ./new").refuses("two outputs");
    assert!(sandbox.read("in.txt") == data("easy").repeat(20));
    assert_eq!(file_count(&sandbox), 5);
}

#[test]
fn links_fifos_and_permissions_are_respected() {
    let sandbox = with_old_outputs();
    sandbox.write("in.txt", line("easy", 0));
    fs::set_permissions(sandbox.path("out.txt"), Permissions::from_mode(0o640)).unwrap();
    let script = "set -e; umask 022; ln -s out.txt link; ln -s new.txt dangling; mkfifo fifo
        \"$0\" solve in.txt -o link; \"$0\" solve in.txt -o dangling
        \"$0\" solve in.txt -o fifo & cat fifo > piped.txt; wait";
    shell(&sandbox, script).exits(0);
    for name in ["out.txt", "new.txt", "piped.txt"] {
        assert_eq!(sandbox.read(name).trim(), line("easy.answers", 0));
    }
    let mode = |name| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("out.txt"), mode("new.txt")], [0o640, 0o644]);
    assert!(sandbox.path("link").is_symlink());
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
fn an_endless_line_is_refused_at_once_under_a_memory_cap() {
    let sandbox = with_old_outputs();
    for start in ["true", "head -n 5 in.txt", "printf '[\"'", "printf '{\"a\": 1, \"b\": \"'"] {
        let began = Instant::now();
        let script = format!(
            "ulimit -v 1000000; ({start}; tr '\\0' 1 < /dev/zero) | \"$0\" solve -j2 -o out.txt"
        );
        shell(&sandbox, &script).refuses("the limit is 1 MiB");
        // Far above what it takes, so that a busy machine does not fail the test.
        assert!(began.elapsed() < Duration::from_secs(10));
    }
    assert_untouched(&sandbox);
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
