//! Answers an editor's questions about a rule file, in offsets. It knows no protocol.

mod complete;
mod cursor;
mod fields;
mod gap;
mod hover;
mod keywords;

pub use complete::{Completion, Sort, complete};
pub use hover::{definition, hover};
