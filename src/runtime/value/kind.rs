//! A kind, in the form that is quickest to test many cells against.

use super::{List, Shared, Value, mistyped};

#[derive(Clone, Debug)]
pub struct Kind {
    values: Values,
    negated: bool,
}

#[derive(Clone, Debug)]
enum Values {
    Run {
        first: i64,
        len: u64,
    },
    /// One to four values, and then the last of them again.
    Few([i64; 4], u8),
    Listed(Shared<i64>),
}

/// A kind that one comparison tests. It may run on past the greatest word, round to the least.
#[derive(Clone, Copy)]
pub struct Interval {
    first: i64,
    further: u64,
}

impl Interval {
    #[inline(always)]
    pub fn covers(self, held: i64) -> bool {
        held.wrapping_sub(self.first) as u64 <= self.further
    }
}

impl Values {
    #[inline(always)]
    fn few(words: &[i64]) -> Option<Self> {
        match *words {
            [a] => Some(Self::Run { first: a, len: 1 }),
            [a, b] => Some(Self::Few([a, b, b, b], 2)),
            [a, b, c] => Some(Self::Few([a, b, c, c], 3)),
            [a, b, c, d] => Some(Self::Few([a, b, c, d], 4)),
            _ => None,
        }
    }
}

impl Kind {
    /// A kind of one to four values.
    pub fn of_few(words: &[i64]) -> Option<Self> {
        Values::few(words).map(|values| Self { values, negated: false })
    }

    pub const ANY: Self = Self { values: Values::Run { first: 0, len: 0 }, negated: true };
    pub const NONE: Self = Self { values: Values::Run { first: 0, len: 0 }, negated: false };

    pub fn word(word: i64) -> Self {
        Self::run(word, 1)
    }

    #[inline]
    pub fn run(first: i64, len: u64) -> Self {
        Self { values: Values::Run { first, len }, negated: false }
    }

    #[inline(always)]
    pub fn of(mut value: &Value) -> Self {
        let mut negated = false;
        let values = loop {
            match value {
                Value::Word(word) => break Values::Run { first: *word, len: 1 },
                Value::List(List::Range { first, len }) => {
                    break Values::Run { first: *first, len: *len };
                }
                Value::List(List::Words(words)) => {
                    break Values::few(words).unwrap_or_else(|| Values::Listed(words.clone()));
                }
                Value::List(_) => break Values::Run { first: 0, len: 0 },
                Value::AllBut(inner) => (value, negated) = (inner, !negated),
                _ => mistyped("a kind"),
            }
        };
        Self { values, negated }
    }

    /// The kind that a value stands for, unless it is about pieces.
    pub fn of_values(value: &Value) -> Option<Self> {
        match value {
            Value::Word(_) | Value::List(_) => Some(Self::of(value)),
            Value::AllBut(inner) => Self::of_values(inner).map(|kind| kind.negated_if(true)),
            _ => None,
        }
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self { negated: self.negated != negate, ..self }
    }

    #[inline(always)]
    pub fn interval(&self) -> Option<Interval> {
        match (&self.values, self.negated) {
            (&Values::Run { first, len }, false) => {
                Some(Interval { first, further: len.checked_sub(1)? })
            }
            (&Values::Run { first, len }, true) => {
                Some(Interval { first: first.wrapping_add(len as i64), further: !len })
            }
            _ => None,
        }
    }

    /// Comes before a pass over the board. A long list gets an index at its first test, which cannot fail.
    #[inline]
    pub fn make_room(&self) -> crate::engine::Run<()> {
        if let Values::Listed(words) = &self.values { words.make_room_for_index() } else { Ok(()) }
    }

    /// Whether it is "anything but" some values.
    pub fn is_negated(&self) -> bool {
        self.negated
    }

    #[inline(always)]
    pub fn covers(&self, held: i64) -> bool {
        let listed = match &self.values {
            Values::Run { first, len } => (held.wrapping_sub(*first) as u64) < *len,
            &Values::Few([a, b, c, d], _) => (held == a) | (held == b) | (held == c) | (held == d),
            Values::Listed(words) => words.covers(held),
        };
        listed != self.negated
    }

    /// Tests some values, and puts down what `result` makes of each answer.
    #[inline(always)]
    pub fn test_each<T>(&self, values: &[i64], results: &mut [T], result: impl Fn(bool) -> T) {
        let pairs = results.iter_mut().zip(values);
        match self.interval() {
            Some(interval) => pairs.for_each(|(to, &held)| *to = result(interval.covers(held))),
            None => pairs.for_each(|(to, &held)| *to = result(self.covers(held))),
        }
    }

    /// The first value of each run that it lists, and the one after its last, unless it lists more
    /// than `most` values one by one.
    pub fn ends(&self, most: usize) -> Option<Vec<i64>> {
        if let Values::Run { first, len } = self.values {
            return Some(vec![first, first.wrapping_add(len as i64)]);
        }
        let listed = self.clone().negated_if(self.negated);
        Some(listed.few_values(most)?.flat_map(|word| [word, word.wrapping_add(1)]).collect())
    }

    /// The values that it covers, if they are at most `most`. A list's repeats are kept.
    pub fn few_values(&self, most: usize) -> Option<impl Iterator<Item = i64> + Clone> {
        let (first, len, listed) = match &self.values {
            Values::Run { first, len } => (*first, *len, &[][..]),
            Values::Few(words, len) => (0, u64::from(*len), &words[..]),
            Values::Listed(words) => (0, words.len() as u64, &words[..]),
        };
        let value =
            move |at: usize| listed.get(at).copied().unwrap_or(first.wrapping_add(at as i64));
        (!self.negated && len <= most as u64).then(|| (0..len as usize).map(value))
    }
}
