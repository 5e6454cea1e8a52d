//! The ways to share out the digits among the lines of one band or stack.

use crate::solver::query::{ALL_DIGITS, Candidates, each_candidate};

/// A box's candidates, by line of the chute and place in the line.
pub type BoxMarks = [[Candidates; 3]; 3];

/// Three sets of digits in one word, with a spare bit above each.
pub type Packed = u32;
const FIELD_BITS: usize = 10;
pub const EACH_FIELD: Packed = pack([1; 3]);

pub const fn pack([a, b, c]: [Candidates; 3]) -> Packed {
    a as Packed | (b as Packed) << FIELD_BITS | (c as Packed) << (2 * FIELD_BITS)
}

pub fn unpack(packed: Packed) -> [Candidates; 3] {
    [0, 1, 2].map(|field| (packed >> (field * FIELD_BITS)) as Candidates & ALL_DIGITS)
}

/// A *split* gives three digits to each line of a box. A *plan* is a split for each box of a
/// chute, such that each line gets all nine digits.
pub struct Chute {
    /// By box: the splits that some plan uses.
    pub splits: [Vec<Packed>; 3],
    /// Places in `splits`, by box.
    pub plans: Vec<[u16; 3]>,
}

impl Chute {
    /// `None` if there are over `most` plans.
    pub fn new(boxes: &[BoxMarks; 3], most: usize) -> Option<Self> {
        let possible = boxes.each_ref().map(splits_of);
        // Any two splits settle the third, so the box with the most is looked up.
        let mut order = [0, 1, 2];
        order.sort_by_key(|&index| possible[index].len());
        let [firsts, seconds, thirds] = order.map(|index| &possible[index]);
        let mut found = Vec::new();
        for (i, &first) in firsts.iter().enumerate() {
            for (j, &second) in
                seconds.iter().enumerate().filter(|&(_, second)| first & second == 0)
            {
                if let Ok(k) = thirds.binary_search(&(pack([ALL_DIGITS; 3]) ^ first ^ second)) {
                    found.push([i, j, k]);
                }
            }
            if found.len() > most {
                return None;
            }
        }
        let mut chute = Self { splits: Default::default(), plans: vec![[0; 3]; found.len()] };
        for (rank, index) in order.into_iter().enumerate() {
            let mut places = vec![None; possible[index].len()];
            for (plan, found) in chute.plans.iter_mut().zip(&found) {
                plan[index] = *places[found[rank]].get_or_insert_with(|| {
                    chute.splits[index].push(possible[index][found[rank]]);
                    chute.splits[index].len() as u16 - 1
                });
            }
        }
        Some(chute)
    }
}

/// The splits whose lines can each be filled, in rising order.
fn splits_of(marks: &BoxMarks) -> Vec<Packed> {
    let [low, middle, high] = marks.map(triples_of);
    let listed = |fits: [bool; 512]| -> Vec<_> {
        (0..=ALL_DIGITS).filter(|&digits| fits[usize::from(digits)]).collect()
    };
    let (middle, mut splits) = (listed(middle), Vec::new());
    for c in listed(high) {
        for &b in &middle {
            // If `b` and `c` overlap, this has too many digits to fit.
            let a = ALL_DIGITS & !(b | c);
            if low[usize::from(a)] {
                splits.push(pack([a, b, c]));
            }
        }
    }
    splits
}

/// For each set of digits, whether it can fill the three cells.
fn triples_of([a, b, c]: [Candidates; 3]) -> [bool; 512] {
    let mut fits = [false; 512];
    for first in each_candidate(a) {
        for second in each_candidate(b & !first) {
            for third in each_candidate(c & !first & !second) {
                fits[usize::from(first | second | third)] = true;
            }
        }
    }
    fits
}
