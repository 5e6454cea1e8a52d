//! `lanedoku._native`: converts between Python's values and those of the crate's public API.
//!
//! The Python layer checks the arguments and allocates the results. A function here reads its
//! [`rows`] a piece at a time, has [`schedule`] work on the pieces, and fills each [`sink`].

// Each module imports only from those above it.
mod names;
mod schedule;

mod rows;
mod sink;

mod piece;

mod operations;

mod augment;
mod command;
mod data_sets;
mod difficulty;
mod duplicates;
mod generate;
mod hint;
mod load;
mod lone;
mod single;
mod suite;
mod verify;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        augment::augment,
        command::run_command,
        data_sets::{search_trace, split},
        difficulty::{difficulty_names, explain, rate, trace},
        duplicates::duplicates,
        generate::generate,
        hint::hint,
        load::load,
        lone::{augment_lone, solve_lone},
        operations::{canon, count, minimize, solve},
        single::{solutions, solve_board},
        suite::suite,
        verify::verify,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
