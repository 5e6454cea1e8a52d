//! Climbs that a signal ends.

use std::os::unix::process::ExitStatusExt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::file_count;
use crate::support::*;

/// Interrupts an endless climb, later each time, until it has found something. Returns its message.
fn interrupted(sandbox: &Sandbox, output: &str, signal: Signal) -> String {
    // Children inherit an ignored signal but not a handler, so this holds under `nohup` too.
    let ends = Arc::new(AtomicBool::new(true));
    signal_hook::flag::register_conditional_default(signal.as_raw(), ends).unwrap();
    let arguments = format!("generate 1000000 --seed 1 --clues 19 -j2 -q {output}");
    for milliseconds in (7..16).map(|power| 1 << power) {
        let child = sandbox.command(&arguments).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(milliseconds));
        kill_process(Pid::from_child(&child), signal).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.signal(), Some(signal.as_raw()));
        if file_count(sandbox) > 1 {
            return Ran::from(ended).stderr;
        }
    }
    panic!("nothing was kept");
}

#[test]
fn the_finds_are_kept_whole_beside_the_old_file() {
    for (format, name, signal) in [
        ("line", "out.txt", Signal::INT),
        ("csv", "out.csv.gz", Signal::TERM),
        ("jsonl", "out.jsonl.zst", Signal::HUP),
        ("parquet", "out.parquet", Signal::INT),
        ("npy", "out.npy", Signal::TERM),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(name, "old");
        let message = interrupted(&sandbox, &format!("-f {format} -o {name}"), signal);
        let kept = format!("partial-{name}");
        assert!(message.contains("interrupted") && message.contains(&kept), "{message}");
        assert_eq!((sandbox.read(name), file_count(&sandbox)), ("old".into(), 2));
        let clues = sandbox.run(&format!("rate {kept} --by clues")).exits(0);
        assert!(!clues.is_empty() && clues.lines().all(|it| it == "19"), "{name}: {clues}");
        sandbox.run(&format!("dedup {kept} --by solution --check")).exits(0);
    }
}
