//! The language server, over its real standard streams, and the files in `editors/`.

mod client;
mod completion;
mod diagnostics;
mod editors;
mod formatting;
mod names;
mod protocol;
#[path = "../support/mod.rs"]
pub mod support;
