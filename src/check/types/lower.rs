//! A type as the IR has it, and as a message says it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Class, Shape, Ty, Types};
use crate::diagnostic::listed;
use crate::runtime::limits::with_stack;
use crate::runtime::value::{PieceType, RecordType, Type};

/// How far into a type a message goes.
const LEVELS_SHOWN: usize = 6;

/// The types that are lowered so far. They are shared, since one record may stand in many.
pub type Lowered = FxHashMap<Ty, Type>;

impl Types {
    /// The IR's type. What nothing has fixed is an integer.
    pub fn lower(&self, ty: Ty) -> Type {
        self.lower_with(ty, &mut Lowered::default())
    }

    pub fn lower_with(&self, ty: Ty, done: &mut Lowered) -> Type {
        let ty = self.resolve(ty);
        if let Some(lowered) = done.get(&ty) {
            return lowered.clone();
        }
        // A piece that holds one of its own layer is refused, but may be lowered before that.
        done.insert(ty, Type::Integer);
        let mut inner = |ty| Arc::new(with_stack(|| self.lower_with(ty, done)));
        let lowered = match ty.shape() {
            Shape::Integer | Shape::Open | Shape::Error => Type::Integer,
            Shape::Truth => Type::Truth,
            Shape::Character => Type::Character,
            Shape::Cell => Type::Cell,
            Shape::List(element) => Type::List(inner(element)),
            Shape::Grid(element) => Type::Grid(inner(element)),
            Shape::Map(id) => Type::Map(inner(self.key(id)), inner(self.value(id))),
            Shape::Record(id) => {
                Type::Record(Arc::new(self.lower_record(&self.nodes[id.0].name, ty, done)))
            }
            Shape::Piece(layer) => {
                let record = self.lower_record(&self.layers[layer.0].name, ty, done);
                Type::Piece(Arc::new(PieceType { layer, record }))
            }
            Shape::Layer => Type::Layer,
            Shape::AllBut => Type::AllBut(inner(self.held)),
            Shape::Nothing => Type::Nothing,
        };
        done.insert(ty, lowered.clone());
        lowered
    }

    fn lower_record(&self, name: &str, ty: Ty, done: &mut Lowered) -> RecordType {
        let fields = self.as_record(ty).node().map_or(&[][..], |id| self.fields(id)).iter();
        let fields = fields
            .map(|field| (field.name.clone(), with_stack(|| self.lower_with(field.ty, done))));
        RecordType::new(name, fields.collect())
    }

    /// As it stands in a sentence: `a list of cells`.
    pub fn describe(&self, ty: Ty) -> String {
        let ty = self.resolve(ty);
        let class = ty.variable().map(|variable| self.variables[variable].class);
        let phrase = match (ty.shape(), class) {
            (Shape::Open, Some(Class::Ordered)) => "a value that has an order",
            (Shape::Open, Some(Class::Word)) => "an integer, a character or a truth value",
            (Shape::Open, Some(Class::Letter)) => "an integer or a character",
            (Shape::Nothing, _) => "nothing",
            (Shape::Integer | Shape::Error, _) => "an integer",
            _ => return format!("a {}", self.noun(ty, "", LEVELS_SHOWN)),
        };
        phrase.to_owned()
    }

    /// `s` is the ending of the noun: `"s"` or none.
    fn noun(&self, ty: Ty, s: &str, levels: usize) -> String {
        let class = ty.variable().map(|variable| self.variables[variable].class);
        let plural = |inner| self.noun(inner, "s", levels - 1);
        match ty.shape() {
            _ if levels == 0 => "…".to_owned(),
            Shape::Integer | Shape::Error => format!("integer{s}"),
            Shape::Truth => format!("truth value{s}"),
            Shape::Character => format!("character{s}"),
            Shape::Cell => format!("cell{s}"),
            Shape::List(Ty::CHARACTER) => format!("text{s}"),
            Shape::List(element) if element.shape() == Shape::Open => match class {
                Some(Class::Any) => format!("list{s}"),
                Some(Class::Ordered) => format!("list{s} of ordered values"),
                _ => format!("list{s} of single values"),
            },
            Shape::List(element) => format!("list{s} of {}", plural(element)),
            Shape::Grid(_) if class.is_some() => format!("grid{s}"),
            Shape::Grid(element) => format!("grid{s} of {}", plural(element)),
            Shape::Record(id) if self.nodes[id.0].name.is_empty() => {
                let names = self.fields(id).iter().map(|field| &field.name);
                format!("record{s} with {}", listed(names))
            }
            Shape::Record(id) => format!("record{s} of {}", listed([&self.nodes[id.0].name])),
            Shape::Piece(layer) => format!("piece{s} of {}", listed([&self.layers[layer.0].name])),
            Shape::Map(id) if self.key(id).shape() != Shape::Open => {
                format!("map{s} from {} to {}", plural(self.key(id)), plural(self.value(id)))
            }
            Shape::Map(id) if self.value(id).shape() == Shape::Open => format!("map{s}"),
            Shape::Map(id) => format!("map{s} of {}", plural(self.value(id))),
            Shape::Layer => format!("layer{s} of pieces"),
            Shape::AllBut => format!("kind{s} made with `not`"),
            Shape::Nothing => "nothing".to_owned(),
            Shape::Open => format!("value{s}"),
        }
    }
}
