//! The `lanedoku` command.

fn main() -> std::process::ExitCode {
    lanedoku::__main()
}
