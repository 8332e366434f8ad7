//! Reads the kind or the list that an instruction tests a value against.

use std::borrow::Cow;

use super::code::KindOperand;
use super::registers::{Object, Reg, Registers};
use crate::engine::Run;
use crate::runtime::operate;
use crate::runtime::value::{Interval, Kind};

impl Registers {
    #[inline(always)]
    pub fn kind<'k>(&self, operand: &'k KindOperand) -> Cow<'k, Kind> {
        match *operand {
            KindOperand::Constant(ref kind) | KindOperand::Interval(_, ref kind) => {
                Cow::Borrowed(kind)
            }
            KindOperand::Value { kind, negated } => {
                Cow::Owned(self.with(kind, Kind::of).negated_if(negated))
            }
            KindOperand::Field { record, field, negated } => {
                Cow::Owned(self[record].record().kind(field).negated_if(negated))
            }
        }
    }

    /// The operand as an interval, if it is one at a glance.
    #[inline(always)]
    pub fn interval(&self, operand: &KindOperand) -> Option<Interval> {
        match *operand {
            KindOperand::Interval(interval, _) => Some(interval),
            KindOperand::Value { kind: Reg::Word(word), negated } => {
                Kind::word(self[word]).negated_if(negated).interval()
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn covers(&self, operand: &KindOperand, held: i64) -> bool {
        match *operand {
            KindOperand::Interval(interval, _) => interval.covers(held),
            _ => self.covers_slowly(operand, held),
        }
    }

    #[inline(never)]
    pub fn is_in(&self, item: Reg, among: Object) -> Run<bool> {
        self.with(item, |item| operate::is_in(item, &self[among]))
    }

    #[inline(never)]
    fn covers_slowly(&self, operand: &KindOperand, held: i64) -> bool {
        match *operand {
            KindOperand::Value { kind, negated } => {
                self.with(kind, |kind| kind.covers(held)) != negated
            }
            _ => self.kind(operand).covers(held),
        }
    }
}
