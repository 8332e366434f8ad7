//! Shows a run step by step.
//!
//! A [`Recorder`] turns the engine's events into numbered steps, and hands those that the user
//! selected to views: text, JSON, plain boards and the replay page. Only the page keeps any.

mod board;
mod contest;
mod json;
mod legend;
mod motion;
mod page;
mod plain;
mod recorder;
mod scope;
mod selection;
mod step;
mod text;
mod values;

pub use json::Json;
pub use page::{Page, is_page};
pub use plain::PlainBoards;
pub use recorder::Recorder;
pub use selection::{Selection, Steps, step_kinds};
pub use step::{Subject, View};
pub use text::Text;
