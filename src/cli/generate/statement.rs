//! The start of a problem's statement, from the comment at the top of its rule file.

use std::path::Path;

use crate::cli::Rules;
use crate::scenarios::Header;
use crate::source::{Source, printable};

/// Where the header has none, the file's name stands in.
pub fn title(rules: &Source) -> String {
    let stem = Path::new(rules.name()).file_stem().unwrap_or_default().to_string_lossy();
    printable(Header::of(rules.text()).title().map_or(&stem, |(title, _)| title)).into()
}

/// The lines of the header that tell the story.
fn story(rules: &Rules) -> Vec<String> {
    let header = Header::of(rules.source.text());
    let mut letters = header.title().map_or(header.summary, |(_, rest)| rest).chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    std::iter::once(first).chain(header.lines.into_iter().map(str::to_owned)).collect()
}

/// What describes the input, with this before each line.
fn declarations(rules: &Rules, prefix: &str) -> String {
    let cases = rules.program.cases.as_ref().map(|cases| cases.span);
    let spans = cases.into_iter().chain(rules.program.input().map(|input| input.span));
    let lines = spans.flat_map(|span| rules.source.slice(span).lines());
    lines.map(|line| format!("{prefix}{}\n", printable(line))).collect()
}

pub fn tex(rules: &Rules) -> String {
    let title = title(&rules.source);
    let story: String = story(rules).iter().map(|line| escaped(line) + "\n").collect();
    format!(
        "%% plainproblemname: {title}\n\\problemname{{{}}}\n\n{story}\n\\section*{{Input}}\n\n% To be put into words:\n{}\n\\section*{{Output}}\n",
        escaped(&title),
        declarations(rules, "% "),
    )
}

pub fn text(rules: &Rules) -> String {
    let story: String = story(rules).iter().map(|line| format!("{}\n", printable(line))).collect();
    format!("{}\n\n{story}\nInput\n\n{}", title(&rules.source), declarations(rules, "    "))
}

/// Text that TeX prints as it is.
fn escaped(text: &str) -> String {
    let escape = |c| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        '|' => "\\textbar{}".to_owned(),
        _ => c.to_string(),
    };
    printable(text).chars().map(escape).collect()
}
