//! A report in words, as blocks that a terminal or a page can draw.
//!
//! The sentences are in `messages/*/stress.ftl`.

use std::time::Duration;

use serde::Serialize;

use super::{
    Agreement, ChangedLine, Details, Excerpt, Explanation, Failure, GuessedBound, Matches, Report,
    Twin, UnreachedSize,
};
use crate::cases::Difference;
use crate::generate::Axis;
use crate::messages::message;
use crate::stress::findings::Mended;
use crate::stress::log::Verdict;
use crate::stress::subject::{Ending, Reply};

const ERROR_LINES: usize = 8;
const UNREACHED_LINES: usize = 10;
/// An agreement on fewer different cases than this is called thin.
const FEW_CASES: usize = 50;

/// Its texts are raw: whoever draws them must escape them.
#[derive(Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "kebab-case")]
pub enum Block<'a> {
    /// The words to stress, and the rest of their line.
    Title(Tone, String, String),
    Heading(String),
    Text(String),
    /// Lines to show as they are, or as many of them as there is room for.
    Listing(String),
    /// A heading and a listing, which may stand beside the others of this sort.
    Compared(Role, String, String),
    /// Of the program: the new lines are right.
    Changes(&'a [ChangedLine]),
    /// Of the rule file: the new lines are the mistake.
    RuleChanges(&'a [ChangedLine]),
    Rule(&'a Excerpt),
    Gap,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Good,
    Bad,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Input,
    Expected,
    Actual,
}

struct Writer<'a> {
    report: &'a Report,
    /// The program's time for one input, in seconds.
    limit: f64,
    blocks: Vec<Block<'a>>,
}

impl Report {
    /// The verdict and, for a failure, the input and both outputs.
    pub fn opening(&self, timeout: Duration) -> Vec<Block<'_>> {
        let mut writer = Writer { report: self, limit: timeout.as_secs_f64(), blocks: Vec::new() };
        self.agreement.iter().for_each(|agreement| writer.agreement(agreement));
        self.failure.iter().for_each(|failure| writer.failure(failure));
        writer.blocks
    }

    /// What follows [`Self::opening`]: the causes of a failure.
    pub fn rest(&self, timeout: Duration) -> Vec<Block<'_>> {
        let mut writer = Writer { report: self, limit: timeout.as_secs_f64(), blocks: Vec::new() };
        self.failure.iter().for_each(|failure| writer.causes(failure));
        writer.blocks
    }

    /// `timeout` is the program's time for one input.
    pub fn blocks(&self, timeout: Duration) -> Vec<Block<'_>> {
        self.opening(timeout).into_iter().chain(self.rest(timeout)).collect()
    }
}

impl<'a> Writer<'a> {
    /// What stands before a `|` is stressed.
    fn title(&mut self, tone: Tone, sentence: &str) {
        let (words, rest) = sentence.split_once('|').unwrap_or((sentence, ""));
        self.blocks.push(Block::Title(tone, words.to_owned(), rest.to_owned()));
    }

    fn text(&mut self, text: String) {
        self.blocks.push(Block::Text(text));
    }

    /// A sentence that names a flag is left out where there are none.
    fn tip(&mut self, text: String) {
        self.blocks.extend(self.report.has_flags.then_some(Block::Text(text)));
    }

    fn section(&mut self, heading: String, body: &str) {
        self.blocks.extend([Block::Heading(heading), Block::Listing(body.to_owned())]);
    }

    fn compared(&mut self, role: Role, heading: &str, body: &str) {
        self.blocks.push(Block::Compared(role, message!(heading), body.to_owned()));
    }

    fn new_topic(&mut self, heading: String) {
        self.blocks.extend([Block::Gap, Block::Heading(heading)]);
    }

    fn paragraph(&mut self, text: String) {
        self.blocks.extend([Block::Gap, Block::Text(text)]);
    }

    fn agreement(&mut self, agreement: &Agreement) {
        let (tally, limit) = (&self.report.tally, self.limit);
        let inputs = message!("count-input", count = tally.runs);
        let values = message!("count-value", count = tally.largest);
        let (cases, different) = (tally.cases, tally.different.len());
        let seconds = format!("{:.2}", agreement.longest_seconds);
        let title = match () {
            _ if agreement.slow => "agree-slow",
            _ if cases > tally.runs => "agree-cases",
            _ if different < cases => "agree-repeats",
            _ => "agree",
        };
        self.title(Tone::Good, &message!(title, inputs, values, cases, different, seconds, limit));
        self.text(match agreement.most_memory_bytes.map(|bytes| bytes.div_ceil(1 << 20)) {
            Some(mib) => message!("agree-time-memory", seconds, mib),
            None => message!("agree-time", seconds),
        });
        let answers = message!("count-answer", count = tally.answers.len());
        let (answer, times) = &tally.commonest;
        let answer = answer.split_whitespace().collect::<Vec<_>>().join(" ");
        self.text(match 2 * times > cases && cases > 1 {
            true => message!("agree-commonest", answers, times, answer),
            false => message!("agree-answers", answers),
        });
        if different < FEW_CASES || 10 * times > 9 * cases {
            self.text(message!("agree-thin"));
        }
        if tally.was_starved {
            self.text(message!("agree-starved"));
        }
        if tally.ran_out_of_time {
            self.tip(message!("agree-out-of-time"));
        }
        self.caveats();
        self.untested(agreement);
    }

    fn untested(&mut self, agreement: &Agreement) {
        let sizes = agreement.unreached_sizes.iter().map(|size| {
            let UnreachedSize { line, name, axis, limit, reached } = size;
            match axis {
                Axis::Value => message!("untested-value", line, name, limit, reached),
                Axis::Rows => message!("untested-length", line, name, limit, reached),
                Axis::Cols => message!("untested-width", line, name, limit, reached),
            }
        });
        let others = self.report.unreached.iter();
        let others =
            others.map(|it| message!("untested-situation", line = it.line, situation = it.summary));
        let more = self.report.unreached.len().saturating_sub(UNREACHED_LINES);
        let lines: Vec<_> = sizes.chain(others.take(UNREACHED_LINES)).collect();
        if !lines.is_empty() {
            self.blocks.push(Block::Gap);
            self.section(message!("untested"), &lines.join("\n"));
        }
        if more > 0 {
            self.tip(message!("untested-more", more));
        }
    }

    fn caveats(&mut self) {
        let tally = &self.report.tally;
        for (id, count) in [("caveat-refused", tally.faults), ("caveat-host", tally.beyond_host)] {
            if count > 0 {
                self.text(message!(id, inputs = message!("count-other-input", count)));
            }
        }
        if tally.failed_in_company {
            self.tip(message!("caveat-company"));
        }
    }

    fn failure(&mut self, failure: &'a Failure) {
        let Details { reply, sizes: [before, after], patience: [first_patience, patience], .. } =
            &failure.details;
        let titles = match self.report.verdict {
            Verdict::Crash if reply.ending == Ending::OutOfMemory => {
                ["verdict-memory", "verdict-memory-shrunk"]
            }
            Verdict::Crash => ["verdict-crash", "verdict-crash-shrunk"],
            Verdict::Timeout => ["verdict-timeout", "verdict-timeout-shrunk"],
            _ => ["verdict-wrong", "verdict-wrong-shrunk"],
        };
        let title = titles[usize::from(after < before)];
        self.title(Tone::Bad, &message!(title, run = self.report.runs, before, after));
        if let Some(excess) = &failure.beyond_limit {
            self.text(message!("failure-beyond-limit", excess));
        }
        self.caveats();
        self.blocks.push(Block::Gap);
        let [input, expected, actual] = match failure.details.is_of_function {
            true => ["failure-arguments", "failure-expected-result", "failure-actual-result"],
            false => ["failure-input", "failure-expected-output", "failure-actual-output"],
        };
        self.compared(Role::Input, input, &failure.input);
        self.compared(Role::Expected, expected, &failure.expected);
        if reply.ending == Ending::Normal {
            self.compared(Role::Actual, actual, &reply.output);
        } else {
            self.ending(reply, *patience);
        }
        if reply.ending == Ending::TimedOut && first_patience > patience {
            let seconds = self.limit * f64::from(*first_patience);
            self.text(message!("failure-first-hang", seconds));
        }
        match &failure.details.other_reply {
            Some(other) if other.ending == Ending::Normal => {
                self.section(message!("failure-other-output"), &other.output);
            }
            Some(other) => {
                self.text(message!("failure-run-again"));
                self.ending(other, *patience);
            }
            None if reply.ending == Ending::Normal => self.first_difference(failure),
            None => {}
        }
    }

    /// Of a run that did not end in the usual way.
    fn ending(&mut self, reply: &Reply, patience: u32) {
        let seconds = self.limit * f64::from(patience);
        let names_flag = self.report.has_flags && patience == 1;
        self.blocks.push(Block::Heading(match &reply.ending {
            Ending::Crashed(how) => message!("failure-crashed", how),
            Ending::OutOfMemory => message!("failure-memory"),
            Ending::Flooded => message!("failure-flood"),
            _ if names_flag => message!("failure-stopped-flag", seconds),
            _ => message!("failure-stopped", seconds),
        }));
        if !reply.output.is_empty() {
            self.section(message!("failure-printed"), &reply.output);
        }
        if !reply.errors.trim().is_empty() {
            self.section(message!("failure-errors"), &reply.last_words(ERROR_LINES));
        }
    }

    /// Only where the eye would have to search for it.
    fn first_difference(&mut self, Failure { expected, actual, .. }: &Failure) {
        let is_long = |output: &str| output.trim_end().lines().count() > 1 || output.len() > 40;
        let looks_alike = expected.split_whitespace().eq(actual.split_whitespace());
        let has_extras = self.report.slips.iter().any(|slip| slip.code == "extra-output");
        if (looks_alike || is_long(expected) && is_long(actual) && !has_extras)
            && let Some(difference) = Difference::between(expected, actual)
        {
            let Difference { line, column, .. } = difference;
            self.section(message!("failure-difference", line, column), &difference.to_string());
        }
    }

    /// From the program to the rules: its slips, its line, and then the rule.
    fn causes(&mut self, failure: &'a Failure) {
        let report = self.report;
        let start = self.blocks.len();
        self.slips(failure);
        if let Some(sanitizer) = &failure.sanitizer {
            self.blocks.push(Block::Gap);
            self.section(message!("cause-sanitizer"), sanitizer);
        }
        self.findings(failure);
        self.explanations(failure);
        // Beside a repair, where the program fails is no longer news.
        let is_mended = report.findings.repairs.iter().any(|repair| repair.complete);
        for situation in report.situations.iter().filter(|_| !is_mended) {
            self.new_topic(situation.summary.clone());
            self.blocks.push(Block::Rule(&situation.rule));
            if let Some(step) = situation.step {
                self.text(message!("cause-step", step));
            }
        }
        if let Some(divergence) = &failure.divergence {
            let step = divergence.step;
            self.new_topic(divergence.summary.clone());
            self.section(message!("cause-board-expected", step), &divergence.expected);
            self.section(message!("cause-board-actual"), &divergence.actual);
        }
        let has_cause = !report.slips.is_empty() || !failure.explanations.is_empty();
        if !has_cause && report.findings.repairs.is_empty() && failure.repeatable {
            self.hardly_right(failure);
        }
        let silence = failure.details.silence.filter(|_| self.blocks.len() == start);
        let cut_short = (!report.complete && !is_mended).then_some("cause-cut-short");
        cut_short.or(silence).into_iter().for_each(|id| self.paragraph(message!(id)));
        for GuessedBound { name, bound, is_upper, needed } in &failure.guessed_bounds {
            let id = if *is_upper { "cause-guessed-upper" } else { "cause-guessed-lower" };
            self.paragraph(message!(id, name, needed, bound));
        }
    }

    fn findings(&mut self, failure: &Failure) {
        let findings = &self.report.findings;
        for repair in &findings.repairs {
            let Mended { tried, failed, mended, mends_shown } = repair.tally;
            let evidence = match (repair.complete, mends_shown) {
                (true, _) if failed == 1 => "repair-evidence-one",
                (true, _) => "repair-evidence",
                (false, true) => "repair-partly-shown",
                (false, false) => "repair-partly-other",
            };
            self.new_topic(format!("{}:", repair.summary));
            self.blocks.push(Block::Changes(&repair.changes));
            self.text(message!(evidence, tried, failed, mended));
        }
        // What the sanitizers say has already shown the place.
        for place in findings.places.iter().filter(|_| failure.sanitizer.is_none()) {
            self.blocks.push(Block::Gap);
            self.section(format!("{}:", place.summary), &place.listing);
        }
        findings.not_edited.iter().for_each(|reason| self.paragraph(reason.clone()));
    }

    fn slips(&mut self, failure: &'a Failure) {
        if !failure.repeatable {
            self.new_topic(message!("cause-unrepeatable"));
            self.text(message!("cause-unrepeatable-advice"));
        }
        for slip in &self.report.slips {
            self.new_topic(slip.summary.clone());
            self.text(slip.advice.clone());
            let format = failure.details.format.iter().filter(|_| slip.code == "input-format");
            self.blocks.extend(format.map(Block::Rule));
        }
        // The search for a repair has more inputs, and may have met another mistake.
        let has_more = self.report.findings.repairs.iter().any(|repair| !repair.complete);
        if let Some(count) = failure.details.right_but_for_slip.filter(|_| !has_more) {
            self.text(message!("cause-only-slip", inputs = message!("count-input", count)));
        }
    }

    fn hardly_right(&mut self, failure: &'a Failure) {
        let Some((wrong, tried @ 2..)) = failure.details.hardly_right else { return };
        let is_timeout = self.report.verdict == Verdict::Timeout;
        if wrong == tried {
            self.new_topic(message!("cause-always", tried));
        } else if !is_timeout && 10 * wrong >= 9 * tried {
            self.new_topic(message!("cause-nearly-always", wrong, tried));
        } else {
            return;
        }
        // The input is a file, so a read never waits.
        if is_timeout {
            self.text(message!("cause-endless-loop"));
        } else if let Some(format) = &failure.details.format {
            self.text(message!("cause-format"));
            self.blocks.push(Block::Rule(format));
        }
    }

    fn explanations(&mut self, failure: &'a Failure) {
        let inputs = |it: &Explanation| message!("count-input", count = it.matches.matched);
        for explanation in &failure.explanations {
            let Some(Twin { problem, heading }) = &explanation.twin else { continue };
            self.new_topic(heading.clone());
            self.text(message!("twin-evidence", problem, inputs = inputs(explanation)));
        }
        if let Some(partial) = &failure.partial_explanation {
            let Matches { matched, tried, matched_wrong, tried_wrong } = partial.matches;
            self.edit(message!("explained-partly", edit = partial.summary), partial);
            let id = "explained-partly-evidence";
            self.text(message!(id, matched, tried, matched_wrong, tried_wrong));
            if failure.details.shows_another_mistake {
                self.text(message!("explained-partly-other"));
            }
        }
        let mut edits = failure.explanations.iter().filter(|it| it.twin.is_none());
        let Some(best) = edits.next() else { return };
        self.edit(message!("explained", edit = best.summary), best);
        let wrong = best.matches.matched_wrong;
        self.text(message!("explained-evidence", inputs = inputs(best), wrong));
        if best.drops_require {
            self.text(message!("explained-require"));
        }
        for Explanation { summary: edit, changes, .. } in edits {
            self.paragraph(message!("explained-also", edit));
            self.blocks.push(Block::RuleChanges(changes));
        }
    }

    fn edit(&mut self, heading: String, explanation: &'a Explanation) {
        self.new_topic(heading);
        self.blocks.push(Block::RuleChanges(&explanation.changes));
        if let Some(rule) = &explanation.comment {
            self.text(message!("explained-rule", rule));
        }
    }
}
