//! The forms of a trace that are written as the run goes.

use std::io::{self, Write};

use super::selection::Selection;
use super::step::Scene;
use super::text::Text;
use super::{json, plain};

#[derive(Clone, Copy)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// Each step with its line, its board and its names
    Text,
    /// An object a step, one a line
    Json,
    /// Boards alone, written as the input writes them
    Boards,
}

pub struct Printer<'a> {
    format: Format,
    text: Text,
    output: &'a mut dyn Write,
}

impl<'a> Printer<'a> {
    pub fn new(format: Format, coloured: bool, output: &'a mut dyn Write) -> Self {
        Self { format, text: Text::new(coloured), output }
    }

    pub(super) fn print(&mut self, scene: &Scene, selection: &Selection) -> io::Result<()> {
        let is_asked_for = !selection.kinds.is_empty() || !selection.lines.is_empty();
        match self.format {
            Format::Text => self.text.write_step(scene, self.output),
            Format::Json => json::write_step(scene, self.output),
            Format::Boards => plain::write_boards(scene, is_asked_for, self.output),
        }
    }
}
