//! The types that the checker infers.

use std::fmt;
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
    /// The kind `not K`, on a board of these elements.
    AllBut(Arc<Type>),
    /// What a verb gives.
    Nothing,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct RecordType {
    /// Tells one declaration from another with the same fields.
    pub id: usize,
    /// The input field that declares it, or `distances`.
    pub name: String,
    pub fields: Vec<(String, Type)>,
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

    /// Whether its values are [`super::Value::Word`]s.
    pub fn is_word(&self) -> bool {
        matches!(self, Self::Integer | Self::Truth | Self::Character)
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
            Self::Record(record) => format!("record{s} of `{}`", record.name),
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
