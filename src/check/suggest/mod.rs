//! What the author of a fault may have meant.
//!
//! A `fix` is offered only where it is sure to keep that meaning. Otherwise the help says what is
//! allowed there, or gives each reading with its own spelling.

mod advice;
mod conversion;
pub mod habits;
mod operands;
mod unknown;

pub use unknown::{CANDIDATES, Expected, Unknowns, did_you_mean, missing_call};
