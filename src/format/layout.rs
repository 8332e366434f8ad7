//! Decides, from the tree, which tokens start a line and how far in.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::runtime::limits::with_stack;
use crate::source::{Source, Span};
use crate::syntax::Token;
use crate::syntax::tree::{
    Block, ClauseKind, Condition, Def, DefBody, Expr, Field, FieldKind, File, Query, Statement,
    StatementKind,
};

pub const INDENT: usize = 4;

/// Whether a line break stands before a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Break {
    Always,
    AsWritten,
    /// Only a comment can force one.
    Never,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub line_break: Break,
    /// Its indentation, if it starts a line.
    pub indent: usize,
    /// Whether it starts a statement, a field or a kind, and so may have a blank line above it.
    pub starts_item: bool,
}

pub struct Layout<'a> {
    source: &'a Source,
    tokens: &'a [Token<'a>],
    /// By the offset of the token. Any other token keeps its line break, as a continuation.
    pub places: FxHashMap<usize, Place>,
    /// The offsets of values after a contextual word, which would pass for the value before them.
    pub values: FxHashSet<usize>,
}

impl<'a> Layout<'a> {
    pub fn of(file: &File, source: &'a Source, tokens: &'a [Token<'a>]) -> Self {
        let mut layout =
            Self { source, tokens, places: Default::default(), values: Default::default() };
        for statement in &file.statements {
            layout.item(statement.span.start, Break::Always, 0);
            layout.statement(statement, 0);
        }
        layout
    }

    fn place(&mut self, offset: usize, line_break: Break, indent: usize) {
        self.places.insert(offset, Place { line_break, indent, starts_item: false });
    }

    fn item(&mut self, offset: usize, line_break: Break, indent: usize) {
        self.places.insert(offset, Place { line_break, indent, starts_item: true });
    }

    fn spans_lines(&self, start: usize, end: usize) -> bool {
        self.source.line_of(start) != self.source.line_of(end)
    }

    /// The offset of the first token from here on that is neither a comment nor a line break.
    fn token_from(&self, offset: usize) -> usize {
        let rest = &self.tokens[self.tokens.partition_point(|token| token.span.start < offset)..];
        rest.iter().find(|token| token.is_code()).map_or(offset, |token| token.span.start)
    }

    fn statement(&mut self, statement: &Statement, indent: usize) {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Input(fields) => self.fields(span, fields, indent),
            StatementKind::Kinds(kinds) => {
                let starts = kinds.iter().map(|(name, _)| name.span.start);
                self.braces(self.braces_within(span), starts, indent);
            }
            StatementKind::Gravity { anchors, limit, .. } => self.mark_values([anchors, limit]),
            StatementKind::If { arms, otherwise } => self.arms(arms, otherwise, indent),
            StatementKind::For { query, body } | StatementKind::Search { head: query, body } => {
                self.query_and_block(query, body, indent)
            }
            StatementKind::Pick { query, otherwise } => self.pick(query, otherwise, indent),
            StatementKind::Def(Def { body: DefBody::Block(body), .. })
            | StatementKind::Loop { body, .. }
            | StatementKind::Generate(body) => self.block(body, indent),
            // The others hold no block and no query, so their tokens keep the lines that they have.
            _ => {}
        }
    }

    fn mark_values<'e>(&mut self, values: impl IntoIterator<Item = &'e Option<Expr>>) {
        self.values.extend(values.into_iter().flatten().map(|value| value.span.start));
    }

    /// Braces and the items between them, which keep their own lines.
    fn braces(&mut self, span: Span, items: impl Iterator<Item = usize>, indent: usize) {
        let edge =
            if self.spans_lines(span.start, span.end) { Break::Always } else { Break::Never };
        self.place(span.start, Break::Never, indent);
        let mut is_empty = true;
        for item in items {
            self.item(item, if is_empty { edge } else { Break::AsWritten }, indent + INDENT);
            is_empty = false;
        }
        self.place(span.end - 1, if is_empty { Break::Never } else { edge }, indent);
    }

    fn block(&mut self, block: &Block, indent: usize) {
        let starts = block.statements.iter().map(|statement| statement.span.start);
        self.braces(block.span, starts, indent);
        for statement in &block.statements {
            with_stack(|| self.statement(statement, indent + INDENT));
        }
    }

    /// `owner` is the `input`, or the list of records, that has these fields.
    fn fields(&mut self, owner: Span, fields: &[Field], indent: usize) {
        self.braces(self.braces_within(owner), fields.iter().map(|field| field.span.start), indent);
        for field in fields {
            match &field.kind {
                FieldKind::Records(inner) => self.fields(field.span, inner, indent + INDENT),
                FieldKind::Single(domain) | FieldKind::List(domain) | FieldKind::Grid(domain) => {
                    self.mark_values([&domain.except, &domain.meanings]);
                }
            }
        }
    }

    /// From the first `{` in a span to the last `}`.
    fn braces_within(&self, span: Span) -> Span {
        let index = |offset| self.tokens.partition_point(|token| token.span.start < offset);
        let mut braces = self.tokens[index(span.start)..index(span.end)]
            .iter()
            .filter(|token| matches!(token.text, "{" | "}"));
        braces.next().zip(braces.next_back()).map_or(span, |(open, close)| open.span.to(close.span))
    }

    fn arms(&mut self, arms: &[(Condition, Block)], otherwise: &Option<Block>, indent: usize) {
        for (index, (condition, block)) in arms.iter().enumerate() {
            match condition {
                Condition::Pick(query, _) => self.query_and_block(query, block, indent),
                Condition::Expr(_) => self.block(block, indent),
            }
            if index + 1 < arms.len() || otherwise.is_some() {
                // Arms of one line each may stand one below the other.
                let is_spread = !block.statements.is_empty()
                    && self.spans_lines(block.span.start, block.span.end);
                let word = self.token_from(block.span.end);
                self.place(word, if is_spread { Break::Never } else { Break::AsWritten }, indent);
                self.place(self.token_from(word + 1), Break::Never, indent);
            }
        }
        otherwise.iter().for_each(|block| self.block(block, indent));
    }

    fn query_and_block(&mut self, query: &Query, body: &Block, indent: usize) {
        let is_spread = self.query(query, None, indent);
        self.block(body, indent);
        if is_spread {
            // Otherwise the body would look like more clauses.
            self.place(body.span.start, Break::Always, indent);
        }
    }

    fn pick(&mut self, query: &Query, otherwise: &Option<Block>, indent: usize) {
        let otherwise = otherwise.as_ref();
        let word = otherwise.map(|_| self.token_from(query.span.end));
        let indent = if self.query(query, word, indent) { indent + INDENT } else { indent };
        match otherwise.map(|block| (block, &block.statements[..])) {
            Some((block, [bare])) if bare.span == block.span => {
                self.place(bare.span.start, Break::Never, indent + INDENT);
                with_stack(|| self.statement(bare, indent));
            }
            Some((block, _)) => self.block(block, indent),
            None => {}
        }
    }

    /// If a line break parts any two clauses or keys, gives each a line and says so.
    fn query(&mut self, query: &Query, otherwise: Option<usize>, indent: usize) -> bool {
        let clauses = query.clauses.iter().map(|clause| clause.span);
        let parts: Vec<Span> = clauses
            .chain(query.keys.iter().map(|key| key.span))
            .chain(otherwise.map(|word| Span::new(word, word)))
            .collect();
        if !parts.windows(2).any(|pair| self.spans_lines(pair[0].end, pair[1].start)) {
            return false;
        }
        let indent = indent + INDENT;
        for clause in &query.clauses[1..] {
            // A state of a `search` is a `With` that has no keyword.
            let follows_comma = match &clause.kind {
                ClauseKind::Source(..) => true,
                ClauseKind::With(name, _) => name.span.start == clause.span.start,
                ClauseKind::Where(_) => false,
            };
            let line_break = if follows_comma { Break::AsWritten } else { Break::Always };
            self.place(clause.span.start, line_break, indent);
        }
        let by = query.keys.first().map(|_| self.token_from(parts[query.clauses.len() - 1].end));
        for word in by.into_iter().chain(otherwise) {
            self.place(word, Break::Always, indent);
        }
        for (index, key) in query.keys.iter().enumerate() {
            let line_break = if index == 0 { Break::Never } else { Break::Always };
            self.place(key.span.start, line_break, indent + "by ".len());
        }
        true
    }
}
