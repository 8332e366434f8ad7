//! The values that the bytecode works out for a kernel, each time that it asks it.

use crate::ir::{ExprId, ExprKind, Program, SlotId};

#[derive(Clone, Copy, PartialEq)]
pub enum Recipe {
    Expr(ExprId),
    Name(SlotId),
    /// The list of what an expression is when a name is each cell of the board, in reading order.
    Table(SlotId, ExprId),
    /// The kind that covers what either of two earlier invariants does.
    Union(usize, usize),
    /// No invariant itself: it gives a name, such as a parameter, a value that later ones may read.
    Let(SlotId, ExprId),
}

#[derive(Clone, Default)]
pub struct Invariants {
    /// In the order in which they are worked out.
    pub recipes: Vec<Recipe>,
    /// Those that another use may share, with their positions.
    shared: Vec<(Recipe, usize)>,
}

impl Invariants {
    /// The position of a new invariant, which is never shared.
    pub fn push(&mut self, recipe: Recipe) -> usize {
        self.recipes.push(recipe);
        self.recipes.iter().filter(|recipe| !matches!(recipe, Recipe::Let(..))).count() - 1
    }

    /// The position of an invariant, which is new unless one is sure to have the same value.
    pub fn share(&mut self, program: &Program, recipe: Recipe) -> usize {
        let is_same = |known: Recipe| match (known, recipe) {
            (Recipe::Expr(a), Recipe::Expr(b)) => match (&program[a].kind, &program[b].kind) {
                (ExprKind::Slot(a), ExprKind::Slot(b)) => a == b,
                (ExprKind::Word(a), ExprKind::Word(b)) => a == b,
                _ => a == b,
            },
            _ => known == recipe,
        };
        if let Some(&(_, position)) = self.shared.iter().find(|known| is_same(known.0)) {
            return position;
        }
        let position = self.push(recipe);
        self.shared.push((recipe, position));
        position
    }

    pub fn bind(&mut self, program: &Program, slot: SlotId, value: ExprId) {
        self.recipes.push(Recipe::Let(slot, value));
        // An earlier invariant may have read an earlier value of this name.
        self.shared.retain(|&(recipe, _)| match recipe {
            Recipe::Expr(id) | Recipe::Table(_, id) => program.mentions(id, slot) == 0,
            other => other != Recipe::Name(slot),
        });
    }
}
