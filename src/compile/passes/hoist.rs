//! Finds what a loop works out again and again although it changes nothing that this reads.
//!
//! Such a value is kept when it is first needed, until the loop ends. Working it out ahead of the
//! loop would be wrong, since it may fail, and the loop may never come to it. Only a field,
//! such as `command.steps`, is worked out ahead, which spares a test at each use.

use std::collections::BTreeSet;

use super::Optimised;
use crate::ir::{
    ClauseKind, ExprId, ExprKind, LoopKind, Program, Query, SlotId, State, Statement,
    StatementKind, declared_in,
};
use crate::runtime::builtins::Builtin;
use crate::runtime::limits::with_stack;
use crate::runtime::value::Type;

/// Code that runs many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repetition {
    /// The body of the loop that starts at this offset in the file.
    Loop(usize),
    /// What follows the source of a query that has this name.
    Source(SlotId),
}

struct Level {
    /// `None` for the value of an `after`, which is not repeated but sees other state.
    repetition: Option<Repetition>,
    varying: BTreeSet<State>,
}

struct Hoister<'a> {
    optimised: &'a Optimised,
    levels: Vec<Level>,
    hoisted: Vec<(Repetition, ExprId)>,
}

pub fn run(optimised: &mut Optimised) {
    let mut hoister = Hoister { optimised, levels: Vec::new(), hoisted: Vec::new() };
    optimised.program.bodies().for_each(|body| hoister.block(body));
    for (repetition, id) in hoister.hoisted {
        optimised.hoisted.entry(repetition).or_default().push(id);
        optimised.note("hoist", id, "is worked out once for a whole loop");
    }
}

impl Hoister<'_> {
    fn enter(&mut self, repetition: Option<Repetition>, varying: BTreeSet<State>) {
        self.levels.push(Level { repetition, varying });
    }

    fn block(&mut self, block: &[Statement]) {
        block.iter().for_each(|statement| with_stack(|| self.statement(statement)));
    }

    fn statement(&mut self, statement: &Statement) {
        let mut condition = None;
        match (&statement.kind, statement.query()) {
            (_, Some(query)) => self.query(query, None),
            (StatementKind::Loop { kind: LoopKind::While(test), .. }, _) => condition = Some(*test),
            _ => statement.exprs().into_iter().for_each(|id| self.expr(id)),
        }
        let (StatementKind::For { body, .. }
        | StatementKind::Search { body, .. }
        | StatementKind::Loop { body, .. }) = &statement.kind
        else {
            return statement.blocks().into_iter().for_each(|block| self.block(block));
        };
        let mut varying = self.optimised.effects.of_block(&self.optimised.program, body).writes;
        varying.extend(declared_in(std::slice::from_ref(statement)).into_iter().map(State::Slot));
        if let StatementKind::Search { .. } = statement.kind {
            varying.insert(State::Path);
        }
        self.enter(Some(Repetition::Loop(statement.span.start)), varying);
        condition.into_iter().for_each(|id| self.expr(id));
        self.block(body);
        self.levels.pop();
    }

    fn query(&mut self, query: &Query, element: Option<ExprId>) {
        let outer = self.levels.len();
        let names_from = |at: usize| {
            let names = query.clauses[at..].iter().filter_map(|clause| clause.kind.slot());
            names.map(State::Slot).collect()
        };
        // A name before the first source is new to the loops round the query.
        self.enter(None, names_from(0));
        let up_to_first_source = self.levels.len() + 1;
        for (at, clause) in query.clauses.iter().enumerate() {
            self.expr(clause.value);
            if let ClauseKind::Source(slot) = clause.kind {
                self.enter(Some(Repetition::Source(slot)), names_from(at));
            }
        }
        // Keys, and then the elements in their order, are worked out once the sources have ended.
        if !query.keys.is_empty() {
            self.levels.truncate(up_to_first_source);
        }
        query.keys.iter().map(|key| key.value).chain(element).for_each(|id| self.expr(id));
        self.levels.truncate(outer);
    }

    fn expr(&mut self, id: ExprId) {
        let is_walked = matches!(
            self.optimised.program[id].kind,
            ExprKind::Range(..)
                | ExprKind::Pieces(_)
                | ExprKind::Builtin { builtin: Builtin::Cells | Builtin::Area, .. }
        );
        if is_walked { with_stack(|| self.parts(id)) } else { self.built(id) }
    }

    /// An expression whose value is made, and not only gone through.
    fn built(&mut self, id: ExprId) {
        if self.optimised.constant(id).is_some() {
            return;
        }
        let Some((level, repetition)) = self.outermost_unchanging(id) else {
            return with_stack(|| self.parts(id));
        };
        self.hoisted.push((repetition, id));
        // Some of it may stay the same for longer still.
        let inner = self.levels.split_off(level);
        self.enter(None, inner.iter().flat_map(|level| &level.varying).copied().collect());
        with_stack(|| self.parts(id));
        self.levels.pop();
        self.levels.extend(inner);
    }

    fn parts(&mut self, id: ExprId) {
        let program = &self.optimised.program;
        match &program[id].kind {
            ExprKind::Comprehension(list) => self.query(&list.query, Some(list.element)),
            &ExprKind::After { value, action } => {
                self.parts(action);
                self.enter(None, self.optimised.effects.of_expr(program, action).writes);
                self.expr(value);
                self.levels.pop();
            }
            &ExprKind::Arithmetic(_, a, b) => [a, b].into_iter().for_each(|part| self.built(part)),
            // A query that may be cut short has no value of its own.
            ExprKind::Builtin { builtin, arguments, .. }
                if let [Some(first), ref rest @ ..] = arguments[..]
                    && matches!(&program[first].kind, ExprKind::Comprehension(list) if list.may_stop_for(*builtin)) =>
            {
                self.parts(first);
                rest.iter().flatten().for_each(|&argument| self.expr(argument));
            }
            kind => kind.children().into_iter().for_each(|child| self.expr(child)),
        }
    }

    fn outermost_unchanging(&self, id: ExprId) -> Option<(usize, Repetition)> {
        let program = &self.optimised.program;
        if self.levels.iter().all(|level| level.repetition.is_none()) || !self.is_worth_keeping(id)
        {
            return None;
        }
        let effects = self.optimised.effects.of_expr(program, id);
        // A look-ahead may make a piece, which is a different one each time.
        let may_make_pieces = program[id].ty.holds_pieces()
            && program.walk(id).any(|part| program[part].kind.runs_statements());
        if effects.emits
            || effects.reads_everything
            || !effects.writes.is_empty()
            || may_make_pieces
        {
            return None;
        }
        let changing = self.levels.iter().rposition(|it| !it.varying.is_disjoint(&effects.reads));
        let mut unchanging = changing.map_or(0, |at| at + 1)..self.levels.len();
        unchanging.find_map(|at| Some((at, self.levels[at].repetition?)))
    }

    fn is_worth_keeping(&self, id: ExprId) -> bool {
        let program = &self.optimised.program;
        let is_an_instruction = |part: &ExprId| match program[*part].kind {
            ExprKind::Slot(_) | ExprKind::Not(_) => false,
            ExprKind::Field(of, _) => program[of].ty != Type::Cell,
            _ => self.optimised.constant(*part).is_none(),
        };
        // A use takes one instruction to test whether it is known, and another to test a truth.
        let cost_of_use = usize::from(!is_worked_out_ahead(program, id)) * 2
            + usize::from(program[id].ty == Type::Truth);
        let saves_steps = || program.walk(id).filter(is_an_instruction).count() > cost_of_use;
        program[id].ty != Type::Nothing
            && (is_costly(self.optimised, id) || program[id].ty.is_scalar() && saves_steps())
    }
}

/// Whether a hoisted value is worked out when its loop starts, as it only reads fields.
pub fn is_worked_out_ahead(program: &Program, id: ExprId) -> bool {
    use ExprKind::*;
    program[id].ty.is_scalar()
        && program
            .walk(id)
            .all(|part| matches!(program[part].kind, Slot(_) | Word(_) | Field(..) | Cell(..)))
}

/// Whether it takes more than a few instructions, or memory.
fn is_costly(optimised: &Optimised, id: ExprId) -> bool {
    use Builtin::*;
    let program = &optimised.program;
    program.walk(id).any(|part| match &program[part].kind {
        _ if optimised.constant(part).is_some() => false,
        ExprKind::Builtin { builtin, .. } => {
            !builtin.takes_constant_time()
                && !matches!(builtin, Abs | Sign | Wrap | Turn | Veer | Direction | Manhattan)
        }
        ExprKind::Call(..)
        | ExprKind::Comprehension(_)
        | ExprKind::After { .. }
        | ExprKind::Record { .. } => true,
        ExprKind::Slot(_) | ExprKind::Range(..) | ExprKind::Pieces(_) => false,
        _ => matches!(program[part].ty, Type::List(_)),
    })
}
