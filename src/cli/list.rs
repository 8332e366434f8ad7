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
pub struct Row {
    scenario: &'static Scenario,
    problem: Option<Problem<'static>>,
}

pub fn execute(args: Args) -> Outcome {
    let mut rows = rows(&scenarios::ALL.iter().collect::<Vec<_>>());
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

pub fn rows(scenarios: &[&'static Scenario]) -> Vec<Row> {
    let mut rows = Vec::new();
    for &scenario in scenarios {
        let problems = scenario.header().problems;
        rows.extend(problems.is_empty().then_some(Row { scenario, problem: None }));
        rows.extend(problems.into_iter().map(|problem| Row { scenario, problem: Some(problem) }));
    }
    rows
}

/// A line for each. Columns are padded by their width on a terminal, where Hangul takes two.
pub fn table(rows: &[Row]) -> String {
    let rows: Vec<_> = rows.iter().map(Row::cells).collect();
    let widths = [0, 1, 2, 3].map(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0));
    let line = |row: &[String; 4]| {
        let spaced = |(cell, width): (&String, usize)| padded(cell, width + 2);
        row.iter().zip(widths).map(spaced).collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

impl Row {
    fn summary(&self) -> &'static str {
        translated(self.scenario.header().summary)
    }

    fn cells(&self) -> [String; 4] {
        let judges_title = self.problem.map_or("", |problem| problem.title);
        let own_title = self.summary().split_once(": ").map(|(title, _)| title);
        [
            self.scenario.name.to_owned(),
            self.problem.map_or_else(String::new, |problem| problem.to_string()),
            judges_title.to_owned(),
            own_title.filter(|&title| title != judges_title).unwrap_or_default().to_owned(),
        ]
    }

    fn mentions(&self, word: &str) -> bool {
        if let Some(judge) = Judge::named(word) {
            return self.problem.is_some_and(|problem| problem.judge == judge);
        }
        let (header, cells, word_key) = (self.scenario.header(), self.cells(), key(word));
        let texts = [header.summary, self.summary()].into_iter().chain(header.lines);
        let mut texts = texts.chain(cells.iter().map(String::as_str));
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
            "summary": self.summary(),
            "twins": twins,
            "guessed": header.guessed,
        });
        format!("{row}\n")
    }
}
