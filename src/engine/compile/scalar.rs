//! Expressions that give a word or a cell.

use super::Compiler;
use super::expr::KindCode;
use crate::engine::code::{AnyCode, Code};
use crate::engine::operate;
use crate::ir::{ExprId, ExprKind};
use crate::operator::{Arithmetic, Comparison};
use crate::value::{Cell, Shape, Type, Value};

impl Compiler<'_> {
    pub(super) fn word_form(&self, id: ExprId) -> Code<i64> {
        match self.program[id].kind {
            ExprKind::Word(word) => Code::Constant(word),
            ExprKind::Negate(a) => {
                self.arithmetic(id, Arithmetic::Subtract, Code::Constant(0), self.word(a))
            }
            ExprKind::Arithmetic(operator, a, b) => {
                self.arithmetic(id, operator, self.word(a), self.word(b))
            }
            ExprKind::Compare(comparison, a, b) => {
                self.emptiness(id).unwrap_or_else(|| self.comparison(comparison, a, b))
            }
            ExprKind::Not(a) => match self.program[a].kind {
                ExprKind::Is(cell, kind) => self.is(cell, kind, true),
                _ => {
                    let a = self.word(a);
                    Code::new(move |m| Ok(a.get(m)? ^ 1))
                }
            },
            ExprKind::And(a, b) => {
                let (a, b) = (self.word(a), self.word(b));
                Code::new(move |m| if a.get(m)? != 0 { b.get(m) } else { Ok(0) })
            }
            ExprKind::Or(a, b) => {
                let (a, b) = (self.word(a), self.word(b));
                Code::new(move |m| if a.get(m)? != 0 { Ok(1) } else { b.get(m) })
            }
            ExprKind::Is(cell, kind) => self.is(cell, kind, false),
            ExprKind::In(item, among) => self.membership(item, among),
            ExprKind::Index(grid, cell) if self.program.is_board(grid) => {
                let cell = self.cell(cell);
                Code::new(move |m| {
                    let cell = cell.get(m)?;
                    m.board.read(cell).map_err(|fault| m.raised_by(id, fault))
                })
            }
            ExprKind::Field(of, field) if !matches!(self.program[of].ty, Type::Record(_)) => {
                self.coordinate(of, field == 0)
            }
            _ => self.any_form(id),
        }
    }

    fn arithmetic(
        &self,
        id: ExprId,
        operator: Arithmetic,
        a: Code<i64>,
        b: Code<i64>,
    ) -> Code<i64> {
        if let (Code::Constant(a), Code::Constant(b)) = (&a, &b)
            && let Some(folded) = operator.apply(*a, *b)
        {
            return Code::Constant(folded);
        }
        for_each_operator!(operator, |OPERATOR| {
            Code::new(move |m| {
                let (a, b) = (a.get(m)?, b.get(m)?);
                operate::on_words(OPERATOR, a, b).map_err(|fault| m.raised_by(id, fault))
            })
        })
    }

    fn comparison(&self, comparison: Comparison, a: ExprId, b: ExprId) -> Code<i64> {
        match (self.any(a), self.any(b)) {
            (AnyCode::Word(a), AnyCode::Word(b)) => for_each_of!(
                comparison,
                Comparison [Equal NotEqual Less LessOrEqual Greater GreaterOrEqual],
                |COMPARISON| Code::new(move |m| Ok(COMPARISON.holds(a.get(m)?, b.get(m)?).into()))
            ),
            (AnyCode::Cell(a), AnyCode::Cell(b)) => {
                Code::new(move |m| Ok(comparison.holds(a.get(m)?, b.get(m)?).into()))
            }
            (a, b) => Code::new(move |m| {
                let (a, b) = (a.get(m)?, b.get(m)?);
                m.spend_on(&a)?;
                Ok(((a == b) == (comparison == Comparison::Equal)).into())
            }),
        }
    }

    fn is(&self, cell: ExprId, kind: ExprId, negated: bool) -> Code<i64> {
        let cell = self.cell(cell);
        match self.kind(kind) {
            KindCode::Word(kind) => Code::new(move |m| {
                let (cell, kind) = (cell.get(m)?, kind.get(m)?);
                Ok(((m.board.get(cell) == Some(kind)) != negated).into())
            }),
            kind => Code::new(move |m| {
                let (cell, kind) = (cell.get(m)?, kind.get(m)?);
                Ok((m.board.get(cell).is_some_and(|held| kind.covers(held)) != negated).into())
            }),
        }
    }

    fn membership(&self, item: ExprId, among: ExprId) -> Code<i64> {
        if self.program.is_board(among) {
            let cell = self.cell(item);
            return Code::new(move |m| Ok(m.board.shape().holds(cell.get(m)?).into()));
        }
        if let Some(kind) = self.program.kind_of_cells(among).filter(|_| self.uses_kernels()) {
            return self.is(item, kind, false);
        }
        if let ExprKind::Range(first, last) = self.program[among].kind {
            let (item, first, last) = (self.word(item), self.word(first), self.word(last));
            return Code::new(move |m| {
                let item = item.get(m)?;
                Ok((first.get(m)?..=last.get(m)?).contains(&item).into())
            });
        }
        let (item, among) = (self.any(item), self.object(among));
        Code::new(move |m| {
            let item = item.get(m)?;
            m.clock.spend(4)?;
            m.spend_on(&item)?;
            among.peek(m, |among| match among {
                Value::Grid(grid) => grid.shape().holds(item.cell()).into(),
                list => list.list().contains(&item).into(),
            })
        })
    }

    /// `.row` or `.col` of a cell; `.rows` or `.cols` of a grid.
    fn coordinate(&self, of: ExprId, rows: bool) -> Code<i64> {
        let side = move |shape: Shape| if rows { shape.rows } else { shape.cols } as i64;
        if self.program.is_board(of) {
            return Code::new(move |m| Ok(side(m.board.shape())));
        }
        match self.any(of) {
            AnyCode::Cell(cell) if rows => Code::new(move |m| Ok(cell.get(m)?.row)),
            AnyCode::Cell(cell) => Code::new(move |m| Ok(cell.get(m)?.col)),
            grid => Code::new(move |m| Ok(side(grid.get(m)?.grid().shape()))),
        }
    }

    pub(super) fn cell_form(&self, id: ExprId) -> Code<Cell> {
        let scaled = |cell: Code<Cell>, factor: Code<i64>| {
            Code::new(move |m| {
                let (cell, factor) = (cell.get(m)?, factor.get(m)?);
                operate::scaled(cell, factor).map_err(|fault| m.raised_by(id, fault))
            })
        };
        match self.program[id].kind {
            ExprKind::Offset(offset) => Code::Constant(offset),
            ExprKind::Cell(row, col) => match (self.word(row), self.word(col)) {
                (Code::Constant(row), Code::Constant(col)) => Code::Constant(Cell::new(row, col)),
                (row, col) => Code::new(move |m| Ok(Cell::new(row.get(m)?, col.get(m)?))),
            },
            ExprKind::Negate(a) => scaled(self.cell(a), Code::Constant(-1)),
            ExprKind::Arithmetic(Arithmetic::Multiply, a, b) => {
                let (cell, factor) = if self.program[a].ty == Type::Cell { (a, b) } else { (b, a) };
                scaled(self.cell(cell), self.word(factor))
            }
            ExprKind::Arithmetic(operator, a, b) => {
                let (a, b) = (self.cell(a), self.cell(b));
                Code::new(move |m| {
                    let (a, b) = (a.get(m)?, b.get(m)?);
                    operate::on_cells(operator, a, b).map_err(|fault| m.raised_by(id, fault))
                })
            }
            _ => self.any_form(id),
        }
    }
}
