//! Turns what the evaluator tells into facts.

use std::cell::Cell as Counter;

use rustc_hash::FxHashMap;

use super::Coverage;
use super::calls::Call;
use super::facts::{Fact, Site};
use super::sites::{Role, Sites, is_a_rule, requirement};
use crate::engine::{Fact as Told, Offer, Probe, State};
use crate::ir::{BOARD, ExprId, ExprKind, Program, Query, Statement, StatementKind};
use crate::runtime::builtins::Builtin;
use crate::runtime::operator::{Arithmetic, Comparison};
use crate::runtime::value::{Cell, Kind, Piece, Shape, Type, Value};
use crate::source::Span;

/// What it costs to begin and end a watched run, in the engine's units of work.
const START_WORK: u64 = 4000;

pub struct Watcher<'a> {
    pub(super) program: &'a Program,
    sites: &'a Sites,
    values: FxHashMap<Site, i64>,
    /// The latest value of each expression that is a word, for the operator round it.
    words: Vec<i64>,
    /// The calls under way whose results are looked at, with their arguments.
    pub(super) calls: Vec<Call>,
    /// Pieces that a statement is about to move or has just made.
    pub(super) arrivals: Vec<(Span, Piece)>,
    /// Looks at what the statement before has declared.
    declared: Option<fn(&mut Self, &mut State)>,
    /// The `require` that is being checked, inside which nothing counts.
    checking: Option<ExprId>,
    last_print: Span,
    told: u64,
    /// A situation to look out for, with the count of the steps that are done.
    pub awaited: Option<(Site, &'a Counter<u64>)>,
    /// The step in which that was first met.
    pub first_step: Option<u64>,
}

impl<'a> Watcher<'a> {
    pub fn new(program: &'a Program, sites: &'a Sites) -> Self {
        Self {
            program,
            sites,
            values: FxHashMap::with_capacity_and_hasher(256, Default::default()),
            words: vec![0; program.exprs.len()],
            calls: Vec::new(),
            arrivals: Vec::new(),
            declared: None,
            checking: None,
            last_print: Span::default(),
            told: 0,
            awaited: None,
            first_step: None,
        }
    }

    pub fn work(&self) -> u64 {
        START_WORK + 3 * self.told
    }

    pub fn finish(mut self, answer: &str) -> Coverage {
        if let Ok(number) = answer.trim().parse::<i64>() {
            self.measure(self.last_print, Fact::AnswerHigh, number);
            self.count_if(number == 0, self.last_print, Fact::AnswerZero);
            self.count_if(number == -1, self.last_print, Fact::AnswerMinusOne);
        }
        Coverage::new(self.values.into_iter().collect())
    }

    pub(super) fn count_with(&mut self, span: Span, fact: Fact, name: Option<Span>) {
        let site = Site { span, fact, name };
        *self.values.entry(site).or_default() += 1;
        if let Some((_, steps)) = self.awaited.filter(|(awaited, _)| *awaited == site) {
            // The end of a loop comes after its last step, and all else before the step that it leads to.
            let is_over = matches!(site.fact, Fact::NoPass | Fact::OnePass | Fact::SeveralPasses);
            self.first_step.get_or_insert(steps.get() + u64::from(!is_over));
        }
    }

    pub(super) fn measure(&mut self, span: Span, fact: Fact, value: i64) {
        let most = self.values.entry(Site::new(span, fact)).or_insert(value);
        *most = value.max(*most);
    }

    pub(super) fn count_if(&mut self, happens: bool, span: Span, fact: Fact) {
        if happens {
            self.count_with(span, fact, None);
        }
    }

    /// Counts the first fact for 0, the next for 1, and the last for any more.
    fn count_of<const N: usize>(&mut self, span: Span, number: usize, facts: [Fact; N]) {
        self.count_with(span, facts[number.min(N - 1)], None);
    }

    /// Each declared kind, with the place of its name.
    pub(super) fn kinds(&self, state: &mut State) -> Vec<(Span, Kind)> {
        let slots = self.program.kinds().iter().map(|&(slot, _)| slot);
        slots
            .filter_map(|slot| Some((self.program[slot].span, Kind::of_values(state.value(slot))?)))
            .collect()
    }

    fn statement(&mut self, statement: &Statement, state: &mut State) {
        self.declared.take().into_iter().for_each(|look| look(self, state));
        match statement.kind {
            StatementKind::Input(_) => self.declared = Some(Self::input),
            StatementKind::Kinds(_) => self.declared = Some(Self::first_board),
            _ => self.checking = requirement(self.program, statement),
        }
        self.count_if(is_a_rule(self.program, statement), statement.span, Fact::Runs);
    }

    fn input(&mut self, state: &mut State) {
        for field in self.program.fields() {
            let name = &self.program[field.slot];
            // The name of `board` has no place of its own.
            let span =
                Span::new(field.span.start, field.span.end.min(field.span.start + name.name.len()));
            match state.value(field.slot) {
                &Value::Word(number) if name.ty == Type::Integer => {
                    self.measure(span, Fact::InputHigh, number);
                    self.measure(span, Fact::InputLow, number.saturating_neg());
                }
                Value::List(list) => self.list(span, list.length()),
                Value::Grid(grid) => {
                    let Shape { rows, cols } = grid.shape();
                    self.count_if(rows == 1, span, Fact::OneRow);
                    self.count_if(cols == 1, span, Fact::OneColumn);
                    self.count_if(rows > cols, span, Fact::Tall);
                    self.count_if(rows < cols, span, Fact::Wide);
                    self.count_if(rows != cols, span, Fact::Oblong);
                    self.measure(span, Fact::Cells, grid.values().len() as i64);
                }
                _ => {}
            }
        }
    }

    fn first_board(&mut self, state: &mut State) {
        let is_read = self.program.fields().iter().any(|field| field.slot == BOARD);
        let Some(board) = Some(state.board()).filter(|_| is_read) else { return };
        for (span, kind) in self.kinds(state) {
            let name = Some(span);
            let cells = board.values().iter().filter(|&&value| kind.covers(value)).count();
            self.count_with(span, if cells == 0 { Fact::LacksKind } else { Fact::HasKind }, name);
            if cells > 1 {
                self.count_with(span, Fact::SeveralOfKind, name);
            }
        }
    }

    fn value(&mut self, id: ExprId, value: &Value, state: &mut State) {
        if let Value::Word(word) = value {
            self.words[id.0] = *word;
        }
        if let Some(call) = self.calls.pop_if(|call| call.0 == id) {
            self.result(call, value, state);
        }
        let role = self.sites.roles[id.0];
        let expr = &self.program[id];
        match (role, value) {
            (Role::Unwatched, _) => {}
            (Role::Moved(span), Value::List(pieces)) => {
                self.arrivals.extend(pieces.pieces().next_back().map(|piece| (span, piece)))
            }
            (Role::Moved(span), piece) => self.arrivals.push((span, piece.piece())),
            (_, &Value::Word(word)) if expr.ty == Type::Truth => {
                match role {
                    Role::Filter(clause) => {
                        self.count_of(clause, word as usize, [Fact::TurnsAway, Fact::Admits])
                    }
                    _ => self.count_of(expr.span, word as usize, [Fact::Fails, Fact::Holds]),
                }
                if let ExprKind::Compare(comparison, a, b) = expr.kind {
                    let is_order = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
                    let are_equal =
                        self.program[a].ty.is_word() && self.words[a.0] == self.words[b.0];
                    self.count_if(is_order && are_equal, expr.span, Fact::EqualSides);
                }
            }
            (_, &Value::Word(number)) if expr.ty == Type::Integer => self.integer(id, number),
            (_, &Value::Cell(cell)) => self.cell(id, cell, state),
            (_, Value::List(list)) => self.list(expr.span, list.length()),
            _ => {}
        }
    }

    fn integer(&mut self, id: ExprId, number: i64) {
        let span = self.program[id].span;
        self.measure(span, Fact::High, number);
        self.measure(span, Fact::Low, number.saturating_neg());
        self.count_if(number == 0, span, Fact::Zero);
        self.count_if(number < 0, span, Fact::Negative);
        self.count_if(i32::try_from(number).is_err(), span, Fact::Beyond32Bits);
        if let ExprKind::Arithmetic(operator @ (Arithmetic::Divide | Arithmetic::Remainder), a, b) =
            self.program[id].kind
        {
            let is_inexact =
                self.words[a.0].checked_rem(self.words[b.0]).is_some_and(|rest| rest != 0);
            self.count_if(operator == Arithmetic::Divide && is_inexact, span, Fact::Inexact);
            self.count_if(self.words[a.0] < 0, span, Fact::NegativeDividend);
        }
    }

    fn cell(&mut self, id: ExprId, cell: Cell, state: &mut State) {
        let expr = &self.program[id];
        // Offsets are cells too. Only a sum is sure to be meant as a place.
        let is_step =
            matches!(expr.kind, ExprKind::Arithmetic(Arithmetic::Add | Arithmetic::Subtract, ..));
        let Some(board) = Some(state.board()).filter(|board| !board.values().is_empty()) else {
            return;
        };
        let shape = board.shape();
        if !shape.holds(cell) {
            return self.count_if(is_step, expr.span, Fact::OffBoard);
        }
        self.count_if(cell.row == 1, expr.span, Fact::InTopRow);
        self.count_if(cell.row == shape.rows as i64, expr.span, Fact::InBottomRow);
        self.count_if(cell.col == 1, expr.span, Fact::InFirstColumn);
        self.count_if(cell.col == shape.cols as i64, expr.span, Fact::InLastColumn);
    }

    fn list(&mut self, span: Span, length: u64) {
        self.count_of(span, length.min(2) as usize, [Fact::Empty, Fact::Single, Fact::Several]);
        self.measure(span, Fact::Long, length.try_into().unwrap_or(i64::MAX));
    }

    /// `keys` has the best value of each key that was needed, and how many candidates had it.
    fn pick(&mut self, query: &Query, candidates: usize, keys: &[(Value, usize)]) {
        let facts = [Fact::NoCandidate, Fact::OneCandidate, Fact::SeveralCandidates];
        self.count_of(query.span, candidates, facts);
        let mut are_zero = true;
        for (position, (key, (best, left))) in query.keys.iter().zip(keys).enumerate() {
            let (tie, zero) =
                [(Fact::Tie, Fact::ZeroKey), (Fact::LongTie, Fact::ZeroKeys)][position.min(1)];
            self.count_with(key.span, if *left == 1 { Fact::Decides } else { tie }, None);
            are_zero &= *best == Value::Word(0) && self.program[key.value].ty == Type::Integer;
            self.count_if(are_zero, key.span, zero);
        }
    }

    /// Looks at the cells that pieces have come to, now that their statement is over.
    fn settle_arrivals(&mut self, state: &mut State) {
        while let Some((span, piece)) = self.arrivals.pop() {
            let (layer, at) = (state.pieces.rows.layer(piece), state.pieces.rows.at(piece));
            let crowd = state.pieces.count_at(layer, at).unwrap_or(0);
            self.count_if(crowd > 1, span, Fact::SharedCell);
            self.measure(span, Fact::Crowd, crowd as i64);
        }
    }
}

impl Probe for Watcher<'_> {
    fn note(&mut self, told: Told, state: &mut State) {
        self.told += 1;
        if let Some(call) = self.checking {
            self.checking =
                Some(call).filter(|_| !matches!(told, Told::Value(id, _) if id == call));
            return;
        }
        match told {
            Told::Statement(statement) => {
                self.settle_arrivals(state);
                self.statement(statement, state);
            }
            Told::Value(id, value) => self.value(id, value, state),
            Told::Call(id, Builtin::Print, _) => self.last_print = self.program[id].span,
            Told::Call(id, builtin, arguments) => self.call(id, builtin, arguments, state),
            Told::Picked { query, candidates, keys } => self.pick(query, candidates, keys),
            Told::Looped { statement: &Statement { span, .. }, passes } => {
                self.settle_arrivals(state);
                let facts = [Fact::NoPass, Fact::OnePass, Fact::SeveralPasses];
                self.count_of(span, passes.min(2) as usize, facts);
                self.measure(span, Fact::Passes, passes.try_into().unwrap_or(i64::MAX));
            }
            Told::Offered(span, offer) => {
                self.count_if(offer == Offer::Known, span, Fact::OfferedAgain);
                self.count_if(offer == Offer::Cheaper, span, Fact::OfferedCheaper);
            }
        }
    }
}
