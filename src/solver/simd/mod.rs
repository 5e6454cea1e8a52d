//! The vector trait, a back end for each instruction set, and the choice among them.

mod vector;

#[cfg(target_arch = "x86_64")]
pub mod avx2;
#[cfg(target_arch = "x86_64")]
pub mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub mod neon;
pub mod portable;
#[cfg(target_arch = "x86_64")]
pub mod sse2;

mod backend;

mod kernel;

pub use backend::Backend;
pub(super) use backend::with_vector;
pub use kernel::{Kernel, Simd};
pub use vector::*;
