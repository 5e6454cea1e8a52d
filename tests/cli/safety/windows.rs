//! Devices, names in any case, and files that another program holds.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;

use super::{SOLVE, assert_untouched, file_count, with_old_outputs};
use crate::support::*;

#[test]
fn nul_takes_any_output() {
    let sandbox = with_old_outputs();
    for outputs in ["-o NUL", "-o nul -f npy", "-o NUL --stats NUL", r"-o '\\.\NUL'"] {
        let ran = sandbox.run(&format!("solve in.txt {outputs}"));
        assert!(ran.stderr.contains("20000 solved"), "{outputs}: {}", ran.stderr);
        assert_eq!(ran.exits(0), "");
        assert_untouched(&sandbox);
    }
}

#[test]
fn an_input_is_known_in_any_case() {
    let sandbox = with_old_outputs();
    sandbox.run(r"solve in.txt -o '.\IN.TXT'").refuses("is also an input");
    assert!(sandbox.read("in.txt") == data("easy").repeat(20));
    assert_eq!(file_count(&sandbox), 3);
}

#[test]
fn a_file_that_another_program_holds_leaves_the_old_files() {
    let sandbox = with_old_outputs();
    for name in ["in.txt", "out.txt", "stats.json"] {
        let held = File::options().read(true).share_mode(0).open(sandbox.path(name)).unwrap();
        sandbox.run(SOLVE).refuses(name);
        drop(held);
        assert_untouched(&sandbox);
    }
}
