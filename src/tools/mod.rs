//! What the commands do beyond running: all of it without input or output of its own.

pub mod cases;
pub mod editor;
pub mod format;
pub mod generate;
pub mod plan;
pub mod scenarios;
pub mod stress;
pub mod trace;
