//! The built-in functions, verbs and constants, each with its plain implementation.

mod constants;
mod signature;
mod table;

pub use constants::{CONSTANTS, Constant, ConstantValue};
pub use signature::{Accepts, Effect, Gives, Parameter, Passing, Signature};
pub use table::Builtin;
