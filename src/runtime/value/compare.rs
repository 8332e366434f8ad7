//! Equality, the one total order, and hashing of values.
//!
//! Values share their parts, so a small one can take ages to compare: after `let b = [a, a]`,
//! `let c = [b, b]` and sixty more such lines, the last list has 2^62 leaves. An engine therefore
//! uses [`Value::equals`] and [`Value::compare`], which charge for each part before they look at it,
//! and fail at a limit. Hashing looks at all of a value, so [`Value::charge`] can pay for it ahead.
//! `==` gives the same answer with no charge.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{Buffer, List, Map, Record, Value, mistyped};
use crate::engine::Run;
use crate::runtime::meter;

/// Charges for a pass over some words, if the comparison is one that is charged for.
fn pay<const CHARGED: bool>(words: usize) -> Run<()> {
    if CHARGED && words > 0 { meter::spend(words / 8 + 1) } else { Ok(()) }
}

impl Value {
    #[inline]
    pub fn equals(&self, other: &Self) -> Run<bool> {
        equal::<true>(self, other)
    }

    /// The two values are of one type, which holds no map.
    #[inline]
    pub fn compare(&self, other: &Self) -> Run<Ordering> {
        match (self, other) {
            (Self::Word(a), Self::Word(b)) => Ok(a.cmp(b)),
            (Self::Cell(a), Self::Cell(b)) => Ok(a.cmp(b)),
            _ => order_compounds(self, other),
        }
    }

    /// Pays for one pass over all of it. That covers hashing it, and comparing it with a value of
    /// the same hash.
    pub fn charge(&self) -> Run<()> {
        if self.is_scalar() { Ok(()) } else { charge_compound(self) }
    }
}

fn charge_compound(value: &Value) -> Run<()> {
    match value {
        Value::List(List::Words(words)) => pay::<true>(words.len()),
        Value::List(List::Cells(cells)) => pay::<true>(cells.len() * 2),
        Value::List(list @ (List::Values(_) | List::Records(_))) => {
            meter::spend(list.len())?;
            list.iter().try_for_each(|item| item.charge())
        }
        Value::Grid(grid) => pay::<true>(grid.values().len()),
        Value::Record(Record::Flat(_)) => Ok(()),
        Value::Record(Record::Mixed(fields)) => {
            meter::spend(1).and_then(|()| fields.iter().try_for_each(Value::charge))
        }
        Value::Record(record) => {
            meter::spend(1)?;
            record.fields().try_for_each(|field| field.charge())
        }
        Value::Map(map) => map.charge(),
        Value::AllBut(kind) => kind.charge(),
        _ => Ok(()),
    }
}

#[inline(always)]
fn equal<const CHARGED: bool>(a: &Value, b: &Value) -> Run<bool> {
    match (a, b) {
        (Value::Word(a), Value::Word(b)) => Ok(a == b),
        (Value::Cell(a), Value::Cell(b)) => Ok(a == b),
        (Value::List(List::Words(a)), Value::List(List::Words(b))) => {
            equal_slices::<CHARGED, _>(a, b)
        }
        _ => equal_compounds::<CHARGED>(a, b),
    }
}

fn equal_compounds<const CHARGED: bool>(a: &Value, b: &Value) -> Run<bool> {
    Ok(match (a, b) {
        (Value::List(a), Value::List(b)) => equal_lists::<CHARGED>(a, b)?,
        (Value::Grid(a), Value::Grid(b)) => {
            a.shape() == b.shape() && equal_slices::<CHARGED, _>(a.values(), b.values())?
        }
        (Value::Record(Record::Flat(a)), Value::Record(Record::Flat(b))) => {
            a.words().iter().zip(b.words()).all(|(a, b)| a == b)
        }
        (Value::Record(Record::Mixed(a)), Value::Record(Record::Mixed(b))) => {
            pay::<CHARGED>(1)?;
            all(a.iter().zip(b.iter()), |(a, b)| equal::<CHARGED>(a, b))?
        }
        (Value::Record(a), Value::Record(b)) => {
            pay::<CHARGED>(1)?;
            all(a.fields().zip(b.fields()), |(a, b)| equal::<CHARGED>(&a, &b))?
        }
        (Value::Map(a), Value::Map(b)) => {
            let is_within = |a: &Map, b: &Map| a.is_within::<CHARGED>(b, equal::<CHARGED>);
            Rc::ptr_eq(a, b)
                || equal::<CHARGED>(a.default_value(), b.default_value())?
                    && is_within(a, b)?
                    && is_within(b, a)?
        }
        (Value::Layer(a), Value::Layer(b)) => a == b,
        (Value::AllBut(a), Value::AllBut(b)) => equal_compounds::<CHARGED>(a, b)?,
        (Value::Word(a), Value::Word(b)) => a == b,
        _ => false,
    })
}

fn equal_lists<const CHARGED: bool>(a: &List, b: &List) -> Run<bool> {
    match (a, b) {
        (List::Words(a), List::Words(b)) => equal_slices::<CHARGED, _>(a, b),
        (List::Cells(a), List::Cells(b)) => equal_slices::<CHARGED, _>(a, b),
        _ if a.length() != b.length() => Ok(false),
        (List::Range { first: a, len }, List::Range { first: b, .. }) => Ok(*len == 0 || a == b),
        (List::Values(a), List::Values(b)) if std::ptr::eq(&a[..], &b[..]) => Ok(true),
        _ => all(a.iter().zip(b.iter()), |(a, b)| {
            pay::<CHARGED>(1)?;
            equal::<CHARGED>(&a, &b)
        }),
    }
}

/// It goes a stretch at a time, so that an early difference costs little.
#[inline]
fn equal_slices<const CHARGED: bool, T: PartialEq>(a: &[T], b: &[T]) -> Run<bool> {
    const STRETCH: usize = 128;
    match a.len() {
        len if len != b.len() => Ok(false),
        // A short key of a map is not worth a charge, or a call of `memcmp`.
        ..=8 => Ok(a.iter().zip(b).all(|(a, b)| a == b)),
        _ if std::ptr::eq(a, b) => Ok(true),
        _ => all(a.chunks(STRETCH).zip(b.chunks(STRETCH)), |(a, b)| {
            pay::<CHARGED>(a.len()).map(|()| a == b)
        }),
    }
}

fn all<T>(items: impl Iterator<Item = T>, mut holds: impl FnMut(T) -> Run<bool>) -> Run<bool> {
    for item in items {
        if !holds(item)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The first verdict that is no tie.
pub fn first_difference(verdicts: impl IntoIterator<Item = Run<Ordering>>) -> Run<Ordering> {
    let mut verdicts = verdicts.into_iter();
    verdicts.find(|verdict| !matches!(verdict, Ok(Ordering::Equal))).unwrap_or(Ok(Ordering::Equal))
}

/// Lists are in dictionary order.
fn order_compounds(a: &Value, b: &Value) -> Run<Ordering> {
    let by_parts = |(a, b): (Value, Value)| pay::<true>(1).and_then(|()| a.compare(&b));
    Ok(match (a, b) {
        (Value::List(a), Value::List(b)) => match (a, b) {
            (List::Range { first: a, len: m @ 1.. }, List::Range { first: b, len: n @ 1.. }) => {
                (a, m).cmp(&(b, n))
            }
            (List::Words(a), List::Words(b)) => {
                pay::<true>(a.len().min(b.len()).saturating_sub(16))?;
                a[..].cmp(&b[..])
            }
            _ => first_difference(a.iter().zip(b.iter()).map(by_parts))?
                .then(a.length().cmp(&b.length())),
        },
        (Value::Record(a), Value::Record(b)) => {
            first_difference(a.fields().zip(b.fields()).map(by_parts))?
        }
        (Value::Grid(a), Value::Grid(b)) => {
            pay::<true>(a.values().len())?;
            (a.rows(), a.cols(), a.values()).cmp(&(b.rows(), b.cols(), b.values()))
        }
        // What `not` holds may be a value, a list or another `not`, and they are all of one type.
        (Value::AllBut(a), Value::AllBut(b)) => {
            let form =
                |kind: &Value| (matches!(kind, Value::AllBut(_)), matches!(kind, Value::List(_)));
            match form(a).cmp(&form(b)) {
                Ordering::Equal => a.compare(b)?,
                different => different,
            }
        }
        _ => mistyped("two values of one ordered type"),
    })
}

impl PartialEq for Value {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        matches!(equal::<false>(self, other), Ok(true))
    }
}

impl Eq for Value {}

impl Hash for Value {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Word(word) => word.hash(state),
            Self::Cell(cell) => cell.hash(state),
            compound => hash_compound(compound, state),
        }
    }
}

fn hash_compound<H: Hasher>(value: &Value, state: &mut H) {
    match value {
        Value::Word(_) | Value::Cell(_) => unreachable!("these are hashed in line"),
        Value::List(list) => hash_list(list, state),
        Value::Grid(grid) => grid.values().hash(state),
        Value::Record(Record::Flat(flat)) => flat.words().iter().for_each(|word| word.hash(state)),
        Value::Record(Record::Mixed(fields)) => fields.iter().for_each(|field| field.hash(state)),
        Value::Record(record) => record.fields().for_each(|field| field.hash(state)),

        Value::Map(map) => state.write_u64(Map::hash(map)),
        Value::Layer(layer) => layer.hash(state),
        Value::AllBut(kind) => kind.hash(state),
    }
}

/// Equal lists may be stored differently, and a range may be far too long to walk. So a list of
/// consecutive words is hashed by its length and its first.
fn hash_list<H: Hasher>(list: &List, state: &mut H) {
    state.write_u64(list.length());
    match list {
        _ if list.is_empty() => {}
        List::Range { first, .. } => state.write_i64(*first),
        List::Words(words) if words.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)) => {
            state.write_i64(words[0]);
        }
        // A slice is hashed two words at a time, but a short one is not worth the call.
        List::Words(words) if words.len() > 8 => i64::hash_slice(words, state),
        List::Words(words) => words.iter().for_each(|&word| state.write_i64(word)),
        List::Cells(cells) => cells.iter().for_each(|cell| cell.hash(state)),
        List::Records(_) | List::Values(_) => list.iter().for_each(|item| item.hash(state)),
    }
}

/// A stable merge sort. The standard library's cannot stop at a comparison that fails.
pub fn sort_by<T: Copy>(items: &mut [T], compare: impl Fn(&T, &T) -> Run<Ordering>) -> Run<()> {
    let mut spare = Buffer::copy_of(&items[..items.len() / 2])?;
    merge_sort(items, &mut spare, &compare)
}

fn merge_sort<T: Copy>(
    items: &mut [T],
    spare: &mut [T],
    compare: &impl Fn(&T, &T) -> Run<Ordering>,
) -> Run<()> {
    let middle = items.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    merge_sort(&mut items[..middle], spare, compare)?;
    merge_sort(&mut items[middle..], spare, compare)?;
    meter::spend(items.len())?;
    if compare(&items[middle - 1], &items[middle])?.is_le() {
        return Ok(());
    }
    spare[..middle].copy_from_slice(&items[..middle]);
    let mut right = middle;
    for (taken, &left) in spare[..middle].iter().enumerate() {
        while right < items.len() && compare(&items[right], &left)?.is_lt() {
            items[taken + right - middle] = items[right];
            right += 1;
        }
        items[taken + right - middle] = left;
    }
    Ok(())
}
