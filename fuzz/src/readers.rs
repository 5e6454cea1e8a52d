//! Feeds any bytes to the readers. `docs/design.md` says how to run it.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lanedoku::__private::check_any_bytes(data));
