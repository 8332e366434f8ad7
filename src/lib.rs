//! A small language for grid simulations, and the engine that runs it.

mod builtins;
mod check;
#[doc(hidden)]
pub mod cli;
mod diagnostic;
mod engine;
mod input;
mod ir;
mod limits;
mod operator;
mod source;
mod syntax;
mod tools;
mod value;
