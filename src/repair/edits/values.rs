//! Edits of the values themselves: numbers, names, and a little arithmetic round them.

use std::collections::{BTreeMap, BTreeSet};

use super::Table;
use crate::repair::names::{Variable, likeness};
use crate::repair::tree::Language::{Java, JavaScript, Python};
use crate::repair::tree::Node;

/// Above any count, score or distance of a problem, and safe to add to itself in 32 bits.
const HUGE: i64 = 1_000_000_000;

impl<'a> Table<'a, '_> {
    /// The `numbers` and `moduli` are those of the program, and the usual ones.
    pub(super) fn values(
        &mut self,
        node: Node<'a>,
        numbers: &BTreeSet<i64>,
        moduli: &BTreeSet<i64>,
    ) {
        let Some(parent) = node.parent() else { return };
        match node.integer() {
            Some(value) if parent.integer().is_none() => self.number(node, parent, value, numbers),
            _ if node.is_name() => self.name(node, parent),
            _ if node.is(&["true", "false"]) => {
                let [no, yes] = self.language.spell(["False", "True"], ["false", "true"]);
                self.replace(0.4, node, if node.kind() == "true" { no } else { yes });
            }
            _ => self.member(node),
        }
        if self.is_computed_number(node) {
            self.arithmetic(node, parent, moduli);
        }
        self.first_value(node, parent);
        self.copy(node, parent);
        self.counterpart(node, parent);
    }

    fn number(&mut self, node: Node<'a>, parent: Node<'a>, value: i64, numbers: &BTreeSet<i64>) {
        let is_plain = node.statement().is_none_or(|it| !it.is_loop())
            && node.ancestors().take(2).all(|it| it.subscript().is_none());
        let is_operand =
            parent.binary().is_some_and(|it| !it.is_logic()) && !parent.is_comparison();
        let near = [(value + 1, 0.6), (value - 1, 0.6), (value + 2, 0.1), (value - 2, 0.1)];
        let far = numbers.iter().map(|&other| (other, if is_plain { 0.02 } else { 0.005 }));
        let others = near.into_iter().chain([(-value, 0.25), (0, 0.25)]).chain(far);
        // `x + 0` and `x + -1` are better written as other edits.
        for (other, weight) in others.filter(|&(other, _)| !is_operand || other > 0) {
            self.replace(weight, node, other);
        }
        if parent.is_list() && !parent.is_arguments() && parent.children().all(Node::is_constant) {
            return;
        }
        let is_limit = is_limit(node);
        for variable in self.names.visible(node, Variable::is_number) {
            let weight = if is_limit { 0.25 } else { 0.03 };
            self.replace(if variable.is_size() { weight } else { 0.006 }, node, variable);
            if variable.is_size() && is_limit && !is_operand {
                self.replace(0.12, node, format!("{variable} - 1"));
                self.replace(0.08, node, format!("{variable} + 1"));
            }
        }
    }

    fn name(&mut self, node: Node<'a>, parent: Node<'a>) {
        let names = self.names;
        let is_script = !self.language.is_compiled();
        let variable = names.resolve(node);
        let depth = node.with_indices().indices().len();
        // A name that the program does not declare is the library's, or in a script may be a slip.
        let is_foreign = !is_script || node.role() == "function" || parent.member().is_some();
        let is_declared = names.declares(node) && !(self.language == Python && node.is_bound());
        // The whole loop would be copied for each other name of its variable.
        let is_counter = node.is_bound() && node.statement().is_some_and(Node::is_loop);
        if variable.is_none() && is_foreign || is_declared || is_counter {
            return;
        }
        let is_single = parent.binary().is_some_and(|it| !it.is(&["in", "not in"]))
            || parent.assignment().is_some_and(|it| it.left == node && it.right.is_constant());
        let is_misused = variable.is_none_or(|it| depth == 0 && it.depth > 0 && is_single);
        let fits = |other: &Variable| {
            variable.is_some_and(|it| it.is_like(other))
                || is_script && is_misused && other.depth == depth && other.arity.is_none()
                || is_script && depth > 0 && other.depth >= depth
        };
        let (is_written, is_limit) = (node.is_written(), is_limit(node));
        for other in names.visible(node, |it| fits(it) && (!is_written || it.is_assignable(node))) {
            let is_near = other.declared.line().abs_diff(node.line()) <= 6
                || other.scope == node.function() && !other.is_global();
            let base = match depth {
                _ if is_misused => 0.3,
                _ if is_limit && other.is_size() => 0.15,
                1.. => 0.04,
                0 if is_near => 0.015,
                0 => 0.004,
            };
            let origin = |it: &Variable<'a>| (it.declared.statement(), it.declared.line());
            let is_partner = variable.map(origin) == Some(origin(other));
            let alike = likeness(node.text(), other.name).max(if is_partner { 0.4 } else { 0.0 });
            self.replace(base + 0.5 * alike * alike * alike, node, other);
        }
        let Some(variable) = variable.filter(|_| depth == 0) else { return };
        if is_misused && variable.depth == 1 {
            for index in names.visible(node, Variable::is_changing) {
                self.replace(0.3, node, format!("{node}[{index}]"));
            }
        } else if variable.is_number() && !is_written {
            // An index for the element, or a constant for the variable.
            let around = node.ancestors().filter(|it| it.is_statement()).take(2).last();
            for list in names.visible(node, |it| it.depth == 1 && !it.holds_records()) {
                let is_near = around.is_some_and(|it| it.text().contains(list.name));
                self.replace(if is_near { 0.015 } else { 0.003 }, node, format!("{list}[{node}]"));
            }
            self.replace(0.01, node, 0);
            self.replace(0.01, node, 1);
        }
    }

    /// `p.x` for `p.y`, and `a[i]` for `i`.
    fn member(&mut self, node: Node<'a>) {
        let names = self.names;
        if let (Some((list, _)), &[index]) = (node.subscript(), &node.indices()[..])
            && names.is(list, |it| it.depth == 1 && it.members.is_empty())
            && (index.is_name() && !node.is_target() && names.may_be_number(node))
        {
            self.replace(0.04, node, index);
        }
        let Some((object, name)) = node.attribute() else { return };
        let used = names.resolve(object.element().0).into_iter().flat_map(|it| &it.members);
        let is_field = |it: &&Variable| it.arity.is_none() && it.scope.is_class_body();
        let fields = || names.variables.iter().filter(is_field);
        let is_sibling = |other: &&Variable| {
            fields().any(|it| it.name == name.text() && it.scope == other.scope)
        };
        for other in fields().filter(is_sibling).map(|it| &it.name).chain(used) {
            self.replace(0.05 + 0.4 * likeness(name.text(), other).powi(3), name, other);
        }
    }

    /// Whether it seems to give a number, and is no literal.
    fn is_computed_number(&self, node: Node<'a>) -> bool {
        let (base, indices) = node.element();
        let is_number = node.operation(&["+", "-", "*", "/", "//", "%"]).is_some()
            || self
                .names
                .is(base, |it| it.is_number() || it.depth == indices.len() && it.depth > 0)
            || node.calls(&["len", "size"])
            || node.attribute().is_some();
        is_number
            && !node.is_written()
            && node.role() != "declarator"
            && self.names.may_be_number(node)
    }

    /// A value that is off by one, is not wrapped round, is counted from the other end or is not capped.
    fn arithmetic(&mut self, node: Node<'a>, parent: Node<'a>, moduli: &BTreeSet<i64>) {
        if let Some(outer) = parent.operation(&["*", "/", "//", "%", "**"]) {
            let weight = if outer.is(&["*"]) { 0.08 } else { 0.05 };
            self.replace(weight, node, format!("({node} + 1)"));
            self.replace(weight, node, format!("({node} - 1)"));
        }
        let (names, sum) = (self.names, node.operation(&["+", "-"]));
        let is_compared = parent.is_comparison();
        let is_stored = node.is_stored();
        let is_index = parent.kind() == "subscript_argument_list"
            || parent.subscript().is_some_and(|(_, index)| index == node);
        let is_passed = parent.is_list() || parent.kind() == "return_statement";
        // An edit of that number does the same.
        let has_number = is_compared && parent.children().any(Node::is_constant)
            || sum.is_some_and(|it| it.right.integer().is_some());
        if (is_compared || is_index || is_stored || is_passed) && !has_number {
            let usual = if is_stored { 0.1 } else { 0.03 };
            let weight = if is_limit(node) { 0.4 } else { usual };
            self.replace(weight, node, format!("{node} + 1"));
            self.replace(weight, node, format!("{node} - 1"));
        }
        let sizes = names.visible(node, Variable::is_size);
        if sum.is_some() && (is_stored || is_index) {
            let sizes = sizes.iter().map(|size| size.to_string());
            for modulus in moduli.iter().map(i64::to_string).chain(sizes) {
                self.replace(0.08, node, format!("({node}) % {modulus}"));
                if self.language != Python {
                    self.replace(0.05, node, format!("({node} + {modulus}) % {modulus}"));
                }
            }
            let capped = self.math("max").map(|max| format!("{max}(0, {node})"));
            let positive = self.math("abs").map(|abs| format!("{abs}({node})"));
            capped.iter().chain(&positive).for_each(|text| self.replace(0.06, node, text));
        }
        let is_position = (is_index || is_compared) && names.is(node, |it| it.varies);
        for size in sizes.iter().filter(|_| is_position) {
            self.replace(0.012, node, format!("{size} - 1 - {node}"));
            self.replace(0.004, node, format!("{size} + 1 - {node}"));
        }
        // A term or a factor that was forgotten.
        let is_term = |it: &Variable| it.is_number() && !(it.is_global() && it.varies);
        for term in names.visible(node, |it| is_stored && is_term(it)) {
            self.replace(0.006, node, format!("{node} + {term}"));
            self.replace(0.004, node, format!("{node} - {term}"));
            self.replace(0.005, node, format!("{} * {term}", node.operand()));
        }
    }

    /// The best so far, which starts at a value that a real one may not beat.
    fn first_value(&mut self, node: Node<'a>, parent: Node<'a>) {
        let is_stored =
            node.is_stored() || parent.kind() == "expression_list" && parent.is_stored();
        let is_number = node.integer().is_some() || node.binary().is_some() || node.is_name();
        if is_stored && is_number && node.names().all(|it| self.names.is(it, Variable::is_fixed)) {
            let is_small = node.integer().is_some_and(|it| it < 2);
            self.replace(if is_small { 0.05 } else { 0.4 }, node, HUGE);
            self.replace(0.05, node, -HUGE);
            self.replace(0.1, node, 0);
            self.replace(0.1, node, -1);
        }
    }

    /// A list that is shared where it should be copied.
    fn copy(&mut self, node: Node<'a>, parent: Node<'a>) {
        // `[[0] * m] * n` is one row, many times over.
        if let Some(product) = node.operation(&["*"]).filter(|_| node.text().starts_with("[["))
            && let Some(row) = product.left.children().next().filter(|it| it.is_in(&["list"]))
        {
            self.replace(2.0, node, format!("[{row} for _ in range({})]", product.right));
        }
        let is_used_up =
            parent.is_loop() || parent.subscript().is_some() || parent.binary().is_some();
        let is_kept = ["right", "value"].contains(&node.role()) && !is_used_up;
        let list = match node.subscript() {
            Some((list, index)) if index.text() == ":" => Some(list),
            _ if node.calls(&["copy", "slice", "clone"]) => node.names().last(),
            _ => Some(node).filter(|_| is_kept || parent.is_arguments()),
        };
        let list = list.and_then(|it| self.names.resolve(it));
        let Some(list) = list.filter(|it| !it.is_scalar() && it.arity.is_none()) else { return };
        let copies = match self.language {
            Python => ["#[:]", "[row[:] for row in #]"],
            JavaScript => ["[...#]", "#.map((row) => [...row])"],
            Java => {
                ["#.clone()", "java.util.Arrays.stream(#).map(int[]::clone).toArray(int[][]::new)"]
            }
            _ => return,
        };
        copies.iter().for_each(|copy| self.replace(0.3, node, copy.replace('#', list.name)));
    }

    /// What is tested or done for the row, and not for the column.
    fn counterpart(&mut self, node: Node<'a>, parent: Node<'a>) {
        let (names, is_test) = (self.names, node.is_comparison());
        let statement = node.statement().filter(|it| is_test || it.expression() == Some(node));
        let Some(statement) = statement else { return };
        let partner = |name: Node<'a>| {
            let alike = names.variables.iter().filter(|it| {
                let is_seen = || !name.is_name() || names.lookup(it.name, node).is_some();
                it.name != name.text() && likeness(name.text(), it.name) == 1.0 && is_seen()
            });
            Some(name.instead(alike.min_by_key(|it| it.declared.line().abs_diff(name.line()))?))
        };
        let words = node.descendants().filter(|it| it.is_identifier());
        let other = node.code_with(&words.filter_map(partner).collect::<Vec<_>>());
        let around = if is_test { statement.condition() } else { statement.parent() };
        if around.unwrap_or(statement).text().contains(&other) {
            return;
        } else if !is_test {
            return self.add(0.15, vec![statement.after(self.language.statement(&other))]);
        }
        let (and, or) = self.language.and_or();
        for (operator, weight) in [(and, 0.3), (or, 0.15)] {
            let both = format!("{node} {operator} {other}");
            let is_loose = parent.binary().is_some_and(|it| !it.is(&[operator]));
            self.replace(weight, node, if is_loose { format!("({both})") } else { both });
        }
    }

    /// Two like names, each written for the other throughout a statement.
    pub(super) fn exchanged_names(&mut self, statement: Node<'a>) {
        let names = self.names;
        let uses = || statement.names().filter(|&it| !names.declares(it) && !it.is_bound());
        let used: BTreeMap<_, _> =
            uses().filter_map(|it| names.resolve(it)).map(|it| (it.name, it)).collect();
        for (&a, one) in &used {
            let others = used.iter().filter(|&(&b, it)| a < b && one.is_like(it));
            for (&b, _) in others.filter(|(b, _)| likeness(a, b) >= 0.5) {
                let both = uses().filter(|it| [a, b].contains(&it.text()));
                let changes = both.map(|it| it.instead(if it.text() == a { b } else { a }));
                self.add(0.15, changes.collect());
            }
        }
    }
}

/// Whether it says where a loop starts or stops.
fn is_limit(node: Node) -> bool {
    node.ancestors().take(3).any(|it| it.calls(&["range"]))
        || node.language() != Python && node.is_in_for_head()
}
