//! Shows a run step by step.
//!
//! A [`Recorder`] turns the engine's events into numbered steps, and hands those that the user
//! selected to a [`Printer`], to the replay [`Page`] or to both. Only the page keeps any.

mod board;
mod counter;
mod json;
mod legend;
mod motion;
mod object;
mod page;
mod pieces;
mod plain;
mod printer;
mod ranking;
mod recorder;
mod scope;
mod search;
mod selection;
mod step;
mod text;
mod values;

pub use counter::StepCounter;
pub use page::{Page, is_page};
pub use printer::{Format, Printer};
pub use recorder::Recorder;
pub use selection::{Selection, StepRange, step_kinds};
pub use step::Subject;
