//! A *plane* is a vector that holds one bit about every lane, and so also a set of lanes.
//! A number is several planes, lowest bit first.

use std::slice;

use crate::solver::boxes::BoxCells;
use crate::solver::simd::{Vector, bytes, bytes_mut};

/// A number from 0 to 15 in each lane.
pub type Nibble<V> = [V; 4];

/// For each of nine things, the lanes that pick it. A lane picks at most one.
pub type Choice<V> = [V; 9];

pub const fn lanes_of<V: Vector>() -> usize {
    size_of::<V>() * 8
}

/// An array that is never on the stack.
pub fn boxed<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    vec![item; N].try_into().unwrap_or_else(|_| unreachable!("it has N items"))
}

/// How many lanes it holds.
#[inline(always)]
pub fn size<V: Vector>(lanes: V) -> usize {
    let mut size = 0;
    for &word in bytes(&[lanes]).as_chunks().0 {
        size += u64::from_le_bytes(word).count_ones() as usize;
    }
    size
}

/// The lanes in a plane, lowest first.
#[inline(always)]
pub fn each_lane<V: Vector>(lanes: V) -> impl Iterator<Item = usize> {
    let (mut word, mut words_read) = (0_u64, 0);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while word == 0 {
                let words = bytes(slice::from_ref(&lanes)).as_chunks().0;
                word = u64::from_le_bytes(*words.get(words_read)?);
                words_read += 1;
            }
            let lane = (words_read - 1) * 64 + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(lane % lanes_of::<V>())
        },
    )
}

#[inline(always)]
pub fn remove<V: Vector>(lanes: &mut V, lane: usize) {
    bytes_mut(slice::from_mut(lanes))[lane / 8] &= !(1 << (lane % 8));
}

/// The lanes that are in any of the planes, of which there is at least one.
#[inline(always)]
pub fn any<V: Vector>(planes: &[V]) -> V {
    let mut lanes = planes[0];
    for &plane in &planes[1..] {
        lanes = lanes | plane;
    }
    lanes
}

#[inline(always)]
pub fn add_bits<V: Vector>(bits: [V; 3]) -> [V; 2] {
    [V::in_odd(bits), V::in_several(bits)]
}

/// How many of the cells each lane has.
#[inline(always)]
pub fn count<V: Vector>([a, b, c]: BoxCells<V>) -> Nibble<V> {
    let [a, b, c] = [add_bits(a), add_bits(b), add_bits(c)];
    let [ones, carry] = add_bits([a[0], b[0], c[0]]);
    let [twos, fours] = add_bits([a[1], b[1], c[1]]);
    [ones, twos.xor(carry), fours.xor(twos & carry), fours & twos & carry]
}

/// The lowest bits of the sum of two numbers, of which the second is no longer than the first.
#[inline(always)]
pub fn add<V: Vector, const A: usize, const B: usize, const SUM: usize>(
    cpu: V::Cpu,
    a: [V; A],
    b: [V; B],
) -> [V; SUM] {
    let (mut sum, mut carry) = ([V::splat(cpu, 0); SUM], a[0] & b[0]);
    sum[0] = a[0].xor(b[0]);
    for (bit, plane) in (1..).zip(&mut sum[1..]) {
        [*plane, carry] = match (a.get(bit), b.get(bit)) {
            (Some(&a), Some(&b)) => add_bits([a, b, carry]),
            (Some(&a), None) => [a.xor(carry), a & carry],
            _ => [carry, V::splat(cpu, 0)],
        };
    }
    sum
}

/// Adds 1 in the lanes `up`, and returns those that overflow.
#[inline(always)]
pub fn increment<V: Vector>(number: &mut Nibble<V>, mut up: V) -> V {
    for bit in number {
        (*bit, up) = (bit.xor(up), up & *bit);
    }
    up
}

#[inline(always)]
pub fn decrement<V: Vector>(number: &mut Nibble<V>, mut down: V) {
    for bit in number {
        (*bit, down) = (bit.xor(down), down.without(*bit));
    }
}

/// Makes it zero in these lanes.
#[inline(always)]
pub fn clear<V: Vector>(number: &mut Nibble<V>, lanes: V) {
    for bit in number {
        *bit = bit.without(lanes);
    }
}

/// Gives it the value `new` in these lanes.
#[inline(always)]
pub fn assign<V: Vector>(number: &mut Nibble<V>, lanes: V, new: Nibble<V>) {
    for bit in 0..4 {
        number[bit] = lanes.picks(new[bit], number[bit]);
    }
}

/// The number of the choice from 1 to 9, or else 0.
#[inline(always)]
pub fn encode<V: Vector>([a, b, c, d, e, f, g, h, i]: Choice<V>) -> Nibble<V> {
    [a | c | e | g | i, b | c | f | g, d | e | f | g, h | i]
}

/// Undoes [`encode`] in `lanes`. Other lanes pick nothing.
#[inline(always)]
pub fn decode<V: Vector>([one, two, four, eight]: Nibble<V>, lanes: V) -> Choice<V> {
    let (from_0, from_4, from_8) = (lanes.without(four | eight), lanes & four, lanes & eight);
    let (plus_1, plus_2, plus_3) = (one.without(two), two.without(one), one & two);
    [
        from_0 & plus_1,
        from_0 & plus_2,
        from_0 & plus_3,
        from_4.without(one | two),
        from_4 & plus_1,
        from_4 & plus_2,
        from_4 & plus_3,
        from_8.without(one),
        from_8 & one,
    ]
}

/// Picks the first of each lane's rivals.
#[inline(always)]
pub fn first<V: Vector, const RIVALS: usize>(mut rivals: [V; RIVALS]) -> [V; RIVALS] {
    let mut taken = rivals[0];
    for rival in &mut rivals[1..] {
        (*rival, taken) = (rival.without(taken), taken | *rival);
    }
    rivals
}

/// Picks the first of those with the highest key, and gives that key too.
#[inline(always)]
pub fn highest<V: Vector, const RIVALS: usize, const BITS: usize>(
    mut rivals: [V; RIVALS],
    keys: &[[V; BITS]; RIVALS],
) -> ([V; RIVALS], [V; BITS]) {
    let mut top = keys[0];
    for bit in (0..BITS).rev() {
        top[bit] = rivals[0] & keys[0][bit];
        for index in 1..RIVALS {
            top[bit] = top[bit] | (rivals[index] & keys[index][bit]);
        }
        for index in 0..RIVALS {
            rivals[index] = rivals[index].without(top[bit].without(keys[index][bit]));
        }
    }
    (first(rivals), top)
}
