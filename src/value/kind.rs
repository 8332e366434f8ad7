//! A kind, in the form that is quickest to test many cells against.

use super::{List, Shared, Value, mistyped};

#[derive(Clone, Debug)]
pub struct Kind {
    values: Values,
    negated: bool,
}

#[derive(Clone, Debug)]
enum Values {
    Run { first: i64, len: u64 },
    Listed(Shared<i64>),
}

impl Kind {
    pub const ANY: Self = Self { values: Values::Run { first: 0, len: 0 }, negated: true };
    pub const NONE: Self = Self { values: Values::Run { first: 0, len: 0 }, negated: false };

    #[inline]
    pub fn word(word: i64) -> Self {
        Self { values: Values::Run { first: word, len: 1 }, negated: false }
    }

    #[inline]
    pub fn of(mut value: &Value) -> Self {
        let mut negated = false;
        let values = loop {
            match value {
                Value::Word(word) => break Values::Run { first: *word, len: 1 },
                Value::List(List::Range { first, len }) => {
                    break Values::Run { first: *first, len: *len as u64 };
                }
                Value::List(List::Words(words)) => break Values::Listed(words.clone()),
                Value::List(_) => break Values::Run { first: 0, len: 0 },
                Value::AllBut(inner) => (value, negated) = (inner, !negated),
                _ => mistyped("a kind"),
            }
        };
        Self { values, negated }
    }

    #[inline]
    pub fn negated_if(self, negate: bool) -> Self {
        Self { negated: self.negated != negate, ..self }
    }

    /// Whether it is "anything but" some values.
    pub fn is_negated(&self) -> bool {
        self.negated
    }

    #[inline(always)]
    pub fn covers(&self, held: i64) -> bool {
        let listed = match &self.values {
            Values::Run { first, len } => (held.wrapping_sub(*first) as u64) < *len,
            Values::Listed(words) => words.has(&held),
        };
        listed != self.negated
    }

    /// The values that it covers, if they are at most `most`. A list's repeats are kept.
    #[inline]
    pub fn few_values(&self, most: usize) -> Option<impl Iterator<Item = i64> + Clone> {
        let (first, len, listed) = match &self.values {
            Values::Run { first, len } => (*first, *len, &[][..]),
            Values::Listed(words) => (0, words.len() as u64, &words[..]),
        };
        let value =
            move |at: usize| listed.get(at).copied().unwrap_or(first.wrapping_add(at as i64));
        (!self.negated && len <= most as u64).then(|| (0..len as usize).map(value))
    }
}

impl PartialEq for Kind {
    /// Equal kinds cover the same values; unequal ones may too.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.negated == other.negated
            && match (&self.values, &other.values) {
                (Values::Run { first: a, len: n }, Values::Run { first: b, len: m }) => {
                    (a, n) == (b, m)
                }
                (Values::Listed(a), Values::Listed(b)) => a[..] == b[..],
                _ => false,
            }
    }
}
