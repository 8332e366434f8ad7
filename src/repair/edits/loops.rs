//! Edits of a loop's bounds, direction and nesting.

use super::Table;
use crate::repair::edit::{CLOSE_LOOP, OPEN_ITERATION, OPEN_LOOP, exchanged};
use crate::repair::names::Variable;
use crate::repair::syntax::Binary;
use crate::repair::tree::{Language, Node};

/// The roles of the parts of a `for` that are not its body.
const HEAD: [&str; 7] =
    ["left", "right", "initializer", "init", "condition", "update", "increment"];

impl<'a> Table<'a, '_> {
    pub(super) fn loops(&mut self, node: Node<'a>) {
        match node.kind() {
            "for_statement" => {
                self.iterated(node);
                self.counter(node);
                self.nesting(node);
            }
            "while_statement" => _ = self.repetition(node),
            "if_statement" => _ = self.repeated_if(node),
            _ => self.range(node),
        }
    }

    fn range(&mut self, call: Node<'a>) {
        let Some((_, arguments)) = call.call().filter(|_| call.calls(&["range"])) else { return };
        if let [end] = arguments[..] {
            self.add_like("from 1", 0.3, vec![end.instead(format!("1, {end}"))]);
            self.add_like("1 to", 0.3, vec![end.instead(format!("1, {end} + 1"))]);
            if let Some(start) = end.binary().and(end.names().next()) {
                self.add_like(
                    "from its first term",
                    0.4,
                    vec![end.instead(format!("{start}, {end}"))],
                );
            }
        } else if let [start, end] = arguments[..] {
            self.add_like("from 0", 0.3, vec![call.instead(format!("range({end})"))]);
            if let Some(sum) =
                end.binary().filter(|it| it.right.text() == "1" && start.text() == "1")
            {
                self.add_like("0 to", 0.3, vec![call.instead(format!("range({})", sum.left))]);
            }
        }
    }

    fn iterated(&mut self, a_loop: Node<'a>) {
        let Some(list) = a_loop.field("right") else { return };
        self.add_like("reversed", 0.25, vec![list.instead(format!("reversed({list})"))]);
        if list.call().is_none() {
            // The body may change the list, or the order may matter.
            self.replace(0.3, list, format!("list({list})"));
            self.replace(0.2, list, format!("sorted({list})"));
        }
    }

    /// `for (i = a; i < b; i++)`, counted from another start or in the other direction.
    fn counter(&mut self, a_loop: Node<'a>) -> Option<()> {
        let first = a_loop.field("initializer").or(a_loop.field("init"))?;
        let start = first.descendants().find(|it| ["value", "right"].contains(&it.role()))?;
        let Binary { left: name, operator, right: end } = a_loop.condition()?.binary()?;
        let step = a_loop.field("update").or(a_loop.field("increment"))?;
        match (start.integer(), operator.kind()) {
            (Some(0), "<") => self.add(0.3, vec![start.instead(1), operator.instead("<=")]),
            (Some(1), "<=") => self.add(0.3, vec![start.instead(0), operator.instead("<")]),
            _ => {}
        }
        let (last, test, onward, back) = match operator.kind() {
            "<" => (format!("{end} - 1"), ">=", "++", "--"),
            "<=" => (format!("{end}"), ">=", "++", "--"),
            ">" => (format!("{end} + 1"), "<=", "--", "++"),
            ">=" => (format!("{end}"), "<=", "--", "++"),
            _ => return None,
        };
        let back = step.instead(format!("{name}{back}"));
        let reversed = [start.instead(last), operator.instead(test), end.instead(start), back];
        self.replace(0.2, a_loop, a_loop.code_with(&reversed));
        // The step goes the wrong way, or counts another variable.
        if step.kind() == "update_expression" && step.text() != format!("{onward}{name}") {
            self.replace(2.0, step, format!("{name}{onward}"));
        }
        Some(())
    }

    /// A `while` that should run once, or a set number of times.
    fn repetition(&mut self, a_loop: Node<'a>) -> Option<()> {
        let keyword = a_loop.parts().next()?;
        let head = a_loop.field("condition")?;
        if !a_loop.descendants().any(|it| it.is_jump() && it.enclosing_loop() == Some(a_loop)) {
            self.replace(0.3, keyword, "if");
        }
        a_loop.condition().filter(|it| it.kind() == "true" || it.integer() == Some(1))?;
        let declare = if self.language.is_compiled() { "int" } else { "let" };
        for count in self.names.visible(a_loop, Variable::is_fixed) {
            let text = if self.language == Language::Python {
                let body = a_loop.code().split_once(':')?.1.to_owned();
                format!("for _ in {OPEN_ITERATION}range({count}){CLOSE_LOOP}:{body}")
            } else {
                let counting = format!("({declare} pass = 0; pass < {count}; pass++)");
                a_loop.code_with(&[keyword.instead("for"), head.instead(counting)])
            };
            self.replace(0.15, a_loop, text);
        }
        Some(())
    }

    /// An `if` that should be repeated, as for a chain of pushes.
    fn repeated_if(&mut self, branch: Node<'a>) -> Option<()> {
        let (condition, body) = (branch.condition()?, branch.body()?);
        let mut changed = body.names().filter(|it| it.with_indices().is_target());
        changed.find(|name| condition.names().any(|it| it.text() == name.text()))?;
        let part = self.language.spell(condition, body);
        let counted = part.instead(format!("{OPEN_LOOP}{}{CLOSE_LOOP}", part.code()));
        let code = branch.code_with(&[branch.parts().next()?.instead("while"), counted]);
        if branch.field("alternative").is_none() && !body.has_jump() {
            self.replace(0.2, branch, code);
        }
        Some(())
    }

    /// Two nested loops the other way round, which changes who wins a tie.
    fn nesting(&mut self, outer: Node<'a>) {
        let head = |a_loop: Node<'a>| a_loop.parts().filter(|it| HEAD.contains(&it.role()));
        let only = |a_loop: &Node<'a>| match a_loop.body()?.statements()[..] {
            [inner] if inner.kind() == outer.kind() => Some(inner),
            _ => None,
        };
        for inner in std::iter::successors(only(&outer), only).take(2) {
            let is_free = head(inner).flat_map(Node::names).all(|name| {
                self.names.lookup(name.text(), outer).is_some()
                    || self.names.resolve(name).is_none_or(|it| inner.contains(it.declared))
            });
            if is_free && head(outer).count() == head(inner).count() {
                self.replace(0.6, outer, outer.code_with(&exchanged(head(outer).zip(head(inner)))));
            }
        }
    }
}
