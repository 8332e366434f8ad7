//! A test that was forgotten: off the board, already dead, an empty cell, the attacker itself.
//!
//! The tests come from the program. Each that it makes anywhere is tried on the variables at hand,
//! and so is a comparison of each array's element with the constants that the array holds.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};

use super::Table;
use crate::repair::edit::indented;
use crate::repair::names::{Variable, likeness};
use crate::repair::syntax::COMPARISONS;
use crate::repair::tree::{Language, Node};

/// Variables that together say which cell or piece is meant, such as `nx, ny` or `id`.
type Key<'a> = Vec<&'a str>;

const MOST_KEYS: usize = 5;
const TEST_BYTES: usize = 100;
/// How far below a place its keys are looked for.
const KEY_LINES: usize = 4;

/// When to skip something, the opposite, and how often that is the fix.
struct Test {
    holds: String,
    fails: String,
    weight: f32,
}

/// The texts of a test and of its opposite.
type Question = [String; 2];

/// A test of the program's, and the variables in it that others may replace.
struct Template<'a> {
    test: Node<'a>,
    holes: Key<'a>,
    /// How often the program skips something where it holds, and where it fails.
    skips: [f32; 2],
}

impl<'a> Table<'a, '_> {
    pub(super) fn guards(&mut self, statements: &[Node<'a>]) {
        let mut templates = BTreeMap::new();
        for branch in self.root.descendants().filter(|it| it.kind() != "for_statement") {
            if let Some(condition) = branch.condition() {
                self.learn(condition, only_leaves(branch), &mut templates);
            }
        }
        for &statement in statements {
            let tests = self.tests_at(statement, &templates);
            self.exit_before(statement, &tests);
            self.extend_condition(statement, &tests);
            self.wrap(statement, &tests);
        }
    }

    fn tests_at(&self, statement: Node<'a>, templates: &BTreeMap<&str, Template<'a>>) -> Vec<Test> {
        let mut tests = Vec::new();
        for template in templates.values() {
            let is_local = template.test.function() == statement.function();
            let share = if is_local { 0.5 } else { 0.25 };
            tests.extend(self.filled(template, &template.holes, share, statement));
        }
        for (key, share) in self.keys_near(statement, statement) {
            for template in templates.values() {
                tests.extend(self.filled(template, &key, share, statement));
            }
            for (question, weights) in self.usual_tests(&key, statement) {
                tests.extend(both_ways(question, weights.map(|it| it * share)));
            }
        }
        // What has been tested on the way here is not worth testing again.
        let (row, position) = statement.row();
        let earlier = statement.ancestors().take(4).chain(row[..=position].iter().copied());
        for made in earlier.filter_map(Node::condition).map(Node::text) {
            tests.retain(|test| !made.contains(&test.holds) && !made.contains(&test.fails));
        }
        tests
    }

    /// A guard stands at the start of a block, or just after the variables that it tests.
    fn exit_before(&mut self, statement: Node<'a>, tests: &[Test]) {
        let previous = statement.beside(-1);
        let is_start = previous.is_none_or(|it| self.sets_scalars(it));
        if !is_start || !statement.is_in_block() || statement.is_jump() {
            return;
        }
        let is_early = previous.is_some() && self.sets_scalars(statement);
        for (exit, share) in self.exits(statement) {
            for Test { holds, weight, .. } in tests {
                let head = self.language.spell(format!("if {holds}:"), format!("if ({holds})"));
                let guard = statement.before(format!("{head} {exit}"));
                self.add(weight * share * if is_early { 0.3 } else { 1.0 }, vec![guard]);
            }
        }
    }

    /// Makes a branch or a loop depend on a further test.
    fn extend_condition(&mut self, statement: Node<'a>, tests: &[Test]) {
        let (and, or) = self.language.and_or();
        let tight = |text: &str| match text.contains(&format!(" {or} ")) || text.contains("||") {
            true => format!("({text})"),
            false => text.to_owned(),
        };
        let (narrower, wider) = if only_leaves(statement) { (0.3, 0.8) } else { (1.0, 0.15) };
        let clauses = statement.children().filter(|it| it.kind() == "elif_clause");
        let branches = clauses.chain([statement]).filter(|it| it.kind() != "for_statement");
        for condition in branches.filter_map(Node::condition).filter(|it| it.kind() != "true") {
            for Test { holds, fails, weight } in tests {
                let both = format!("{} {and} {}", tight(fails), tight(condition.text()));
                self.replace(weight * narrower, condition, both);
                self.replace(weight * wider, condition, format!("{condition} {or} {holds}"));
            }
        }
    }

    /// Puts a statement in a branch of its own, alone or with the next.
    fn wrap(&mut self, statement: Node<'a>, tests: &[Test]) {
        let language = self.language;
        let is_definition = statement.names().any(|name| self.names.declares(name));
        if statement.expression().is_none() || is_definition || !statement.is_simple() {
            return;
        }
        let code = statement.code();
        let next = statement.beside(1).filter(|it| it.expression().is_some());
        let wrapped = |test: &str, code: &str| match language {
            Language::Python => format!("if {test}:\n    {}", indented(code, "    ")),
            _ if code.contains('\n') => {
                format!("if ({test}) {{\n    {}\n}}", indented(code, "    "))
            }
            _ => format!("if ({test}) {code}"),
        };
        for Test { fails, weight, .. } in tests {
            self.replace(weight * 0.5, statement, wrapped(fails, &code));
            if let Some(next) = next {
                let both = wrapped(fails, &format!("{code}\n{}", next.code()));
                self.add(weight * 0.3, vec![statement.instead(both), next.instead("")]);
            }
        }
    }

    fn sets_scalars(&self, statement: Node<'a>) -> bool {
        let is_set = |name| self.names.sets(name) && self.names.is(name, Variable::is_scalar);
        statement.is_simple() && statement.names().any(|name| is_set(name) || name.is_filled())
    }

    /// Takes a condition and each of its parts as templates. The program `skips` something where it holds.
    fn learn(&self, test: Node<'a>, skips: bool, templates: &mut BTreeMap<&'a str, Template<'a>>) {
        let test = test.bare();
        if let Some(operand) = test.under(&["!", "not"]) {
            return self.learn(operand, !skips, templates);
        }
        let has_effect = test.descendants().any(|it| {
            it.is(&["update_expression", "named_expression"]) || it.kind().contains("assignment")
        });
        let is_short = test.range().len() <= TEST_BYTES && !test.text().contains('\n');
        if is_short && !test.is_constant() && !has_effect {
            let holes = test.names().filter(|&name| self.names.is(name, Variable::is_changing));
            let holes = Key::from_iter(holes.map(Node::text).collect::<IndexSet<_>>());
            let template = Template { test, holes, skips: [0.0; 2] };
            templates.entry(test.text()).or_insert(template).skips[usize::from(!skips)] += 1.0;
        }
        if let Some(logic) = test.binary().filter(|it| it.is_logic()) {
            self.learn(logic.left, skips, templates);
            self.learn(logic.right, skips, templates);
        }
    }

    /// The keys that the code round a statement uses and that can be seen `at`, each with how likely
    /// a test there is to be about it.
    pub(super) fn keys_near(&self, statement: Node<'a>, at: Node<'a>) -> Vec<(Key<'a>, f32)> {
        let (names, mut keys) = (self.names, IndexMap::<Key, f32>::new());
        let is_number = |it: &Node| {
            it.is_name() && names.lookup(it.text(), at).is_some_and(Variable::is_number)
        };
        // The first so many of some nodes.
        let mut offer = |nodes: &[Node<'a>], most: usize, share: f32| {
            let nodes = &nodes[..nodes.len().min(most)];
            if (1..=2).contains(&nodes.len()) && nodes.iter().all(is_number) {
                let known = keys.entry(nodes.iter().map(|it| it.text()).collect());
                known.and_modify(|known| *known = known.max(share) + 0.05).or_insert(share);
            }
        };
        let line = statement.line();
        let near = line.saturating_sub(2)..=line + KEY_LINES;
        for node in statement.function().descendants().filter(|it| near.contains(&it.line())) {
            let share = if node.line() == line { 1.0 } else { 0.6 };
            offer(&node.indices(), 2, share);
            if node.is_pattern() || node.is_list() {
                let items: Vec<_> = node.children().collect();
                offer(&items, 2, share * 0.7);
                offer(&items, 1, share * 0.3);
            }
        }
        // The variables of the loops that it is in, and those that were just set.
        let loops = statement.ancestors().filter(|it| it.is_loop());
        let mut counters: Vec<_> = loops.filter_map(|it| it.names().next()).take(2).collect();
        offer(&counters, 1, 0.5);
        counters.reverse();
        offer(&counters, 2, 0.6);
        let previous = statement.beside(-1).filter(|&it| self.sets_scalars(it));
        let set: Vec<_> =
            previous.into_iter().flat_map(Node::names).filter(|&it| names.sets(it)).collect();
        offer(&set, set.len(), 0.9);
        set.iter().take(3).for_each(|&name| offer(&[name], 1, 0.8 / set.len() as f32));
        keys.sorted_by(|_, a, _, b| b.total_cmp(a)).take(MOST_KEYS).collect()
    }

    /// A template with a key in its holes, if that makes sense at a statement.
    fn filled(&self, template: &Template<'a>, key: &Key, share: f32, at: Node<'a>) -> Vec<Test> {
        let Template { test, holes, skips } = template;
        let names = self.names;
        let filler = |name: Node| Some(key[holes.iter().position(|&hole| hole == name.text())?]);
        let fits = |name: Node<'a>| match (filler(name), names.resolve(name)) {
            (Some(new), _) => names.lookup(new, at).is_some_and(Variable::is_number),
            (None, Some(old)) => names.lookup(old.name, at).is_some_and(|new| old.is_like(new)),
            (None, None) => true,
        };
        if key.len() != holes.len() || !test.names().all(fits) {
            return Vec::new();
        }
        let changes: Vec<_> = test.names().filter_map(|it| Some(it.instead(filler(it)?))).collect();
        let holds = test.code_with(&changes);
        let fails = match test.operation(&COMPARISONS).map(|it| it.operator) {
            Some(sign) => {
                test.code_with(&[changes, vec![sign.instead(opposite(sign.kind()))]].concat())
            }
            None if test.operand() == test.text() => self.language.not(&holds),
            None => self.language.not(&format!("({holds})")),
        };
        // A bare comparison of two variables seldom means anything for two others.
        let is_bare = test.descendants().all(|it| it.subscript().is_none() && it.call().is_none());
        let is_unlikely = test.binary().is_some_and(|binary| match binary.is_logic() {
            true => test.text().contains('['),
            false => is_bare && key != holes,
        });
        let weight = 0.04 * share * if is_unlikely { 0.15 } else { 1.0 };
        both_ways([holds, fails], skips.map(|count| weight * (0.5 + 1.7 * count.sqrt())))
    }

    /// What any program may test of a key: what an array has there, whether it is another that has a
    /// name, and whether it is off the board.
    fn usual_tests(&self, key: &Key, at: Node<'a>) -> Vec<(Question, [f32; 2])> {
        let names = self.names;
        let language = self.language;
        let mut tests = Vec::new();
        for list in names.visible(at, |it| it.depth == key.len() && !it.holds_records()) {
            let element = format!("{list}[{}]", key.join("]["));
            if language == Language::Python && key.len() == 1 && at.text().contains(&element) {
                tests.push((compared(key[0], "not in", list.name), [0.05, 0.0]));
            }
            if list.holds_truth() {
                tests.push(([element.clone(), language.not(&element)], [0.05, 0.02]));
                continue;
            }
            let share = if list.constants.is_empty() { 0.3 } else { 1.0 };
            for constant in list.constants.iter().take(5).chain(&["0"]) {
                tests.push((compared(&element, "==", constant), [0.05 * share, 0.02 * share]));
            }
            tests.push((compared(&element, "<=", "0"), [0.025 * share, 0.008 * share]));
        }
        let (and, or) = language.and_or();
        let numbers = names.visible(at, Variable::is_number);
        let sizes = names.visible(at, Variable::is_size);
        let outside = |x: &str, size: &Variable| {
            let inside =
                language.spell(format!("0 <= {x} < {size}"), format!("0 <= {x} && {x} < {size}"));
            [format!("{x} < 0 {or} {x} >= {size}"), inside]
        };
        let either = |[a, not_a]: Question, [b, not_b]: Question| {
            [format!("{a} {or} {b}"), format!("{not_a} {and} {not_b}")]
        };
        if let [x] = key[..] {
            for (sign, number) in [("==", "0"), ("==", "-1"), ("<=", "0")] {
                tests.push((compared(x, sign, number), [0.05, 0.004]));
            }
            let others = numbers.iter().filter(|it| it.name != x && !it.is_global());
            tests.extend(others.map(|other| (compared(x, "==", other.name), [0.008, 0.001])));
            let sizes = sizes.iter().take(3).filter(|_| at.text().contains(&format!("[{x}]")));
            tests.extend(sizes.map(|size| (outside(x, size), [0.04, 0.0])));
        } else if let [x, y] = key[..] {
            for [a, b] in numbers.array_windows().map(|pair| pair.map(|it| it.name)) {
                if likeness(a, b) == 1.0 && a != x && b != y && a != y {
                    tests.push((either(compared(x, "!=", a), compared(y, "!=", b)), [0.003, 0.05]));
                }
            }
            // The counters of loops are on the board already.
            let origin = names.lookup(x, at).and_then(|it| it.declared.statement());
            for columns in sizes.iter().take(2).filter(|_| origin.is_some_and(|it| !it.is_loop())) {
                tests.push((either(outside(x, sizes[0]), outside(y, columns)), [0.05, 0.003]));
            }
        }
        tests
    }
}

fn only_leaves(branch: Node) -> bool {
    branch.body().is_some_and(|body| body.statements().iter().all(|it| it.is_jump()))
}

/// The second weight is that of the test the other way round.
fn both_ways([holds, fails]: Question, [weight, reversed]: [f32; 2]) -> Vec<Test> {
    let opposite = Test { holds: fails.clone(), fails: holds.clone(), weight: reversed };
    vec![Test { holds, fails, weight }, opposite]
}

fn compared(left: &str, sign: &str, right: &str) -> Question {
    [sign, opposite(sign)].map(|sign| format!("{left} {sign} {right}"))
}

/// Of a comparison, or of `not in`.
fn opposite(sign: &str) -> &'static str {
    let position = COMPARISONS.iter().position(|it| *it == sign);
    position.map_or("in", |at| [">=", ">", "<=", "<", "!=", "==", "!==", "==="][at])
}
