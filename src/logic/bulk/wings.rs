//! XY-wings and XYZ-wings: a pivot cell that sees two pincers, `xz` and `yz`.

use super::cells::each_bit;
use super::layers::Layers;
use crate::logic::board::PEERS;
use crate::puzzle::CELLS;

/// What is removed by pivots `xy`: one pincer must be `z`.
#[inline(always)]
pub fn xy(candidates: &Layers) -> Layers {
    let [_, several, over_two] = candidates.more_than();
    let pairs = (several - over_two).bits();
    wings(candidates, pairs, pairs)
}

/// What is removed by pivots `xyz`: the pivot or a pincer must be `z`.
#[inline(always)]
pub fn xyz(candidates: &Layers) -> Layers {
    let [_, several, over_two, over_three] = candidates.more_than();
    wings(candidates, (over_two - over_three).bits(), (several - over_two).bits())
}

#[inline(always)]
fn wings(candidates: &Layers, pivots: u128, pairs: u128) -> Layers {
    let mut digits = [0; CELLS];
    for cell in each_bit(pivots | pairs) {
        digits[cell] = candidates.digits_at(cell);
    }
    let places: [u128; 9] = std::array::from_fn(|digit| candidates.of(digit).bits());
    let mut removed = Layers::NONE;
    for pivot in each_bit(pivots) {
        let (mut share_one, mut share_two) = (0, 0);
        for digit in each_bit(digits[pivot]) {
            share_two |= share_one & places[digit];
            share_one |= places[digit];
        }
        let has_z = pairs >> pivot & 1 == 0;
        let mut pincers =
            pairs & PEERS[pivot] & if has_z { share_two } else { share_one & !share_two };
        while pincers & pincers.wrapping_sub(1) != 0 {
            let first = pincers.trailing_zeros() as usize;
            pincers &= pincers - 1;
            for second in each_bit(pincers) {
                let z = digits[first] & digits[second];
                if digits[first] ^ digits[second] != digits[pivot] & !z {
                    continue;
                }
                let z = z.trailing_zeros() as usize;
                let seen = PEERS[first] & PEERS[second] & if has_z { PEERS[pivot] } else { !0 };
                for cell in each_bit(places[z] & seen) {
                    removed.insert(cell, z);
                }
            }
        }
    }
    removed
}
