//! Edits of what is done with values: operators, calls, and the order of operands.

use super::Table;
use crate::repair::edit::exchanged;
use crate::repair::syntax::{Binary, COMPARISONS};
use crate::repair::tree::Language::{Java, JavaScript, Python};
use crate::repair::tree::Node;

/// An operator, and others that may have been meant, each with its weight.
const OPERATORS: &[(&str, &[(&str, f32)])] = &[
    ("<", &[("<=", 1.0), (">", 0.5), (">=", 0.15), ("==", 0.15), ("!=", 0.15)]),
    ("<=", &[("<", 1.0), (">=", 0.4), ("==", 0.4), (">", 0.15), ("!=", 0.15)]),
    (">", &[(">=", 1.0), ("<", 0.5), ("!=", 0.5), ("<=", 0.15), ("==", 0.15)]),
    (">=", &[(">", 1.0), ("<=", 0.4), ("==", 0.4), ("<", 0.15), ("!=", 0.15)]),
    ("==", &[("<=", 0.5), (">=", 0.5), ("!=", 0.5), ("<", 0.15), (">", 0.15)]),
    ("!=", &[("<", 0.5), (">", 0.5), ("==", 0.5), ("<=", 0.15), (">=", 0.15)]),
    ("===", &[("<=", 0.5), (">=", 0.5), ("!==", 0.5), ("<", 0.15), (">", 0.15), ("==", 0.15)]),
    ("!==", &[("<", 0.5), (">", 0.5), ("===", 0.5)]),
    ("is", &[("==", 0.4)]),
    ("+", &[("-", 0.5), ("*", 0.1)]),
    ("-", &[("+", 0.5)]),
    ("*", &[("+", 0.1), ("/", 0.1)]),
    ("/", &[("%", 0.2), ("*", 0.2)]),
    ("//", &[("%", 0.2), ("/", 0.2), ("*", 0.2)]),
    ("%", &[("/", 0.1)]),
    ("**", &[("*", 0.2)]),
    ("=", &[("+=", 0.5), ("-=", 0.15)]),
    ("+=", &[("=", 0.6), ("-=", 0.6)]),
    ("-=", &[("=", 0.6), ("+=", 0.6)]),
    ("*=", &[("=", 0.3), ("+=", 0.3)]),
    ("|=", &[("=", 0.5)]),
    ("in", &[("not in", 0.4)]),
    ("not in", &[("in", 0.4)]),
    ("and", &[("or", 0.8)]),
    ("or", &[("and", 0.8)]),
    ("&&", &[("||", 0.8)]),
    ("||", &[("&&", 0.8)]),
    ("&", &[("|", 0.3)]),
    ("|", &[("&", 0.3)]),
    ("++", &[("--", 0.3)]),
    ("--", &[("++", 0.3)]),
];

/// Functions and members of the libraries that are taken for each other.
const COUNTERPARTS: &[(&str, &[&str])] = &[
    ("min", &["max"]),
    ("any", &["all"]),
    ("first", &["second"]),
    ("front", &["back"]),
    ("begin", &["rbegin"]),
    ("floor", &["ceil", "round", "trunc"]),
    ("addFirst", &["addLast"]),
    ("pollFirst", &["pollLast"]),
    ("peekFirst", &["peekLast"]),
    ("getFirst", &["getLast"]),
    ("peek", &["poll"]),
    ("min_element", &["max_element"]),
    ("permutations", &["combinations"]),
    ("copy", &["deepcopy"]),
];
/// Those that C++ and Java have only the first of.
const SCRIPT_COUNTERPARTS: &[(&str, &[&str])] = &[
    ("pop", &["popleft", "shift"]),
    ("append", &["appendleft", "extend"]),
    ("push", &["unshift"]),
];
/// In a longer list, only neighbours are swapped.
const SWAPPED_FREELY: usize = 8;

impl<'a> Table<'a, '_> {
    pub(super) fn operators(&mut self, node: Node<'a>) {
        self.other_operator(node);
        self.other_call(node);
        self.swaps(node);
        self.operands(node);
        self.assignment(node);
        if let Some(operand) = node.under(&["-", "!", "not"]) {
            self.replace(0.4, node, operand);
        }
        if let Some(condition) = node.condition().filter(|_| !node.is_loop()) {
            self.replace(0.15, condition, self.language.not(&condition.operand()));
        }
    }

    fn other_operator(&mut self, token: Node<'a>) {
        let (names, Some(parent)) = (self.names, token.parent()) else { return };
        let is_operation = parent.binary().is_some()
            || parent.is(&["comparison_operator", "update_expression"])
            || self.accumulation(parent).is_some();
        let row = OPERATORS.iter().find(|(operator, _)| is_operation && token.is(&[operator]));
        for &(other, weight) in row.into_iter().flat_map(|(_, others)| *others) {
            let is_floored = self.language == Python && other == "/" && token.kind() != "//";
            self.replace(weight, token, if is_floored { "//" } else { other });
        }
        let is_statement = parent.is_in(&["expression_statement"]);
        let is_tested = || parent.ancestors().take(3).any(|it| it.role() == "condition");
        let is_assignable = || {
            let variable = parent.children().next().and_then(|it| names.resolve(it));
            variable.is_none_or(|it| it.is_assignable(token))
        };
        match (token.kind(), self.language) {
            ("/", Python) => self.replace(1.0, token, "//"),
            ("/", JavaScript) if is_operation => {
                self.replace(1.0, parent, format!("Math.floor({parent})"))
            }
            ("==" | "===", _) if is_statement && is_assignable() => self.replace(3.0, token, "="),
            ("=", _) if parent.assignment().is_some() && is_tested() => {
                self.replace(3.0, token, "==")
            }
            (",", _) if parent.is_condition() && self.language != Python => {
                self.replace(2.0, token, " &&")
            }
            _ => {}
        }
    }

    fn operands(&mut self, node: Node<'a>) {
        let Some(binary @ Binary { left, operator, right }) = node.binary() else { return };
        let is_boxed = left.call().is_some() || self.names.is(left, |it| !it.is_scalar());
        if self.language == Java && binary.is(&["==", "!="]) && is_boxed {
            let not = if binary.is(&["!="]) { "!" } else { "" };
            self.replace(0.3, node, format!("{not}{left}.equals({right})"));
        }
        if binary.is(&COMPARISONS) || binary.is(&["in", "not in", "<<", ">>"]) {
            return;
        }
        let is_logic = binary.is_logic();
        self.replace(if is_logic { 0.6 } else { 0.4 }, node, left);
        if is_logic || binary.is(&["+", "*"]) && right.integer().is_none() {
            self.replace(if is_logic { 0.6 } else { 0.2 }, node, right);
        }
        if is_logic || binary.is(&["-", "/", "//"]) {
            self.add(0.2, exchanged([(left, right)]));
        }
        if binary.is(&["%"]) && self.language != Python {
            let (sum, modulus) = (left.bare(), right.operand());
            self.replace(0.8, node, format!("({sum} + {modulus}) % {modulus}"));
            self.replace(0.4, node, format!("({node} + {modulus}) % {modulus}"));
        }
        // `a + b % n` for `(a + b) % n`, and `a or b and c` for `(a or b) and c`.
        let is_peer = |it: &Binary| it.is_logic() == is_logic && !it.is(&COMPARISONS);
        if let Some(Binary { left: b, operator: inner, right: c }) = right.binary().filter(is_peer)
        {
            self.replace(0.2, node, format!("({left} {operator} {b}) {inner} {c}"));
        }
        let is_other = |it: &Binary| is_peer(it) && !it.is(&[operator.kind()]);
        if let Some(Binary { left: a, operator: inner, right: b }) = left.binary().filter(is_other)
        {
            self.replace(0.2, node, format!("{a} {inner} ({b} {operator} {right})"));
        }
    }

    /// An assignment that could build on the number that is there.
    fn accumulation(&self, node: Node<'a>) -> Option<Binary<'a>> {
        let assignment @ Binary { left, right, .. } = node.assignment()?;
        let is_chained = right.assignment().is_some() || node.is_in(&["assignment"]);
        let has_value = !left.is_pattern() && !self.names.declares(left);
        (has_value && !is_chained && self.names.may_be_number(left)).then_some(assignment)
    }

    fn assignment(&mut self, node: Node<'a>) {
        let assignment = self.accumulation(node).filter(|it| it.is(&["="]));
        let Some(Binary { left, operator, right }) = assignment else { return };
        if let Some(value @ ..0) = right.integer().filter(|_| left.subscript().is_some()) {
            self.add(0.6, vec![operator.instead("-="), right.instead(-value)]);
        }
        if self.names.resolve(left).is_none_or(|it| it.is_number()) && !right.is_list() {
            for function in [self.math("max"), self.math("min")].into_iter().flatten() {
                self.replace(0.06, right, format!("{function}({left}, {right})"));
            }
        }
    }

    /// How `max` or `abs` is written, unless the program may lack it.
    pub(super) fn math(&self, name: &str) -> Option<String> {
        let is_known = match self.language {
            Java | JavaScript => return Some(format!("Math.{name}")),
            Python => self.names.variables.iter().all(|it| it.name != name),
            _ => self.root.children().any(|it| it.kind() == "using_declaration"),
        };
        is_known.then(|| name.to_owned())
    }

    fn other_call(&mut self, node: Node<'a>) {
        let member = node.member().map(|(_, name)| (name, Vec::new()));
        let Some((name, arguments)) = node.call().or(member) else { return };
        let further = if self.language.is_compiled() { &[] } else { SCRIPT_COUNTERPARTS };
        for &(first, others) in COUNTERPARTS.iter().chain(further) {
            if name.text() == first {
                others.iter().for_each(|other| self.replace(0.4, name, other));
            } else if others.contains(&name.text()) {
                self.replace(0.4, name, first);
            }
        }
        let Some(list) = node.field("arguments").filter(|it| it.is_arguments()) else { return };
        if node.calls(&["min", "max", "abs", "sorted", "reversed", "set"]) {
            for argument in arguments.iter().filter(|it| it.kind() != "keyword_argument") {
                self.replace(0.2, node, argument.operand());
            }
        }
        match (name.text(), &arguments[..], self.language) {
            ("pop", [], Python) => self.replace(0.4, list, "(0)"),
            ("pop", [_], Python) => self.replace(0.4, list, "()"),
            ("sort", [], JavaScript) => self.replace(2.0, list, "((a, b) => a - b)"),
            ("sort", [], Python) => self.replace(0.4, list, "(reverse=True)"),
            ("sort" | "sorted", &[.., last], Python) if !list.text().contains("reverse") => {
                self.replace(0.4, last, format!("{last}, reverse=True"));
            }
            _ => {}
        }
    }

    /// Two arguments, elements, keys or indices the other way round.
    fn swaps(&mut self, node: Node<'a>) {
        let is_item = |it: &Node| {
            !it.is(&["keyword_argument", "string_literal"]) && !it.kind().contains("splat")
        };
        let items = match node.is_list() || node.is_pattern() {
            true => node.children().filter(is_item).collect(),
            false => node.indices(),
        };
        let reach = if items.len() <= SWAPPED_FREELY { items.len() } else { 1 };
        let callee = node.parent().and_then(Node::call).map_or("", |(name, _)| name.text());
        let is_tuple = callee.starts_with("make_") && items.len() > 1 && node.text().len() < 60;
        let are_keys = is_tuple || node.is_list() && !node.is_arguments();
        for (i, &a) in items.iter().enumerate() {
            for (j, &b) in items.iter().enumerate().skip(i + 1).take(reach) {
                let weight = if j == i + 1 || a.is_constant() || a.is_list() { 0.35 } else { 0.12 };
                let changes = match a.is_table() {
                    true => exchanged(a.children().zip(b.children())),
                    false => exchanged([(a, b)]),
                };
                self.add_like((node.is_list(), i, j, items.len()), weight, changes);
            }
            // A key or a direction with the wrong sign.
            if are_keys && !a.is_list() && !a.is_constant() && a.under(&["-"]).is_none() {
                let negated = a.instead(format!("-{}", a.operand()));
                self.add_like(("-", i, items.len()), 0.25, vec![negated]);
            }
        }
    }
}
