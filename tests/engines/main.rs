//! The engines agree with each other, and the kernels run where they should.

#[path = "../support/mod.rs"]
pub mod support;

mod differential;
mod edits;
mod library;
mod lookalikes;
mod plan;
mod variants;
