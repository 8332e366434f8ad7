//! What a program lacks: a statement that it has elsewhere, an update, a print or a declaration.

use std::collections::BTreeSet;

use super::Table;
use crate::repair::edit::{Change, Edit, Side};
use crate::repair::names::{Variable, likeness};
use crate::repair::tree::{Language, Node};

/// A longer statement is not copied, and nor is one that reads the input.
const COPIED_BYTES: usize = 160;
const READERS: [&str; 7] =
    ["input", "readline", "cin", "scanf", "nextInt", "nextToken", "readLine"];
/// Words in the name of a function that sets things back.
const RESETS: [&str; 6] = ["init", "clear", "reset", "memset", "fill", "sort"];

impl<'a> Table<'a, '_> {
    pub(super) fn additions(&mut self, statements: &[Node<'a>]) {
        let mut seen = BTreeSet::new();
        for &statement in statements {
            self.updates(statement);
            if let Some((text, weight)) = self.copied(statement)
                && seen.insert((text.clone(), statement.function().id))
            {
                statements
                    .iter()
                    .for_each(|&target| self.copy_to(weight, statement, &text, target));
            }
        }
        self.prints(statements);
        self.names.variables.iter().for_each(|variable| self.declaration(variable));
    }

    /// The text and weight of a copy, if the statement is of a sort that gets forgotten: a reset, a
    /// call, an update or a guard.
    fn copied(&self, statement: Node<'a>) -> Option<(String, f32)> {
        if statement.range().len() > COPIED_BYTES || statement.prints() || statement.is_jump() {
            return None;
        } else if statement.is_declaration() {
            // `int count = 0;` gives the reset `count = 0;`.
            let value =
                statement.descendants().find(|it| it.role() == "value" && it.is_constant())?;
            return Some((format!("{} = {value};", value.parent()?.children().next()?), 0.05));
        }
        let is_fixed = |name| !self.names.is(name, |it| it.varies && it.name != "_");
        let is_reset = |name: Node| RESETS.iter().any(|it| name.text().to_lowercase().contains(it));
        let weight = match statement.expression().map(|it| (it.call(), it.assignment())) {
            Some((Some((name, _)), _)) if is_reset(name) => 0.15,
            Some((Some((_, arguments)), _)) if arguments.is_empty() => 0.03,
            Some((_, Some(it))) if it.is(&["="]) && it.right.names().all(is_fixed) => 0.04,
            Some(_) => 0.012,
            None if statement.kind() != "if_statement" => 0.01,
            None if statement.has_jump() => 0.06,
            None => 0.015,
        };
        let reads = statement.descendants().any(|it| READERS.contains(&it.text()));
        (!reads).then(|| (statement.code(), weight))
    }

    fn copy_to(&mut self, weight: f32, original: Node<'a>, text: &str, target: Node<'a>) {
        let is_astray = |it: &Variable| {
            let function = it.declared.function();
            let recurs = it.arity.is_some() && function.contains(target) && function != self.root;
            recurs || self.names.lookup(it.name, target).is_none()
        };
        if original.contains(target) || original.names().any(|it| self.names.is(it, is_astray)) {
            return;
        }
        let is_near = target.line().abs_diff(original.line()) < 40;
        let share = if is_near && target.function() == original.function() { 1.0 } else { 0.5 };
        if self.can_stand(original, Side::Before, target) {
            let is_edge = target.beside(-1).is_none() || !target.is_simple();
            self.add(weight * share * if is_edge { 1.0 } else { 0.15 }, vec![target.before(text)]);
        }
        if target.is_last() && self.can_stand(original, Side::After, target) {
            self.add(weight * share * 0.7, vec![target.after(text)]);
        }
    }

    /// At either end of a block: a position that is not moved on, and a cell that is not written.
    fn updates(&mut self, statement: Node<'a>) {
        let names = self.names;
        let language = self.language;
        let is_last = statement.is_last();
        if !is_last && statement.beside(-1).is_some() {
            return;
        }
        let side = if is_last && !statement.is_jump() { Side::After } else { Side::Before };
        let put =
            |code: String| vec![Change { node: statement, side, text: language.statement(&code) }];
        let at = if is_last { statement.end() } else { statement };
        let numbers = names.visible(at, |it| it.is_number() && it.is_assignable(at));
        let mut elements = Vec::new();
        for (key, share) in self.keys_near(statement, at) {
            let lists = names.visible(at, |it| it.depth == key.len()).into_iter();
            elements.extend(lists.map(|list| (list, format!("{list}[{}]", key.join("][")), share)));
            // `r` and `c` for `nr` and `nc`.
            let [a, b] = key[..] else { continue };
            let like = |name| numbers.iter().filter(move |it| likeness(it.name, name) > 0.3);
            for x in like(a).filter(|x| x.name != a) {
                for y in like(b).filter(|y| likeness(x.name, y.name) == 1.0) {
                    let both = language
                        .spell(format!("{x}, {y} = {a}, {b}"), format!("{x} = {a}; {y} = {b}"));
                    self.add(0.08, put(both));
                }
            }
        }
        // A cell that is written elsewhere, at the place that this statement has just worked out.
        let is_used =
            |it: &Node| it.children().next().is_some() && statement.text().contains(it.text());
        let targets =
            self.root.descendants().filter(|it| it.subscript().is_some() && it.is_target());
        for target in targets.filter(|it| !statement.contains(*it) && statement.is_simple()) {
            let (list, indices) = target.element();
            let list = names.lookup(list.text(), at).filter(|_| indices.iter().all(is_used));
            elements.extend(list.map(|list| (list, target.to_string(), 5.0)));
        }
        let around = statement.parent().unwrap_or(statement).names().map(Node::text);
        let is_changing = |name: &&str| names.lookup(name, at).is_some_and(Variable::is_changing);
        let nearby: BTreeSet<_> = around.filter(is_changing).collect();
        elements.retain(|(list, ..)| !list.holds_records() && list.is_assignable(list.declared));
        for (list, element, share) in elements {
            let variables = nearby.iter().take(if list.holds_truth() { 0 } else { 6 });
            for value in list.constants.iter().take(4).chain(variables) {
                self.add(0.02 * share, put(format!("{element} = {value}")));
            }
        }
    }

    /// Debug prints that were left in, and an answer that is never printed.
    fn prints(&mut self, statements: &[Node<'a>]) {
        let prints: Vec<_> =
            statements.iter().filter(|it| it.prints()).map(|it| it.instead("")).collect();
        // Those that print the answer are the last few, or all are in one function.
        for kept in 1..prints.len().min(5) {
            self.add(0.9, prints[..prints.len() - kept].to_vec());
        }
        for kept in prints.iter().map(|it| it.node.function()) {
            self.add(0.8, prints.iter().filter(|it| it.node.function() != kept).cloned().collect());
        }
        let is_silent = prints.is_empty() && self.language == Language::Python;
        let Some(last) = self.root.statements().pop().filter(|_| is_silent) else { return };
        for variable in self.names.variables.iter().filter(|it| it.is_global() && it.is_scalar()) {
            self.add(2.0, vec![last.after(format!("print({variable})"))]);
        }
    }

    /// A missing `global`, and an array that is too small.
    fn declaration(&mut self, variable: &Variable<'a>) {
        let Variable { name, declared, scope, .. } = *variable;
        let is_assigned =
            declared.is_bound() && declared.statement().is_some_and(|it| !it.is_loop());
        let is_shadow = self.names.variables.iter().any(|it| it.name == name && it.is_global());
        let arrays = declared.ancestors().take_while(|it| it.kind() == "array_declarator");
        let sizes: Vec<_> = arrays.filter_map(|it| it.field("size")).collect();
        let is_filled = declared.ancestors().any(|it| it.kind() == "init_declarator");
        let (weight, changes) = match scope.first_inside() {
            Some(first) if self.language == Language::Python && is_assigned && is_shadow => {
                let weight = if declared.is_in(&["augmented_assignment"]) { 3.0 } else { 0.1 };
                (weight, vec![first.before(format!("global {name}"))])
            }
            _ if variable.is_global() && !variable.varies && !sizes.is_empty() && !is_filled => {
                let factor = [100, 4, 2][sizes.len().min(3) - 1];
                let larger = |size: &Node<'a>| match size.integer() {
                    Some(value) => size.instead(value.saturating_mul(factor)),
                    None => size.instead(format!("{} * {factor}", size.operand())),
                };
                (0.5, sizes.iter().map(larger).collect())
            }
            _ => return,
        };
        self.insert(Edit { changes, weight, likeness: 0, needs_build: true });
    }
}
