//! Singles in many trials at once, a bit for each.

use super::cover::Groups;
use crate::solver::Simd;

/// The trials in which a candidate is known to be true, and false. Both means failure.
#[derive(Clone, Copy)]
pub struct Fact<V> {
    pub on: V,
    pub off: V,
}

/// Applies singles to each group in turn.
#[inline(always)]
pub fn sweep<T: Simd>(simd: T, facts: &mut [Fact<T::Vector>], groups: &Groups) {
    exactly_one(simd, facts, groups.of_size::<2>());
    exactly_one(simd, facts, groups.of_size::<3>());
    exactly_one(simd, facts, groups.of_size::<4>());
    exactly_one(simd, facts, groups.of_size::<5>());
    exactly_one(simd, facts, groups.of_size::<6>());
    exactly_one(simd, facts, groups.of_size::<7>());
    exactly_one(simd, facts, groups.of_size::<8>());
    exactly_one(simd, facts, groups.of_size::<9>());
}

/// A member of a group is on if all the others are off, and off if any other is on.
#[inline(always)]
fn exactly_one<T: Simd, const SIZE: usize>(
    simd: T,
    facts: &mut [Fact<T::Vector>],
    groups: &[[u16; SIZE]],
) {
    let start = (simd.splat(0), simd.splat(u16::MAX));
    for members in groups {
        let (mut own, mut before) = ([start; SIZE], [start; SIZE]);
        let (mut any_on, mut all_off) = start;
        for index in 0..SIZE {
            let Fact { on, off } = facts[usize::from(members[index])];
            (own[index], before[index]) = ((on, off), (any_on, all_off));
            (any_on, all_off) = (any_on | on, all_off & off);
        }
        (any_on, all_off) = start;
        for index in (0..SIZE).rev() {
            let ((on, off), (any_on_before, all_off_before)) = (own[index], before[index]);
            facts[usize::from(members[index])] =
                Fact { on: on | all_off & all_off_before, off: off | any_on | any_on_before };
            (any_on, all_off) = (any_on | on, all_off & off);
        }
    }
}
