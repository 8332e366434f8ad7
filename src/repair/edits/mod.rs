//! The table of edits: the small changes that mend real programs, each with how often it does.
//!
//! An edit need not compile or make sense. It is shown only after it has been tested.

mod additions;
mod guards;
mod loops;
mod operators;
mod statements;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, Hash};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::edit::{Change, Edit, Side};
use super::names::Names;
use super::tree::{Language, Node, Tree};

/// Edits lighter than this are not also tried in several places at once.
const LEAST_REPEATED: f32 = 0.03;
/// One mistake is often made again on the next few lines.
const NEAR_LINES: usize = 3;
const MOST_PLACES: usize = 8;

struct Table<'a, 'n> {
    root: Node<'a>,
    language: Language,
    names: &'n Names<'a>,
    /// By a hash of their changes.
    edits: IndexMap<u64, Edit<'a>, FxBuildHasher>,
}

/// All edits of a program, each once.
pub fn edits_of(tree: &Tree) -> Vec<Edit<'_>> {
    let (root, names) = (tree.root(), &Names::of(tree));
    let mut table = Table { root, language: tree.language, names, edits: IndexMap::default() };
    let code: Vec<_> = root.descendants().filter(|&node| is_code(node)).collect();
    let statements: Vec<_> = root.descendants().filter(|node| node.is_statement()).collect();
    let numbers = code.iter().filter_map(|it| it.integer()).chain(-1..=9).chain([-9]).collect();
    let moduli = code.iter().filter_map(|it| it.operation(&["%"])?.right.integer());
    let moduli: BTreeSet<_> = moduli.chain([4]).collect();
    code.iter().for_each(|&node| table.operators(node));
    code.iter().for_each(|&node| table.values(node, &numbers, &moduli));
    code.iter().for_each(|&node| table.loops(node));
    statements.iter().for_each(|&statement| table.statements(statement));
    table.additions(&statements);
    table.guards(&statements);
    table.repeated().into_iter().for_each(|edit| table.insert(edit));
    table.edits.into_values().collect()
}

/// Whether it is part of what runs, and does not only name or declare.
fn is_code(node: Node) -> bool {
    let is_passive = |it: Node| {
        // Any edit of a loop's step would copy the whole loop. The edits of loops cover it.
        ["type", "update", "increment"].contains(&it.role())
            || ["import", "parameter"].iter().any(|word| it.kind().contains(word))
            || it.is(&["string", "array_declarator"])
            || it.names_outer()
    };
    !node.upwards().take_while(|it| !it.is_block()).any(is_passive)
        && node.upwards().any(|it| it.is_statement() || it.is_declaration())
}

impl<'a> Table<'a, '_> {
    fn replace(&mut self, weight: f32, node: Node<'a>, text: impl ToString) {
        self.add(weight, vec![node.instead(text)]);
    }

    fn add(&mut self, weight: f32, changes: Vec<Change<'a>>) {
        let old = |it: &Change<'a>| if it.node.is_statement() { "" } else { it.node.text() };
        let texts: Vec<_> = changes.iter().map(|it| (old(it), &it.text)).collect();
        self.add_like(FxBuildHasher.hash_one(texts), weight, changes);
    }

    /// Adds an edit that is like others in some way that its text does not show.
    fn add_like(&mut self, likeness: impl Hash, weight: f32, changes: Vec<Change<'a>>) {
        let is_idle = changes.iter().all(|it| it.text == it.node.text());
        if !is_idle && changes.iter().all(Change::is_writable) {
            let likeness = FxBuildHasher.hash_one(likeness);
            self.insert(Edit { changes, weight, likeness, needs_build: false });
        }
    }

    /// An edit that is found in several ways has the greatest of their weights.
    fn insert(&mut self, edit: Edit<'a>) {
        let key: Vec<_> = edit.changes.iter().map(|it| (it.node.id, it.side, &it.text)).collect();
        let (key, weight) = (FxBuildHasher.hash_one(key), edit.weight);
        let known = self.edits.entry(key).or_insert(edit);
        known.weight = known.weight.max(weight);
    }

    /// The same edit twice in a row, throughout a function, and throughout the program.
    fn repeated(&self) -> Vec<Edit<'a>> {
        let mut groups: BTreeMap<_, Vec<&Edit<'a>>> = BTreeMap::new();
        for edit in self.edits.values().filter(|it| it.weight >= LEAST_REPEATED && !it.needs_build)
        {
            // What one copy of a statement lacks before it, the others may lack too.
            if edit.changes.iter().all(|it| !it.node.is_statement() || it.side == Side::Before) {
                let statement = edit.place().is_statement().then(|| edit.place().text());
                groups.entry((edit.likeness, statement)).or_default().push(edit);
            }
        }
        let mut repeated = Vec::new();
        for mut group in groups.into_values() {
            group.sort_by_key(|edit| edit.place().id);
            let is_near = |it: &&[&Edit]| it[1].place().line() <= it[0].place().line() + NEAR_LINES;
            repeated.extend(group.windows(2).filter(is_near).filter_map(|it| joined(it, 0.3)));
            let functions = group.chunk_by(|a, b| a.place().function() == b.place().function());
            repeated.extend(functions.filter_map(|edits| joined(edits, 0.15)));
            repeated
                .extend(joined(&group, if group[0].place().is_statement() { 0.5 } else { 0.08 }));
        }
        repeated
    }
}

/// Several edits as one, with a share of their least weight. There is none if they overlap.
fn joined<'a>(edits: &[&Edit<'a>], share: f32) -> Option<Edit<'a>> {
    if !(2..=MOST_PLACES).contains(&edits.len()) {
        return None;
    }
    let changes: Vec<_> = edits.iter().flat_map(|edit| edit.changes.clone()).collect();
    let holders = |inner: &Change| changes.iter().filter(|it| it.node.contains(inner.node)).count();
    let weight = edits.iter().map(|edit| edit.weight).fold(f32::MAX, f32::min) * share;
    changes.iter().all(|it| holders(it) == 1).then_some(Edit { changes, weight, ..*edits[0] })
}
