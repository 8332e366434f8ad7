//! `gridrules fmt`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use similar::TextDiff;

use super::files::{RuleFile, decoded, is_standard_input, read_rules, refuse_input};
use super::{Exit, Outcome, console, write};
use crate::diagnostic::Origin;
use crate::diagnostic::render::Sources;
use crate::format::format;
use crate::source::{Source, printable};

/// After this long a diff settles for being right without being shortest.
const DIFF_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridrules fmt mine.rules
  gridrules fmt --check *.rules
  gridrules fmt - < mine.rules")]
pub struct Args {
    /// Rule files; `-` formats standard input to standard output
    #[arg(required = true)]
    rules: Vec<PathBuf>,

    /// Change nothing: print a diff, and exit with 1 if there is one
    #[arg(long)]
    check: bool,
}

pub fn execute(args: Args) -> Outcome {
    Ok(Exit::worst(args.rules.iter().map(|path| format_file(path, args.check))))
}

fn format_file(path: &Path, check: bool) -> Outcome {
    let RuleFile { text, bytes: original, .. } = read_rules(path)?;
    let source = decoded(text, Origin::Rules)?;
    let formatted = match format(&source) {
        Ok(formatted) => formatted,
        Err(faults) => {
            refuse_input(path, &source, "fmt")?;
            return Ok(console::report(&faults, Sources::of_rules(&source)));
        }
    };
    let is_changed = formatted != source.text();
    if check && is_changed {
        console::print_styled(&diff(&source, &formatted))?;
        return Ok(Exit::Difference);
    }
    if is_standard_input(path) && !check {
        console::print(encoded_like(&original, &formatted))?;
    } else if is_changed {
        write::replace(path, &encoded_like(&original, &formatted))?;
    }
    Ok(Exit::Done)
}

/// A text with the byte-order mark, the encoding and the first line end of another.
fn encoded_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    let (old, _) = encoding.decode_with_bom_removal(original);
    let line_end = match old.split_inclusive('\n').next().filter(|line| line.ends_with('\n')) {
        Some(line) => &line[line.trim_end_matches(['\r', '\n']).len()..],
        None if old.contains('\r') => "\r",
        None => "\n",
    };
    let text = text.replace('\n', line_end);
    // `encoding_rs` writes no UTF-16.
    let unit = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
    let body = match encoding == UTF_8 {
        true => text.into_bytes(),
        false => text.encode_utf16().flat_map(unit).collect(),
    };
    [&original[..mark], &body].concat()
}

fn diff(source: &Source, formatted: &str) -> String {
    let lines = TextDiff::configure().timeout(DIFF_TIME).diff_lines(source.text(), formatted);
    let name = printable(source.name());
    let unified = lines.unified_diff().header(&name, &name).to_string();
    let styled = unified.lines().map(|line| {
        let style = match line.as_bytes().first() {
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        // A tab is harmless, and may be the very difference.
        let parts: Vec<_> = line.split('\t').map(printable).collect();
        format!("{style}{}{style:#}\n", parts.join("\t"))
    });
    styled.collect()
}
