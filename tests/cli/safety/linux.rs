//! Signals, limits, devices and links.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, getgroups, kill_process};

use super::{SOLVE, assert_untouched, file_count, with_old_outputs};
use crate::support::*;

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
    sandbox.run("solve in.txt -o /dev/full --stats stats.json").refuses("No space left");
    sandbox.run("solve in.txt -o out.txt --stats /dev/full").refuses("No space left");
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
fn an_unreadable_input_leaves_the_old_files() {
    let sandbox = with_old_outputs();
    // Reading it fails even for root, and only after the first file's results are written.
    sandbox.run(&format!("{SOLVE} /proc/self/mem")).refuses("/proc/self/mem");
    assert_untouched(&sandbox);
}

#[test]
fn a_symbolic_link_to_an_input_is_refused() {
    let sandbox = with_old_outputs();
    symlink("in.txt", sandbox.path("soft")).unwrap();
    sandbox.run("solve in.txt -o soft").refuses("is also an input");
    assert!(sandbox.read("in.txt") == data("easy").repeat(20));
    assert_eq!(file_count(&sandbox), 4);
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
fn a_replaced_file_keeps_its_owner_and_group() {
    let sandbox = with_old_outputs();
    let owner = || sandbox.path("out.txt").metadata().map(|it| (it.uid(), it.gid())).unwrap();
    // Root can give the file to anyone, and another user only to one of that user's groups.
    let (user, group) = match owner() {
        (0, _) => (1234, 5678),
        (user, own) => (user, getgroups().unwrap().last().map_or(own, |group| group.as_raw())),
    };
    chown(sandbox.path("out.txt"), Some(user), Some(group)).unwrap();
    sandbox.run(SOLVE).exits(0);
    assert_eq!(owner(), (user, group));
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
fn a_closed_pipe_of_pairs_does_not_cost_the_kept_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("easy").repeat(12));
    let ran = shell(&sandbox, "\"$0\" dedup in.txt --exact -o kept --pairs /dev/stdout | head -1");
    assert_eq!(ran.stdout, "in.txt:1001\tin.txt:1\n");
    assert_eq!(sandbox.read("kept"), data("easy"));
}
