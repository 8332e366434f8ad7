//! Edits of the statements that are there: dropped, moved, or run on other conditions.

use std::collections::BTreeSet;
use std::iter::successors;

use super::Table;
use crate::repair::edit::Change;
use crate::repair::edit::Side::{self, After, Before};
use crate::repair::tree::{Language, Node};

/// A statement is moved past at most this many others, unless it goes to an end of its block.
const FARTHEST: usize = 4;
/// A longer statement is not moved.
const MOVED_BYTES: usize = 500;

impl<'a> Table<'a, '_> {
    pub(super) fn statements(&mut self, statement: Node<'a>) {
        if statement.is_simple() {
            self.exchanged_names(statement);
        }
        if !statement.is_declaration() {
            self.dropped(statement);
            self.moved(statement);
        }
        self.branches(statement);
        self.jumps(statement);
    }

    fn dropped(&mut self, statement: Node<'a>) {
        let usual = if statement.is_loop() { 0.1 } else { 0.5 };
        let is_left_over = statement.prints() || statement.is_jump();
        self.replace(if is_left_over { 1.0 } else { usual }, statement, "");
        // A name alone does nothing: `count;` for `count--;`, or `rotate` for `rotate()`.
        let Some(name) = statement.expression().filter(|it| it.is_name()) else { return };
        self.replace(3.0, name, format!("{name}()"));
        if self.names.is(name, |it| it.is_assignable(name)) {
            self.replace(3.0, name, format!("{name} += 1"));
            self.replace(3.0, name, format!("{name} -= 1"));
        }
    }

    /// A test that should not be there, and branches that should or should not exclude each other.
    fn branches(&mut self, branch: Node<'a>) -> Option<()> {
        let body = branch.body().filter(|_| branch.kind() == "if_statement")?;
        let others: Vec<_> = branch.parts().filter(|it| it.role() == "alternative").collect();
        let language = self.language;
        let code = branch.code();
        let inside = body.statements();
        if others.is_empty() && (branch.is_in_block() || inside.len() == 1) {
            self.replace(0.5, branch, lines(&inside));
        }
        // Where the test fails, there may be nothing more to do.
        let goes_on = body.is_block() && !inside.iter().any(|it| it.is_jump());
        if others.is_empty() && branch.is_in_block() && goes_on {
            let otherwise = language.spell("\nelse:", " else");
            for (exit, share) in self.exits(branch) {
                self.replace(0.1 * share.max(0.6), branch, format!("{code}{otherwise} {exit}"));
            }
        }
        if let Some(next) = branch.beside(1).filter(|it| it.kind() == "if_statement")
            && others.iter().all(|it| it.kind() == "elif_clause")
        {
            let joined = format!("{code}\n{}{}", language.spell("el", "else "), next.code());
            self.add(0.4, vec![branch.instead(joined), next.instead("")]);
        }
        let top = branch.upwards().find(|it| it.is_in_block())?;
        for other in others {
            // Java has no node for an `else` and its body together.
            let mut words = other.parts().take(1).chain(branch.parts());
            let keyword = words.find(|it| it.is(&["else", "elif"]))?;
            let is_chained = other.children().chain([other]).any(|it| it.kind() == "if_statement");
            let (weight, word) = match (keyword.kind(), language) {
                ("elif", _) => (0.6, "if"),
                (_, Language::Python) => (0.15, "if True"),
                _ => (if is_chained { 0.6 } else { 0.2 }, "\0"),
            };
            // A word that is dropped takes the space after it along.
            let code = top.code_with(&[keyword.instead(word)]);
            self.replace(weight, top, code.replace("\0 ", "").replace('\0', ""));
        }
        Some(())
    }

    /// The ways to leave from here, each with its share: the next pass, the loop, and the function.
    pub(super) fn exits(&self, at: Node<'a>) -> Vec<(String, f32)> {
        let function = at.function();
        let is_in_loop = at.enclosing_loop().is_some();
        let is_return = |it: &Node| it.kind() == "return_statement" && it.function() == function;
        let (plain, computed): (Vec<_>, Vec<_>) =
            function.descendants().filter(is_return).partition(|it| it.names().next().is_none());
        let mut returns: BTreeSet<_> = plain.iter().map(Node::to_string).collect();
        returns.extend(match computed.last() {
            _ if function == self.root || !plain.is_empty() => None,
            Some(&last) => self.names.fits(last, at).then(|| last.to_string()),
            None => (!function.has_result()).then(|| self.language.statement("return")),
        });
        let returns =
            returns.into_iter().take(3).map(|it| (it, if is_in_loop { 0.25 } else { 0.8 }));
        let jumps = [("continue", 1.0), ("break", 0.4)].into_iter().filter(|_| is_in_loop);
        jumps.map(|(word, share)| (self.language.statement(word), share)).chain(returns).collect()
    }

    fn jumps(&mut self, statement: Node<'a>) {
        let owner = statement.parent().and_then(Node::statement);
        let ends_branch =
            owner.is_some_and(|it| it.kind() == "if_statement") && statement.is_last();
        for (exit, share) in self.exits(statement) {
            if statement.is_jump() {
                self.replace(0.5 * share.max(0.6), statement, exit);
            } else if ends_branch {
                self.add(0.3 * share.max(0.6), vec![statement.after(exit)]);
            }
        }
    }

    fn moved(&mut self, statement: Node<'a>) {
        if statement.range().len() > MOVED_BYTES || !statement.is_in_block() {
            return;
        }
        let (row, position) = statement.row();
        let (alone, onwards) = (&[statement], &row[position..]);
        let is_step = statement.expression().is_none_or(|it| it.call().is_some());
        for (other, &target) in row.iter().enumerate().filter(|(other, _)| *other != position) {
            let distance = other.abs_diff(position);
            if distance <= FARTHEST || other == 0 || other + 1 == row.len() {
                let weight = if is_step { 0.3 } else { 0.12 } / distance.min(3) as f32;
                self.move_to(weight, alone, if other < position { Before } else { After }, target);
            }
        }
        // The first or last few statements of a block, on the other side of its edge.
        let within = statement.ancestors().take_while(|it| !it.is_function());
        let owners = within.filter(|it| it.is_statement() && it.is_in_block() && row.len() > 1);
        for (owner, share) in owners.zip([1.0, 0.3]) {
            if position > 0 && onwards.len() <= 3 {
                self.move_to(0.4 * share, onwards, After, owner);
            }
            self.move_to(share * if position == 0 { 0.3 } else { 0.08 }, alone, Before, owner);
            self.move_to(0.08 * share, alone, After, owner);
        }
        // Into the end of the block before it, or the start of one after it.
        let inside = |it: &Node<'a>| Some(it.body().filter(|it| it.is_block())?.statements());
        for last in successors(statement.beside(-1), |it| inside(it)?.pop()).skip(1).take(2) {
            for count in 1..=onwards.len().min(3) {
                self.move_to(0.35 / count as f32, &onwards[..count], After, last);
            }
        }
        for (&next, weight) in onwards[1..].iter().zip([0.35, 0.15, 0.15]) {
            let firsts = successors(Some(next), |it| inside(it)?.first().copied());
            firsts.skip(1).take(2).for_each(|first| self.move_to(weight, alone, Before, first));
        }
    }

    fn move_to(&mut self, weight: f32, moved: &[Node<'a>], side: Side, target: Node<'a>) {
        if moved.iter().all(|&it| !it.is_declaration() && self.can_stand(it, side, target)) {
            let arrival = Change { node: target, side, text: lines(moved) };
            self.add(weight, moved.iter().map(|it| it.instead("")).chain([arrival]).collect());
        }
    }

    /// Whether a statement's names and jumps mean something beside another.
    pub(super) fn can_stand(&self, statement: Node<'a>, side: Side, target: Node<'a>) -> bool {
        let strays = |jump: Node| match jump.enclosing_loop() {
            _ if jump.kind() == "return_statement" => jump.function() != target.function(),
            Some(a_loop) if statement.contains(a_loop) => false,
            _ => target.enclosing_loop().is_none(),
        };
        let is_unreachable = side == After && target.is_jump();
        let has_stray_jump = statement.descendants().filter(|it| it.is_jump()).any(strays);
        let at = if side == After { target.end() } else { target };
        !is_unreachable && !has_stray_jump && self.names.fits(statement, at)
    }
}

fn lines(statements: &[Node]) -> String {
    statements.iter().map(|it| it.code()).collect::<Vec<_>>().join("\n")
}
