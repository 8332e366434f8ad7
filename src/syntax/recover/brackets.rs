//! The second pass: pairs the brackets, and drops the line breaks inside `( )` and `[ ]`.
//!
//! Counting tells that a bracket lacks its partner, and the indentation tells which one does.

use super::token::{Bracket, Kind, RepairedToken, continues, is_between_statements, line, text_at};
use super::{LOOKAHEAD, MOST_FAULTS};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::{
    FOREIGN_SYNTAX, MISSING_TOKEN, UNCLOSED_BRACKET, UNMATCHED_BRACKET,
};
use crate::runtime::limits::BRACKET_DEPTH;
use crate::source::Span;

#[derive(Clone, Copy, Default)]
struct Open {
    bracket: Bracket,
    span: Span,
    /// That of its statement if it is a block, or else of its line.
    indent: u32,
    /// Whether the file lacks it, so that only the indentation ends its block.
    supplied: bool,
    /// Whether its block has a line of its own yet.
    has_lines: bool,
    /// Whether what it holds is indented or shares its line, so that the layout shows its end.
    laid_out: bool,
}

#[derive(Default)]
struct Pairer<'a> {
    tokens: Vec<RepairedToken<'a>>,
    /// Blocks first, since no block opens within another sort of bracket.
    open: Vec<Open>,
    line_indent: u32,
    statement_indent: u32,
    /// The word of the statement under way, until its block opens.
    header: Option<&'a str>,
    /// How many more `{` the file has than `}`, among those not yet accounted for.
    surplus: i32,
    faults: Vec<Diagnostic>,
}

pub fn pair<'a>(
    tokens: &[RepairedToken<'a>],
    faults: &mut Vec<Diagnostic>,
) -> Vec<RepairedToken<'a>> {
    let braces = tokens.iter().filter(|token| matches!(token.text, "{" | "}"));
    let surplus = braces.map(RepairedToken::depth_change).sum();
    let mut pairer = Pairer { surplus, faults: std::mem::take(faults), ..Pairer::default() };
    pairer.take_all(tokens);
    *faults = pairer.faults;
    pairer.tokens
}

impl<'a> Pairer<'a> {
    fn take_all(&mut self, tokens: &[RepairedToken<'a>]) {
        for index in 0..tokens.len() {
            // Past either limit the caller reports it, and reads nothing.
            if self.open.len() > BRACKET_DEPTH || self.faults.len() > MOST_FAULTS {
                return;
            }
            self.take(&tokens[index..]);
        }
        while !self.open.is_empty() {
            self.supply_closer();
        }
    }

    fn take(&mut self, rest: &[RepairedToken<'a>]) {
        let mut token = rest[0];
        if let Some(indent) = token.indent {
            self.line_indent = indent;
            self.end_brackets_above(rest);
            if self.brackets() > 0 {
                self.tokens.pop_if(|last| last.is_break());
                token.indent = None;
            } else {
                self.start_line(rest);
            }
        }
        let after = &rest[1..];
        match token.kind {
            Kind::Open(Bracket::Block) => self.open_brace(token, after),
            Kind::Open(bracket) => self.open(bracket, token),
            Kind::Close(Bracket::Block) => self.close_brace(token),
            Kind::Close(bracket) => self.close_bracket(bracket, token, after),
            Kind::Colon if self.is_block_colon(after) => {
                let message = "a block stands in braces, not after `:`";
                let fault = Diagnostic::error(FOREIGN_SYNTAX, token.span, message);
                self.faults.push(fault.help("write `{` here, and `}` where the block ends"));
                self.open_block(token.replaced_by("{"), true, true);
            }
            Kind::LineBreak if self.tokens.last().is_none_or(|last| last.is_break()) => {}
            _ => {
                self.follow_header(&token, after);
                self.tokens.push(token);
            }
        }
    }

    /// How many brackets are open within the innermost block.
    fn brackets(&self) -> usize {
        self.open.iter().rev().take_while(|open| open.bracket != Bracket::Block).count()
    }

    /// The tokens so far, last first, without their line breaks.
    fn behind(&self) -> impl Iterator<Item = &RepairedToken<'a>> {
        self.tokens.iter().rev().filter(|token| !token.is_break())
    }

    /// How many closers are near ahead, within this block, for brackets that are open already.
    fn closers_ahead(&self, rest: &[RepairedToken]) -> usize {
        let has_braces = self.open.iter().any(|open| open.bracket == Bracket::Braces);
        let mut closers = 0;
        let mut depth = 0;
        for token in rest.iter().take(LOOKAHEAD) {
            match token.kind {
                Kind::Close(Bracket::Block) if depth == 0 && !has_braces => break,
                Kind::Close(_) if depth == 0 => closers += 1,
                _ => depth += token.depth_change(),
            }
        }
        closers
    }

    fn follow_header(&mut self, token: &RepairedToken<'a>, after: &[RepairedToken]) {
        let needs_block = token.has_body() && token.text != "pick"
            || matches!(token.text, "def" | "input" | "kinds")
            || token.text == "class" && after.first().is_some_and(RepairedToken::is_name);
        match (self.header, token.text) {
            _ if self.brackets() > 0 => {}
            (_, "then" | "?") | (Some("def" | "input" | "kinds"), "=") => self.header = None,
            (Some("else"), "if") => self.header = Some("if"),
            _ if needs_block && is_between_statements(&self.tokens) => {
                self.header = Some(token.text)
            }
            _ => {}
        }
    }

    /// Closes the brackets that have no closer, if the line that `rest` starts lies outside them.
    fn end_brackets_above(&mut self, rest: &[RepairedToken]) {
        let is_statement = rest[0].kind == Kind::Command;
        let is_inside = (self.behind().next())
            .is_some_and(|last| matches!(last.kind, Kind::Open(_) | Kind::Comma));
        let closers = if self.brackets() > 0 { self.closers_ahead(rest) } else { 0 };
        while self.brackets() > closers
            && let Some(open) = self.open.last()
            && (is_statement || !is_inside && self.line_indent <= open.indent)
        {
            self.supply_closer();
        }
    }

    /// Opens and closes the blocks that only the indentation of a line shows.
    fn start_line(&mut self, rest: &[RepairedToken<'a>]) {
        let first = rest[0];
        let indent = self.line_indent;
        let header = self.header.unwrap_or_default();
        let goes_on = self.behind().next().is_some_and(|last| continues(header, last, rest));
        let lacks_opener = match self.header {
            // The `else` of a `pick` or of a value needs no block; that of an `if` follows a `}`.
            Some("else") => {
                self.behind().take(2).map(|token| token.text).eq(["else", "}"])
                    && !matches!(first.text, "{" | "if")
            }
            header => header.is_some() && !goes_on,
        };
        if lacks_opener && indent > self.statement_indent {
            self.supply_opener(header);
        } else if goes_on && first.text != "else" {
            return;
        }
        if let Some(open) = self.open.last_mut().filter(|open| !open.has_lines) {
            open.has_lines = true;
            open.laid_out |= indent > open.indent;
        }
        while let Some(open) = self.open.last()
            && (indent < open.indent || indent == open.indent && first.depth_change() >= 0)
            && (open.supplied || open.laid_out && self.surplus > 0)
        {
            self.supply_closer();
        }
        self.statement_indent = indent;
        self.header = None;
    }

    fn open(&mut self, bracket: Bracket, token: RepairedToken<'a>) {
        let (span, indent) = (token.span, self.line_indent);
        self.open.push(Open { bracket, span, indent, ..Open::default() });
        self.tokens.push(RepairedToken { kind: Kind::Open(bracket), ..token });
    }

    fn open_block(&mut self, token: RepairedToken<'a>, supplied: bool, laid_out: bool) {
        let (span, indent) = (token.span, self.statement_indent);
        self.open.push(Open { span, indent, supplied, laid_out, ..Open::default() });
        self.tokens.push(token);
        self.header = None;
    }

    fn open_brace(&mut self, token: RepairedToken<'a>, after: &[RepairedToken]) {
        if self.starts_value(after) {
            return self.open(Bracket::Braces, token);
        }
        while self.brackets() > 0 {
            self.supply_closer();
        }
        if self.surplus > 0 && self.tokens.last().is_some_and(RepairedToken::opens_block) {
            self.surplus -= 1;
            let message = "this second `{` is never closed";
            let fault = Diagnostic::error(UNCLOSED_BRACKET, token.span, message);
            return self.faults.push(fault.help("remove it").fix(token.span, ""));
        }
        self.open_block(token, false, text_at(after, 0) != "\n");
    }

    /// Whether a `{` that comes next stands where a value should.
    fn starts_value(&self, after: &[RepairedToken]) -> bool {
        if self.brackets() > 0 {
            // It does if the brackets round it are closed further on.
            let mut depth = 1;
            let own = after.iter().take(LOOKAHEAD).position(|token| {
                depth += token.depth_change();
                depth == 0
            });
            return own.is_some_and(|own| self.closers_ahead(&after[own + 1..]) > 0);
        }
        match &self.tokens[..] {
            [.., owner, last] if last.kind == Kind::Assign => {
                owner.text != ")" && owner.kind != Kind::Command
            }
            [.., last] if matches!(last.text, "in" | "==" | "!=") => {
                after.first().is_some_and(|next| next.kind == Kind::Literal || next.text == "(")
            }
            [.., last] => last.text == "return" && self.surplus <= 0,
            [] => false,
        }
    }

    /// Whether a `:` that comes next opens a block, as in Python.
    fn is_block_colon(&self, after: &[RepairedToken]) -> bool {
        let has_brace = line(after).iter().any(|token| token.opens_block());
        self.header.is_some() && self.brackets() == 0 && !has_brace
    }

    fn close(&mut self, token: RepairedToken<'a>) {
        let open = self.open.pop().expect("a bracket is open");
        if open.bracket == Bracket::Block {
            self.statement_indent = open.indent;
            self.header = None;
        }
        self.tokens.push(RepairedToken { kind: Kind::Close(open.bracket), ..token });
    }

    fn close_brace(&mut self, closer: RepairedToken<'a>) {
        while let Some(open) = self.open.last()
            && (matches!(open.bracket, Bracket::Round | Bracket::Square)
                || open.supplied && closer.indent.is_none() && self.surplus >= 0)
        {
            self.supply_closer();
        }
        let Some(&open) = self.open.last() else { return self.drop_closer(Bracket::Block, closer) };
        let is_misplaced = closer.indent.map_or(open.has_lines, |indent| indent > open.indent);
        if self.surplus < 0 && !open.supplied && is_misplaced {
            return self.drop_closer(Bracket::Block, closer);
        }
        self.surplus += i32::from(open.supplied);
        self.close(closer);
    }

    fn close_bracket(&mut self, sort: Bracket, closer: RepairedToken<'a>, after: &[RepairedToken]) {
        let innermost = self.open.last().map(|open| open.bracket);
        if innermost == Some(sort) {
            return self.close(closer);
        }
        // It is one too many, or the one before it is missing, or it is of the wrong sort.
        let unclosed = self.brackets().saturating_sub(self.closers_ahead(after));
        let ends_block =
            innermost == Some(Bracket::Block) && closer.indent.is_some() && self.surplus > 0;
        match self.open[..] {
            [.., outer, _] if unclosed > 1 && outer.bracket == sort => {
                self.supply_closer();
                self.close(closer);
            }
            [.., open] if unclosed > 0 || ends_block => {
                let (opener, wanted) = open.bracket.signs();
                let message = format!("`{}` does not close a `{opener}`", closer.text);
                let fault = Diagnostic::error(UNMATCHED_BRACKET, closer.span, message)
                    .label("closed here")
                    .related(open.span, "opened here");
                self.faults.push(fault.help(format!("write `{wanted}`")).fix(closer.span, wanted));
                self.surplus -= i32::from(wanted == "}");
                self.close(RepairedToken { guessed: !ends_block, ..closer.replaced_by(wanted) });
            }
            _ => self.drop_closer(sort, closer),
        }
    }

    fn drop_closer(&mut self, bracket: Bracket, closer: RepairedToken) {
        self.surplus += i32::from(bracket == Bracket::Block);
        // On a line with other text it may be the opener that is missing, so that line is in doubt.
        if let Some(last) = self.tokens.last_mut().filter(|last| !matches!(last.text, "\n" | "}"))
            && std::mem::replace(&mut last.guessed, true)
        {
            return;
        }
        let message = format!("this `{}` closes nothing", closer.text);
        let (opener, _) = bracket.signs();
        let help = format!("remove it, or add the `{opener}` that it belongs to");
        self.faults.push(Diagnostic::error(UNMATCHED_BRACKET, closer.span, message).help(help));
    }

    fn supply_opener(&mut self, header: &str) {
        self.tokens.pop_if(|last| last.is_break());
        let Some(&last) = self.tokens.last() else { return };
        if !last.guessed {
            let message = format!("this `{header}` has no `{{`");
            let fault =
                Diagnostic::error(MISSING_TOKEN, last.end(), message).label("expected `{` here");
            self.faults.push(match self.surplus {
                ..0 => fault.help("add `{` at the end of this line").fix(last.end(), " {"),
                _ => fault.help("put the indented lines between `{` and `}`"),
            });
        }
        self.open_block(RepairedToken::new("{", last.end()), true, true);
    }

    /// Closes the innermost bracket right after the last token.
    fn supply_closer(&mut self) {
        let open = self.open.pop().expect("a bracket is open");
        let at = self.tokens.iter().rposition(|token| !token.is_break()).unwrap_or(0);
        let last = self.tokens[at];
        let (opener, closer) = open.bracket.signs();
        self.surplus -= i32::from(closer == "}" && !open.supplied);
        // The closer is a guess, so several that are left open together are one fault.
        if !open.supplied && !last.guessed {
            let message = format!("this `{opener}` is never closed");
            let fault =
                Diagnostic::error(UNCLOSED_BRACKET, open.span, message).label("opened here");
            let fault = fault.related(last.end(), format!("expected `{closer}` by here"));
            self.faults.push(fault.help(format!("add the missing `{closer}`")));
        }
        let supplied = RepairedToken {
            kind: Kind::Close(open.bracket),
            guessed: open.bracket != Bracket::Block,
            ..RepairedToken::new(closer, last.end())
        };
        self.tokens.insert(at + 1, supplied);
    }
}
