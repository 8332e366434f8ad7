//! The situations inside built-ins, worked out from their arguments and results.

use std::iter::successors;

use super::facts::Fact;
use super::watcher::Watcher;
use crate::engine::State;
use crate::ir::ExprId;
use crate::runtime::builtins::Builtin;
use crate::runtime::value::{Cell, Grid, Kind, List, Value};
use crate::source::Span;

pub type Call = (ExprId, Builtin, Vec<Option<Value>>);
type Arguments<'a> = &'a [Option<Value>];

impl Watcher<'_> {
    /// A built-in is about to be called.
    pub(super) fn call(
        &mut self,
        id: ExprId,
        builtin: Builtin,
        arguments: Arguments,
        state: &mut State,
    ) {
        use Builtin::{Add, Distances, Fall, Groups, Ray, Reach, Regions, Wrap};
        let span = self.program[id].span;
        match (builtin, arguments) {
            (Fall, _) => self.fall(span, arguments, state.board(), state),
            (Wrap, [Some(Value::Cell(cell))]) => {
                let board = state.board();
                let is_far =
                    |at: i64, side: usize| !(1 - side as i64..=2 * side as i64).contains(&at);
                let is_far = is_far(cell.row, board.rows()) || is_far(cell.col, board.cols());
                self.count_if(!board.shape().holds(*cell), span, Fact::Wraps);
                self.count_if(is_far, span, Fact::WrapsFar);
            }
            (Groups | Regions | Reach | Distances | Ray | Add, _) => {
                self.calls.push((id, builtin, arguments.to_vec()))
            }
            _ => {}
        }
    }

    /// One of those calls has returned.
    pub(super) fn result(
        &mut self,
        (id, builtin, arguments): Call,
        result: &Value,
        state: &mut State,
    ) {
        let (span, board) = (self.program[id].span, state.board());
        match (builtin, &arguments[..], result) {
            (Builtin::Groups, [_, wild, ..], Value::List(groups)) => {
                self.groups(span, groups, wild.as_ref().and_then(Kind::of_values), board);
            }
            (Builtin::Regions, _, Value::List(groups)) => self.groups(span, groups, None, board),
            (Builtin::Reach | Builtin::Distances, [_, through, ..], Value::List(found)) => {
                if let Some(through) = through.as_ref().map_or(Some(Kind::ANY), Kind::of_values) {
                    self.flood(span, found, &through, board, state);
                }
            }
            (Builtin::Ray, [Some(from), Some(direction), _, limit], Value::List(cells)) => {
                let last = cells.cells().last().copied().unwrap_or(from.cell());
                let is_at_edge =
                    last.checked_add(direction.cell()).and_then(|it| board.get(it)).is_none();
                let is_at_limit =
                    limit.as_ref().is_some_and(|limit| limit.word() == cells.len() as i64);
                self.count_if(is_at_edge && !is_at_limit, span, Fact::ReachesEdge);
                self.count_if(!is_at_edge && !is_at_limit, span, Fact::Blocked);
            }
            (Builtin::Add, [Some(Value::Layer(layer)), ..], _) => {
                let newest = state.pieces.iter(*layer).next_back();
                self.arrivals.extend(newest.map(|piece| (span, piece)));
            }
            _ => {}
        }
    }

    fn groups(&mut self, span: Span, groups: &List, wild: Option<Kind>, board: &Grid) {
        let shape = board.shape();
        let is_wild =
            |index: usize| wild.as_ref().is_some_and(|wild| wild.covers(board.values()[index]));
        let mut owners = vec![None; shape.size()];
        for (number, group) in groups.iter().enumerate() {
            let cells = group.cells();
            for index in cells.iter().filter_map(|&cell| shape.index_of(cell)) {
                self.count_if(is_wild(index), span, Fact::WildInGroup);
                self.count_if(owners[index].replace(number).is_some(), span, Fact::SharedWild);
            }
            self.count_if(cells.len() == 1, span, Fact::LoneCell);
            self.measure(span, Fact::LargeGroup, cells.len() as i64);
            if let Some(first) = cells.first() {
                let steps = shape.rows as i64 - first.row + shape.cols as i64 - first.col;
                self.measure(span, Fact::LateGroup, -steps);
                self.count_if(steps <= 2, span, Fact::InLastCorner);
            }
        }
        let owner = |row: usize, col: usize| owners[row * shape.cols + col];
        let are_apart = |a: Option<usize>, b: Option<usize>| a.is_some() && b.is_some() && a != b;
        let touches = (1..shape.rows).any(|row| {
            (1..shape.cols).any(|col| {
                are_apart(owner(row - 1, col - 1), owner(row, col))
                    || are_apart(owner(row - 1, col), owner(row, col - 1))
            })
        });
        self.count_if(touches, span, Fact::TouchAtCorner);
    }

    fn flood(&mut self, span: Span, found: &List, through: &Kind, board: &Grid, state: &mut State) {
        let mut missed: Vec<_> =
            board.values().iter().map(|&it| through.covers(it).then_some(it)).collect();
        for element in found.iter() {
            // The records of `distances` have their cell first.
            let cell = if let Value::Record(record) = &element { record.field(0) } else { element };
            board.shape().index_of(cell.cell()).into_iter().for_each(|index| missed[index] = None);
        }
        let missed: Vec<_> = missed.into_iter().flatten().collect();
        self.count_if(!missed.is_empty(), span, Fact::CutOff);
        for (name, kind) in self.kinds(state) {
            if missed.iter().any(|&value| kind.covers(value)) {
                self.count_with(span, Fact::KindCutOff, Some(name));
            }
        }
    }

    fn fall(&mut self, span: Span, arguments: Arguments, board: &Grid, state: &mut State) {
        let Ok(gravity) = state.laws.gravity_for(arguments) else { return };
        let empty = state.laws.empty;
        let kinds = self.kinds(state);
        let name_of = |held: i64| kinds.iter().find(|(_, kind)| kind.covers(held)).map(|it| it.0);
        let next =
            |cell: Cell, by: Cell| cell.checked_add(by).filter(|&it| board.shape().holds(it));
        let up = Cell::new(-gravity.direction.row, -gravity.direction.col);
        for floor in board.shape().cells().filter(|&it| next(it, gravity.direction).is_none()) {
            // The empty cells since the floor or the last anchor, and that anchor if it has a gap below it.
            let (mut gap, mut has_gap, mut hanging) = (0, false, None);
            for held in successors(Some(floor), |&it| next(it, up)).filter_map(|it| board.get(it)) {
                if held == empty {
                    (gap, has_gap) = (gap + 1, true);
                    continue;
                }
                let is_anchor = gravity.anchors.covers(held);
                if is_anchor {
                    (gap, hanging) = (0, has_gap.then_some(held));
                }
                self.count_if(gap > 0, span, Fact::Falls);
                self.count_if(gap > 1, span, Fact::FallsFar);
                let fact = if is_anchor { Fact::Anchored } else { Fact::StoppedByAnchor };
                hanging.into_iter().for_each(|it| self.count_with(span, fact, name_of(it)));
            }
        }
    }
}
