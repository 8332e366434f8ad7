//! `gridrules fmt`.

mod files;
mod style;
#[path = "../support/mod.rs"]
pub mod support;
