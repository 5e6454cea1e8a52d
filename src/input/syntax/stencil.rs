//! Recognises text that differs from an earlier one only in its digits.
//!
//! A program writes every record alike. So once one is parsed, the next needs only a comparison,
//! which vectorises, and its digits can be picked from known places.

#[derive(Clone, Default)]
pub struct Stencil {
    pattern: Vec<u8>,
    /// For each byte of the pattern, 1 if it may vary.
    is_hole: Vec<u8>,
    holes: Vec<u32>,
    /// The one character that may fill a hole besides 1 to 9.
    zero: u8,
}

impl Stencil {
    pub fn new(pattern: &[u8], holes: Vec<u32>, zero: Option<u8>) -> Self {
        let mut is_hole = vec![0; pattern.len()];
        holes.iter().for_each(|&hole| is_hole[hole as usize] = 1);
        Self { pattern: pattern.to_vec(), is_hole, holes, zero: zero.unwrap_or(b'1') }
    }

    /// The pattern's length, if `text` starts with something like it.
    #[inline]
    pub fn fit(&self, text: &[u8]) -> Option<usize> {
        let length = self.pattern.len();
        let text = text.get(..length).filter(|_| length > 0)?;
        let fits = |byte: u8, expected: u8, is_hole: u8| {
            let fills = (byte.wrapping_sub(b'1') < 9) | (byte == self.zero);
            (byte == expected) | (fills & (is_hole != 0))
        };
        if length < 16 {
            return (0..length)
                .all(|at| fits(text[at], self.pattern[at], self.is_hole[at]))
                .then_some(length);
        }
        // The last run overlaps the one before it.
        let run_fits = |start: usize| {
            let start = start.min(length - 16);
            let [text, pattern, is_hole] =
                [text, &self.pattern, &self.is_hole].map(|bytes| &bytes[start..start + 16]);
            (0..16).fold(true, |all, at| all & fits(text[at], pattern[at], is_hole[at]))
        };
        (0..length).step_by(16).all(run_fits).then_some(length)
    }

    /// The digits in the holes of text that fits, and 0 for anything else.
    #[inline]
    pub fn digits<const N: usize>(&self, text: &[u8]) -> [u8; N] {
        let mut digits = [0; N];
        for (digit, &hole) in digits.iter_mut().zip(&self.holes) {
            *digit = text[hole as usize].wrapping_sub(b'0');
        }
        digits.map(|digit| if digit <= 9 { digit } else { 0 })
    }
}
