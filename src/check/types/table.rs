//! The variables, records, maps and layers that a [`Ty`] refers to.

use std::cell::Cell;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::contents::Contents;
use super::{Base, Class, NodeId, Ty};
use crate::ir::LayerId;
use crate::runtime::limits::{TYPE_STEPS, with_stack};
use crate::source::Span;

/// What it costs to keep a field, in steps, so that memory is bounded as well as time.
const STEPS_PER_FIELD: usize = 16;

pub(super) struct Variable {
    pub class: Class,
    pub value: Cell<Option<Ty>>,
    pub fixed_at: Option<Span>,
    /// Whether it stands for the result of a rule that is still blocked.
    pub is_provisional: bool,
}

#[derive(Clone)]
pub struct RecordField {
    pub name: String,
    pub ty: Ty,
    /// Its entry in the symbol table, unless it is built in.
    pub declaration: Option<usize>,
}

/// A record, or a map, whose two fields are its key and its value.
#[derive(Default)]
pub(super) struct Node {
    /// The input field that declares it, if one does.
    pub name: String,
    /// In the order written.
    pub fields: Vec<RecordField>,
    /// Indices into `fields`, in the order of their names.
    by_name: Vec<usize>,
    /// An older node that has been found to be the same type.
    pub same_as: Cell<Option<NodeId>>,
    /// Kept once there is no variable left in it.
    pub contents: Cell<Option<Contents>>,
    /// Whether it has no variable, and stands for every node of its type in [`Types::canonical`].
    is_canonical: bool,
}

impl Node {
    pub fn sorted(&self) -> impl Iterator<Item = &RecordField> {
        self.by_name.iter().map(|&at| &self.fields[at])
    }
}

#[derive(Default)]
pub struct Layer {
    pub name: String,
    /// The fields of its pieces. It is open until the layer is given a record.
    pub record: Ty,
    /// A record with a fault in some field. It gives the layer its type if nothing better does.
    pub partial: Option<Ty>,
    /// Whether some `add` names it.
    pub is_added_to: bool,
    /// Its name, where it is declared.
    pub span: Span,
}

#[derive(Default)]
pub struct Types {
    pub(super) variables: Vec<Variable>,
    pub(super) nodes: Vec<Node>,
    canonical: FxHashMap<Vec<(String, Ty)>, NodeId>,
    pub layers: Vec<Layer>,
    /// What the board holds.
    pub held: Ty,
    /// The variables that have been given a value since the rules that wait for them were last told.
    pub(super) newly_fixed: VecDeque<usize>,
    steps: Cell<usize>,
}

impl Types {
    pub fn new() -> Self {
        let mut types = Self::default();
        types.held = types.open(Class::Word);
        let fields = vec![built_in("cell", Ty::CELL), built_in("steps", Ty::INTEGER)];
        types.declare_record("distances", fields);
        types
    }

    pub fn open(&mut self, class: Class) -> Ty {
        let value = Cell::new(None);
        self.variables.push(Variable { class, value, fixed_at: None, is_provisional: false });
        Ty::bare(Base::Open(self.variables.len() - 1))
    }

    pub fn provisional(&mut self) -> Ty {
        let ty = self.open(Class::Any);
        self.set_provisional(ty, true);
        ty
    }

    pub(super) fn set_provisional(&mut self, ty: Ty, is_provisional: bool) {
        if let Some(variable) = self.resolve(ty).variable() {
            self.variables[variable].is_provisional = is_provisional;
        }
    }

    pub fn is_provisional(&self, variable: usize) -> bool {
        self.variables[variable].is_provisional
    }

    /// `name` is empty for a record that is written out.
    pub fn declare_record(&mut self, name: &str, fields: Vec<RecordField>) -> Ty {
        let record = Ty::bare(Base::Record(self.add_node(name, fields)));
        // Measuring it now finds a type that is too large at the place that makes it.
        self.contents(record);
        self.resolve(record)
    }

    pub fn map(&mut self, key: Ty, value: Ty) -> Ty {
        // No field of a record has such a name, so a map's node never stands for a record's.
        let fields = vec![built_in("[key]", key), built_in("[value]", value)];
        Ty::bare(Base::Map(self.add_node("", fields)))
    }

    fn add_node(&mut self, name: &str, fields: Vec<RecordField>) -> NodeId {
        self.spend(fields.iter().map(|field| STEPS_PER_FIELD + field.name.len() / 4).sum());
        let mut by_name: Vec<_> = (0..fields.len()).collect();
        by_name.sort_by_key(|&at| &fields[at].name);
        self.nodes.push(Node { name: name.to_owned(), fields, by_name, ..Node::default() });
        NodeId(self.nodes.len() - 1)
    }

    /// In the order written.
    pub fn fields(&self, record: NodeId) -> &[RecordField] {
        &self.nodes[record.0].fields
    }

    /// A field, and its position in the order of the names.
    pub fn field(&self, record: NodeId, name: &str) -> Option<(usize, &RecordField)> {
        let Node { fields, by_name, .. } = &self.nodes[record.0];
        let position = by_name.binary_search_by(|&at| fields[at].name.as_str().cmp(name)).ok()?;
        Some((position, &fields[by_name[position]]))
    }

    pub fn key(&self, map: NodeId) -> Ty {
        self.resolve(self.fields(map)[0].ty)
    }

    pub fn value(&self, map: NodeId) -> Ty {
        self.resolve(self.fields(map)[1].ty)
    }

    /// The record of a piece's fields. Any other type is itself.
    pub fn as_record(&self, ty: Ty) -> Ty {
        match ty.layer() {
            Some(LayerId(layer)) if ty.lists == 0 => self.resolve(self.layers[layer].record),
            _ => ty,
        }
    }

    /// The type with all that is known of its root. Past the limits every type is [`Ty::ERROR`].
    pub fn resolve(&self, ty: Ty) -> Ty {
        if self.is_over_limit() {
            return Ty::ERROR;
        }
        if let Some(id) = ty.node() {
            let link = &self.nodes[id.0].same_as;
            let Some(older) = link.get() else { return ty };
            let oldest = with_stack(|| self.resolve(ty.with_node(older)));
            link.set(oldest.node());
            return oldest;
        }
        let Some(value) = ty.variable().map(|at| &self.variables[at].value) else { return ty };
        let Some(inner) = value.get() else { return ty };
        let inner = with_stack(|| self.resolve(inner));
        value.set(Some(inner));
        if inner.is_error() {
            return inner;
        }
        Ty { lists: ty.lists + inner.lists, grid: ty.grid || inner.grid, base: inner.base }
    }

    /// The one handle that all types equal to this one share, so that it can be a hash key.
    pub fn canonical(&mut self, ty: Ty) -> Ty {
        let ty = self.resolve(ty);
        let Some(id) = ty.node().filter(|id| !self.nodes[id.0].is_canonical) else { return ty };
        if self.contents(ty).newest_variable.is_some() || self.is_over_limit() {
            return self.resolve(ty);
        }
        let mut fields: Vec<_> =
            self.nodes[id.0].sorted().map(|field| (field.name.clone(), field.ty)).collect();
        for (_, field) in &mut fields {
            *field = self.canonical(*field);
        }
        let first = *self.canonical.entry(fields).or_insert(id);
        self.nodes[first.0].is_canonical = true;
        ty.with_node(first)
    }

    /// The use that fixed a type which began open.
    pub fn fixed_at(&self, ty: Ty) -> Option<Span> {
        self.variables[ty.variable()?].fixed_at
    }

    pub(super) fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get().saturating_add(steps));
    }

    /// Whether some type has grown too large, or all of them have taken too much work.
    pub fn is_over_limit(&self) -> bool {
        self.steps.get() > TYPE_STEPS
    }
}

fn built_in(name: &str, ty: Ty) -> RecordField {
    RecordField { name: name.to_owned(), ty, declaration: None }
}
