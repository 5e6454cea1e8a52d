//! The lowest rating whose rules solve a puzzle.
//!
//! Whatever a rule can deduce, it or lower rules can still deduce after any other progress: a
//! hidden triple that loses a candidate stays one, or falls to a pair and singles. So the rules up
//! to a rating end in the same grid in any order, and a puzzle's rating is the lowest whose rules
//! solve it. That is why symmetries cannot change it, why all instances of a rule may be applied
//! at once, and why the rules that are already paid for may be tried cheapest first.

use std::cmp::Ordering;

use super::cells::Cells;
use super::layers::Layers;
use super::marks::PencilGrid;
use super::subsets::{Kind, Places, Size};
use super::{locked, wings};
use crate::puzzle::Puzzle;
use crate::solver::Simd;
use Rule::*;

/// Each value is the rule's rating in tenths. Direct claiming (1.9) is absent because direct
/// pointing, from the third box along, always places the same digit.
#[derive(Clone, Copy)]
enum Rule {
    LastCell = 10,
    BoxSingle = 12,
    HiddenSingle = 15,
    DirectPointing = 17,
    DirectHiddenPair = 20,
    AnySingle = 23,
    DirectHiddenTriple = 25,
    Pointing = 26,
    Claiming = 28,
    NakedPair = 30,
    XWing = 32,
    HiddenPair = 34,
    NakedTriple = 36,
    Swordfish = 38,
    HiddenTriple = 40,
    XyWing = 42,
    XyzWing = 44,
}

/// The rules in rising order, each with the lower ones whose work it does too.
const LEVELS: [(Rule, &[Rule]); 17] = [
    (LastCell, &[]),
    (BoxSingle, &[]),
    (HiddenSingle, &[LastCell, BoxSingle]),
    (DirectPointing, &[]),
    (DirectHiddenPair, &[]),
    (AnySingle, &[HiddenSingle]),
    (DirectHiddenTriple, &[]),
    (Pointing, &[DirectPointing]),
    (Claiming, &[]),
    (NakedPair, &[]),
    (XWing, &[]),
    (HiddenPair, &[DirectHiddenPair]),
    (NakedTriple, &[]),
    (Swordfish, &[]),
    (HiddenTriple, &[DirectHiddenTriple]),
    (XyWing, &[]),
    (XyzWing, &[]),
];

/// A rule for subsets relies on following singles and the rule for its smaller subsets.
const CHEAPEST_FIRST: [Rule; 17] = [
    AnySingle,
    HiddenSingle,
    BoxSingle,
    LastCell,
    Pointing,
    Claiming,
    DirectPointing,
    HiddenPair,
    DirectHiddenPair,
    NakedPair,
    XWing,
    XyWing,
    XyzWing,
    HiddenTriple,
    DirectHiddenTriple,
    NakedTriple,
    Swordfish,
];

impl Rule {
    /// The rule's member in a set whose bits follow [`CHEAPEST_FIRST`].
    #[inline(always)]
    fn bit(self) -> u32 {
        const BY_RATING: [u32; XyzWing as usize + 1] = {
            let (mut bits, mut index) = ([0; _], 0);
            while index < CHEAPEST_FIRST.len() {
                bits[CHEAPEST_FIRST[index] as usize] = 1 << index;
                index += 1;
            }
            bits
        };
        BY_RATING[self as usize]
    }

    /// What all instances of the rule deduce. `places` is a cache for the rules that need it.
    #[inline(always)]
    fn deduce(self, simd: impl Simd, marks: &PencilGrid, places: &mut Option<Places>) -> Deduction {
        use Deduction::{Place, Remove};
        let candidates = marks.undecided();
        // A function given by name would be called through a shim that is not inlined.
        macro_rules! each_digit {
            ($rule:path) => {
                candidates.map(
                    #[inline(always)]
                    |cells| $rule(cells),
                )
            };
        }
        let (kind, size) = match self {
            LastCell => {
                let last = marks.open.alone_in_any_unit();
                return Place(candidates.map(|cells| cells & last));
            }
            BoxSingle => return Place(each_digit!(Cells::alone_in_boxes)),
            HiddenSingle => return Place(each_digit!(Cells::alone_in_any_unit)),
            AnySingle => {
                let [_, several] = candidates.more_than();
                return Place(candidates.map(
                    #[inline(always)]
                    |cells| cells.alone_in_any_unit() | (cells - several),
                ));
            }
            DirectPointing => return Place(each_digit!(locked::direct_pointing)),
            Pointing => return Remove(each_digit!(locked::pointing)),
            Claiming => return Remove(each_digit!(locked::claiming)),
            XyWing => return Remove(wings::xy(&candidates)),
            XyzWing => return Remove(wings::xyz(&candidates)),
            DirectHiddenPair => (Kind::DirectHidden, Size::Pair),
            DirectHiddenTriple => (Kind::DirectHidden, Size::Triple),
            HiddenPair => (Kind::Hidden, Size::Pair),
            HiddenTriple => (Kind::Hidden, Size::Triple),
            NakedPair => (Kind::Naked, Size::Pair),
            NakedTriple => (Kind::Naked, Size::Triple),
            XWing => (Kind::Fish, Size::Pair),
            Swordfish => (Kind::Fish, Size::Triple),
        };
        let places = match places {
            Some(places) => places,
            None => places.insert(Places::new(&candidates)),
        };
        let found = places.deduce(simd, kind, size);
        if kind == Kind::DirectHidden { Place(found) } else { Remove(found) }
    }
}

enum Deduction {
    Place(Layers),
    Remove(Layers),
}

/// The rating in tenths of a puzzle with one solution, or `None` if it is above 4.4.
pub fn rating(simd: impl Simd, puzzle: &Puzzle) -> Option<u8> {
    if puzzle.is_full() {
        return Some(0);
    }
    rise_from(simd, &mut PencilGrid::new(puzzle), LastCell)
}

/// Applies all the rules until none makes progress.
pub fn exhaust(simd: impl Simd, marks: &mut PencilGrid) {
    rise_from(simd, marks, XyzWing);
}

#[inline(never)]
fn rise_from(simd: impl Simd, marks: &mut PencilGrid, first: Rule) -> Option<u8> {
    simd.enter(
        #[inline(always)]
        || lowest_level_that_solves(simd, marks, first),
    )
}

#[inline(always)]
fn lowest_level_that_solves(simd: impl Simd, marks: &mut PencilGrid, first: Rule) -> Option<u8> {
    let (mut allowed, mut places) = (0, None);
    for (newest, replaced) in LEVELS {
        allowed = replaced.iter().fold(allowed | newest.bit(), |set, rule| set - rule.bit());
        let mut untried = match (newest as u8).cmp(&(first as u8)) {
            Ordering::Less => continue,
            Ordering::Equal => allowed,
            Ordering::Greater => newest.bit(),
        };
        while untried != 0 {
            let rule = CHEAPEST_FIRST[untried.trailing_zeros() as usize];
            let progress = match rule.deduce(simd, marks, &mut places) {
                Deduction::Place(digits) => marks.place(&digits),
                Deduction::Remove(candidates) => marks.remove(&candidates),
            };
            if !progress {
                untried -= rule.bit();
            } else if marks.open.is_empty() {
                return Some(newest as u8);
            } else {
                (untried, places) = (allowed, None);
            }
        }
    }
    None
}
