//! Finds out whether a program reads another format than the judge's, by giving it some others.

use std::rc::Rc;

use super::Slip;
use crate::messages::message;
use crate::stress::Session;
use crate::stress::leniency::Leniency;
use crate::stress::runner::{Budget, Case};
use crate::stress::subject::Request;

/// The sides of the fresh inputs that a format is confirmed on, and how many of them it must change.
const SIDES: [usize; 10] = [3, 3, 4, 4, 5, 5, 6, 6, 7, 8];
const LEAST_CHANGED: usize = 3;
/// The most values of a first line that are tried in one another's places.
const SWAPPED: usize = 4;

#[derive(Clone, Copy)]
enum Format {
    WithCount,
    WithoutCount,
    /// Two values of the first line of a case, from 0.
    Swapped(usize, usize),
}

impl Session<'_> {
    pub(super) fn another_format(&mut self, failure: &Rc<Case>) -> Option<Slip> {
        let has_count = self.log.protocol.cases().is_some_and(|cases| cases.has_count);
        let counted = if has_count { Format::WithoutCount } else { Format::WithCount };
        let swaps =
            (0..SWAPPED).flat_map(|last| (0..last).map(move |first| Format::Swapped(first, last)));
        let mut formats = [counted].into_iter().chain(swaps);
        let format = formats.find(|&it| self.is_right_in(it, failure) == Some(true))?;
        let fresh = self.corpus.sample(&SIDES, Budget::Light);
        let outcomes: Vec<_> = fresh.iter().filter_map(|it| self.is_right_in(format, it)).collect();
        let is_varied = fresh.iter().any(|case| case.answer != failure.answer);
        let summary = match format {
            Format::WithCount => message!("slip-reads-count"),
            Format::WithoutCount => message!("slip-skips-count"),
            Format::Swapped(a, b) => message!("slip-swapped", first = a + 1, last = b + 1),
        };
        let slip = Slip { code: "input-format", summary, advice: message!("slip-format-advice") };
        (is_varied && outcomes.len() >= LEAST_CHANGED && !outcomes.contains(&false)).then_some(slip)
    }

    /// Nothing is learnt where the format gives the same text.
    fn is_right_in(&mut self, format: Format, case: &Rc<Case>) -> Option<bool> {
        let (example, text) = (self.log.protocol.example(&[Rc::clone(case)]), case.input.text());
        let input = match format {
            Format::WithCount => format!("1\n{}", example.input),
            Format::WithoutCount => text.to_owned(),
            Format::Swapped(first, last) => {
                let (line, rest) = text.split_once('\n')?;
                let mut values: Vec<_> = line.split(' ').collect();
                let differ = values.len() <= SWAPPED && values.get(first)? != values.get(last)?;
                differ.then(|| values.swap(first, last))?;
                format!("{}{}\n{rest}", example.input.strip_suffix(text)?, values.join(" "))
            }
        };
        let reply = self.log.subject.run(Request::new(&input, &example.answer)).ok()?;
        // A program that counts its cases may label them too.
        Some(reply.gives(&case.answer, Leniency::AtEnd))
    }
}
