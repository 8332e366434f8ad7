//! The types that the checker infers.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Integer,
    Truth,
    Character,
    Cell,
    List(Arc<Type>),
    Grid(Arc<Type>),
    Record(Arc<RecordType>),
    Piece(Arc<PieceType>),
    /// From keys to values.
    Map(Arc<Type>, Arc<Type>),
    /// A layer of pieces where it stands for itself, as it does as a kind. No name holds one.
    Layer,
    /// The kind `not K`, on a board of these elements.
    AllBut(Arc<Type>),
    /// What a verb gives.
    Nothing,
}

/// Two record types are the same when their fields are.
#[derive(Debug)]
pub struct RecordType {
    /// The input field that declares it, or `distances`; empty for a record that is written out.
    pub name: String,
    /// In the order of their names, which is also the order of a record's values.
    pub fields: Vec<(String, Type)>,
    /// The positions of the fields in the order in which they were first written, for showing.
    pub written: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayerId(pub usize);

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct PieceType {
    pub layer: LayerId,
    /// Named after the layer. One of them is the cell `at`.
    pub record: RecordType,
}

impl RecordType {
    /// The fields are given in the order written.
    pub fn new(name: &str, written: Vec<(String, Type)>) -> Self {
        let mut fields = written.clone();
        fields.sort_by(|(a, _), (b, _)| a.cmp(b));
        let mut record = Self { name: name.to_owned(), fields, written: Vec::new() };
        record.written = written.iter().filter_map(|(name, _)| record.position(name)).collect();
        record
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.fields.binary_search_by(|(field, _)| field.as_str().cmp(name)).ok()
    }

    /// The position, name and type of each field, in the order written.
    pub fn as_written(&self) -> impl Iterator<Item = (usize, &str, &Type)> {
        self.written.iter().map(|&at| (at, self.fields[at].0.as_str(), &self.fields[at].1))
    }
}

impl PartialEq for RecordType {
    fn eq(&self, other: &Self) -> bool {
        self.fields == other.fields
    }
}

impl Eq for RecordType {}

impl Hash for RecordType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fields.hash(state);
    }
}

impl Type {
    pub fn list_of(element: Self) -> Self {
        Self::List(Arc::new(element))
    }

    /// What a list or a grid holds.
    pub fn element(&self) -> Option<&Self> {
        match self {
            Self::List(element) | Self::Grid(element) => Some(element),
            _ => None,
        }
    }

    /// The fields of a record or a piece.
    pub fn record(&self) -> Option<&RecordType> {
        match self {
            Self::Record(record) => Some(record),
            Self::Piece(piece) => Some(&piece.record),
            _ => None,
        }
    }

    /// The layer of a piece, or of a list of pieces.
    pub fn layer(&self) -> Option<LayerId> {
        if let Self::Piece(piece) = self.element().unwrap_or(self) {
            Some(piece.layer)
        } else {
            None
        }
    }

    pub fn holds_pieces(&self) -> bool {
        self.holds(&|_| true)
    }

    /// Whether its values may hold a piece of a layer that is `wanted`.
    pub fn holds(&self, wanted: &dyn Fn(LayerId) -> bool) -> bool {
        match self {
            Self::Piece(piece) => wanted(piece.layer),
            Self::List(inner) | Self::Map(_, inner) => inner.holds(wanted),
            Self::Record(record) => record.fields.iter().any(|(_, ty)| ty.holds(wanted)),
            Self::Integer | Self::Truth | Self::Character | Self::Cell | Self::Grid(_) => false,
            Self::Layer | Self::AllBut(_) | Self::Nothing => false,
        }
    }

    /// Whether it is an integer, a truth value or a character.
    pub fn is_word(&self) -> bool {
        matches!(self, Self::Integer | Self::Truth | Self::Character)
    }

    /// Whether it is a word or a cell, which own no memory.
    pub fn is_scalar(&self) -> bool {
        self.is_word() || *self == Self::Cell
    }

    /// Whether its values are stored as a [`super::Value::Word`] or a cell, as pieces are too.
    pub fn is_unboxed(&self) -> bool {
        self.is_scalar() || matches!(self, Self::Piece(_))
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::List(element) if **element == Self::Character)
    }

    fn noun(&self, plural: bool) -> String {
        let s = if plural { "s" } else { "" };
        match self {
            Self::Integer => format!("integer{s}"),
            Self::Truth => format!("truth value{s}"),
            Self::Character => format!("character{s}"),
            Self::Cell => format!("cell{s}"),
            Self::List(_) if self.is_text() => format!("text{s}"),
            Self::List(element) => format!("list{s} of {}", element.noun(true)),
            Self::Grid(element) => format!("grid{s} of {}", element.noun(true)),
            Self::Record(record) if record.name.is_empty() => {
                let names: Vec<_> = record.as_written().map(|(_, name, _)| name).collect();
                format!("record{s} with `{}`", names.join("`, `"))
            }
            Self::Record(record) => format!("record{s} of `{}`", record.name),
            Self::Piece(piece) => format!("piece{s} of `{}`", piece.record.name),
            Self::Map(key, value) => {
                format!("map{s} from {} to {}", key.noun(true), value.noun(true))
            }
            Self::Layer => format!("layer{s} of pieces"),
            Self::AllBut(_) => format!("kind{s} made with `not`"),
            Self::Nothing => "nothing".to_owned(),
        }
    }
}

/// As it stands in a sentence: `an integer`, `a list of cells`.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let article = match self {
            Self::Nothing => "",
            Self::Integer => "an ",
            _ => "a ",
        };
        write!(f, "{article}{}", self.noun(false))
    }
}
