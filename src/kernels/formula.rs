//! Integer expressions over the measures of a candidate: what a kernel makes of a key or a `where`.

use super::{Bounds, Invariant, Measure, Operator, hull};
use crate::runtime::operator::{Arithmetic, Comparison};
use crate::runtime::value::Value;

#[derive(Clone, PartialEq)]
pub enum Formula {
    Constant(i64),
    Invariant(Invariant),
    Measure(Measure),
    Binary(Operator, Box<[Self; 2]>),
    If(Box<[Self; 3]>),
    Abs(Box<Self>),
    /// An element of an invariant list of words.
    Element(usize, Box<Self>),
}

impl Formula {
    pub fn arithmetic(self, operator: Arithmetic, other: Self) -> Self {
        Self::Binary(Operator::Arithmetic(operator), Box::new([self, other]))
    }

    pub fn compare(self, comparison: Comparison, other: Self) -> Self {
        Self::Binary(Operator::Compare(comparison), Box::new([self, other]))
    }

    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        Self::If(Box::new([self, then, otherwise]))
    }

    pub fn not(self) -> Self {
        self.compare(Comparison::Equal, Self::Constant(0))
    }

    pub fn and(self, other: Self) -> Self {
        self.choose(other, Self::Constant(0))
    }

    /// A condition that holds unless working this out fails.
    pub fn succeeds(self) -> Self {
        self.compare(Comparison::GreaterOrEqual, Self::Constant(i64::MIN))
    }

    /// What it compares with 0 in this way, if that is all that it does.
    pub fn against_zero(&self, comparison: Comparison) -> Option<&Self> {
        let Self::Binary(operator, parts) = self else { return None };
        let fits = *operator == Operator::Compare(comparison) && parts[1] == Self::Constant(0);
        fits.then_some(&parts[0])
    }

    /// Whether its form shows that it is 0 or 1.
    pub fn is_truth(&self) -> bool {
        match self {
            Self::Constant(0 | 1) | Self::Measure(Measure::Passes(_)) => true,
            Self::If(parts) => parts[1].is_truth() && parts[2].is_truth(),
            _ => matches!(self, Self::Binary(Operator::Compare(_), _)),
        }
    }

    /// Its value where the bytecode would have one.
    #[inline(always)]
    pub fn value(
        &self,
        invariants: &[Value],
        measure: &impl Fn(&Measure) -> Option<i64>,
    ) -> Option<i64> {
        match self {
            Self::Measure(which) => measure(which),
            Self::Constant(constant) => Some(*constant),
            _ => self.compound_value(invariants, measure),
        }
    }

    fn compound_value(
        &self,
        invariants: &[Value],
        measure: &impl Fn(&Measure) -> Option<i64>,
    ) -> Option<i64> {
        let value = |part: &Self| part.value(invariants, measure);
        match self {
            Self::Measure(_) | Self::Constant(_) => value(self),
            Self::Invariant(invariant) => Some(invariant.word(invariants)),
            Self::Binary(operator, parts) => operator.apply(value(&parts[0])?, value(&parts[1])?),
            Self::Abs(number) => value(number)?.checked_abs(),
            Self::If(parts) => value(&parts[if value(&parts[0])? != 0 { 1 } else { 2 }]),
            Self::Element(invariant, index) => {
                let list = invariants[*invariant].list();
                let position = usize::try_from(value(index)?).ok()?.checked_sub(1)?;
                (position < list.len()).then(|| list.word_at(position))
            }
        }
    }

    /// Bounds on its value, if it is sure to have one.
    pub fn bounds(
        &self,
        invariants: &[Value],
        measure: &impl Fn(&Measure) -> Option<Bounds>,
    ) -> Option<Bounds> {
        let bounds = |part: &Self| part.bounds(invariants, measure);
        let exactly = |word| Some((word, word));
        match self {
            Self::Measure(which) => measure(which),
            Self::Constant(constant) => exactly(*constant),
            Self::Invariant(invariant) => exactly(invariant.word(invariants)),
            Self::Binary(operator, parts) => {
                operator.bounds(bounds(&parts[0])?, bounds(&parts[1])?)
            }
            Self::Abs(number) => {
                let (least, most) = bounds(number)?;
                Some((0.clamp(least, most).checked_abs()?, least.checked_abs()?.max(most)))
            }
            Self::If(parts) => match bounds(&parts[0])? {
                (1, 1) => bounds(&parts[1]),
                (0, 0) => bounds(&parts[2]),
                _ => Some(hull(bounds(&parts[1])?, bounds(&parts[2])?)),
            },
            Self::Element(invariant, index) => {
                let (list, (least, most)) = (invariants[*invariant].list(), bounds(index)?);
                let fits = least >= 1 && most as u64 <= list.len() as u64 && most - least < 1 << 16;
                let reachable = fits.then_some(least as usize..=most as usize)?;
                reachable.filter_map(|index| exactly(list.word_at(index - 1))).reduce(hull)
            }
        }
    }

    pub fn measures(&self) -> Vec<&Measure> {
        match self {
            Self::Measure(measure) => vec![measure],
            _ => self.parts().iter().flat_map(Self::measures).collect(),
        }
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Binary(_, parts) => &parts[..],
            Self::If(parts) => &parts[..],
            Self::Abs(part) | Self::Element(_, part) => std::slice::from_ref(part),
            _ => &[],
        }
    }

    /// The number of its nodes.
    pub fn size(&self) -> usize {
        1 + match self {
            Self::Measure(Measure::Fold(fold)) => fold.condition.size() + fold.value.size(),
            Self::Measure(Measure::First { leader, otherwise, .. }) => {
                let keys = leader.keys.iter().map(|(_, key)| key);
                keys.chain(&leader.place).chain(otherwise.as_deref()).map(Self::size).sum()
            }
            _ => self.parts().iter().map(Self::size).sum(),
        }
    }
}
