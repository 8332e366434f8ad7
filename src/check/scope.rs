//! Declaring the names of values, and finding them.

use rustc_hash::FxHashMap;

use super::checker::Checker;
use super::constant::Known;
use super::symbols::{Declaration, Role, Symbols, Target, Use};
use super::types::Ty;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{BOARD, SlotId};
use crate::source::Span;
use crate::syntax::tree::Name;

#[derive(Default)]
pub struct Slot {
    /// Its entry in the symbol table, which all instances of a `def` share.
    pub declaration: usize,
    pub ty: Ty,
    /// The value of a kind, where it needs no input.
    pub known: Option<Known>,
    /// The input field that a layer of the same name hides. `def`s above the layer still see it.
    hides: Option<SlotId>,
}

/// The names of the whole file.
#[derive(Default)]
pub struct Names {
    pub slots: Vec<Slot>,
    /// Those of the top level, which `def`s see.
    top: FxHashMap<String, SlotId>,
    pub declarations: Vec<Declaration>,
    uses: Vec<Use>,
    /// Each declaration by the span of its name, so that the instances of a `def` share them.
    by_span: FxHashMap<Span, usize>,
}

/// The open blocks of one `def`, or those below the top level.
#[derive(Default)]
pub struct Scopes {
    /// For each name its slots, innermost last, each with the depth of its block.
    visible: FxHashMap<String, Vec<(usize, SlotId)>>,
    /// The names in each block, and where the block ends.
    blocks: Vec<(Vec<String>, usize)>,
}

impl Scopes {
    pub fn at_top_level(&self) -> bool {
        self.blocks.is_empty()
    }
}

impl Names {
    pub fn new(board: Ty, whole: Span) -> Self {
        let mut names = Self::default();
        names.enter(&Name { text: "board".to_owned(), span: Span::default() }, Role::Board, whole);
        names.slots.push(Slot { ty: board, ..Slot::default() });
        names.top.insert("board".to_owned(), BOARD);
        names
    }

    /// The entry of a name in the symbol table.
    pub fn enter(&mut self, name: &Name, role: Role, scope: Span) -> usize {
        *self.by_span.entry(name.span).or_insert_with(|| {
            self.declarations.push(Declaration {
                name: name.text.clone(),
                role,
                span: name.span,
                scope,
                description: String::new(),
                is_used: false,
                hides: None,
            });
            self.declarations.len() - 1
        })
    }

    pub fn of(&self, slot: SlotId) -> &Declaration {
        &self.declarations[self.slots[slot.0].declaration]
    }

    pub fn of_mut(&mut self, slot: SlotId) -> &mut Declaration {
        &mut self.declarations[self.slots[slot.0].declaration]
    }

    pub fn refer(&mut self, span: Span, target: Target) {
        self.uses.push(Use { span, target });
    }

    pub fn refer_to_slot(&mut self, span: Span, slot: SlotId) {
        self.refer(span, Target::Declaration(self.slots[slot.0].declaration));
    }

    pub fn mark_read(&mut self, slot: SlotId) {
        self.of_mut(slot).is_used = true;
    }

    pub fn into_symbols(mut self) -> Symbols {
        self.uses.sort_by_key(|found| found.span);
        self.uses.dedup_by_key(|found| found.span);
        Symbols { declarations: self.declarations, uses: self.uses }
    }
}

impl Checker<'_> {
    /// Runs `inside` in a block of its own, which ends where `span` does.
    pub fn scoped<T>(&mut self, span: Span, inside: impl FnOnce(&mut Self) -> T) -> T {
        self.frame.scopes.blocks.push((Vec::new(), span.end));
        let result = inside(self);
        let scopes = &mut self.frame.scopes;
        for name in scopes.blocks.pop().into_iter().flat_map(|(names, _)| names) {
            scopes.visible.get_mut(&name).and_then(Vec::pop);
        }
        result
    }

    /// From a name to the end of the current block.
    pub fn scope_from(&self, name: Span) -> Span {
        let end = self.frame.scopes.blocks.last().map_or(self.source.text().len(), |&(_, end)| end);
        Span::new(name.end, end.max(name.end))
    }

    pub fn declare(&mut self, name: &Name, role: Role, ty: Ty) -> SlotId {
        let outer = self.find_value(&name.text);
        let outer = outer.filter(|&it| matches!(self.names.of(it).role, Role::Let | Role::Field));
        let slot = self.new_slot(name, role, ty, self.scope_from(name.span));
        self.names.of_mut(slot).hides = outer.map(|it| self.names.slots[it.0].declaration);
        self.bring_into_scope(slot);
        slot
    }

    pub fn new_slot(&mut self, name: &Name, role: Role, ty: Ty, scope: Span) -> SlotId {
        let declaration = self.names.enter(name, role, scope);
        let slot = SlotId(self.names.slots.len());
        self.names.slots.push(Slot { declaration, ty, ..Slot::default() });
        self.frame.locals.push(slot);
        slot
    }

    /// Makes a slot's name mean it for the rest of the current block.
    pub fn bring_into_scope(&mut self, slot: SlotId) {
        let &Declaration { ref name, span, role, .. } = self.names.of(slot);
        let name = name.clone();
        // A record may have a field of that name, which is its own.
        if name == "board" && role != Role::Field {
            self.report(board_declared_again(span, role));
        } else if let Some(earlier) = self.find_in_block(&name) {
            if role == Role::Layer && self.names.of(earlier).role == Role::Field {
                self.names.slots[slot.0].hides = self.names.top.insert(name, slot);
                return;
            }
            self.report(declared_again(self.names.of(earlier), span, role));
            // Either of the two may be the one that later uses mean.
            self.names.slots[slot.0].ty = Ty::ERROR;
        }
        let scopes = &mut self.frame.scopes;
        let depth = scopes.blocks.len();
        if let Some((names, _)) = scopes.blocks.last_mut() {
            names.push(name.clone());
            scopes.visible.entry(name).or_default().push((depth, slot));
        } else {
            self.names.top.entry(name).or_insert(slot);
        }
    }

    fn find_in_block(&self, name: &str) -> Option<SlotId> {
        match &self.frame.scopes {
            scopes if scopes.at_top_level() => self.names.top.get(name).copied(),
            _ if name == "_" => None,
            Scopes { visible, blocks } => {
                let &(depth, slot) = visible.get(name)?.last()?;
                (depth == blocks.len()).then_some(slot)
            }
        }
    }

    pub fn find_value(&self, name: &str) -> Option<SlotId> {
        if let Some(&(_, slot)) = self.frame.scopes.visible.get(name).and_then(|it| it.last()) {
            return Some(slot);
        }
        let slot = *self.names.top.get(name)?;
        let hidden = self.names.slots[slot.0].hides;
        [slot].into_iter().chain(hidden).find(|&slot| self.sees(slot))
    }

    /// Whether a name stands above the `def` being checked.
    pub fn sees(&self, slot: SlotId) -> bool {
        slot == BOARD
            || self.current_def().is_none_or(|def| self.names.of(slot).span < def.name.span)
    }

    /// The names of values that can be used here, for suggestions: at most `limit` are looked at.
    pub fn visible_values(&self, limit: usize) -> impl Iterator<Item = &str> {
        let inner = self.frame.scopes.blocks.iter().rev().flat_map(|(names, _)| names).take(limit);
        let top = self.names.top.iter().take(limit).filter(|&(_, &slot)| self.sees(slot));
        inner.chain(top.map(|(name, _)| name)).map(String::as_str)
    }

    /// Gives each name in the symbol table its type: inside a `def`, that of the first call.
    pub fn describe_names(&mut self) {
        for slot in &self.names.slots {
            let description = &mut self.names.declarations[slot.declaration].description;
            if description.is_empty() && !self.types.resolve(slot.ty).is_error() {
                *description = self.types.describe(slot.ty);
            }
        }
    }
}

fn board_declared_again(span: Span, role: Role) -> Diagnostic {
    let help = match role {
        Role::Let => "to fill the board, leave out `let`: `board = …`",
        _ => "choose another name; every `def` and query can use `board` as it is",
    };
    let message = "`board` always exists, and cannot be declared again";
    Diagnostic::error(codes::DUPLICATE_NAME, span, message).help(help)
}

pub fn declared_again(earlier: &Declaration, span: Span, role: Role) -> Diagnostic {
    let name = &earlier.name;
    let help = match (earlier.role, role) {
        (Role::Let | Role::Field, Role::Let) => {
            &format!("to change it, leave out `let`: `{name} = …`")
        }
        (Role::Query, Role::Query) => {
            "choose another name; a name lasts to the end of its query, or after `pick` of its block"
        }
        _ => "choose another name for one of them",
    };
    Diagnostic::error(codes::DUPLICATE_NAME, span, format!("`{name}` is already declared"))
        .label("declared again here")
        .related(earlier.span, "first declared here")
        .help(help)
}
