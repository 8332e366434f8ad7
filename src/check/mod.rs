//! Names, types and effects: tree to IR.
//!
//! One pass in reading order does all three. The engines trust the result: a program that comes out
//! of here never meets a type fault. After a fault the pass goes on with [`types::Ty::ERROR`], which
//! fits everywhere, so that one slip gives one error. A use of a type that only a later line fixes is
//! put off until then: see `types/pending.rs`.
//!
//! Each construct has a file here. Beside them, [`calls`] has built-ins and `def`s, [`types`] the
//! inference, [`suggest`] what a faulty line may have meant, and [`lints`] the warnings.

mod assign;
mod branch;
mod calls;
mod cases;
mod checker;
mod comparison;
mod constant;
mod declaration;
mod entry;
mod expr;
mod field;
mod generate;
mod index;
mod input;
mod lints;
mod mismatch;
mod operators;
mod pieces;
mod place;
mod query;
mod record;
mod scope;
mod search;
mod statement;
mod suggest;
mod symbols;
mod template;
mod types;

pub use checker::{Compiled, compile};
pub use symbols::{Declaration, Role, Symbols, Target};
