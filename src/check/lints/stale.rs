//! A later source of a `for` that reads what the body writes.
//!
//! `for id in 1..16, cell in cells(id) { move(…) }` looks like two loops, but the whole query is
//! worked out before the first pass. So `cells(2)` is where those cells were, not where they are.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{is_kind_of_value, kinds_given};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{
    Access, BOARD, Clause, ClauseKind, ExprId, ExprKind, Function, FunctionId, LayerId, Program,
    Query, SlotId, Statement, StatementKind, each_statement,
};
use crate::runtime::builtins::Builtin;
use crate::runtime::limits::with_stack;
use crate::runtime::value::Type;
use crate::source::Span;

/// Each loop looks through the `def`s that it calls. After this many steps in all, none is warned of.
const STEPS: usize = 1 << 21;

/// Something that can be read and written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    /// The length of a list, or the rows and columns of a grid.
    Size(SlotId),
    Contents(SlotId),
    Added(LayerId),
    Removed(LayerId),
    Field(LayerId, usize),
}

struct Scan<'p> {
    program: &'p Program,
    steps: usize,
    /// The `def`s that the present body calls.
    seen: FxHashSet<FunctionId>,
    /// Each with a statement of the body that writes it.
    writes: FxHashMap<State, Span>,
}

pub fn warnings(program: &Program) -> Vec<Diagnostic> {
    let mut scan = Scan { program, steps: 0, seen: Default::default(), writes: Default::default() };
    let of_loop = |statement: &Statement| match &statement.kind {
        StatementKind::For { query, body } => scan.of_loop(query, body),
        _ => None,
    };
    program.statements().into_iter().filter_map(of_loop).collect()
}

impl Scan<'_> {
    fn of_loop(&mut self, query: &Query, body: &[Statement]) -> Option<Diagnostic> {
        let is_source = |clause: &&Clause| matches!(clause.kind, ClauseKind::Source(_));
        let mut later = query.clauses.iter().filter(is_source).skip(1).peekable();
        later.peek()?;
        (self.seen, self.writes) = Default::default();
        self.write_body(body, true);
        // Reading in a `with` what the body writes is how a file says "all at the same time".
        let named = query.clauses.iter().filter(|it| matches!(it.kind, ClauseKind::With(_)));
        for state in self.reads(named.map(|clause| clause.value).collect()) {
            self.writes.remove(&state);
        }
        later.find_map(|source| {
            // `for` skips the pieces that are removed, so a list of them is not stale for that.
            let harmless = self.program[source.value].ty.layer().map(State::Removed);
            let reads =
                self.reads(vec![source.value]).into_iter().filter(|&it| Some(it) != harmless);
            let write = reads.filter_map(|state| self.writes.get(&state)).min()?;
            Some(self.warning(source, *write))
        })
    }

    fn warning(&self, source: &Clause, write: Span) -> Diagnostic {
        let name = source.kind.slot().map_or("", |slot| &self.program[slot].name);
        let message =
            "this source is worked out before the loop starts, and misses what it changes";
        Diagnostic::warning(codes::STALE_SOURCE, source.span, message)
            .label("read before the first pass")
            .related(write, "changed here")
            .help(format!(
                "to see the changes, give `{name}` a `for` of its own in the body; if the old list is meant, write `with old = …, {name} in old`"
            ))
    }

    /// With `breaks_out`, a `break` in this block leaves the loop that is looked at.
    fn write_body(&mut self, block: &[Statement], breaks_out: bool) {
        // No pass follows what is written on the way out.
        match block.last().map(|statement| &statement.kind) {
            Some(StatementKind::Return(_)) => return,
            Some(StatementKind::Break) if breaks_out => return,
            _ => {}
        }
        for statement in block {
            use StatementKind::{For, Loop, Search};
            self.write(statement, &[], statement.span);
            let is_loop = matches!(statement.kind, For { .. } | Loop { .. } | Search { .. });
            for inner in statement.blocks() {
                self.write_body(inner, breaks_out && !is_loop);
            }
        }
    }

    /// `locals` are the names of the `def` that the statement is in, which end with the call.
    fn write(&mut self, statement: &Statement, locals: &[SlotId], at: Span) {
        let program = self.program;
        self.steps += 1;
        if self.steps > STEPS {
            return;
        }
        let mut written = Vec::new();
        if let StatementKind::Assign { place, .. } = &statement.kind
            && locals.binary_search(&place.slot).is_err()
        {
            written.push(State::Contents(place.slot));
            written.extend(place.path.is_empty().then_some(State::Size(place.slot)));
        }
        if let StatementKind::AssignPieces { owner, path, .. } = &statement.kind
            && let Some(layer) = program[*owner].ty.layer()
            && let Some(&Access::Field(field)) = path.first()
        {
            written.push(State::Field(layer, field));
        }
        // An action is only ever a statement's whole value.
        for id in statement.exprs() {
            if let ExprKind::Call(function, _) = program[id].kind
                && self.seen.insert(function)
            {
                let Function { body, locals, .. } = &program[function];
                with_stack(|| each_statement(body, &mut |inner| self.write(inner, locals, at)));
            } else if let ExprKind::Builtin { builtin, arguments, .. } = &program[id].kind {
                written.extend(self.written_by(*builtin, arguments));
            }
        }
        for state in written {
            self.writes.entry(state).or_insert(at);
        }
    }

    fn written_by(&self, builtin: Builtin, arguments: &[Option<ExprId>]) -> Option<State> {
        if builtin.signature().effect.changes_board() {
            return Some(State::Contents(BOARD));
        }
        let first = &self.program[(*arguments.first()?)?];
        if let (Builtin::Add, &ExprKind::Layer(layer)) = (builtin, &first.kind) {
            return Some(State::Added(layer));
        }
        first.ty.layer().filter(|_| builtin == Builtin::Remove).map(State::Removed)
    }

    /// What some expressions read, with the `def`s that they call.
    fn reads(&mut self, roots: Vec<ExprId>) -> Vec<State> {
        let (program, mut called) = (self.program, FxHashSet::default());
        let is_grid = |id: ExprId| matches!(program[id].ty, Type::Grid(_));
        let members = |layer| [State::Added(layer), State::Removed(layer)];
        let holds = |kind| is_kind_of_value(program, kind);
        // Of the expressions in `sized` only the size is read. Each comes after the one round it.
        let (mut reads, mut sized) = (Vec::new(), FxHashSet::default());
        if self.steps > STEPS {
            return reads;
        }
        for (id, _) in program.reach(&[], roots, &mut called) {
            self.steps += 1;
            match program[id].kind {
                ExprKind::Slot(slot) if sized.contains(&id) => reads.push(State::Size(slot)),
                ExprKind::Slot(slot) => reads.extend([State::Size(slot), State::Contents(slot)]),
                ExprKind::Pieces(layer) => reads.extend(members(layer)),
                ExprKind::PiecesAt(layer, _) | ExprKind::Layer(layer) => {
                    reads.extend(members(layer));
                    reads.push(State::Field(layer, program[layer].at()));
                }
                ExprKind::Field(of, _) | ExprKind::In(_, of) if is_grid(of) => sized.extend([of]),
                ExprKind::Field(owner, field) => {
                    reads.extend(program[owner].ty.layer().map(|it| State::Field(it, field)));
                }
                ExprKind::Is(_, kind) if holds(kind) => reads.push(State::Contents(BOARD)),
                ExprKind::Builtin { builtin, ref arguments, .. } => {
                    if builtin == Builtin::Groups || kinds_given(builtin, arguments).any(holds) {
                        reads.push(State::Contents(BOARD));
                    } else if matches!(builtin, Builtin::Count | Builtin::Cells) {
                        sized.extend(arguments[0]);
                    }
                }
                // The others read only through their parts.
                _ => {}
            }
        }
        for function in called {
            each_statement(&program[function].body, &mut |_| self.steps += 1);
        }
        reads
    }
}
