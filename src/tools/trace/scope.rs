//! Which names have a value, and where in the file each can be used.

use crate::ir::{BOARD, Program, SlotId, Statement, StatementKind, each_statement};
use crate::source::Span;
use crate::value::Value;

pub struct Names {
    /// Those that have been set, in the order of their first setting, and where each is in scope.
    set: Vec<(SlotId, Span)>,
    /// For a name that has been set, its value if that is a single word or cell.
    latest: Vec<Option<Option<Value>>>,
    blocks: Vec<Span>,
}

impl Names {
    pub fn of(program: &Program) -> Self {
        let mut blocks: Vec<_> = program.functions.iter().map(|function| function.span).collect();
        let mut add = |statement: &Statement| {
            if matches!(statement.kind, StatementKind::For { .. }) {
                blocks.push(statement.span);
            }
            let extent = |block: &[Statement]| Some(block.first()?.span.to(block.last()?.span));
            blocks.extend(statement.blocks().into_iter().filter_map(extent));
        };
        each_statement(&program.body, &mut add);
        program.functions.iter().for_each(|function| each_statement(&function.body, &mut add));
        Self { set: Vec::new(), latest: vec![None; program.slots.len()], blocks }
    }

    /// Notes a name's new value, and gives the single value that it replaces, if they differ.
    pub fn set(&mut self, program: &Program, slot: SlotId, value: &Value) -> Option<Value> {
        // To hold on to a list or a grid would make the run copy it at the next write.
        let single = matches!(value, Value::Word(_) | Value::Cell(_)).then(|| value.clone());
        let before = self.latest[slot.0].replace(single);
        if before.is_none() && slot != BOARD {
            self.set.push((slot, self.scope_from(program[slot].span)));
        }
        before.flatten().filter(|before| before != value)
    }

    /// From a declaration to the end of its block. A top-level name lasts into every `def`.
    fn scope_from(&self, name: Span) -> Span {
        let around = self.blocks.iter().filter(|block| block.range().contains(&name.start));
        match around.min_by_key(|block| block.range().len()) {
            Some(block) => Span::new(name.start, block.end),
            None => Span::new(0, usize::MAX),
        }
    }

    /// The names that have a value and are in scope just after a statement.
    pub fn visible(&self, statement: Span) -> impl Iterator<Item = SlotId> {
        let reaches = move |scope: Span| scope.start < statement.end && statement.end <= scope.end;
        self.set.iter().filter(move |(_, scope)| reaches(*scope)).map(|&(slot, _)| slot)
    }
}
