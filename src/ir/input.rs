//! The `input` declaration.

use super::{ExprId, Program, SlotId, depth_first};
use crate::runtime::value::Type;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Input {
    pub fields: Vec<Field>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Holds the field's value. Inside a record, that of the record being read.
    pub slot: SlotId,
    pub kind: FieldKind,
    pub size: Size,
    /// What stands between the values or records of a list.
    pub separator: Option<String>,
    /// How each record of a list of records is written. It names each of their fields once.
    pub template: Option<Vec<TemplatePart>>,
    /// Whether it starts a line when the input is written.
    pub starts_line: bool,
    /// Whether the size or range of a later field may use it.
    pub used_later: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum FieldKind {
    Single(Domain),
    List(Domain),
    Grid(Domain),
    Records(Vec<Field>),
}

/// A single value has none of these. With an ending, the size is up to the input, and `rows` and `cols`
/// are only bounds on it: a list of the sizes allowed, the one size, or nothing.
#[derive(Clone, Debug, Default)]
pub struct Size {
    /// Of a grid; or the length of a list.
    pub rows: Option<ExprId>,
    /// Of a grid; or the second number of `[4, 4]`, which is one list written on so many lines.
    pub cols: Option<ExprId>,
    pub ending: Option<Ending>,
}

/// What ends a field whose size is up to the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The end of the input or, if the field has a separator, the lack of one. A grid also ends at a
    /// blank line.
    Unmarked,
    /// The end of the line on which it starts.
    Line,
    /// The end of its line, which may be empty: with `separated " "`, or among a call's arguments.
    OwnLine,
    /// A blank line: of records among a call's arguments.
    BlankLine,
    /// These words, such as `0 0`.
    Marker(String),
}

#[derive(Clone, Debug)]
pub enum TemplatePart {
    Text(String),
    /// A field by its position in the declaration; of a cell, perhaps its row (0) or column (1).
    Field {
        index: usize,
        axis: Option<usize>,
    },
}

/// The values that a field allows.
#[derive(Clone, Debug)]
pub struct Domain {
    /// What stands in the input: an integer, a character, a cell or a text.
    pub element: Type,
    pub digits: bool,
    pub range: Range,
    /// One value or a list; of texts, always a list.
    pub except: Option<ExprId>,
    pub unique: bool,
    /// The list after `as`: what each value of the range stands for.
    pub meanings: Option<ExprId>,
    /// With `from 0`, `range` and `except` are of the cells as written, one less each way than those held.
    pub from_zero: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Range {
    /// A list of the allowed values.
    Values(ExprId),
    /// `(1, 1)..(h, w)`: the cells from one corner to the other, on the board or not.
    Rectangle(ExprId, ExprId),
}

impl Program {
    /// The fields of `input`, without those of its records.
    pub fn fields(&self) -> &[Field] {
        self.input().map_or(&[], |input| &input.fields)
    }

    /// The fields of `input` and of its records, in the order written.
    pub fn nested_fields(&self) -> impl Iterator<Item = &Field> {
        depth_first(self.fields().iter().collect(), |field| field.inner().iter().collect())
    }

    /// Where each of a record's fields stands among the record's values, which go by name.
    pub fn positions_of(&self, fields: &[Field]) -> Vec<usize> {
        let names = || fields.iter().map(|field| &self[field.slot].name);
        names().map(|name| names().filter(|&other| other < name).count()).collect()
    }
}

impl Field {
    /// The expressions of its own size, range and meanings, without those of a record's fields.
    pub fn exprs(&self) -> Vec<ExprId> {
        self.size_exprs()
            .into_iter()
            .chain(self.domain().into_iter().flat_map(Domain::exprs))
            .collect()
    }

    /// The expressions that give its size. Bounds on a size that is up to the input are among them.
    pub fn size_exprs(&self) -> Vec<ExprId> {
        self.size.rows.into_iter().chain(self.size.cols).collect()
    }

    /// Of any field but a list of records.
    pub fn domain(&self) -> Option<&Domain> {
        match &self.kind {
            FieldKind::Single(domain) | FieldKind::List(domain) | FieldKind::Grid(domain) => {
                Some(domain)
            }
            FieldKind::Records(_) => None,
        }
    }

    /// What stands between its elements, unless that is only white space.
    pub fn mark(&self) -> Option<&str> {
        self.separator.as_deref().filter(|separator| !separator.trim().is_empty())
    }

    /// The fields of its records, if it is a list of them.
    pub fn inner(&self) -> &[Self] {
        if let FieldKind::Records(fields) = &self.kind { fields } else { &[] }
    }

    pub fn is_grid(&self) -> bool {
        matches!(self.kind, FieldKind::Grid(_))
    }

    pub fn is_coded(&self) -> bool {
        self.domain().is_some_and(Domain::is_coded)
    }

    pub fn is_single(&self) -> bool {
        matches!(self.kind, FieldKind::Single(_))
    }

    /// Whether its size is up to the input, and not given by the declaration.
    pub fn is_open(&self) -> bool {
        self.size.ending.is_some()
    }

    pub fn ends_with_line(&self) -> bool {
        matches!(self.size.ending, Some(Ending::Line | Ending::OwnLine))
    }

    /// The words that end the list, if any do.
    pub fn marker(&self) -> Option<&str> {
        if let Some(Ending::Marker(marker)) = &self.size.ending { Some(marker) } else { None }
    }
}

impl Domain {
    pub fn exprs(&self) -> impl Iterator<Item = ExprId> {
        self.range.exprs().into_iter().chain(self.except).chain(self.meanings)
    }

    /// Whether its values are integers or characters that stand for themselves.
    pub fn is_plain_word(&self) -> bool {
        self.element.is_word() && !self.is_coded()
    }

    /// Whether they are integers that do.
    pub fn is_number(&self) -> bool {
        self.element == Type::Integer && !self.is_coded()
    }

    /// Whether what is read is a code for the field's value. A text is read as its position.
    pub fn is_coded(&self) -> bool {
        self.meanings.is_some() || self.from_zero || self.element.is_text()
    }
}

impl Range {
    pub fn exprs(self) -> Vec<ExprId> {
        match self {
            Self::Values(values) => vec![values],
            Self::Rectangle(from, to) => vec![from, to],
        }
    }
}
