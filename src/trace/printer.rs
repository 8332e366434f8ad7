//! The forms of a trace that are written as the run goes.

use std::io::{self, Write};

use anstream::adapter::strip_str;

use super::selection::Selection;
use super::step::Scene;
use super::{json, plain, text};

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
    coloured: bool,
    any_shown: bool,
    legend_shown: bool,
    output: &'a mut dyn Write,
}

impl<'a> Printer<'a> {
    pub fn new(format: Format, coloured: bool, output: &'a mut dyn Write) -> Self {
        Self { format, coloured, any_shown: false, legend_shown: false, output }
    }

    pub(super) fn print(&mut self, scene: &Scene, selection: &Selection) -> io::Result<()> {
        let is_asked_for = !selection.kinds.is_empty() || !selection.lines.is_empty();
        match self.format {
            Format::Text => self.write_text(scene),
            Format::Json => json::write_step(scene, self.output),
            Format::Boards => plain::write_boards(scene, is_asked_for, self.output),
        }
    }

    fn write_text(&mut self, scene: &Scene) -> io::Result<()> {
        if std::mem::replace(&mut self.any_shown, true) {
            writeln!(self.output)?;
        }
        for (position, line) in text::lines(scene, &mut self.legend_shown).enumerate() {
            let indent = if position == 0 { "" } else { "  " };
            match self.coloured {
                true => writeln!(self.output, "{indent}{line}")?,
                false => writeln!(self.output, "{indent}{}", strip_str(&line))?,
            }
        }
        Ok(())
    }
}
