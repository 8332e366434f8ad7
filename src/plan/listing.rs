//! The IR as text: a statement a line, every operation in brackets and every name with its type.

use crate::ir::{
    Access, ClauseKind, ExprId, ExprKind, Field, Key, LoopKind, Program, Query, Slot, SlotId,
    Statement, StatementKind,
};
use crate::runtime::builtins::Passing;
use crate::runtime::limits::with_stack;
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::{Type, Value, short_literal};
use crate::source::{Source, Span, printable};

pub fn list(source: &Source, program: &Program) -> String {
    let mut listing = Listing { source, program, text: String::new(), depth: 0 };
    for function in &program.functions {
        let parameters = joined(&function.parameters, |&slot| listing.declared(slot));
        let head = format!("def {}({parameters}) gives {}", function.name, function.result);
        listing.headed(function.span, &head, &function.body);
    }
    program.body.iter().for_each(|statement| listing.statement(statement));
    listing.text
}

fn joined<T>(items: impl IntoIterator<Item = T>, show: impl FnMut(T) -> String) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(", ")
}

struct Listing<'a> {
    source: &'a Source,
    program: &'a Program,
    text: String,
    depth: usize,
}

impl Listing<'_> {
    fn line(&mut self, span: Span, text: &str) {
        let number = self.source.line_of(span.start);
        self.text += &format!("{number:>4}  {}{}\n", "  ".repeat(self.depth), printable(text));
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        self.depth += 1;
        write(self);
        self.depth -= 1;
    }

    fn headed(&mut self, span: Span, head: &str, block: &[Statement]) {
        self.line(span, head);
        self.indented(|this| block.iter().for_each(|statement| this.statement(statement)));
    }

    fn unless_empty(&mut self, head: &str, block: &[Statement]) {
        if let Some(first) = block.first() {
            self.headed(first.span, head, block);
        }
    }

    fn declared(&self, slot: SlotId) -> String {
        format!("{}: {}", self.program[slot].name, self.program[slot].ty)
    }

    fn fields(&mut self, fields: &[Field]) {
        for field in fields {
            self.line(field.span, &format!("read {}", self.declared(field.slot)));
            self.indented(|this| this.fields(field.inner()));
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let span = statement.span;
        let program = self.program;
        let labelled = |label: &str, id: &Option<ExprId>| {
            id.map_or(String::new(), |id| format!(" {label}{}", self.expr(id)))
        };
        let assignment = |place: String, operator: &Option<Arithmetic>, value: &ExprId| {
            format!("{place} {}= {}", operator.map_or("", |it| it.symbol()), self.expr(*value))
        };
        let text = match &statement.kind {
            StatementKind::Input(input) => return self.fields(&input.fields),
            StatementKind::Kinds(kinds) => {
                for &(slot, value) in kinds {
                    self.line(program[slot].span, &self.binding("kind", slot, value));
                }
                return;
            }
            StatementKind::Adjacency { offsets, wrapping } => {
                let wrapping = if *wrapping { " wrapping" } else { "" };
                format!("adjacency {}{wrapping}", self.expr(*offsets))
            }
            StatementKind::Gravity { direction, anchors, limit } => {
                let options = labelled("anchors ", anchors) + &labelled("limit ", limit);
                format!("gravity {}{options}", self.expr(*direction))
            }
            StatementKind::Pieces(layer, records) => {
                format!("pieces {} = {}", program[*layer].name, self.expr(*records))
            }
            StatementKind::Let(slot, value) => self.binding("let", *slot, *value),
            StatementKind::Assign { place, operator, value } => {
                let Slot { name, ty, .. } = &program[place.slot];
                assignment(self.place(name.clone(), ty, &place.path), operator, value)
            }
            StatementKind::AssignPieces { owner, path, operator, value, .. } => {
                let place = self.place(self.expr(*owner), &program[*owner].ty, path);
                assignment(place, operator, value)
            }
            StatementKind::If { arms, otherwise } => {
                for (position, (condition, body)) in arms.iter().enumerate() {
                    let keyword = if position == 0 { "if" } else { "else if" };
                    let head = format!("{keyword} {}", self.expr(*condition));
                    self.headed(program[*condition].span, &head, body);
                }
                return self.unless_empty("else", otherwise);
            }
            StatementKind::IfPick { query, head, then, otherwise } => {
                self.with_query(*head, ["if pick", "then"], query, then);
                return self.unless_empty("else", otherwise);
            }
            StatementKind::Pick { query, otherwise } => {
                let otherwise = otherwise.as_deref().unwrap_or_default();
                return self.with_query(span, ["pick", "else"], query, otherwise);
            }
            StatementKind::For { query, body } => {
                return self.with_query(span, ["for", "do"], query, body);
            }
            StatementKind::Search { head, body, .. } => {
                return self.with_query(span, ["search", "do"], head, body);
            }
            StatementKind::Go(arguments) => {
                let argument = |&(name, value): &(SlotId, ExprId)| {
                    format!("{}: {}", program[name].name, self.expr(value))
                };
                format!("go({})", joined(arguments, argument))
            }
            StatementKind::Loop { kind, body } => {
                let head = match *kind {
                    LoopKind::Forever => "repeat".to_owned(),
                    LoopKind::Times(passes) => format!("repeat {}", self.expr(passes)),
                    LoopKind::UntilStable => "repeat until stable".to_owned(),
                    LoopKind::While(condition) => format!("while {}", self.expr(condition)),
                };
                return self.headed(span, &head, body);
            }
            StatementKind::Break => "break".to_owned(),
            StatementKind::Continue => "continue".to_owned(),
            StatementKind::Return(value) => format!("return{}", labelled("", value)),
            StatementKind::Do(call) => self.expr(*call),
        };
        self.line(span, &text);
    }

    fn binding(&self, keyword: &str, slot: SlotId, value: ExprId) -> String {
        format!("{keyword} {} = {}", self.declared(slot), self.expr(value))
    }

    /// The two words go above the query and above the block.
    fn with_query(&mut self, span: Span, words: [&str; 2], query: &Query, block: &[Statement]) {
        self.line(span, words[0]);
        self.indented(|this| {
            this.query(query).iter().for_each(|(span, part)| this.line(*span, part));
            this.unless_empty(words[1], block);
        });
    }

    fn query(&self, query: &Query) -> Vec<(Span, String)> {
        let clauses = query.clauses.iter().map(|clause| {
            let head = match clause.kind {
                ClauseKind::Source(slot) => format!("each {} in", self.declared(slot)),
                ClauseKind::Where => "where".to_owned(),
                ClauseKind::With(slot) => format!("with {} =", self.declared(slot)),
            };
            (clause.span, format!("{head} {}", self.expr(clause.value)))
        });
        let key =
            |key: &Key| (key.span, format!("by {} {}", key.order.keyword(), self.expr(key.value)));
        clauses.chain(query.keys.iter().map(key)).collect()
    }

    fn place(&self, mut text: String, mut ty: &Type, path: &[Access]) -> String {
        for access in path {
            match *access {
                Access::Index(index) | Access::Indices { indices: index, .. } => {
                    text += &format!("[{}]", self.expr(index));
                    ty = match ty {
                        Type::Map(_, value) => value,
                        _ => ty.element().unwrap_or(ty),
                    };
                }
                Access::Field(field) => {
                    text += &format!(".{}", field_name(ty, field));
                    ty = ty.record().map_or(ty, |record| &record.fields[field].1);
                }
            }
        }
        text
    }

    fn expr(&self, id: ExprId) -> String {
        with_stack(|| self.expr_text(id))
    }

    fn expr_text(&self, id: ExprId) -> String {
        let expr = |id: &ExprId| self.expr(*id);
        let binary = |a, symbol: &str, b| format!("({} {symbol} {})", expr(a), expr(b));
        match &self.program[id].kind {
            ExprKind::Record { base, fields } => {
                let written = fields.iter().map(|(at, value)| {
                    format!("{}: {}", field_name(&self.program[id].ty, *at), expr(value))
                });
                let base = base.iter().map(|base| format!("..{}", expr(base)));
                format!("({})", joined(base.chain(written), |text| text))
            }
            ExprKind::Pieces(layer) | ExprKind::Layer(layer) => self.program[*layer].name.clone(),
            ExprKind::PiecesAt(layer, cell) => {
                format!("{}[{}]", self.program[*layer].name, expr(cell))
            }
            ExprKind::Path(name) => format!("path({})", self.program[*name].name),
            ExprKind::Word(word) => short_literal(&Value::Word(*word), &self.program[id].ty),
            ExprKind::Text(text) => format!("{text:?}"),
            ExprKind::Offset(offset) => offset.to_string(),
            ExprKind::Offsets(offsets) => format!("[{}]", joined(*offsets, ToString::to_string)),
            ExprKind::Slot(slot) => self.program[*slot].name.clone(),
            ExprKind::Cell(row, col) => format!("({}, {})", expr(row), expr(col)),
            ExprKind::List(items) => format!("[{}]", joined(items, expr)),
            ExprKind::Comprehension(list) => {
                let query = joined(self.query(&list.query), |(_, part)| part);
                format!("[{}, {query}]", expr(&list.element))
            }
            ExprKind::Negate(a) => format!("(-{})", expr(a)),
            ExprKind::Not(a) | ExprKind::AllBut(a) => format!("(not {})", expr(a)),
            ExprKind::Range(a, b) => binary(a, "..", b),
            ExprKind::Arithmetic(operator, a, b) => binary(a, operator.symbol(), b),
            ExprKind::Compare(comparison, a, b) => binary(a, comparison.symbol(), b),
            ExprKind::And(a, b) => binary(a, "and", b),
            ExprKind::Or(a, b) => binary(a, "or", b),
            ExprKind::In(a, b) => binary(a, "in", b),
            ExprKind::Is(a, b) => binary(a, "is", b),
            ExprKind::After { value, action } => binary(value, "after", action),
            ExprKind::If(a, b, c) => format!("(if {} then {} else {})", expr(a), expr(b), expr(c)),
            ExprKind::Index(target, index) => format!("{}[{}]", expr(target), expr(index)),
            ExprKind::Field(of, field) => {
                format!("{}.{}", expr(of), field_name(&self.program[*of].ty, *field))
            }
            ExprKind::Call(function, arguments) => {
                format!("{}({})", self.program[*function].name, joined(arguments, expr))
            }
            ExprKind::Builtin { builtin, arguments, via } => {
                let signature = builtin.signature();
                let given = arguments.iter().enumerate().filter_map(|(position, argument)| {
                    let value = expr(argument.as_ref()?);
                    Some(match signature.parameters.get(position) {
                        Some(it) if it.passing == Passing::Labelled => {
                            format!("{}: {value}", it.name)
                        }
                        _ => value,
                    })
                });
                let via = via.map(|function| format!("via: {}", self.program[function].name));
                format!("{}({})", signature.name, joined(given.chain(via), |text| text))
            }
        }
    }
}

fn field_name(of: &Type, field: usize) -> &str {
    match of {
        Type::List(element) => field_name(element, field),
        _ if let Some(record) = of.record() => &record.fields[field].0,
        Type::Grid(_) => ["rows", "cols"][field],
        _ => ["row", "col"][field],
    }
}
