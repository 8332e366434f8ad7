//! Holds an input to the ranges, the requirements and the exact layout that `gen` writes.

use super::{Draft, Generator, writer};
use crate::diagnostic::codes::input::BAD_LAYOUT;
use crate::diagnostic::{Diagnostic, Fault, quote};
use crate::engine::Hooks;
use crate::ir::{Ending, FieldKind};
use crate::messages::message;
use crate::runtime::input::{Reader, Supply};
use crate::runtime::value::Type;
use crate::source::{Source, Span, is_invisible, is_space};

impl Generator<'_> {
    /// `bytes` is the file that `input` was decoded from, which hides some faults.
    pub fn validate(&self, bytes: &[u8], input: &Source) -> Result<(), Fault> {
        let drafts = self.read(input, self.strict)?;
        // A pasted example has no one layout. Bare integers are plain text as much as JSON.
        let is_pasted = Reader::new(input, self.strict).wants_json(self.program)
            && input.text().contains(['[', '"', ',', '=']);
        if !is_pasted {
            self.check_layout(bytes, input, &drafts)?;
        }
        let mut reader = Reader::new(input, self.strict);
        self.run(&self.checker, &mut reader, &mut std::io::sink(), Hooks::default())
    }

    fn check_layout(&self, bytes: &[u8], input: &Source, drafts: &[Draft]) -> Result<(), Fault> {
        if let Some(fault) = lost_in_decoding(bytes, input) {
            return Err(fault.into());
        }
        // Judges may put a blank line between boards, so the fault is in the layout that fits longer.
        let layouts = [true, false].map(|parts_grids| {
            let write = |draft| writer::write(self.program.fields(), draft, parts_grids);
            let texts: Vec<_> = drafts.iter().map(write).collect();
            match &self.program.cases {
                Some(cases) => cases.join(texts.iter().map(String::as_str)),
                None => texts.concat(),
            }
        });
        let differences = layouts.iter().map(|layout| {
            let wrapping_from = drafts.last().and_then(|last| self.wrapping_from(last, layout));
            difference(input.text(), layout, wrapping_from)
        });
        match differences.max_by_key(|it| it.map_or(usize::MAX, |(at, _)| at)) {
            Some(Some((at, wanted))) => Err(badly_written_integer(input, at)
                .unwrap_or_else(|| explain(input, at, wanted))
                .into()),
            _ => Ok(()),
        }
    }

    /// Where a list of characters starts that runs to the end of the input. Judges break those into
    /// lines of some width, which no declaration can say.
    fn wrapping_from(&self, draft: &Draft, text: &str) -> Option<usize> {
        let last = self.program.fields().last().filter(|last| last.separator.is_none())?;
        let (FieldKind::List(domain), Some(Ending::Unmarked)) = (&last.kind, &last.size.ending)
        else {
            return None;
        };
        let atoms = &draft.blocks().last()?.atoms;
        let len: usize = atoms.iter().map(|atom| atom.to_string().len()).sum();
        text.len().checked_sub(len + 1).filter(|_| domain.element == Type::Character)
    }
}

fn fault(span: Span, message: String, help: String) -> Diagnostic {
    Diagnostic::error(BAD_LAYOUT, span, message).in_input().help(help)
}

fn lost_in_decoding(bytes: &[u8], input: &Source) -> Option<Diagnostic> {
    let text = input.text().as_bytes();
    let at = bytes.iter().zip(text).take_while(|(byte, decoded)| byte == decoded).count();
    let (message, help) = match (at, bytes.get(at)?) {
        (_, b'\r') => (message!("layout-cr"), message!("layout-cr-help")),
        (_, 0x1a) => (message!("layout-ctrl-z"), message!("layout-ctrl-z-help")),
        _ => (message!("layout-bom"), message!("layout-bom-help")),
    };
    let at = input.text().floor_char_boundary(at);
    Some(fault(Span::new(at, at), message, help))
}

/// The first offset at which a text is not as expected, and what should stand from there on.
fn difference<'e>(
    found: &str,
    expected: &'e str,
    wrapping_from: Option<usize>,
) -> Option<(usize, &'e str)> {
    let mut rest = expected;
    let mut previous = '\n';
    for (at, c) in found.char_indices() {
        let may_wrap = wrapping_from.is_some_and(|from| expected.len() - rest.len() > from);
        match rest.strip_prefix(c) {
            Some(after) => rest = after,
            None if c == '\n' && previous != '\n' && may_wrap && !rest.is_empty() => {}
            None => return Some((at, rest)),
        }
        previous = c;
    }
    (!rest.is_empty()).then_some((found.len(), rest))
}

fn explain(input: &Source, at: usize, wanted: &str) -> Diagnostic {
    let text = input.text();
    let line = input.line_around(at);
    let rest_of_line = &text[at..line.end];
    let wanted_line = wanted.split('\n').next().unwrap_or_default();
    let mut span = input.clamp(Span::new(at, (at + 1).min(line.end)));
    let found = text[at..].chars().next();
    let (message, help) = match (found, wanted.chars().next()) {
        (Some('\t'), _) => ("layout-tab", "layout-tab-help"),
        (Some(c), _) if c != ' ' && c != '\n' && (is_space(c) || is_invisible(c)) => {
            ("layout-invisible", "layout-invisible-help")
        }
        (Some(' '), _) if rest_of_line.chars().all(is_space) => {
            span.end = line.end;
            ("layout-trailing-space", "layout-delete")
        }
        (None, Some('\n')) if at > line.start => ("layout-no-line-break", "layout-add"),
        (_, Some('\n')) if at == line.start => ("layout-missing-line", "layout-add"),
        (Some('\n'), _) if at == line.start => ("layout-extra-line", "layout-delete"),
        (_, Some('\n')) => ("layout-long-line", "layout-long-line-help"),
        (None | Some('\n'), _) => ("layout-short-line", "layout-short-line-help"),
        (Some(' '), _) => ("layout-extra-space", "layout-delete"),
        (_, Some(' ')) => ("layout-missing-space", "layout-add"),
        (_, None) => ("layout-left-over", "layout-left-over-help"),
        _ => ("layout-other", "layout-write"),
    };
    let code = format!("{:04X}", found.map_or(0, u32::from));
    fault(span, message!(message), message!(help, code, text = quote(wanted_line)))
}

/// For `007` or `-0`, if the difference is at a `0` or a `-` of such a number.
fn badly_written_integer(input: &Source, at: usize) -> Option<Diagnostic> {
    let text = input.text();
    let is_digit = |c: char| c.is_ascii_digit();
    let (sign, first) = match text[at..].chars().next()? {
        '-' => ("-", at + 1),
        c if is_digit(c) => ("", text[..at].trim_end_matches(is_digit).len()),
        _ => return None,
    };
    let end = text.len() - text[first..].trim_start_matches(is_digit).len();
    let digits = &text[first..end];
    let plain = Some(digits.trim_start_matches('0')).filter(|it| !it.is_empty()).unwrap_or("0");
    let message = match digits {
        "" => return None,
        _ if sign == "-" && plain == "0" => message!("layout-signed-zero"),
        _ if digits != plain => message!("layout-leading-zero"),
        _ => return None,
    };
    let help = message!("layout-write", text = quote(plain));
    Some(fault(Span::new(first - sign.len(), end), message, help))
}
