//! Built-ins on lists and numbers, which know nothing of the board.

use super::{Call, faults};
use crate::diagnostic::Fault;
use crate::value::{Buffer, Grid, List, ListBuilder, Type, Value, out_of_memory};

pub fn grid(call: &mut Call) -> Result<Value, Fault> {
    let (rows, cols) = (call.count(0, "number of rows")?, call.count(1, "number of columns")?);
    Ok(Grid::filled(rows, cols, call.word(2))?.into())
}

pub fn count(call: &mut Call) -> Result<Value, Fault> {
    length_of(call.list(0)).map(Value::Word)
}

#[inline]
pub fn length_of(list: &List) -> Result<i64, Fault> {
    i64::try_from(list.len()).map_err(|_| faults::overflow("the length of this range"))
}

pub fn sum(call: &mut Call) -> Result<Value, Fault> {
    let total: i128 = match *call.list(0) {
        List::Range { first, len } => {
            let (first, len) = (i128::from(first), len as i128);
            len.saturating_mul(2 * first + len - 1) / 2
        }
        ref list => list.words().map(i128::from).sum(),
    };
    total_of(total).map(Value::Word)
}

/// A total, which may have left 64 bits on the way as long as it ends within them.
pub fn total_of(total: i128) -> Result<i64, Fault> {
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

pub fn last(call: &mut Call) -> Result<Value, Fault> {
    or_default(call, call.list(0).iter().next_back(), "last")
}

pub fn max(call: &mut Call) -> Result<Value, Fault> {
    let found = match call.list(0) {
        range @ List::Range { .. } => range.iter().next_back(),
        list => list.iter().max_by_key(Value::rank),
    };
    or_default(call, found, "max")
}

pub fn min(call: &mut Call) -> Result<Value, Fault> {
    let found = match call.list(0) {
        range @ List::Range { .. } => range.iter().next(),
        list => list.iter().min_by_key(Value::rank),
    };
    or_default(call, found, "min")
}

pub fn take(call: &mut Call) -> Result<Value, Fault> {
    let list = call.list(0);
    list.window(0, call.count(1, "count")?.min(list.len())).map(Value::List)
}

pub fn reverse(call: &mut Call) -> Result<Value, Fault> {
    match call.list(0) {
        List::Words(words) => Ok(Buffer::collect(words.iter().rev().copied())?.into()),
        List::Cells(cells) => Ok(Buffer::collect(cells.iter().rev().copied())?.into()),
        list => List::collect(list.iter().rev()).map(Value::List),
    }
}

pub fn distinct(call: &mut Call) -> Result<Value, Fault> {
    let list = call.list(0);
    if let List::Range { .. } = list {
        return Ok(call.value(0).clone());
    }
    let mut kept = List::EMPTY;
    for item in list.iter() {
        call.world.spend(1)?;
        if !kept.contains(&item) {
            kept.push(item)?;
        }
    }
    Ok(Value::List(kept))
}

fn binomial(n: usize, k: usize) -> Option<usize> {
    (0..k.min(n - k)).try_fold(1_usize, |ways, i| Some(ways.checked_mul(n - i)? / (i + 1)))
}

pub fn choose(call: &mut Call) -> Result<Value, Fault> {
    let (list, k) = (call.list(0), call.count(1, "count")?);
    let n = list.len();
    if k > n {
        return Ok(Value::List(List::EMPTY));
    }
    let ways = binomial(n, k).ok_or_else(out_of_memory)?;
    let mut choices = Buffer::with_capacity(ways)?;
    let mut chosen = ListBuilder::expecting(ways.checked_mul(k).ok_or_else(out_of_memory)?);
    let mut positions = Buffer::collect(0..k)?;
    loop {
        call.world.spend(k)?;
        positions.iter().try_for_each(|&position| chosen.push(list.at(position)))?;
        let Some(moving) = (0..k).rfind(|&i| positions[i] < n - k + i) else { break };
        let next = positions[moving] + 1;
        positions[moving..].iter_mut().zip(next..).for_each(|(position, new)| *position = new);
    }
    let chosen = chosen.finish();
    for way in 0..ways {
        choices.push(Value::List(chosen.window(way * k, k)?))?;
    }
    Ok(Value::List(List::Values(choices.into())))
}

pub fn abs(call: &mut Call) -> Result<Value, Fault> {
    let number = call.word(0);
    let magnitude = number.checked_abs().map(Value::Word);
    magnitude.ok_or_else(|| faults::overflow(format_args!("abs({number})")))
}

pub fn text(call: &mut Call) -> Result<Value, Fault> {
    List::of_text(&call.word(0).to_string()).map(Value::List)
}
