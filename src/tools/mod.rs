//! What the commands do beyond running: all of it without input or output of its own.

pub mod format;
