//! Going round a loop, by its counter.

use std::rc::Rc;

use super::code::Counter;
use super::registers::{Object, Registers};
use super::threaded::Flow;
use crate::runtime::value::{List, Record, Value};

impl Registers {
    /// Starts a loop's next pass, if it has one. `load` is given its position.
    #[inline(always)]
    pub(super) fn next_pass(
        &mut self,
        counter: Counter,
        load: impl FnOnce(&mut Self, usize),
    ) -> Flow {
        let [done, total, ..] = &mut self[counter];
        let pass = *done;
        if pass == *total {
            return Flow::Next;
        }
        *done = pass.wrapping_add(1);
        load(self, pass as usize);
        Flow::GoRound
    }

    pub(super) fn start_loop(&mut self, counter: Counter, passes: u64) -> Flow {
        self[counter.pair(0)] = [0, passes as i64];
        Flow::Jump
    }

    /// As [`Self::next_pass`], where `load` may give up. Then nothing has changed.
    #[inline(always)]
    pub(super) fn try_next_pass(
        &mut self,
        counter: Counter,
        load: impl FnOnce(&mut Self, usize) -> Option<()>,
    ) -> Option<Flow> {
        let [pass, total, ..] = self[counter];
        if pass == total {
            return Some(Flow::Next);
        }
        load(self, pass as usize)?;
        self[counter.done()] = pass.wrapping_add(1);
        Some(Flow::GoRound)
    }

    /// Reads an element of a list of objects, if it is there and can be made from the one before.
    #[inline(always)]
    pub(super) fn share_element(
        &mut self,
        to: Object,
        list: Object,
        position: usize,
    ) -> Option<()> {
        match self.two(to, list)? {
            (to, Value::List(List::Values(values))) => {
                to.share(values.nth((position as i64).wrapping_add(1))?)
            }
            (Value::Record(Record::Row(old, row)), Value::List(List::Records(table))) => {
                (Rc::ptr_eq(old, table) && position < table.len()).then(|| *row = position as u32)
            }
            _ => None,
        }
    }

    pub(super) fn copy_element(&mut self, to: Object, list: Object, position: usize) {
        self.set_object(to, self[list].list().at(position));
    }
}
