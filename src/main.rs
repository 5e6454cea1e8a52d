//! The `lanedoku` command.

fn main() -> std::process::ExitCode {
    lanedoku::__private::main(std::env::args_os().collect(), None).into()
}
