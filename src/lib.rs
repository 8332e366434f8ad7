//! A small language for grid simulations: groups, priority picks, gravity and rotation.
//!
//! Compile a rule file once, and run it on any number of inputs.
//!
//! ```
//! use gridrules::{Rules, Stage};
//!
//! let rules = Rules::compile(
//!     "islands.rules",
//!     r#"
//!     input { board grid() in ".x" }
//!     print(count(regions('x')))
//!     "#,
//! )?;
//! assert_eq!(rules.run("xx.\n..x\n")?.text, "2\n");
//!
//! let report = rules.run("xx.\n.o.\n").unwrap_err();
//! let fault = &report.diagnostics()[0];
//! assert_eq!((fault.stage, fault.line, fault.column), (Stage::Input, 2, 2));
//! # Ok::<(), gridrules::Report>(())
//! ```

#![cfg_attr(not(test), deny(clippy::disallowed_methods))]
// Much of the library serves only the commands. The default build still finds code that nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod cases;
mod check;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods)]
#[doc(hidden)]
pub mod cli;
mod compile;
mod diagnostic;
mod editor;
mod engine;
mod eval;
mod format;
mod generate;
mod ir;
mod kernels;
mod messages;
mod plan;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod playground;
mod repair;
mod runtime;
mod scenarios;
mod solution;
mod source;
mod stress;
mod syntax;
mod trace;
mod vm;

pub use api::{Diagnostic, Options, Output, Report, Rules};
pub use diagnostic::Stage;
pub use engine::Engine;
pub use runtime::allocator::Counting;
pub use runtime::clock::set_clock;
