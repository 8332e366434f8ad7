//! The situations that a run meets: a branch taken, a tie between candidates, a step off the edge.
//!
//! They come from the language, not from any scenario. The plain evaluator tells a [`Watcher`] what
//! it does, so a run that nobody watches pays nothing.

mod calls;
mod facts;
mod sites;
mod watcher;

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::Serialize;

pub use facts::{Condition, Fact, Site, quote};
pub use sites::{Limit, Sites, blocks_of_rules};
pub use watcher::Watcher;

/// The value of each fact that one run noted.
pub struct Coverage {
    /// In the order of their sites.
    values: Vec<(Site, i64)>,
    pub features: Vec<Feature>,
}

/// A fact with a rough value. An input that has a new one is worth keeping.
pub type Feature = u64;

/// Something that no input was seen to do.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Unreached {
    pub line: usize,
    pub summary: String,
}

impl Coverage {
    fn new(mut values: Vec<(Site, i64)>) -> Self {
        values.sort_unstable_by_key(|(site, _)| *site);
        let feature =
            |&(site, value): &(Site, i64)| FxBuildHasher.hash_one((site, rough(site.fact, value)));
        Self { features: values.iter().map(feature).collect(), values }
    }

    pub fn sites(&self) -> impl Iterator<Item = Site> {
        self.values.iter().map(|(site, _)| *site)
    }

    pub fn value(&self, site: &Site) -> Option<i64> {
        let position = self.values.binary_search_by(|(other, _)| other.cmp(site)).ok()?;
        Some(self.values[position].1)
    }

    pub fn meets(&self, condition: &Condition) -> bool {
        self.value(&condition.site).is_some() != condition.is_negated
    }
}

/// Small values stay apart, so that a search can climb to a limit one step at a time. Large ones
/// count by their number of digits.
fn rough(fact: Fact, value: i64) -> i64 {
    let exact = match fact {
        Fact::Passes | Fact::AnswerHigh | Fact::Crowd | Fact::LateGroup => 16,
        Fact::Runs | Fact::High | Fact::InputHigh | Fact::InputLow => 4,
        _ => 2,
    };
    let magnitude = value.unsigned_abs();
    let step = (magnitude / exact).checked_ilog(3).filter(|_| magnitude > exact);
    let step = step.map_or(magnitude, |digits| exact + 1 + u64::from(digits));
    step as i64 * value.signum()
}
