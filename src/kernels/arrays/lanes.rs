//! The loop for each sort of node. None has a branch or a check, so the compiler vectorises it.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use crate::kernels::Operator;
use crate::runtime::operator::{Arithmetic, Comparison};
use crate::runtime::value::Shape;

/// The integers that arrays are made of. The narrower they are, the more an instruction takes at once.
pub trait Lane:
    Copy
    + Ord
    + Default
    + From<bool>
    + Into<i64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    const MAX: Self;

    /// For a word that fits.
    fn narrow(word: i64) -> Self;

    /// The quotient, rounded towards 0. Processors vectorise only the division of floats, and those
    /// used here have enough digits to be exact.
    fn quotient(self, divisor: Self) -> Self;
}

macro_rules! lane {
    ($integer:ty, $float:ty) => {
        impl Lane for $integer {
            const MAX: Self = <$integer>::MAX;

            #[inline(always)]
            fn narrow(word: i64) -> Self {
                word as Self
            }

            #[inline(always)]
            fn quotient(self, divisor: Self) -> Self {
                let exact = <$float>::from(self) / <$float>::from(divisor.max(1));
                // SAFETY: the divisor is at least 1, so the quotient is finite and within the type.
                unsafe { exact.to_int_unchecked() }
            }
        }
    };
}

lane!(i16, f32);
lane!(i32, f64);

#[inline(always)]
pub fn map<A: Copy, B>(to: &mut [B], from: &[A], each: impl Fn(A) -> B) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to = each(from);
    }
}

#[inline(always)]
fn zip<T: Copy>(to: &mut [T], a: &[T], b: &[T], each: impl Fn(T, T) -> T) {
    for ((to, &a), &b) in to.iter_mut().zip(a).zip(b) {
        *to = each(a, b);
    }
}

/// The quotient and the remainder, rounded down as the language has them.
#[inline(always)]
fn divide<T: Lane>(a: T, b: T) -> (T, T) {
    let divisor = b.max(true.into());
    let quotient = a.quotient(divisor);
    let remainder = a - quotient * divisor;
    let rounded_up = T::from(remainder < T::default());
    (quotient - rounded_up, remainder + rounded_up * divisor)
}

#[inline(always)]
pub fn binary<T: Lane>(operator: Operator, to: &mut [T], a: &[T], b: &[T]) {
    match operator {
        Operator::ADD => zip(to, a, b, T::add),
        Operator::SUBTRACT => zip(to, a, b, T::sub),
        Operator::MULTIPLY => zip(to, a, b, T::mul),
        Operator::Arithmetic(Arithmetic::Divide) => zip(to, a, b, |a, b| divide(a, b).0),
        Operator::Arithmetic(Arithmetic::Remainder) => zip(to, a, b, |a, b| divide(a, b).1),
        Operator::Min => zip(to, a, b, T::min),
        Operator::Max => zip(to, a, b, T::max),
        Operator::Compare(Comparison::Less) => zip(to, a, b, |a, b| (a < b).into()),
        Operator::Compare(Comparison::Equal) => zip(to, a, b, |a, b| (a == b).into()),
        _ => unreachable!("no node has another operator"),
    }
}

#[inline(always)]
pub fn select<T: Lane>(to: &mut [T], mask: &[T], a: &[T], b: &[T]) {
    for (((to, &mask), &a), &b) in to.iter_mut().zip(mask).zip(a).zip(b) {
        *to = if mask == T::default() { b } else { a };
    }
}

#[inline(always)]
pub fn position<T: Lane>(to: &mut [T], axis: usize, shape: Shape) {
    for (row, line) in (1..).zip(to.chunks_exact_mut(shape.cols)) {
        match axis {
            0 => line.fill(T::narrow(row)),
            _ => (1..).zip(line).for_each(|(col, to)| *to = T::narrow(col)),
        }
    }
}

/// A kind is given by its `edges`: the numbers that differ from the one below in being of the kind.
/// So the parity of the edges up to a number tells whether it is like the least of all.
#[inline(always)]
pub fn is_of<T: Lane>(to: &mut [T], values: &[T], covers_least: bool, edges: &[T]) {
    let least = T::from(covers_least);
    let (first, others) = edges.split_at(edges.len().min(2));
    match *first {
        [a, b] => map(to, values, |value| least ^ T::from(value >= a) ^ T::from(value >= b)),
        [a] => map(to, values, |value| least ^ T::from(value >= a)),
        _ => to.fill(least),
    }
    for &edge in others {
        for (to, &value) in to.iter_mut().zip(values) {
            *to = *to ^ T::from(value >= edge);
        }
    }
}

#[inline(always)]
pub fn straddles<T: Lane>(to: &mut [T], low: &[T], high: &[T], edges: &[T]) {
    to.fill(T::default());
    for &edge in edges {
        for ((to, &low), &high) in to.iter_mut().zip(low).zip(high) {
            *to = *to | T::from(low < edge) & T::from(edge <= high);
        }
    }
}

#[inline(always)]
pub fn least<T: Lane>(to: &mut [T], mask: &[T], key: &[T]) {
    let mut least = T::MAX;
    for (&mask, &key) in mask.iter().zip(key) {
        least = least.min(if mask == T::default() { T::MAX } else { key });
    }
    zip(to, mask, key, |mask, key| mask & T::from(key == least));
}

#[inline(always)]
pub fn total<T: Lane>(values: &[T]) -> i64 {
    values.iter().fold(0, |total, &value| total + value.into())
}

/// The cells of a mask, counted in stretches so short that a lane holds the count.
#[inline(always)]
pub fn count<T: Lane>(mask: &[T]) -> usize {
    let mut count = 0;
    for stretch in mask.chunks(1 << 14) {
        count += stretch.iter().fold(T::default(), |count, &it| count + it).into();
    }
    count as usize
}

/// In reading order a shift is one copy, which is wrong only where it has run over the end of a row.
#[inline(always)]
pub fn shift<T: Lane>(to: &mut [T], from: &[T], [down, across]: [i64; 2], shape: Shape) {
    let (rows, cols, size) = (shape.rows as i64, shape.cols as i64, shape.size());
    if down.unsigned_abs() >= rows as u64 || across.unsigned_abs() >= cols as u64 {
        return to.fill(T::default());
    }
    let step = down * cols + across;
    let kept = size - step.unsigned_abs() as usize;
    if step >= 0 {
        to[..kept].copy_from_slice(&from[size - kept..]);
        to[kept..].fill(T::default());
    } else {
        to[size - kept..].copy_from_slice(&from[..kept]);
        to[..size - kept].fill(T::default());
    }
    for col in if across >= 0 { cols - across..cols } else { 0..-across } {
        to[col as usize..].iter_mut().step_by(shape.cols).for_each(|to| *to = T::default());
    }
}

#[inline(always)]
pub fn shift_round<T: Lane>(to: &mut [T], from: &[T], [down, across]: [i64; 2], shape: Shape) {
    let down = down.rem_euclid(shape.rows as i64) as usize;
    let across = across.rem_euclid(shape.cols as i64) as usize;
    let (top, bottom) = from.split_at(down * shape.cols);
    let lines = bottom.chunks_exact(shape.cols).chain(top.chunks_exact(shape.cols));
    for (to, from) in to.chunks_exact_mut(shape.cols).zip(lines) {
        let (left, right) = from.split_at(across);
        to[..right.len()].copy_from_slice(right);
        to[right.len()..].copy_from_slice(left);
    }
}

/// The indices of the cells of a mask.
#[inline(always)]
pub fn indices<T: Lane>(mask: &[T]) -> Vec<u32> {
    // Writing every index and keeping some has no branch to mispredict.
    let mut found = vec![0; count(mask) + 1];
    let mut next = 0;
    for (index, &kept) in mask.iter().enumerate() {
        found[next] = index as u32;
        next += kept.into() as usize;
    }
    found.truncate(next);
    found
}
