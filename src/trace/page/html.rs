//! The page of `trace --html`: the script, its styles and a run's data in one file.

use super::{Replay, embeddable};
use crate::messages::replay_messages;

const TEMPLATE: &str = include_str!("../../../replay/page.html");
const STYLES: [&str; 3] = [
    include_str!("../../../replay/replay.css"),
    include_str!("../../../replay/board.css"),
    include_str!("../../../replay/page.css"),
];
/// Each stands after those that it imports.
const SCRIPTS: &[&str] = &[
    include_str!("../../../replay/dom.js"),
    include_str!("../../../replay/messages.js"),
    include_str!("../../../replay/layout.js"),
    include_str!("../../../replay/tiles.js"),
    include_str!("../../../replay/grids.js"),
    include_str!("../../../replay/timeline.js"),
    include_str!("../../../replay/motion.js"),
    include_str!("../../../replay/viewport.js"),
    include_str!("../../../replay/marks.js"),
    include_str!("../../../replay/pieces.js"),
    include_str!("../../../replay/board.js"),
    include_str!("../../../replay/caption.js"),
    include_str!("../../../replay/panels.js"),
    include_str!("../../../replay/controls.js"),
    include_str!("../../../replay/player.js"),
    include_str!("../../../replay/replay.js"),
    include_str!("../../../replay/main.js"),
];

/// Whether a file that starts with these bytes is a replay page.
pub fn is_page(start: &[u8]) -> bool {
    start.starts_with(b"<!doctype html>\n<!-- A gridrules replay. -->\n")
}

impl Replay {
    pub fn html(&self) -> String {
        // The scripts are modules, and here become one, so no two may declare the same name.
        let lines = SCRIPTS.iter().flat_map(|script| script.split_inclusive('\n'));
        let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
        // The data goes in last, so that nothing in it is taken for a place to fill.
        TEMPLATE
            .replace("\r\n", "\n")
            .replacen("/* styles */", &STYLES.concat(), 1)
            .replacen("/* script */", &script, 1)
            .replacen("\"messages go here\"", &embeddable(&replay_messages()), 1)
            .replacen("\"data goes here\"", &self.data, 1)
    }
}
