//! `gridrules list`.

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::flags::Format;
use super::{Exit, Outcome, console};
use crate::cases::natural_key;
use crate::messages::{message, translated};
use crate::scenarios::{self, Judge, Problem, Scenario, key};
use crate::source::{padded, printable};

#[derive(clap::Args)]
#[command(after_help = "\
Each line has a scenario's name, its problem as JUDGE:ID, the judge's title and an English one.
Any of these can stand for a rule file in any command, and so can the address of the problem's page.

Examples:
  gridrules list 상어
  gridrules list codetree
  gridrules list baekjoon shark
  gridrules new mine.rules --from blocks      copy one, to read or change it")]
pub struct Args {
    /// Only those with all of these in their judge, ID, titles or description
    words: Vec<String>,

    /// Whom the list is for
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

/// A problem, or a scenario that is no judge's.
struct Row {
    scenario: &'static Scenario,
    problem: Option<Problem<'static>>,
    /// Its name, its problem, the judge's title and its own.
    cells: [String; 4],
}

pub fn execute(args: Args) -> Outcome {
    let mut rows = Vec::from_iter(scenarios::ALL.iter().flat_map(rows_of));
    rows.retain(|row| args.words.iter().all(|word| row.mentions(word)));
    // Those that are no judge's come last.
    let rank = |problem: Problem| (problem.judge, natural_key(problem.id));
    rows.sort_by_key(|row| (row.problem.is_none(), row.problem.map(rank)));
    console::print(match args.format {
        Format::Human => table(&rows),
        Format::Json => rows.iter().map(Row::json).collect(),
    })?;
    if rows.is_empty() {
        console::tell(&(message!("list-none", words = printable(&args.words.join(" "))) + "\n"));
    }
    Ok(Exit::Done)
}

/// The lines that `list` has for these.
pub fn table_of(scenarios: &[&'static Scenario]) -> String {
    table(&Vec::from_iter(scenarios.iter().copied().flat_map(rows_of)))
}

fn rows_of(scenario: &'static Scenario) -> Vec<Row> {
    let header = scenario.header();
    let own_title = translated(header.summary).split_once(": ").map_or("", |(title, _)| title);
    let row = |problem: Option<Problem<'static>>| {
        let (id, title) = problem.map(|it| (it.to_string(), it.title)).unwrap_or_default();
        let cells = [scenario.name, &id, title, if own_title == title { "" } else { own_title }];
        Row { scenario, problem, cells: cells.map(str::to_owned) }
    };
    let problems = header.problems.iter().copied().map(Some);
    problems.chain(header.problems.is_empty().then_some(None)).map(row).collect()
}

/// A line for each. Columns are padded by their width on a terminal, where Hangul takes two.
fn table(rows: &[Row]) -> String {
    let widths = [0, 1, 2, 3].map(|at| rows.iter().map(|row| row.cells[at].width()).max());
    let line = |row: &Row| {
        let cells = [0, 1, 2, 3].map(|at| padded(&row.cells[at], widths[at].unwrap_or(0)));
        cells.join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

impl Row {
    fn mentions(&self, word: &str) -> bool {
        if let Some(judge) = Judge::named(word) {
            return self.problem.is_some_and(|problem| problem.judge == judge);
        }
        let (header, word_key) = (self.scenario.header(), key(word));
        let texts = [header.summary, translated(header.summary)].into_iter().chain(header.lines);
        let mut texts = texts.chain(self.cells.iter().map(String::as_str));
        texts.any(|text| key(text).contains(&word_key) || text.contains(word))
    }

    fn json(&self) -> String {
        let header = self.scenario.header();
        let twins: Vec<_> = header.twins.iter().map(Problem::to_string).collect();
        let row = json!({
            "name": self.scenario.name,
            "path": self.scenario.path,
            "problem": self.problem.map(|problem| problem.to_string()),
            "judge": self.problem.map(|problem| problem.judge.name()),
            "title": self.problem.map(|problem| problem.title),
            "summary": translated(header.summary),
            "twins": twins,
            "guessed": header.guessed,
        });
        format!("{row}\n")
    }
}
