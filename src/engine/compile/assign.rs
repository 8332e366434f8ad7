//! Assignments. The right side is read first, then the indices, then the old values.

use super::Compiler;
use crate::diagnostic::Fault;
use crate::engine::code::{Action, AnyCode, Run};
use crate::engine::machine::Machine;
use crate::engine::operate::{self, Change};
use crate::engine::slots::Home;
use crate::ir::{Access, BOARD, ExprId, ExprKind, Place, Statement};
use crate::operator::Arithmetic;
use crate::source::Span;
use crate::value::{Buffer, Cell, Value};

/// Where the faults of one assignment point.
struct Site {
    span: Span,
    involved: Vec<ExprId>,
}

impl Site {
    #[cold]
    fn failed(&self, m: &Machine, fault: Fault) -> Fault {
        m.raised_at(self.span, &self.involved, fault)
    }
}

impl Compiler<'_> {
    pub(super) fn assign(
        &self,
        statement: &Statement,
        place: &Place,
        operator: Option<Arithmetic>,
        value: ExprId,
    ) -> Action {
        // `xs = xs + more` grows the list in place, as `xs += more` does.
        let (operator, value) = match (operator, &self.program[value].kind) {
            (None, &ExprKind::Arithmetic(Arithmetic::Add, left, right))
                if place.path.is_empty() && self.program.slot_of(left) == Some(place.slot) =>
            {
                (Some(Arithmetic::Add), right)
            }
            _ => (operator, value),
        };
        let site = Site { span: statement.span, involved: statement.exprs() };
        let slot = place.slot.0;
        if place.slot == BOARD {
            return self.assign_board(site, &place.path, operator, value);
        }
        match (&place.path[..], operator, Home::of(self.program, place.slot), self.any(value)) {
            ([], None, _, value) => Action::simple(move |m| value.store(m, slot)),
            ([], Some(operator), Home::Word(_), AnyCode::Word(value)) => Action::simple(move |m| {
                let value = value.get(m)?;
                let result = operate::on_words(operator, m.slots.words[slot], value);
                m.slots.words[slot] = result.map_err(|fault| site.failed(m, fault))?;
                Ok(())
            }),
            (path, _, home, value) => self.assign_along(site, home, path, operator, value),
        }
    }

    fn assign_along(
        &self,
        site: Site,
        home: Home,
        path: &[Access],
        operator: Option<Arithmetic>,
        value: AnyCode,
    ) -> Action {
        let indices: Vec<_> = site.involved[1..].iter().map(|&index| self.any(index)).collect();
        let path = path.to_vec();
        Action::simple(move |m| {
            let change = Change { operator, value: &value.get(m)? };
            let (one, many);
            let indices = if let [index] = &indices[..] {
                one = [index.get(m)?];
                &one[..]
            } else {
                many = indices.iter().map(|index| index.get(m)).collect::<Run<Vec<_>>>()?;
                &many[..]
            };
            m.clock.spend(4)?;
            let assigned = match home {
                Home::Object(at) => {
                    change.assign(&mut m.slots.objects[at], &path, indices, &mut m.clock)
                }
                Home::Word(at) | Home::Cell(at) => {
                    let mut target = m.slots.get(home);
                    change
                        .assign(&mut target, &path, indices, &mut m.clock)
                        .map(|()| m.slots.set(at, target))
                }
            };
            assigned.map_err(|fault| site.failed(m, fault))
        })
    }

    fn assign_board(
        &self,
        site: Site,
        path: &[Access],
        operator: Option<Arithmetic>,
        value: ExprId,
    ) -> Action {
        match *path {
            [Access::Index(cell)] => {
                let (value, cell) = (self.word(value), self.cell(cell));
                let Some(operator) = operator else {
                    return Action::simple(move |m| {
                        let (value, cell) = (value.get(m)?, cell.get(m)?);
                        m.board.write(cell, value).map_err(|fault| site.failed(m, fault))
                    });
                };
                for_each_operator!(operator, |OPERATOR| Action::simple(move |m| {
                    let (value, cell) = (value.get(m)?, cell.get(m)?);
                    let written =
                        m.board.update(cell, |old| operate::on_words(OPERATOR, old, value));
                    written.map_err(|fault| site.failed(m, fault))
                }))
            }
            [Access::Indices { indices, each }] => {
                let (value, cells) = (self.any(value), self.object(indices));
                Action::simple(move |m| {
                    let (change, cells) =
                        (Change { operator, value: &value.get(m)? }, cells.get(m)?);
                    assign_cells(m, cells.cells(), &change, each)
                        .map_err(|fault| site.failed(m, fault))
                })
            }
            _ => {
                let grid = self.object(value);
                Action::simple(move |m| {
                    grid.get(m).map(|grid| m.board.replace(grid.grid().clone()))
                })
            }
        }
    }
}

fn assign_cells(m: &mut Machine, cells: &[Cell], change: &Change, each: bool) -> Run<()> {
    m.clock.spend(cells.len())?;
    if each {
        change.check_length(cells.len())?;
    }
    let operand = |position| match change.value {
        Value::List(values) => values.word_at(position),
        value => value.word(),
    };
    let old = if change.operator.is_some() { m.board.read_all(cells)? } else { Buffer::new() };
    cells.iter().enumerate().try_for_each(|(position, &cell)| match change.operator {
        Some(operator) => {
            m.board.write(cell, operate::on_words(operator, old[position], operand(position))?)
        }
        None => m.board.write(cell, operand(position)),
    })
}
