//! `gridrules gen` and `gridrules stress`.

mod acceptance;
mod explaining;
mod generating;
mod helpers;
#[cfg(unix)]
mod processes;
mod reports;
mod shrinking;
mod suites;
#[path = "../support/mod.rs"]
pub mod support;
