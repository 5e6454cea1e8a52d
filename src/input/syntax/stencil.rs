//! Recognises text that differs from an earlier one only in its digits.
//!
//! A program writes every record alike. So once one is parsed, the next needs only a comparison,
//! which vectorises, and its digits can be picked from known places.

/// How many bytes are compared at once.
const RUN: usize = 32;

#[derive(Clone, Default)]
pub struct Stencil {
    length: usize,
    /// The last overlaps the one before it.
    runs: Vec<Run>,
    holes: Vec<u32>,
}

/// What each byte of a run may be: from `lowest` to `range` above that, or else `other`.
#[derive(Clone, Default)]
struct Run {
    start: usize,
    lowest: [u8; RUN],
    range: [u8; RUN],
    other: [u8; RUN],
}

impl Run {
    /// Arithmetic on bytes vectorises at every optimisation level, and logic on `bool`s does not.
    #[inline(always)]
    fn fits(&self, text: &[u8]) -> bool {
        let mut misses = 0;
        for (at, &byte) in text[..RUN].iter().enumerate() {
            let from_range = byte.wrapping_sub(self.lowest[at]).saturating_sub(self.range[at]);
            misses |= from_range.min(byte ^ self.other[at]);
        }
        misses == 0
    }
}

impl Stencil {
    /// Nothing fits it.
    pub const EMPTY: Self = Self { length: 0, runs: Vec::new(), holes: Vec::new() };

    /// A hole may hold 1 to 9, or `zero`.
    pub fn new(pattern: &[u8], holes: Vec<u32>, zero: Option<u8>) -> Self {
        let length = pattern.len();
        let mut allowed: Vec<_> = pattern.iter().map(|&byte| (byte, 0, byte)).collect();
        holes.iter().for_each(|&hole| allowed[hole as usize] = (b'1', 8, zero.unwrap_or(b'1')));
        // Anything may follow a pattern that is shorter than a run.
        allowed.resize(length.max(RUN), (0, u8::MAX, 0));
        let run_from = |start: usize| {
            let mut run = Run { start: start.min(allowed.len() - RUN), ..Run::default() };
            for at in 0..RUN {
                (run.lowest[at], run.range[at], run.other[at]) = allowed[run.start + at];
            }
            run
        };
        Self { length, runs: (0..length).step_by(RUN).map(run_from).collect(), holes }
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// The pattern's length, if `text` starts with something like it.
    #[inline]
    pub fn fit(&self, text: &[u8]) -> Option<usize> {
        if self.is_empty() || text.len() < self.length {
            return None;
        }
        let fits = match text.len() {
            ..RUN => self.runs[0].fits(&padded(text)),
            _ => self.runs.iter().all(|run| run.fits(&text[run.start..])),
        };
        fits.then_some(self.length)
    }

    /// The bytes in the holes of text that fits. They fill whole rows.
    #[inline]
    pub fn characters<const N: usize>(&self, text: &[u8]) -> [u8; N] {
        let mut characters = [0; N];
        // Nine at a time, so that the inner loop is unrolled.
        let rows = characters.as_chunks_mut::<9>().0.iter_mut();
        for (row, holes) in rows.zip(self.holes.as_chunks::<9>().0) {
            for (character, &hole) in row.iter_mut().zip(holes) {
                *character = text[hole as usize];
            }
        }
        characters
    }

    /// The same as digits, with 0 for anything else.
    #[inline]
    pub fn digits<const N: usize>(&self, text: &[u8]) -> [u8; N] {
        let mut digits = self.characters::<N>(text);
        for digit in &mut digits {
            *digit = if digit.is_ascii_digit() { *digit - b'0' } else { 0 };
        }
        digits
    }
}

fn padded(short: &[u8]) -> [u8; RUN] {
    let mut bytes = [0; RUN];
    bytes[..short.len()].copy_from_slice(short);
    bytes
}
