//! The values that a field allows, once its range has been worked out.

use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, Fault, counted};
use crate::ir::{Domain, ExprId, Range};
use crate::runtime::value::{Buffer, Cell, List, Type, Value, short_literal};

/// A text is known by its position among the field's texts, so `range` and `except` hold those.
#[derive(Default)]
pub struct Allowed {
    pub range: Extent,
    /// One value or a list.
    pub except: Option<Value>,
    pub texts: Option<List>,
    /// What each value of the range stands for, if not for itself.
    meanings: Option<List>,
    /// What a cell that is held is more than the one that is written.
    origin: Option<Cell>,
}

/// A field's range, before `except`.
#[derive(Clone)]
pub enum Extent {
    Values(List),
    /// From the top left corner to the bottom right.
    Rectangle(Cell, Cell),
}

impl Allowed {
    pub fn of(
        domain: &Domain,
        evaluate: &mut dyn FnMut(ExprId) -> Result<Value, Fault>,
    ) -> Result<Self, Fault> {
        let range = match domain.range {
            Range::Values(values) => Extent::Values(evaluate(values)?.into_list()),
            Range::Rectangle(from, to) => {
                Extent::Rectangle(evaluate(from)?.cell(), evaluate(to)?.cell())
            }
        };
        let except = domain.except.map(&mut *evaluate).transpose()?;
        let origin = domain.from_zero.then_some(Cell::new(1, 1));
        let mut allowed = Self { range, except, texts: None, meanings: None, origin };
        if domain.element.is_text() {
            allowed.number_texts()?;
        }
        if let Some(meanings) = domain.meanings {
            let meanings = evaluate(meanings)?.into_list();
            if meanings.length() != allowed.range.len() {
                let message = unequal_lengths(allowed.range.len(), meanings.length());
                return Err(Diagnostic::unplaced(run::LENGTH_MISMATCH, message).into());
            }
            allowed.meanings = Some(meanings);
        }
        Ok(allowed)
    }

    /// Puts positions in place of the texts.
    fn number_texts(&mut self) -> Result<(), Fault> {
        let Extent::Values(texts) = self.range.clone() else { return Ok(()) };
        if self.except.is_some() {
            let left_out = (0..texts.len()).filter(|&at| self.excepts(&texts.at(at)));
            self.except = Some(Buffer::collect(left_out.map(|at| at as i64))?.into());
        }
        self.range = Extent::Values(List::range(0, texts.len() as i64 - 1).unwrap_or(List::EMPTY));
        self.meanings = Some(texts.clone());
        self.texts = Some(texts);
        Ok(())
    }

    #[inline(always)]
    pub fn contains(&self, value: &Value) -> bool {
        match value {
            Value::Word(word) => self.contains_word(*word),
            _ => self.range.contains(value) && !self.excepts(value),
        }
    }

    #[inline(always)]
    pub fn contains_word(&self, word: i64) -> bool {
        matches!(&self.range, Extent::Values(values) if values.contains_word(word))
            && match &self.except {
                Some(Value::Word(other)) => *other != word,
                except => except.as_ref().is_none_or(|except| !except.covers(word)),
            }
    }

    /// Whether `except` takes this value out.
    #[inline(always)]
    pub fn excepts(&self, value: &Value) -> bool {
        match &self.except {
            Some(Value::List(values)) => values.covers(value),
            except => except.as_ref() == Some(value),
        }
    }

    /// The first value and the length of a range such as `1..n`.
    #[inline(always)]
    pub fn interval(&self) -> Option<(i64, u64)> {
        match &self.range {
            &Extent::Values(List::Range { first, len }) => Some((first, len)),
            _ => None,
        }
    }

    /// What a value of the range stands for.
    #[inline(always)]
    pub fn decode(&self, code: Value) -> Value {
        match (&self.meanings, self.origin) {
            (Some(meanings), _) => meanings.nth(self.range.position_near(&code)),
            (_, Some(origin)) => code.cell().checked_add(origin).map_or(code, Value::Cell),
            _ => code,
        }
    }

    /// The code for a value that a field holds, if it has one.
    pub fn encode(&self, held: Value) -> Option<Value> {
        let Some(meanings) = &self.meanings else {
            let Some(origin) = self.origin else { return Some(held) };
            return held.cell().checked_sub(origin).map(Value::Cell);
        };
        let positions = (0..meanings.length()).filter(|&at| meanings.nth(at) == held);
        positions.map(|at| self.range.at(at)).find(|code| !self.excepts(code))
    }

    /// A value that was read, as a rule file would write it.
    pub fn show(&self, value: &Value, element: &Type) -> String {
        match &self.texts {
            Some(texts) => short_literal(&texts.at(value.word() as usize), element),
            None => short_literal(value, element),
        }
    }

    /// The range, as a rule file would write it.
    pub fn show_range(&self, element: &Type) -> String {
        match (&self.texts, &self.range) {
            (Some(values), _) | (_, Extent::Values(values)) => {
                short_literal(&Value::List(values.clone()), &Type::list_of(element.clone()))
            }
            (_, Extent::Rectangle(from, to)) => format!("{from}..{to}"),
        }
    }
}

impl Default for Extent {
    fn default() -> Self {
        Self::Values(List::EMPTY)
    }
}

impl Extent {
    #[inline(always)]
    pub fn contains(&self, value: &Value) -> bool {
        match self {
            Self::Values(values) => values.covers(value),
            Self::Rectangle(from, to) => {
                let Cell { row, col } = value.cell();
                (from.row..=to.row).contains(&row) && (from.col..=to.col).contains(&col)
            }
        }
    }

    /// Positions count from 0, and go through a rectangle in reading order.
    pub fn at(&self, position: u64) -> Value {
        match self {
            Self::Values(values) => values.nth(position),
            Self::Rectangle(from, to) => {
                let cols = count_from(from.col, to.col);
                let row = from.row.wrapping_add((position / cols) as i64);
                Value::Cell(Cell::new(row, from.col.wrapping_add((position % cols) as i64)))
            }
        }
    }

    /// The position of a value or, if the range lacks it, of that which is most like it. The range is
    /// not empty.
    pub fn position_near(&self, value: &Value) -> u64 {
        let cell @ Cell { row, col } = as_cell(value);
        let offset = |at: i64, start: i64, len: u64| count_from(start, at).clamp(1, len) - 1;
        match self {
            &Self::Values(List::Range { first, len }) => offset(row, first, len),
            Self::Values(values) => {
                let gap = |&at: &usize| steps(as_cell(&values.at(at)), cell);
                let exact = match value {
                    Value::Word(word) => values.words().position(|other| other == *word),
                    _ => values.cells().iter().position(|&other| other == cell),
                };
                exact.or_else(|| (0..values.len()).min_by_key(gap)).unwrap_or(0) as u64
            }
            Self::Rectangle(from, to) => {
                let (height, width) = (count_from(from.row, to.row), count_from(from.col, to.col));
                let rows = offset(row, from.row, height).saturating_mul(width);
                rows.saturating_add(offset(col, from.col, width)).min(self.len() - 1)
            }
        }
    }

    /// It stops at the most that can be counted.
    pub fn len(&self) -> u64 {
        match self {
            Self::Values(values) => values.length(),
            Self::Rectangle(from, to) => {
                count_from(from.row, to.row).saturating_mul(count_from(from.col, to.col))
            }
        }
    }
}

/// A word counts as a row, so that one measure of nearness serves words and cells.
fn as_cell(value: &Value) -> Cell {
    if let Value::Cell(cell) = value { *cell } else { Cell::new(value.word(), 0) }
}

pub fn steps(a: Cell, b: Cell) -> u64 {
    a.row.abs_diff(b.row).saturating_add(a.col.abs_diff(b.col))
}

/// The length of `first..last`.
pub fn count_from(first: i64, last: i64) -> u64 {
    List::range_length(first, last).unwrap_or(u64::MAX)
}

/// The message for an `as` whose list is not as long as the range.
pub fn unequal_lengths(codes: u64, meanings: u64) -> String {
    let codes = counted(codes, "code");
    format!("the range has {codes}, but the list after `as` has {}", counted(meanings, "element"))
}
