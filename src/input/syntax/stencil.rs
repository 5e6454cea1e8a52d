//! Recognises text that differs from an earlier one only in its digits.
//!
//! A program writes every record alike. So once one is parsed, the next needs only a comparison,
//! which vectorises, and its digits can be picked from known places.

/// How many bytes are compared at once.
const RUN: usize = 16;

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
    #[inline]
    fn fits(&self, text: &[u8]) -> bool {
        let mut fits = true;
        for (at, &byte) in text.iter().enumerate().take(RUN) {
            fits &=
                (byte.wrapping_sub(self.lowest[at]) <= self.range[at]) | (byte == self.other[at]);
        }
        fits
    }
}

impl Stencil {
    /// A hole may hold 1 to 9, or `zero`.
    pub fn new(pattern: &[u8], holes: Vec<u32>, zero: Option<u8>) -> Self {
        let length = pattern.len();
        let mut allowed: Vec<_> = pattern.iter().map(|&byte| (byte, 0, byte)).collect();
        holes.iter().for_each(|&hole| allowed[hole as usize] = (b'1', 8, zero.unwrap_or(b'1')));
        let run_from = |start: usize| {
            let mut run = Run { start: start.min(length.saturating_sub(RUN)), ..Run::default() };
            for at in 0..RUN.min(length) {
                (run.lowest[at], run.range[at], run.other[at]) = allowed[run.start + at];
            }
            run
        };
        Self { length, runs: (0..length).step_by(RUN).map(run_from).collect(), holes }
    }

    /// The pattern's length, if `text` starts with something like it.
    #[inline]
    pub fn fit(&self, text: &[u8]) -> Option<usize> {
        let text = text.get(..self.length)?;
        let fits = match &self.runs[..] {
            [] => false,
            [only] => only.fits(text),
            runs => runs.iter().all(|run| run.fits(&text[run.start..][..RUN])),
        };
        fits.then_some(self.length)
    }

    /// The digits in the holes of text that fits, and 0 for anything else.
    #[inline]
    pub fn digits<const N: usize>(&self, text: &[u8]) -> [u8; N] {
        let mut digits = [0; N];
        for (digit, &hole) in digits.iter_mut().zip(&self.holes) {
            *digit = DIGITS[usize::from(text[hole as usize])];
        }
        digits
    }
}

static DIGITS: [u8; 256] = {
    let (mut digits, mut digit) = ([0; 256], 1);
    while digit <= 9 {
        digits[(b'0' + digit) as usize] = digit;
        digit += 1;
    }
    digits
};
