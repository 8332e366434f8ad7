//! The errors of statements, and what any error is told of the run: values, calls and loops.

use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, Fault, counted};
use crate::ir::{
    BOARD, ExprId, Function, FunctionId, LoopKind, Program, SlotId, Statement, StatementKind,
};
use crate::runtime::builtins::faults::not_negative;
use crate::runtime::limits::CALL_DEPTH;
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::{LINE, Pieces, Value, literal};
use crate::runtime::{meter, operate};
use crate::source::Span;

const VALUES_SHOWN: usize = 4;
const CONTEXTS_SHOWN: usize = 4;

/// The keyword that a loop starts with, and its place.
pub fn loop_head(statement: &Statement) -> (&'static str, Span) {
    let keyword = match statement.kind {
        StatementKind::For { .. } => "for",
        StatementKind::Search { .. } => "search",
        StatementKind::Loop { kind: LoopKind::While(_), .. } => "while",
        _ => "repeat",
    };
    (keyword, Span::new(statement.span.start, statement.span.start + keyword.len()))
}

/// Adds to a fault on its way out. `value_of` gives what a name holds, if that is still known.
pub struct Explainer<'a> {
    pub program: &'a Program,
    pub pieces: &'a Pieces,
    pub value_of: &'a dyn Fn(SlotId) -> Option<Value>,
}

impl Explainer<'_> {
    /// `a = 1, b = (2, 3)`.
    fn values(&self, slots: &[SlotId]) -> String {
        let shown = slots.iter().filter(|&&slot| slot != BOARD).filter_map(|&slot| {
            let name = &self.program[slot];
            let value = (self.value_of)(slot).filter(|value| self.pieces.fits(value, &name.ty))?;
            Some(format!("{} = {}", name.name, literal(&value, &name.ty, LINE, self.pieces)))
        });
        meter::aside(Some(1 << 22), || shown.take(VALUES_SHOWN).collect::<Vec<_>>().join(", "))
    }

    /// Places a fault that this code raised itself; one from further in is left alone.
    pub fn raised_at(&self, span: Span, involved: &[ExprId], mut fault: Fault) -> Fault {
        // The call that is too deep is told with its arguments anyway.
        if !fault.is_unplaced() || fault.code == run::CALL_LIMIT {
            return fault.or_at(span);
        }
        let mut slots = Vec::new();
        for slot in involved.iter().flat_map(|&id| self.program.free_slots(id)) {
            let is_kind = self.program.kinds().iter().any(|&(kind, _)| kind == slot);
            if slots.len() <= VALUES_SHOWN && !is_kind && !slots.contains(&slot) {
                slots.push(slot);
            }
        }
        let values = self.values(&slots);
        if !values.is_empty() {
            fault.notes.insert(0, format!("here {values}"));
        }
        fault.or_at(span)
    }

    /// A fault in a pass, counted from 1, of a loop that has set `names`.
    pub fn in_pass(&self, head: Span, pass: u64, names: &[SlotId], fault: Fault) -> Fault {
        if fault.primary.span == head {
            return fault;
        }
        self.within(head, format!("in pass {pass} of this loop"), names, fault)
    }

    /// A fault in a search that has reached so many states, and is visiting that of `names`.
    pub fn in_search(
        &self,
        head: Span,
        states: usize,
        names: &[SlotId],
        mut fault: Fault,
    ) -> Fault {
        let during = format!("in this search, which has reached {}", counted(states, "state"));
        if [run::TIME_LIMIT, run::MEMORY_LIMIT].contains(&fault.code) {
            fault.help = Some(format!(
                "a search ends at a `break`, or when it offers no new state, which it never does if a name of the state counts the steps (`cost` counts them); if it only needs more, raise `--{}`",
                fault.code.name
            ));
        }
        self.within(head, during, names, fault)
    }

    pub fn in_call(&self, span: Span, callee: FunctionId, fault: Fault) -> Fault {
        if fault.is_unplaced() {
            return fault.or_at(span);
        }
        let Function { name, parameters, .. } = &self.program[callee];
        self.within(span, format!("in this call of `{name}`"), parameters, fault)
    }

    fn within(&self, span: Span, during: String, names: &[SlotId], mut fault: Fault) -> Fault {
        if fault.is_unplaced() {
            fault.primary.text = during;
            return fault.or_at(span);
        }
        // Each level of a recursion passes here, and only the innermost is told.
        if fault.related.iter().any(|label| label.span == span) {
            return fault;
        }
        fault.related.truncate(CONTEXTS_SHOWN - 1);
        let values = self.values(names);
        let text = if values.is_empty() { during } else { format!("{during}, with {values}") };
        Box::new(fault.related(span, text))
    }
}

#[cold]
pub fn too_deep(depth: usize) -> Fault {
    let message = match depth {
        CALL_DEPTH.. => format!("calls are nested more than the limit of {CALL_DEPTH} deep"),
        _ => {
            format!("calls are nested {depth} deep, which is all that a browser has room for here")
        }
    };
    let help =
        "check that the `def` has a case that does not call itself, or use a loop or `search`";
    Diagnostic::unplaced(run::CALL_LIMIT, message).help(help).into()
}

#[cold]
pub fn no_candidate(query: Span, in_loop: bool) -> Fault {
    let leave = if in_loop { "break" } else { "return" };
    Diagnostic::error(run::NO_CANDIDATE, query, "there is nothing to pick")
        .label("this has no candidate")
        .help(format!("say what happens then, as in `else {leave}`"))
        .into()
}

#[cold]
pub fn endless(head: Span, period: u64, until_stable: bool) -> Fault {
    let label = match period {
        1 => "a pass leaves everything as it was".to_owned(),
        _ => format!("everything is as it was every {}", counted(period, "pass")),
    };
    let help = match until_stable {
        true => "the board never settles; `repeat N { … }` runs a fixed number of passes",
        false => "each pass must get nearer to a `break`, or to a false condition",
    };
    Diagnostic::error(run::ENDLESS_LOOP, head, "this loop can never end")
        .label(label)
        .help(help)
        .into()
}

/// The cost of a state that is offered at `step` more than `cost`.
pub fn offered_cost(cost: i64, step: i64) -> Result<i64, Fault> {
    not_negative(step, "cost")?;
    operate::on_words(Arithmetic::Add, cost, step)
}
