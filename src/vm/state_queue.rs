//! The queue of a search whose steps have costs: the cheapest state first, and of equals the first offered.
//!
//! Most steps are small, so each of the next few costs has a *bucket*, which is a plain queue (Dial's
//! algorithm). A dearer offer waits, and moves to its bucket as soon as that cost has one.
//! So it is there before any later offer of the same cost.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::engine::Run;
use crate::runtime::meter;
use crate::runtime::value::Buffer;

const BUCKETS: i64 = u16::BITS as i64;

/// Its cost, its number among those that have waited, and its state.
type Offer = (i64, u32, u32);

#[derive(Default)]
pub struct StateQueue {
    /// For each state, the cost of its cheapest offer.
    costs: Buffer<i64>,
    /// The cost of the state that was taken last.
    present: i64,
    /// By cost, round and round.
    buckets: [Buffer<u32>; BUCKETS as usize],
    /// A bit for each bucket that has offers, from that of the present cost up.
    filled: u16,
    /// How many offers have been taken from the bucket of the present cost.
    taken: usize,
    /// The offers that wait. Those of one dear step come in order, and need no heap.
    rising: VecDeque<Offer>,
    others: BinaryHeap<Reverse<Offer>>,
    offers_made: u32,
}

impl StateQueue {
    /// Says whether this is the state's cheapest offer so far. A new state has the next number.
    #[inline(always)]
    pub fn offer(&mut self, state: u32, cost: i64) -> Run<bool> {
        match self.costs.get_mut(state as usize) {
            Some(known) if *known <= cost => return Ok(false),
            Some(known) => *known = cost,
            None => self.costs.push(cost)?,
        }
        if cost - self.present < BUCKETS {
            self.put_in_bucket(state, cost)?;
        } else {
            self.put_off(state, cost)?;
        }
        Ok(true)
    }

    #[inline(never)]
    fn put_off(&mut self, state: u32, cost: i64) -> Run<()> {
        self.offers_made = self.offers_made.checked_add(1).ok_or_else(meter::out_of_memory)?;
        let offer = (cost, self.offers_made, state);
        match self.rising.back() {
            Some(&last) if offer < last => self.others.push(Reverse(offer)),
            _ => self.rising.push_back(offer),
        }
        Ok(())
    }

    /// The cheapest of the offers that wait.
    fn next_waiting(&self) -> Option<Offer> {
        self.rising.front().into_iter().chain(self.others.peek().map(|it| &it.0)).min().copied()
    }

    #[inline(always)]
    fn put_in_bucket(&mut self, state: u32, cost: i64) -> Run<()> {
        self.filled |= 1 << (cost - self.present);
        self.buckets[cost as usize % BUCKETS as usize].push(state)
    }

    /// The cheapest state that has not been taken, with its cost.
    #[inline(always)]
    pub fn take(&mut self) -> Run<Option<(u32, i64)>> {
        loop {
            let bucket = &mut self.buckets[self.present as usize % BUCKETS as usize];
            while let Some(&state) = bucket.get(self.taken) {
                self.taken += 1;
                // An offer that a cheaper one has replaced is still in the queue.
                if self.costs[state as usize] == self.present {
                    return Ok(Some((state, self.present)));
                }
            }
            bucket.truncate(0);
            self.taken = 0;
            self.filled &= !1;
            match (self.filled.trailing_zeros(), self.next_waiting()) {
                (rise @ ..u16::BITS, _) => {
                    self.present += i64::from(rise);
                    self.filled >>= rise;
                }
                (_, Some((cost, ..))) => self.present = cost,
                (_, None) => return Ok(None),
            }
            while let Some(offer @ (cost, _, state)) = self.next_waiting()
                && cost - self.present < BUCKETS
            {
                if self.rising.pop_front_if(|first| *first == offer).is_none() {
                    self.others.pop();
                }
                self.put_in_bucket(state, cost)?;
            }
        }
    }
}
