//! The header of an (N, 81) array of bytes, in NumPy's format 1.0.

use crate::puzzle::CELLS;

/// The same for any N, so that a header can be written last, in the room left for it.
pub const HEADER_LENGTH: usize = 128;

pub fn header(data_length: u64) -> Vec<u8> {
    let rows = data_length / CELLS as u64;
    let text = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({rows}, 81), }}");
    let length = HEADER_LENGTH - 10;
    let padded = format!("{text:<0$}\n", length - 1);
    [b"\x93NUMPY\x01\x00", &(length as u16).to_le_bytes()[..], padded.as_bytes()].concat()
}
