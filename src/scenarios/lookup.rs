//! Finds a scenario by whatever its user knows of the problem.

use unicode_normalization::UnicodeNormalization;

use super::{ALL, Header, Judge, Problem, Scenario};

/// How alike two names must be, from 0 to 1, for one to be offered in place of the other.
const LIKENESS: f64 = 0.5;
const OFFERED: usize = 3;

/// By its name, or else by `JUDGE:ID`, an ID, a title or the address of the problem's page. There
/// are several if the text is the ID or title of several problems.
pub fn find(text: &str) -> Vec<&'static Scenario> {
    if let Some(named) = ALL.iter().find(|scenario| scenario.name == text) {
        return vec![named];
    }
    let query = Query::read(text);
    let is_meant = |scenario: &&Scenario| query.names_in(&scenario.header()).contains(&query.key);
    ALL.iter().filter(is_meant).collect()
}

/// The few whose names, IDs or titles are most like a text, likest first.
pub fn nearest(text: &str) -> Vec<&'static Scenario> {
    let query = Query::read(text);
    let likeness = |name: &String| {
        let is_part = query.key.chars().count() > 1 && name.contains(&query.key);
        strsim::normalized_damerau_levenshtein(name, &query.key) + f64::from(is_part)
    };
    let scored = ALL.iter().map(|scenario| {
        let mut names = query.names_in(&scenario.header());
        names.extend(query.judge.is_none().then(|| key(scenario.name)));
        (names.iter().map(likeness).fold(0.0, f64::max), scenario)
    });
    let mut scored: Vec<_> = scored.filter(|&(score, _)| score >= LIKENESS).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(OFFERED).map(|(_, scenario)| scenario).collect()
}

/// Whether a text is likelier the name of a problem than the path of a file.
pub fn is_problem_name(text: &str) -> bool {
    let is_extension = |it: &str| !it.is_empty() && it.chars().all(|c| c.is_ascii_alphanumeric());
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end));
    Query::read(text).judge.is_some()
        || text.contains("://")
        || text.chars().all(|c| c.is_ascii_digit() || c == '/')
        || !(has_extension || text.contains(['/', '\\']))
}

struct Query {
    judge: Option<Judge>,
    key: String,
}

impl Query {
    fn read(text: &str) -> Self {
        let text = text.trim();
        let qualified = text.split_once([':', ' ']);
        let qualified = qualified.and_then(|(judge, rest)| Some((Judge::named(judge)?, key(rest))));
        let (judge, name) = in_address(text).or(qualified).unzip();
        Self { judge, key: name.unwrap_or_else(|| key(text)) }
    }

    /// The keys by which this query could mean a file.
    fn names_in(&self, header: &Header) -> Vec<String> {
        let is_asked = |judge| self.judge.is_none_or(|asked| asked == judge);
        let problems = header.problems.iter().filter(|problem| is_asked(problem.judge));
        let pages = header.pages.iter().filter_map(|page| in_address(page));
        let pages = pages.filter(|(judge, _)| is_asked(*judge)).map(|(_, key)| key);
        let english = header.title().filter(|_| self.judge.is_none()).map(|(title, _)| key(title));
        let names = problems.flat_map(|Problem { id, title, .. }| [key(id), key(title)]);
        names.chain(pages).chain(english).filter(|name| !name.is_empty()).collect()
    }
}

/// A name without what people type differently: case, spaces, punctuation, a tag such as `[1차]`,
/// and the way that Hangul is composed. LeetCode's `game-of-life` so has the key of its title.
pub fn key(name: &str) -> String {
    let untagged = name.trim().strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let name = untagged.map_or(name, |(_, rest)| rest).trim_end_matches('.');
    let letters = name.nfc().filter(|&c| !c.is_whitespace() && !"-,!?'".contains(c));
    letters.flat_map(char::to_lowercase).collect()
}

/// The judge of a page, and the key of what its address calls the problem.
fn in_address(text: &str) -> Option<(Judge, String)> {
    let address = text.split_once("://").map_or(text, |(_, rest)| rest);
    let parts: Vec<_> = address.split(['/', '?', '&', '=', '#']).collect();
    let after = |word: &str| parts.windows(2).rfind(|pair| pair[0] == word).map(|pair| pair[1]);
    let site = parts[0].trim_start_matches("www.").trim_start_matches("school.");
    let (judge, name) = match site {
        "codetree.ai" => ("codetree", after("problems").or(after("frequent-problems"))?),
        "programmers.co.kr" => ("programmers", after("lessons")?),
        "swexpertacademy.com" => ("swea", after("contestProbId")?),
        "leetcode.com" | "leetcode.cn" => ("leetcode", after("problems")?),
        "acmicpc.net" => ("baekjoon", after("problem")?),
        "boj.kr" => ("baekjoon", *parts.get(1)?),
        "adventofcode.com" => ("aoc", &*format!("{}/{}", parts.get(1)?, after("day")?)),
        _ => return None,
    };
    Some((Judge::named(judge)?, key(name)))
}
