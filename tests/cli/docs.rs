//! The `console` examples in the README and in `docs/`, run as they stand.

use std::fs;
use std::path::PathBuf;

use crate::support::*;

#[test]
fn the_examples_in_the_manual_run() {
    for page in [
        "README.md",
        "docs/solving.md",
        "docs/output.md",
        "docs/generating.md",
        "docs/test-suites.md",
        "docs/data-sets.md",
        "docs/difficulty.md",
        "docs/hints.md",
        "docs/scoring.md",
        "docs/benchmarking.md",
        "docs/clusters.md",
    ] {
        let text = fs::read_to_string(in_repository(page)).unwrap();
        assert!(text.contains("```console\n$ lanedoku "), "{page} has no example");

        // The examples write files, so they run in `page.in`, among copies of the samples.
        let sandbox = Sandbox::new();
        let samples = sandbox.write("page.md", text).path("page.in/data");
        fs::create_dir_all(&samples).unwrap();
        for file in fs::read_dir(in_repository("data")).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), samples.join(file.file_name())).unwrap();
        }
        trycmd::TestCases::new()
            .register_bin("lanedoku", PathBuf::from(lanedoku()))
            .case(sandbox.path("page.md"))
            .run();
    }
}
