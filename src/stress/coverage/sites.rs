//! Which parts of a rule file are watched, and for what.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::facts::{Fact, Site};
use crate::ir::{
    ClauseKind, ExprId, ExprKind, LoopKind, Program, Query, Statement, StatementKind,
    each_statement,
};
use crate::runtime::builtins::Builtin;
use crate::runtime::limits::with_stack;
use crate::runtime::value::Type;
use crate::source::Span;

pub struct Sites {
    /// For each expression.
    pub roles: Vec<Role>,
    pub limits: Vec<Limit>,
    /// The situations that a thorough test should meet, each once it has met another. So what lies
    /// inside a statement that never ran, or follows it in its block, is not missed.
    expected: Vec<(Site, Option<Site>)>,
}

/// A number in the rules that a value is compared with, or that a loop stops at.
pub struct Limit {
    /// Where the number is written.
    pub span: Span,
    pub value: i64,
    /// What says how near a run came to it.
    pub site: Site,
}

/// Chance alone reaches a smaller number.
const LEAST_LIMIT: i64 = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It is constant, says which inputs are valid, or shares its text with the one round it.
    Unwatched,
    Value,
    /// The test of this `where`.
    Filter(Span),
    /// It gives the pieces that this statement moves.
    Moved(Span),
}

impl Sites {
    pub fn of(program: &Program) -> Self {
        let roles = vec![Role::Unwatched; program.exprs.len()];
        let mut sites = Self { roles, limits: Vec::new(), expected: Vec::new() };
        blocks_of_rules(program).into_iter().for_each(|block| sites.block(program, block, None));
        sites
    }

    /// The statements, branches and ways to decide that are not among those met, in the file's order.
    pub fn unreached(&self, met: impl Iterator<Item = Site>) -> BTreeSet<Site> {
        let met: FxHashSet<_> = met.collect();
        let missed = self.expected.iter().filter(|(site, after)| {
            !met.contains(site) && after.is_none_or(|after| met.contains(&after))
        });
        missed.map(|(site, _)| *site).collect()
    }

    fn block(&mut self, program: &Program, block: &[Statement], mut after: Option<Site>) {
        for statement in block.iter().filter(|it| is_a_rule(program, it)) {
            let runs = Site::new(statement.span, Fact::Runs);
            self.expected.push((runs, after.replace(runs)));
            // From the inside out, as the role of a part depends on the whole.
            let exprs: Vec<_> =
                statement.exprs().into_iter().flat_map(|it| program.walk(it)).collect();
            exprs.into_iter().rev().for_each(|id| self.expr(program, id, runs));
            self.statement(program, statement, runs);
            for inner in statement.blocks() {
                with_stack(|| self.block(program, inner, after));
            }
        }
    }

    fn statement(&mut self, program: &Program, statement: &Statement, runs: Site) {
        statement.query().into_iter().for_each(|query| self.filters(query));
        let passes = Site::new(statement.span, Fact::Passes);
        match &statement.kind {
            // That a condition never holds shows as a statement that never runs.
            StatementKind::If { arms, otherwise } if otherwise.is_empty() => {
                let span = program[arms[arms.len() - 1].0].span;
                self.expect(span, Fact::Fails, Site::new(span, Fact::Holds));
            }
            StatementKind::Pick { query, .. } | StatementKind::IfPick { query, .. } => {
                query.keys.iter().for_each(|key| self.expect(key.span, Fact::Decides, runs));
            }
            StatementKind::AssignPieces { owner, .. } => {
                self.roles[owner.0] = Role::Moved(runs.span)
            }
            StatementKind::Loop { kind: LoopKind::Times(count), .. } => {
                self.limit(program, *count, passes)
            }
            StatementKind::For { query, .. }
                if let ExprKind::Range(_, last) = program[query.clauses[0].value].kind =>
            {
                self.limit(program, last, passes);
            }
            _ => {}
        }
    }

    /// `runs` is that its statement does.
    fn expr(&mut self, program: &Program, id: ExprId, runs: Site) {
        use ExprKind::{Compare, Comprehension, If, List, Not, Offset, Offsets, Slot, Text, Word};
        match &program[id].kind {
            Word(_) | Text(_) | Offset(_) | Offsets(_) | List(_) => return,
            Slot(slot) if program.kinds().iter().any(|(kind, _)| kind == slot) => return,
            // `is not` is a `not` round an `is`, and one outcome says it all.
            Not(inner) => self.roles[inner.0] = Role::Unwatched,
            Comprehension(list) => self.filters(&list.query),
            &Compare(_, a, b) => {
                self.limit(program, b, Site::new(program[a].span, Fact::High));
                self.limit(program, a, Site::new(program[b].span, Fact::High));
            }
            If(test, ..) => self.expect_both(program[*test].span, Fact::Holds, Fact::Fails),
            ExprKind::Builtin { builtin, arguments, .. } => match (builtin, &arguments[..]) {
                (Builtin::Wrap, _) => self.expect(program[id].span, Fact::Wraps, runs),
                (Builtin::Groups, [_, Some(_), None, ..]) => {
                    self.expect(program[id].span, Fact::SharedWild, runs)
                }
                _ => {}
            },
            _ => {}
        }
        self.roles[id.0] = Role::Value;
    }

    fn expect(&mut self, span: Span, fact: Fact, after: Site) {
        self.expected.push((Site::new(span, fact), Some(after)));
    }

    /// A test that went one way should go the other way too.
    fn expect_both(&mut self, span: Span, one: Fact, other: Fact) {
        self.expect(span, one, Site::new(span, other));
        self.expect(span, other, Site::new(span, one));
    }

    /// Notes a limit, if `bound` is a number or a name that is first set to one.
    fn limit(&mut self, program: &Program, bound: ExprId, site: Site) {
        let named = program.body.iter().find_map(|statement| match statement.kind {
            StatementKind::Let(slot, value) if program.slot_of(bound) == Some(slot) => Some(value),
            _ => None,
        });
        let bound = &program[named.unwrap_or(bound)];
        if let (ExprKind::Word(value @ LEAST_LIMIT..), Type::Integer) = (&bound.kind, &bound.ty) {
            self.limits.push(Limit { span: bound.span, value: *value, site });
        }
    }

    fn filters(&mut self, query: &Query) {
        for clause in query.clauses.iter().filter(|clause| clause.kind == ClauseKind::Where) {
            self.roles[clause.value.0] = Role::Filter(clause.span);
            self.expect_both(clause.span, Fact::Admits, Fact::TurnsAway);
        }
    }
}

/// Whether a solution has something like it, as it has no declaration and no `require`.
pub fn is_a_rule(program: &Program, statement: &Statement) -> bool {
    use StatementKind::{Adjacency, Gravity, Input, Kinds};
    !matches!(statement.kind, Input(_) | Kinds(_) | Adjacency { .. } | Gravity { .. })
        && requirement(program, statement).is_none()
}

/// The call of `require` that a statement is, if it is one.
pub fn requirement(program: &Program, statement: &Statement) -> Option<ExprId> {
    let StatementKind::Do(call) = statement.kind else { return None };
    matches!(program[call].kind, ExprKind::Builtin { builtin: Builtin::Require, .. })
        .then_some(call)
}

/// The top level, and the body of each `def` that is called from anywhere but a `require`.
pub fn blocks_of_rules(program: &Program) -> Vec<&[Statement]> {
    let (mut blocks, mut called, mut next) = (vec![&program.body[..]], FxHashSet::default(), 0);
    while let Some(&block) = blocks.get(next) {
        next += 1;
        each_statement(block, &mut |statement| {
            let roots = statement.exprs().into_iter().filter(|_| is_a_rule(program, statement));
            let callees =
                roots.flat_map(|it| program.walk(it)).filter_map(|id| program[id].kind.callee());
            blocks.extend(callees.filter(|&it| called.insert(it)).map(|it| &program[it].body[..]));
        });
    }
    blocks
}
