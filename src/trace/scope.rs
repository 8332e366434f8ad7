//! Which names have a value, and where in the file each can be used.

use super::step::Named;
use super::values::single;
use crate::ir::{Layer, Program, SlotId, Statement, StatementKind};
use crate::runtime::value::{Type, Value};
use crate::source::Span;

#[derive(Clone)]
pub struct Names<'a> {
    program: &'a Program,
    /// Those that have been set, in the order of their declarations, and where each is in scope.
    set: Vec<(SlotId, Span)>,
    /// For a name that has been set, its value if that is a single word or cell.
    latest: Vec<Option<Option<Value>>>,
    blocks: Vec<Span>,
}

impl<'a> Names<'a> {
    pub fn of(program: &'a Program) -> Self {
        let mut blocks: Vec<_> = program.functions.iter().map(|function| function.span).collect();
        for statement in program.statements() {
            blocks.extend(match &statement.kind {
                StatementKind::For { .. } | StatementKind::Search { .. } => Some(statement.span),
                StatementKind::IfPick { head, then, .. } => {
                    then.last().map(|it| head.to(it.span)).or(Some(*head))
                }
                _ => None,
            });
            let extent = |block: &[Statement]| Some(block.first()?.span.to(block.last()?.span));
            blocks.extend(statement.blocks().into_iter().filter_map(extent));
        }
        let latest = vec![None; program.slots.len()];
        let mut names = Self { program, set: Vec::new(), latest, blocks };
        // No event tells which instance of a `def` is running, so only a sole one's parameters show.
        let instances = |def: Span| program.functions.iter().filter(|it| it.span == def).count();
        let sole = program.functions.iter().filter(|it| instances(it.span) == 1);
        sole.flat_map(|it| &it.parameters).for_each(|&slot| names.declare(slot));
        names
    }

    /// Notes the value that a statement has given to a name.
    pub fn set(&mut self, slot: SlotId, value: &Value, statement: Span) -> Named<'a> {
        let is_piece = matches!(self.program[slot].ty, Type::Piece(_));
        let before = self.latest[slot.0].replace(single(value).filter(|_| !is_piece));
        if before.is_none() {
            self.declare(slot);
        }
        let is_declared_here = statement.range().contains(&self.program[slot].span.start);
        let was = before.flatten().filter(|before| before != value && !is_declared_here);
        Named { was, ..Named::new(self.program, slot, value) }
    }

    /// Forgets a name that a `pick` found nothing for.
    pub fn unset(&mut self, slot: SlotId) {
        self.latest[slot.0] = None;
        self.set.retain(|&(set, _)| set != slot);
    }

    /// A name lasts from its declaration to the end of its block, and a top-level one into every `def`.
    /// It takes the place of the same name in another instance of its `def`.
    fn declare(&mut self, slot: SlotId) {
        let name = self.program[slot].span;
        let around = self.blocks.iter().filter(|block| block.range().contains(&name.start));
        let scope = match around.min_by_key(|block| block.range().len()) {
            Some(block) => Span::new(name.start, block.end),
            None => Span::new(0, usize::MAX),
        };
        match self.set.binary_search_by_key(&name, |&(set, _)| self.program[set].span) {
            Ok(at) => self.latest[std::mem::replace(&mut self.set[at].0, slot).0] = None,
            Err(at) => self.set.insert(at, (slot, scope)),
        }
    }

    /// The names that have a value and are in scope just before an offset in the file.
    pub fn visible_before(&self, offset: usize) -> impl Iterator<Item = SlotId> {
        let is_visible = move |&&(slot, scope): &&(SlotId, Span)| {
            let name = &self.program[slot];
            // A layer hides the input field whose name it takes.
            let hides = |layer: &Layer| {
                layer.name == name.name && (name.span.start..offset).contains(&layer.span.start)
            };
            scope.start < offset && offset <= scope.end && !self.program.layers.iter().any(hides)
        };
        self.set.iter().filter(is_visible).map(|&(slot, _)| slot)
    }
}
