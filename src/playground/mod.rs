//! Answers the playground's requests, which come and go as JSON.
//!
//! `playground/src/core/protocol.ts` declares the same shapes. They are no public interface: the page
//! and the core are always built together.

mod document;
mod editing;
mod game;
mod program;
mod repairing;
mod report;
mod running;
mod steps;
mod testing;

use serde::Deserialize;
use serde_json::{Value as Data, json};

use crate::check::compile;
use crate::engine::Settings;
use crate::messages::Language;
use document::Document;
use running::ReplayStart;

/// Puts a question to the page, and gives its answer.
pub type Host<'a> = &'a mut dyn FnMut(&str) -> Vec<u8>;

/// `Language` sets that of later answers, by its locale.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Language(String),
    Highlight { rules: Document },
    Check { rules: Document },
    Hover { rules: Document, offset: usize },
    Complete { rules: Document, offset: usize },
    Format { rules: Document },
    Run { rules: Document, input: Document, is_game: bool },
    Replay { rules: Document, input: Document, is_game: bool, start: ReplayStart },
    Game { rules: Document, input: Document },
    Generate { rules: Document, seed: u64 },
    Stress(testing::Test),
}

/// # Panics
///
/// If the page sends what the protocol does not have.
pub fn answer(request: &[u8], host: Host) -> String {
    let answer: Data = match serde_json::from_slice(request).expect("the page sends a request") {
        Request::Language(locale) => {
            Language::of_locale(&locale).choose();
            Data::Null
        }
        Request::Highlight { rules } => return editing::highlight(&rules),
        Request::Check { rules } => rules.problems(&compile(&rules.source).diagnostics, None),
        Request::Hover { rules, offset } => editing::hover(&rules, offset).into(),
        Request::Complete { rules, offset } => editing::complete(&rules, offset),
        Request::Format { rules } => crate::format::format(&rules.source).ok().into(),
        Request::Run { rules, input, is_game } => running::run(&rules, &input, is_game),
        Request::Replay { rules, input, is_game, start } => {
            return running::replay(&rules, &input, is_game, start).unwrap_or("null".into());
        }
        Request::Game { rules, input } => json!(game::game(&rules, &input)),
        Request::Generate { rules, seed } => running::generate(&rules, seed),
        Request::Stress(test) => testing::stress(&test, host),
    };
    answer.to_string()
}

/// As on the command line, but with the memory that a phone can give to each of several workers.
fn settings() -> Settings {
    Settings { memory_limit_mib: 256, ..Settings::default() }
}
