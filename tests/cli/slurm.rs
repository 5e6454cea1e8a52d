//! `scripts/slurm-run.sh`, with a stand-in for Slurm that runs each job as it is submitted.
//! `.ci/cluster` has the checks that need a real one.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::support::*;

/// Before the last shard it runs the script `meanwhile`, if there is one.
const SBATCH: &str = r#"#!/usr/bin/env bash
while [[ $1 == --* ]]; do [[ $1 != --array=* ]] || array=${1#*=}; shift; done
export SLURM_JOB_ID=1
[[ $array ]] || exec "$@"
for shard in $(seq "${array%-*}" "${array#*-}"); do
    [[ $shard != "${array#*-}" || ! -e meanwhile ]] || sh meanwhile
    SLURM_ARRAY_TASK_ID=$shard "$@" >&2
done
echo 1
"#;

fn cluster() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("bin")).unwrap();
    let scontrol = "#!/bin/sh\necho MaxArraySize = 100";
    for (name, script) in [("sbatch", SBATCH), ("scontrol", scontrol), ("squeue", "#!/bin/sh")] {
        // A shell writes it: a file that we had open would be busy in any child forked meanwhile.
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"printf %s "$1" > "$0" && chmod +x "$0""#]);
        assert!(shell.arg(sandbox.path("bin").join(name)).arg(script).status().unwrap().success());
    }
    sandbox.write("in.txt", data("easy"));
    sandbox
}

fn submit(sandbox: &Sandbox, arguments: &str) -> Ran {
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    let mut script = Command::new(in_repository("scripts/slurm-run.sh"));
    script.arg("3").args(arguments.split(' ')).current_dir(sandbox.path("."));
    script.env("PATH", path).env("LANEDOKU", lanedoku()).output().unwrap().into()
}

#[test]
fn a_bad_output_is_refused_before_anything_is_made() {
    let sandbox = cluster();
    symlink("in.txt", sandbox.path("soft")).unwrap();
    for name in ["hard", "out.stats.json"] {
        fs::hard_link(sandbox.path("in.txt"), sandbox.path(name)).unwrap();
    }
    for (output, cause) in [
        ("in.txt", "is also an input"),
        ("soft", "is also an input"),
        ("hard", "is also an input"),
        ("out", "the statistics would overwrite in.txt"),
        ("bin", "is a folder"),
        ("bin/", "is a folder"),
        ("absent/out.txt", "cannot write absent/out.txt"),
        ("-", "must be a file"),
        ("out.zip", "out.zip"),
    ] {
        submit(&sandbox, &format!("{output} solve in.txt")).refuses(cause);
    }
    for format in ["npy", "parquet"] {
        let cause = format!("{format} parts cannot be joined");
        submit(&sandbox, &format!("new.GZ solve in.txt -f {format}")).refuses(&cause);
    }
    assert_eq!(sandbox.read("in.txt"), data("easy"));
    assert_eq!(fs::read_dir(sandbox.path(".")).unwrap().count(), 5);
}

#[test]
fn the_output_is_what_one_run_writes_under_that_name_if_parts_of_that_can_be_joined() {
    let sandbox = cluster();
    for ending in ["txt", "csv", "tsv", "jsonl", "json", "npy", "parquet"] {
        let name = &format!("out.{ending}");
        let single = format!("single-{name}");
        sandbox.run(&format!("solve in.txt -o {single}")).exits(0);
        let single = fs::read(sandbox.path(&single)).unwrap();
        let ran = submit(&sandbox, &format!("{name} solve in.txt"));
        if [&b"["[..], b"\x93NUMPY", b"PAR1"].iter().any(|start| single.starts_with(start)) {
            ran.refuses(&format!("{ending} parts cannot be joined"));
            continue;
        }
        ran.exits(0);
        assert!(fs::read(sandbox.path(name)).unwrap() == single, "{name}");
        assert_eq!(sandbox.json(&format!("{name}.stats.json"))["solved"], 1000);
    }
}

#[test]
fn a_link_is_followed_and_its_file_keeps_its_permissions() {
    let sandbox = cluster();
    sandbox.write("bin/old.txt", "old");
    fs::set_permissions(sandbox.path("bin/old.txt"), Permissions::from_mode(0o640)).unwrap();
    symlink("bin/old.txt", sandbox.path("link")).unwrap();
    submit(&sandbox, "link solve in.txt").exits(0);
    assert!(sandbox.path("link").is_symlink());
    assert_eq!(sandbox.read("bin/old.txt"), data("easy.answers"));
    assert_eq!(sandbox.path("link").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(sandbox.path("bin")).unwrap().count(), 4);
}

#[test]
fn shards_of_an_input_that_changed_between_them_are_not_joined() {
    let sandbox = cluster();
    sandbox.write("out.txt", "old").write("other.txt", data("hard"));
    sandbox.write("meanwhile", "cp other.txt in.txt; touch -d tomorrow in.txt");
    submit(&sandbox, "out.txt solve in.txt").refuses("an input has changed");
    assert_eq!(sandbox.read("out.txt"), "old");
}
