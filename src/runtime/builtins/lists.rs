//! Built-ins on lists, which know nothing of the board.

use std::cmp::Ordering;

use super::{Call, faults};
use crate::diagnostic::codes::{input, run};
use crate::diagnostic::{Diagnostic, Fault};
use crate::messages::message;
use crate::runtime::meter;
use crate::runtime::value::{
    Buffer, Cell, CellSet, Item, LINE, List, ListBuilder, Set, Type, Value, literal, number_in,
    out_of_memory,
};

pub fn count(call: &mut Call) -> Result<Value, Fault> {
    length_of(call.list(0)).map(Value::Word)
}

pub fn length_of(list: &List) -> Result<i64, Fault> {
    i64::try_from(list.length()).map_err(|_| faults::overflow("the length of this range"))
}

pub fn sum(call: &mut Call) -> Result<Value, Fault> {
    let total: i128 = match *call.list(0) {
        List::Range { first, len } => {
            let (first, len) = (i128::from(first), i128::from(len));
            len.saturating_mul(2 * first + len - 1) / 2
        }
        List::Words(ref words) => words.iter().copied().map(i128::from).sum(),
        ref list => list.words().map(i128::from).sum(),
    };
    total_of(total).map(Value::Word)
}

/// A total, which may have left 64 bits on the way as long as it ends within them.
fn total_of(total: i128) -> Result<i64, Fault> {
    i64::try_from(total).map_err(|_| faults::overflow("the sum"))
}

pub fn any(call: &mut Call) -> Result<Value, Fault> {
    let list = call.list(0);
    let of_truths = call.types[0].element() == Some(&Type::Truth);
    Ok(if of_truths { list.words().any(|truth| truth != 0) } else { !list.is_empty() }.into())
}

pub fn all(call: &mut Call) -> Result<Value, Fault> {
    Ok(call.list(0).words().all(|truth| truth != 0).into())
}

fn or_default(call: &Call, found: Option<Value>, function: &str) -> Result<Value, Fault> {
    found.or_else(|| call.optional(1).cloned()).ok_or_else(|| faults::empty_list(function))
}

pub fn first(call: &mut Call) -> Result<Value, Fault> {
    or_default(call, call.list(0).iter().next(), "first")
}

fn last_of(list: &List) -> Option<Value> {
    list.length().checked_sub(1).map(|last| list.nth(last))
}

pub fn last(call: &mut Call) -> Result<Value, Fault> {
    or_default(call, last_of(call.list(0)), "last")
}

/// The element that compares with each of the others as `wanted`, or ties.
fn extreme(list: &List, wanted: Ordering) -> Result<Option<Value>, Fault> {
    match (list, wanted.is_gt()) {
        (List::Range { .. }, true) => return Ok(last_of(list)),
        (List::Range { .. }, false) => return Ok(list.iter().next()),
        (List::Words(words), true) => return Ok(words.iter().max().copied().map(Value::Word)),
        (List::Words(words), false) => return Ok(words.iter().min().copied().map(Value::Word)),
        _ => {}
    }
    let mut best: Option<Value> = None;
    for item in list.iter() {
        if best.as_ref().map_or(Ok(wanted), |best| item.compare(best))? == wanted {
            best = Some(item);
        }
    }
    Ok(best)
}

pub fn max(call: &mut Call) -> Result<Value, Fault> {
    or_default(call, extreme(call.list(0), Ordering::Greater)?, "max")
}

pub fn min(call: &mut Call) -> Result<Value, Fault> {
    or_default(call, extreme(call.list(0), Ordering::Less)?, "min")
}

pub fn take(call: &mut Call) -> Result<Value, Fault> {
    let list = call.list(0);
    call.count(1, "count")?;
    list.slice(0, list.length().min(call.word(1) as u64)).map(Value::List)
}

pub fn reverse(call: &mut Call) -> Result<Value, Fault> {
    match call.list(0) {
        List::Words(words) => Ok(Buffer::collect(words.iter().rev().copied())?.into()),
        List::Cells(cells) => Ok(Buffer::collect(cells.iter().rev().copied())?.into()),
        list => List::collect(list.iter().rev()).map(Value::List),
    }
}

pub fn distinct(call: &mut Call) -> Result<Value, Fault> {
    fn first_of_each<T: Item>(items: &[T]) -> Result<Buffer<T>, Fault> {
        if items.len() <= 16 {
            items.iter().try_for_each(Item::charge)?;
            let is_first = |&(at, item): &(usize, &T)| !items[..at].contains(item);
            let firsts = items.iter().enumerate().filter(is_first);
            return Buffer::collect(firsts.map(|(_, item)| item.clone()));
        }
        let mut seen = Set::default();
        items.iter().try_for_each(|item| number_in(&mut seen, item.clone()).map(drop))?;
        Buffer::collect(seen)
    }
    /// Words and cells that lie close together need no hashing.
    fn first_of_close<T: Item + Copy>(
        items: &[T],
        place: impl Fn(T) -> Cell,
    ) -> Result<Buffer<T>, Fault> {
        let places = items.iter().map(|&item| place(item));
        if items.len() > 8
            && let Some(mut seen) = CellSet::round(places, items.len())?
        {
            return Buffer::collect(items.iter().copied().filter(|&item| seen.insert(place(item))));
        }
        first_of_each(items)
    }
    Ok(match call.list(0) {
        List::Range { .. } => call.value(0).clone(),
        List::Words(words) => first_of_close(words, |word| Cell::new(0, word))?.into(),
        List::Cells(cells) => first_of_close(cells, |cell| cell)?.into(),
        list => first_of_each(&Buffer::collect(list.iter())?)?.into(),
    })
}

pub fn product(call: &mut Call) -> Result<Value, Fault> {
    let list = call.list(0);
    if list.contains(&Value::Word(0))? {
        return Ok(Value::Word(0));
    }
    // With no zero the magnitude never falls, so once it is past 2^63 there is no way back.
    let product = list.words().try_fold(1_i128, |product, factor| {
        Some(product * i128::from(factor)).filter(|product| product.unsigned_abs() <= 1 << 63)
    });
    let product = product.and_then(|product| i64::try_from(product).ok());
    product.map(Value::Word).ok_or_else(|| faults::overflow("the product"))
}

pub fn only(call: &mut Call) -> Result<Value, Fault> {
    match call.list(0) {
        list if list.length() == 1 => Ok(list.at(0)),
        list => Err(not_one(list.length())),
    }
}

#[cold]
pub fn not_one(length: u64) -> Fault {
    let message = message!("input-not-one", count = length);
    Diagnostic::unplaced(input::REQUIRE_FAILED, message).label(message!("label-broken-rule")).into()
}

pub fn position(call: &mut Call) -> Result<Value, Fault> {
    let wanted = call.value(1);
    let found = match call.list(0) {
        list @ List::Range { first, .. } => {
            list.contains(wanted)?.then(|| wanted.word().abs_diff(*first))
        }
        List::Words(words) => words.iter().position(|&it| it == wanted.word()).map(|at| at as u64),
        list => {
            let test =
                |(at, item): (u64, Value)| item.equals(wanted).map(|is_it| is_it.then_some(at));
            (0..).zip(list.iter()).find_map(|item| test(item).transpose()).transpose()?
        }
    };
    match (found, call.optional(2)) {
        (Some(at), _) => total_of(i128::from(at) + 1).map(Value::Word),
        (None, Some(default)) => Ok(default.clone()),
        (None, None) => {
            Err(faults::not_in_list(&literal(wanted, &call.types[1], LINE, call.world.pieces())))
        }
    }
}

pub fn runs(call: &mut Call) -> Result<Value, Fault> {
    let list = call.list(0);
    let mut runs = Buffer::new();
    let mut start = 0;
    for end in 1..=list.len() {
        let goes_on = || match list {
            List::Words(words) => Ok(words[end] == words[start]),
            _ => list.at(end).equals(&list.at(start)),
        };
        if end == list.len() || !goes_on()? {
            runs.push(Value::List(list.window(start, end - start)?))?;
            start = end;
        }
    }
    Ok(runs.into())
}

fn binomial(n: usize, k: usize) -> Option<usize> {
    (0..k.min(n - k)).try_fold(1_usize, |ways, i| Some(ways.checked_mul(n - i)? / (i + 1)))
}

pub fn choose(call: &mut Call) -> Result<Value, Fault> {
    let list = call.list(0);
    let k = call.count(1, "count")?;
    let n = list.len();
    if k > n {
        return Ok(Value::List(List::EMPTY));
    }
    let ways = binomial(n, k).ok_or_else(out_of_memory)?;
    arrangements(list, ways, Buffer::collect(0..k)?, |positions| {
        if let Some(moving) = (0..k).rfind(|&i| positions[i] < n - k + i) {
            let next = positions[moving] + 1;
            positions[moving..].iter_mut().zip(next..).for_each(|(position, new)| *position = new);
        }
    })
}

pub fn sequences(call: &mut Call) -> Result<Value, Fault> {
    let list = call.list(0);
    let length = call.count(1, "count")?;
    let exponent = u32::try_from(length).unwrap_or(u32::MAX);
    let ways = list.len().checked_pow(exponent).ok_or_else(out_of_memory)?;
    if ways == 0 {
        return Ok(Value::List(List::EMPTY));
    }
    arrangements(list, ways, Buffer::filled(length, 0)?, |positions| {
        // As an odometer counts.
        for position in positions.iter_mut().rev() {
            *position = if *position + 1 < list.len() { *position + 1 } else { 0 };
            if *position > 0 {
                break;
            }
        }
    })
}

pub fn permutations(call: &mut Call) -> Result<Value, Fault> {
    let list = call.list(0);
    let ways = (1..=list.len()).try_fold(1_usize, usize::checked_mul).ok_or_else(out_of_memory)?;
    arrangements(list, ways, Buffer::collect(0..list.len())?, |positions| {
        // The next in dictionary order: raise the last position that can rise, and restart the rest.
        if let Some(rising) = positions.windows(2).rposition(|pair| pair[0] < pair[1]) {
            let above = positions.iter().rposition(|&position| position > positions[rising]);
            positions.swap(rising, above.expect("the one after it is above it"));
            positions[rising + 1..].reverse();
        }
    })
}

pub fn random(call: &mut Call) -> Result<Value, Fault> {
    match call.list(0) {
        list if list.is_empty() => {
            Err(Diagnostic::unplaced(run::EMPTY_LIST, "`random` was given an empty list").into())
        }
        list => Ok(list.at(call.world.draw(list.len()))),
    }
}

pub fn shuffle(call: &mut Call) -> Result<Value, Fault> {
    let mut items = Buffer::collect(call.list(0).iter())?;
    for last in (1..items.len()).rev() {
        items.swap(last, call.world.draw(last + 1));
    }
    List::collect(items.iter().cloned()).map(Value::List)
}

/// A list of `ways` lists. Each has the elements at `positions`, which `advance` then moves on.
fn arrangements(
    list: &List,
    ways: usize,
    mut positions: Buffer<usize>,
    advance: impl Fn(&mut [usize]),
) -> Result<Value, Fault> {
    let length = positions.len();
    let mut lists = Buffer::with_capacity(ways)?;
    // They lie end to end in one buffer.
    let mut elements = ListBuilder::expecting(ways.checked_mul(length).ok_or_else(out_of_memory)?);
    for _ in 0..ways {
        meter::spend(length)?;
        positions.iter().try_for_each(|&position| elements.push(list.at(position)))?;
        advance(&mut positions);
    }
    let elements = elements.finish();
    for way in 0..ways {
        lists.push(Value::List(elements.window(way * length, length)?))?;
    }
    Ok(lists.into())
}
