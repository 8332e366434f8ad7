//! The comment at the top of a rule file, which says what problem it is.
//!
//! ```text
//! # Coloured bombs: remove the best group, let the rest fall, turn the board, and go again.
//! # Problem: codetree:colored-bomb 색깔 폭탄
//! # Twin: baekjoon:21609
//! # Guessed: n, moves.steps
//! ```

use std::fmt;

use crate::messages::message;

/// The longest beginning of the first line, up to a colon, that is taken for a title.
const TITLE_CHARACTERS: usize = 60;

/// For each judge: what stands before the colon of `JUDGE:ID`, its name, and its name in Korean.
const JUDGES: [[&str; 3]; 6] = [
    ["codetree", "Codetree", "코드트리"],
    ["programmers", "Programmers", "프로그래머스"],
    ["swea", "SWEA", "SWEA"],
    ["leetcode", "LeetCode", "리트코드"],
    ["baekjoon", "Baekjoon", "백준"],
    ["aoc", "Advent of Code", "Advent of Code"],
];

/// A row of [`JUDGES`], which is also the order in which they are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Judge(usize);

impl Judge {
    pub fn key(self) -> &'static str {
        JUDGES[self.0][0]
    }

    pub fn name(self) -> &'static str {
        JUDGES[self.0][1]
    }

    pub fn named(word: &str) -> Option<Self> {
        JUDGES.iter().position(|it| it.iter().any(|name| name.eq_ignore_ascii_case(word))).map(Self)
    }
}

/// It is displayed as `JUDGE:ID`.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub judge: Judge,
    pub id: &'a str,
    /// As the judge has it. A twin's is empty.
    pub title: &'a str,
}

impl<'a> Problem<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let (judge, rest) = text.split_once(':')?;
        let (id, title) = rest.split_once(' ').unwrap_or((rest, ""));
        Some(Self { judge: Judge::named(judge)?, id, title: title.trim() })
    }

    /// As a sentence names it: "Baekjoon 21609", "Codetree's colored-bomb".
    pub fn label(&self) -> String {
        message!("problem-name", judge = self.judge.key(), id = self.id)
    }
}

impl fmt::Display for Problem<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.judge.key(), self.id)
    }
}

#[derive(Default)]
pub struct Header<'a> {
    /// The first line: `English title: what happens`.
    pub summary: &'a str,
    /// Each judge's problem that has exactly these rules and this format.
    pub problems: Vec<Problem<'a>>,
    /// Retellings that differ.
    pub twins: Vec<Problem<'a>>,
    /// The input fields whose bounds are guessed, as `n` or `moves.steps`.
    pub guessed: Vec<&'a str>,
    /// The addresses of its pages that cannot be worked out from a problem's ID or title.
    pub pages: Vec<&'a str>,
    /// The further lines, which are plain comment.
    pub lines: Vec<&'a str>,
}

impl<'a> Header<'a> {
    /// Any comment will do: a line that is none of the above is plain comment.
    pub fn of(rules: &'a str) -> Self {
        let lines = rules.lines().map(str::trim);
        let lines = lines.skip_while(|line| line.is_empty() || line.starts_with("#!"));
        let mut header = Self::default();
        for line in lines.map_while(|line| line.strip_prefix('#')).map(str::trim) {
            let (key, value) = line.split_once(": ").unwrap_or_default();
            match (key, Problem::read(value)) {
                ("Problem", Some(problem)) => header.problems.push(problem),
                ("Twin", Some(twin)) => header.twins.push(twin),
                ("Guessed", _) => header.guessed.extend(value.split(',').map(str::trim)),
                ("Page", _) => header.pages.push(value),
                _ if header.summary.is_empty() => header.summary = line,
                _ => header.lines.push(line),
            }
        }
        header
    }

    /// The English title, if the first line starts with one, and the rest of that line.
    pub fn title(&self) -> Option<(&'a str, &'a str)> {
        let parts = self.summary.split_once(": ");
        parts.filter(|(title, _)| (1..=TITLE_CHARACTERS).contains(&title.chars().count()))
    }
}
