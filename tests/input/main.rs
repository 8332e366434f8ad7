//! Reading an input by its declaration.

#[path = "../support/mod.rs"]
pub mod support;

mod damage;
mod fields;
mod messages;
mod pasted;
