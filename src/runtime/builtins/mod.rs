//! The built-in functions, verbs and constants, each with its plain implementation.

mod call;
mod collections;
mod constants;
pub mod faults;
mod floods;
mod laws;
mod lists;
#[cfg(test)]
mod manual_test;
pub mod numbers;
mod output;
mod places;
mod result;
mod signature;
mod table;
mod turns;
mod verbs;

pub use call::{Call, CellTest, World};
pub use constants::{CONSTANTS, Constant, ConstantValue};
pub use floods::distance_records;
pub use laws::{Adjacency, Gravity, Laws};
pub use lists::{length_of, not_one};
pub use result::{Answering, ResultForm, Segment};
pub use signature::{Accepts, Effect, Gives, Parameter, Passing, Signature};
pub use table::Builtin;
