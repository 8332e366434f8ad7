//! The lines round some labels, clipped and cleaned so that miette can draw them.
//!
//! miette panics on a very long line, prints control characters raw and counts columns in bytes.
//! So it sees only a short, printable copy, whose name already holds the place.

use std::fmt;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};

use crate::source::{Position, Source, Span, printable};

/// The characters of a line that are shown.
const WIDTH: usize = 120;
/// Of a longer line, the characters shown before the label.
const LEAD: usize = 40;
/// Labels at most this many lines apart share an excerpt.
const NEAR_LINES: usize = 3;

/// A label, cut to its first line.
pub struct Mark<'a> {
    pub span: Span,
    line: Span,
    position: Position,
    text: &'a str,
    pub primary: bool,
}

impl<'a> Mark<'a> {
    pub fn new(source: &Source, span: Span, text: &'a str, primary: bool) -> Self {
        let mut span = source.clamp(span);
        let (line, position) =
            (source.line_around(span.start), source.position_by_scan(span.start));
        if span.end > line.end {
            span.end = span.start + source.text()[span.start..line.end].trim_end().len();
        }
        Self { span, line, position, text, primary }
    }

    /// Whether a later mark can be drawn in the same excerpt.
    pub fn is_near(&self, next: &Self, source: &Source) -> bool {
        if self.line != next.line {
            return next.position.line - self.position.line <= NEAR_LINES;
        }
        self.span.end.max(self.span.start + 1) <= next.span.start && fits(source.slice(self.line))
    }
}

fn fits(line: &str) -> bool {
    line.chars().nth(WIDTH).is_none()
}

#[derive(Debug)]
pub struct Excerpt {
    place: String,
    first_line: usize,
    text: String,
    labels: Vec<LabeledSpan>,
}

impl Excerpt {
    /// `marks` are in order, and each is near the one before it.
    pub fn new(source: &Source, marks: &[Mark]) -> Self {
        let (first, last) = (&marks[0], &marks[marks.len() - 1]);
        let Position { line, column } =
            marks.iter().find(|mark| mark.primary).unwrap_or(first).position;
        let mut excerpt = Self {
            place: format!("{}:{line}:{column}", printable(source.name())),
            first_line: first.position.line,
            text: String::new(),
            labels: Vec::new(),
        };
        let mut start = first.line.start;
        let above = source.line_around(start.saturating_sub(1));
        if start > 0 && !source.slice(above).trim().is_empty() {
            start = above.start;
            excerpt.first_line -= 1;
        }
        while start <= last.line.start {
            let line = source.line_around(start);
            let marks: Vec<_> = marks.iter().filter(|mark| mark.line == line).collect();
            excerpt.push_line(source, line, &marks);
            start = line.end + 1;
        }
        excerpt
    }

    fn push_line(&mut self, source: &Source, line: Span, marks: &[&Mark]) {
        let shown = window(source, line, marks.first().map_or(line.start, |mark| mark.span.start));
        if shown.start > line.start {
            self.text.push('…');
        }
        let mut at = shown.start;
        for mark in marks {
            self.push(source.slice(Span::new(at, mark.span.start)));
            at = mark.span.end.min(shown.end);
            let start = self.text.len();
            self.push(source.slice(Span::new(mark.span.start, at)));
            let label = (!mark.text.is_empty()).then(|| printable(mark.text).into_owned());
            // An empty label is drawn one column wide, over the line's end if need be.
            self.labels.push(LabeledSpan::new(label, start, self.text.len() - start));
        }
        self.push(source.slice(Span::new(at, shown.end)));
        self.text += if shown.end < line.end { "…\n" } else { " \n" };
    }

    fn push(&mut self, text: &str) {
        self.text += &printable(&text.replace('\t', "    "));
    }

    pub fn draw(&self, coloured: bool) -> String {
        let theme =
            if coloured { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler = GraphicalReportHandler::new_themed(theme).without_primary_span_start();
        let mut drawn = String::new();
        handler.render_report(&mut drawn, self).expect("an excerpt can always be read");
        // The first line is for the message, which stands above all the excerpts instead.
        drawn.lines().skip(1).flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

/// The part of a line to show, which holds `focus`.
fn window(source: &Source, line: Span, focus: usize) -> Span {
    if fits(source.slice(line)) {
        return line;
    }
    let before = source.slice(Span::new(line.start, focus));
    let start = line.start + before.char_indices().nth_back(LEAD).map_or(0, |(at, _)| at);
    let rest = source.slice(Span::new(start, line.end));
    Span::new(start, start + rest.char_indices().nth(WIDTH).map_or(rest.len(), |(at, _)| at))
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (name, text) = (self.place.clone(), self.text.as_bytes());
        let (first, lines) = (self.first_line - 1, self.text.lines().count());
        let whole = (0..text.len()).into();
        Ok(Box::new(MietteSpanContents::new_named(name, text, whole, first, 0, lines)))
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("excerpt")
    }
}

impl std::error::Error for Excerpt {}

impl miette::Diagnostic for Excerpt {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}
