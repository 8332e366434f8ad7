//! Edits of operators, literals and names.

use super::EditRank::{self, Classic, Odd, Plain};
use super::Finder;
use crate::runtime::builtins::{CONSTANTS, Constant};
use crate::runtime::operator::{Arithmetic, Comparison};
use crate::runtime::value::Type;
use crate::source::Span;
use crate::syntax::tree::{Expr, ExprKind, Name, Operator};

const TWIN_FIELDS: [[&str; 2]; 2] = [["row", "col"], ["rows", "cols"]];

/// How far apart two elements of a list may be, to be swapped.
const SWAP_REACH: usize = 4;

impl Finder<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) {
        crate::runtime::limits::with_stack(|| self.edit_expr(expr));
    }

    /// A value that, if it is an integer, could be off by one as a whole.
    pub(super) fn quantity(&mut self, expr: &Expr) {
        self.expr(expr);
        if self.ty(expr.span) == Some(&Type::Integer) && !has_own_offset(expr) {
            let text = self.operand(expr);
            self.replace(Odd, expr.span, format!("{text} + 1"));
            self.replace(Odd, expr.span, format!("{text} - 1"));
        }
    }

    /// A kind, which could cover more than it should.
    pub(super) fn kind(&mut self, expr: &Expr) {
        self.expr(expr);
        let as_list = |text: &str, ty: &Type| match ty {
            Type::List(_) => text.to_owned(),
            _ => format!("[{text}]"),
        };
        let (text, Some(ty)) = (self.operand(expr), self.ty(expr.span)) else { return };
        for (other, other_ty) in self.kinds.clone().into_iter().filter(|(it, _)| *it != text) {
            let wider = match ty.is_word() && other_ty.is_word() {
                true => format!("[{text}, {other}]"),
                false => format!("{} + {}", as_list(&text, ty), as_list(other, other_ty)),
            };
            self.replace(Plain, expr.span, wider);
        }
    }

    /// Its text, in brackets if `+` would otherwise bind to a part of it.
    fn operand(&self, expr: &Expr) -> String {
        let is_loose = match &expr.kind {
            ExprKind::Binary { operator, .. } => !matches!(operator, Operator::Arithmetic(_)),
            kind => matches!(kind, ExprKind::If { .. } | ExprKind::After { .. } | ExprKind::Not(_)),
        };
        let text = self.text(expr.span);
        if is_loose { format!("({text})") } else { text.to_owned() }
    }

    /// Puts a part of an expression in the place of the whole.
    pub(super) fn keep_only(&mut self, rank: EditRank, whole: Span, part: &Expr) {
        self.replace(rank, whole, self.text(part.span));
    }

    fn edit_expr(&mut self, expr: &Expr) {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Integer(number) => self.integer(span, *number),
            ExprKind::Negate(inner) if let ExprKind::Integer(number @ 0..) = inner.kind => {
                self.integer(span, -number)
            }
            ExprKind::Truth(truth) => self.replace(Classic, span, (!truth).to_string()),
            ExprKind::Record { base, fields } => self.record(base.as_deref(), fields),
            ExprKind::Character(_) | ExprKind::Text(_) | ExprKind::Invalid => {}
            ExprKind::Name(name) => self.name(name),
            ExprKind::Brackets(inner) => self.expr(inner),
            ExprKind::Cell(row, col) => {
                self.reorder(Plain, &[row.span, col.span], 1);
                self.quantity(row);
                self.quantity(col);
            }
            ExprKind::List(items) => self.list(items),
            ExprKind::Comprehension(list) => {
                list.element.iter().for_each(|element| self.quantity(element));
                self.query(&list.query, Some(list));
            }
            ExprKind::Negate(inner) | ExprKind::Not(inner) => {
                self.keep_only(Plain, span, inner);
                self.expr(inner);
            }
            ExprKind::Binary { operator, operator_span, left, right } => {
                self.operator(*operator, *operator_span);
                self.operands(span, *operator, left, right);
            }
            ExprKind::If { condition, then, otherwise } => {
                self.expr(condition);
                for branch in [then, otherwise] {
                    self.keep_only(Classic, span, branch);
                    self.quantity(branch);
                }
            }
            ExprKind::After { value, action } => {
                self.keep_only(Plain, span, value);
                self.expr(value);
                self.expr(action);
            }
            ExprKind::Index { target, index } => {
                self.expr(target);
                self.quantity(index);
            }
            ExprKind::Field { target, name } => {
                self.twin(Plain, name, &TWIN_FIELDS);
                self.field(span, target, name);
                self.expr(target);
            }
            ExprKind::Call(call) => self.call(span, call),
        }
    }

    /// Its values, and a copy that forgets to replace a field.
    fn record(&mut self, base: Option<&Expr>, fields: &[(Name, Expr)]) {
        let mut parts: Vec<_> = base.iter().map(|base| base.span).collect();
        parts.extend(fields.iter().map(|(name, value)| name.span.to(value.span)));
        for (index, (_, value)) in fields.iter().enumerate() {
            self.quantity(value);
            if base.is_some() {
                self.remove_item(Plain, &parts, index + 1);
            }
        }
    }

    /// A field of a record or a piece that is off by one, or taken for another of its type.
    fn field(&mut self, whole: Span, target: &Expr, name: &Name) {
        let fields = match self.ty(target.span) {
            Some(Type::Record(record)) => &record.fields,
            Some(Type::Piece(piece)) => &piece.record.fields,
            _ => return,
        };
        let own_type = self.ty(whole);
        for (other, ty) in fields {
            if *other != name.text && Some(ty) == own_type {
                self.replace(Odd, name.span, other);
            }
        }
        if own_type == Some(&Type::Integer) {
            self.replace(Odd, whole, format!("({} + 1)", self.text(whole)));
            self.replace(Odd, whole, format!("({} - 1)", self.text(whole)));
        }
    }

    /// Off by one, by a nought, or in its sign.
    fn integer(&mut self, span: Span, number: i64) {
        for other in [number.checked_add(1), number.checked_sub(1)].into_iter().flatten() {
            self.replace(Plain, span, other.to_string());
        }
        let is_round = number != 0 && number % 10 == 0;
        let noughts = [Some(number / 10), number.checked_mul(10)].into_iter().filter(|_| is_round);
        for other in noughts.chain([number.checked_abs().filter(|_| number < 0)]).flatten() {
            self.replace(Odd, span, other.to_string());
        }
    }

    /// Puts the other name of its pair in the place of a name.
    pub(super) fn twin(&mut self, rank: EditRank, name: &Name, pairs: &[[&str; 2]]) {
        for pair in pairs {
            if let Some(position) = pair.iter().position(|&word| word == name.text) {
                self.replace(rank, name.span, pair[1 - position]);
            }
        }
    }

    /// Another constant, kind, field or name of the same sort.
    fn name(&mut self, name: &Name) {
        let sort = |constant: &Constant| std::mem::discriminant(&constant.value);
        let constant = CONSTANTS.iter().find(|constant| constant.name == name.text);
        let constants = CONSTANTS.iter().filter(|&other| constant.map(sort) == Some(sort(other)));
        let mut others: Vec<_> = constants.map(|other| (Classic, other.name)).collect();
        if self.kinds.iter().any(|(kind, _)| *kind == name.text) {
            others.extend(self.kinds.iter().map(|(kind, _)| (Plain, *kind)));
        }
        if let Some((_, ty)) = self.fields.iter().find(|(field, _)| *field == name.text) {
            others.extend(self.fields.iter().filter(|it| it.1 == *ty).map(|it| (Odd, it.0)));
        }
        if let Some(&(_, value, ty)) = self.lets.iter().rfind(|it| it.0 == name.text) {
            others.extend(self.recent_lets(|other| other == ty).into_iter().map(|it| (Odd, it.0)));
            // What was kept from earlier is worked out anew: the board, in place of a copy of it.
            if matches!(ty, Type::Grid(_) | Type::List(_)) && !self.text(value).contains('\n') {
                others.push((Plain, self.text(value)));
            }
        }
        for (rank, other) in others.into_iter().filter(|(_, other)| *other != name.text) {
            self.replace(rank, name.span, other);
        }
    }

    fn list(&mut self, items: &[Expr]) {
        let spans: Vec<_> = items.iter().map(|item| item.span).collect();
        for (index, item) in items.iter().enumerate() {
            self.expr(item);
            self.remove_item(Plain, &spans, index);
        }
        self.swap_items(Plain, &spans);
    }

    /// Each two items of a list exchanged, and the whole list backwards.
    pub(super) fn swap_items(&mut self, rank: EditRank, spans: &[Span]) {
        for (index, &a) in spans.iter().enumerate() {
            for &b in spans[index + 1..].iter().take(SWAP_REACH) {
                let [first, between, last] =
                    [a, Span::new(a.end, b.start), b].map(|it| self.text(it));
                self.replace(rank, a.to(b), format!("{last}{between}{first}"));
            }
        }
        if let [first, _, .., last] = spans[..] {
            let backwards: Vec<_> = spans.iter().rev().map(|&span| self.text(span)).collect();
            self.replace(Odd, first.to(last), backwards.join(", "));
        }
    }

    fn operator(&mut self, operator: Operator, span: Span) {
        let (likely, unlikely): (&[&str], &[&str]) = match operator {
            Operator::Comparison(Comparison::Less) => (&["<="], &[">", "==", "!="]),
            Operator::Comparison(Comparison::LessOrEqual) => (&["<"], &[">=", "=="]),
            Operator::Comparison(Comparison::Greater) => (&[">="], &["<", "==", "!="]),
            Operator::Comparison(Comparison::GreaterOrEqual) => (&[">"], &["<=", "=="]),
            Operator::Comparison(Comparison::Equal) => (&[">=", "<="], &["!=", ">", "<"]),
            Operator::Comparison(Comparison::NotEqual) => (&[">", "<"], &["=="]),
            Operator::Arithmetic(Arithmetic::Add) => (&[], &["-", "*"]),
            Operator::Arithmetic(Arithmetic::Subtract) => (&[], &["+"]),
            Operator::Arithmetic(Arithmetic::Multiply) => (&[], &["+", "^"]),
            Operator::Arithmetic(Arithmetic::Divide) => (&[], &["%"]),
            Operator::Arithmetic(Arithmetic::Remainder) => (&[], &["/"]),
            Operator::Arithmetic(Arithmetic::Power) => (&[], &["*"]),
            Operator::And => (&["or"], &[]),
            Operator::Or => (&["and"], &[]),
            Operator::In => (&[], &["not in"]),
            Operator::NotIn => (&[], &["in"]),
            Operator::Is => (&[], &["is not"]),
            Operator::IsNot => (&[], &["is"]),
            Operator::Range => (&[], &[]),
        };
        likely.iter().for_each(|&other| self.replace(Classic, span, other));
        unlikely.iter().for_each(|&other| self.replace(Odd, span, other));
    }

    fn operands(&mut self, whole: Span, operator: Operator, left: &Expr, right: &Expr) {
        let is_measured = matches!(operator, Operator::Range | Operator::Comparison(_));
        let edit = if is_measured { Self::quantity } else { Self::expr };
        edit(self, left);
        if let Operator::Is | Operator::IsNot = operator {
            self.kind(right)
        } else {
            edit(self, right)
        }
        if let Operator::And | Operator::Or | Operator::Arithmetic(_) = operator {
            self.keep_only(Plain, whole, left);
            self.keep_only(Plain, whole, right);
        }
        if operator == Operator::Arithmetic(Arithmetic::Divide) {
            let (a, b) = (self.text(left.span), self.text(right.span));
            self.replace(Odd, whole, format!("({a} + {b} - 1) / {b}"));
        }
    }
}

/// Whether an edit of a literal already puts the whole off by one.
fn has_own_offset(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Integer(_) | ExprKind::If { .. } => true,
        ExprKind::Negate(inner) => has_own_offset(inner),
        ExprKind::Binary { operator: Operator::Arithmetic(sign), left, right, .. } => {
            matches!(sign, Arithmetic::Add | Arithmetic::Subtract)
                && (has_own_offset(left) || has_own_offset(right))
        }
        _ => false,
    }
}
