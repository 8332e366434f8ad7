//! What can be noted of a run, and how each thing is said.

use crate::diagnostic::clip;
use crate::ir::Program;
use crate::messages::message;
use crate::source::{Source, Span};

/// The most characters of the rule file that a sentence quotes in one place.
const QUOTED: usize = 64;

/// A situation has a number, a sort and the message that says it. A `Special` one is a case that
/// people overlook, as a tie is, and an `Ordinary` one is just a part of the rules at work.
/// The number is a handicap: of two that fit a failure as well, the one with less is told.
/// One with no message says only that an input is not tiny. Where that fits best, nothing is told.
///
/// A measure only steers the search. Some threshold on one fits any few runs, so none is ever told.
/// Its highest value is kept. One of how low something gets is given the negative.
macro_rules! facts {
    (
        situations { $($situation:ident: $handicap:literal, $sort:ident $(, $clause:literal)?;)* }
        measures { $($name:ident,)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Fact { $($situation,)* $($name,)* }

        impl Fact {
            pub fn handicap(self) -> f64 {
                match self { $(Self::$situation => $handicap,)* _ => f64::INFINITY }
            }

            pub fn is_special(self) -> bool {
                match self { $(Self::$situation => stringify!($sort) == "Special",)* _ => false }
            }

            pub fn clause(self) -> Option<&'static str> {
                match self { $($(Self::$situation => Some($clause),)?)* _ => None }
            }
        }
    };
}

facts! {
    situations {
        Runs: 1.0, Ordinary, "situation-runs";
        Holds: 1.2, Ordinary, "situation-holds";
        Fails: 1.4, Ordinary, "situation-fails";
        Admits: 1.4, Ordinary, "situation-admits";
        TurnsAway: 1.0, Ordinary, "situation-turns-away";
        EqualSides: 1.1, Ordinary, "situation-equal-sides";

        Zero: 2.0, Ordinary, "situation-zero";
        Negative: 1.5, Ordinary, "situation-negative";
        Beyond32Bits: 0.0, Special, "situation-beyond-32-bits";
        Inexact: 1.5, Ordinary, "situation-inexact";
        NegativeDividend: 0.5, Special, "situation-negative-dividend";

        Empty: 1.5, Ordinary, "situation-empty";
        Single: 2.5, Ordinary, "situation-single";
        Several: 2.0, Ordinary, "situation-several";

        OffBoard: 1.0, Ordinary, "situation-off-board";
        InTopRow: 2.4, Ordinary, "situation-in-top-row";
        InBottomRow: 2.4, Ordinary, "situation-in-bottom-row";
        InFirstColumn: 2.4, Ordinary, "situation-in-first-column";
        InLastColumn: 2.4, Ordinary, "situation-in-last-column";
        Wraps: 0.5, Special, "situation-wraps";
        WrapsFar: 0.7, Special, "situation-wraps-far";
        ReachesEdge: 1.2, Ordinary, "situation-reaches-edge";
        Blocked: 1.2, Ordinary, "situation-blocked";

        NoPass: 1.0, Ordinary, "situation-no-pass";
        OnePass: 2.0, Ordinary, "situation-one-pass";
        SeveralPasses: 1.3, Ordinary, "situation-several-passes";

        NoCandidate: 0.8, Special, "situation-no-candidate";
        OneCandidate: 1.8, Ordinary, "situation-one-candidate";
        SeveralCandidates: 1.0, Ordinary;
        Tie: 0.2, Special, "situation-tie";
        LongTie: 0.2, Special, "situation-long-tie";
        Decides: 0.3, Ordinary, "situation-decides";
        ZeroKey: 0.8, Special, "situation-zero-key";
        ZeroKeys: 0.8, Special, "situation-zero-keys";

        SharedWild: 0.0, Special, "situation-shared-wild";
        WildInGroup: 0.8, Special, "situation-wild-in-group";
        LoneCell: 1.2, Ordinary, "situation-lone-cell";
        TouchAtCorner: 1.5, Ordinary, "situation-touch-at-corner";
        InLastCorner: 2.5, Special, "situation-in-last-corner";
        CutOff: 0.6, Special, "situation-cut-off";
        KindCutOff: 0.5, Special, "situation-kind-cut-off";

        Falls: 1.0, Ordinary, "situation-falls";
        FallsFar: 0.8, Special, "situation-falls-far";
        Anchored: 0.2, Special, "situation-anchored";
        StoppedByAnchor: 0.4, Special, "situation-stopped-by-anchor";

        SharedCell: 0.5, Special, "situation-shared-cell";
        OfferedAgain: 1.5, Ordinary, "situation-offered-again";
        OfferedCheaper: 0.3, Special, "situation-offered-cheaper";

        OneRow: 1.0, Ordinary, "situation-one-row";
        OneColumn: 1.0, Ordinary, "situation-one-column";
        Tall: 1.0, Ordinary, "situation-tall";
        Wide: 1.0, Ordinary, "situation-wide";
        Oblong: 0.9, Special, "situation-oblong";
        LacksKind: 0.8, Special, "situation-lacks-kind";
        HasKind: 1.2, Ordinary, "situation-has-kind";
        SeveralOfKind: 1.4, Ordinary, "situation-several-of-kind";
        AnswerZero: 1.1, Ordinary, "situation-answer-zero";
        AnswerMinusOne: 1.1, Ordinary, "situation-answer-minus-one";
    }
    measures {
        High,
        Low,
        Long,
        Passes,
        LargeGroup,
        LateGroup,
        Crowd,
        InputHigh,
        InputLow,
        Cells,
        AnswerHigh,
    }
}

impl Fact {
    pub fn is_situation(self) -> bool {
        self.handicap().is_finite()
    }

    pub fn negated_clause(self) -> Option<&'static str> {
        match self {
            Self::Runs => Some("situation-never-runs"),
            Self::Holds => Some("situation-never-holds"),
            Self::Fails => Some("situation-always-holds"),
            _ => None,
        }
    }
}

/// A fact at a place in the rule file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub span: Span,
    pub fact: Fact,
    /// A second place, such as the name of a kind.
    pub name: Option<Span>,
}

/// That a situation is met, or that it never is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub site: Site,
    pub is_negated: bool,
}

impl Site {
    pub fn new(span: Span, fact: Fact) -> Self {
        Self { span, fact, name: None }
    }

    /// Whether it happens at some step, and is not about the input or the board as it was read.
    pub fn has_moment(&self, program: &Program) -> bool {
        self.name != Some(self.span) && program.input().is_none_or(|it| !it.span.covers(self.span))
    }
}

impl Condition {
    pub fn describe(&self, source: &Source) -> String {
        let Site { span, fact, name } = self.site;
        let clause = if self.is_negated { fact.negated_clause() } else { fact.clause() };
        let name = name.map_or_else(|| message!("situation-fixed"), |name| quote(source, name));
        message!(clause.expect("only situations are told"), code = quote(source, span), name)
    }
}

/// A part of the rule file on one line, in backticks; of a loop or an `if`, only its head.
pub fn quote(source: &Source, span: Span) -> String {
    let text = source.slice(source.clamp(span));
    let lines = text.split(" {").next().unwrap_or(text).lines().map(str::trim);
    let text = lines.filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join(" ");
    format!("`{}`", clip(&text, QUOTED))
}
