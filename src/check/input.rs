//! The `input` declaration.

use super::checker::Checker;
use super::constant::Known;
use super::expr::unbracketed;
use super::scope::declared_again;
use super::symbols::Role;
use super::types::{Class, RecordField, Shape, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{
    BOARD, Domain, Ending, ExprId, ExprKind, Field, FieldKind, Input, Range, Size, SlotId,
    StatementKind,
};
use crate::runtime::input::allowed::{count_from, unequal_lengths};
use crate::runtime::limits::with_stack;
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::Cell;
use crate::source::{Span, is_space};
use crate::syntax::tree::{self, FieldKind as Tree, Name, Operator};

pub(super) fn invalid(span: Span, message: &str, help: &str) -> Diagnostic {
    Diagnostic::error(codes::INVALID_FIELD, span, message).help(help)
}

impl Checker<'_> {
    pub fn input(&mut self, fields: &[tree::Field], span: Span) -> StatementKind {
        if !self.frame.scopes.at_top_level() {
            fields.iter().for_each(|field| self.unknowns.excuse(&field.name.text));
        }
        self.fields = self.fields(fields, false);
        StatementKind::Input(Input { fields: self.fields.clone(), span })
    }

    fn fields(&mut self, fields: &[tree::Field], in_record: bool) -> Vec<Field> {
        let mut lowered = Vec::new();
        let mut has_board = false;
        for (at, field) in fields.iter().enumerate() {
            let is_last = at + 1 == fields.len();
            let size = self.field_size(field, is_last && !in_record);
            let (kind, ty) = with_stack(|| self.field_kind(field));
            self.check_layout(field, &size, in_record, is_last);
            let template = match (&field.template, &kind) {
                (Some(template), FieldKind::Records(inner)) => Some(self.template(template, inner)),
                _ => None,
            };
            let slot = match field.name.text.as_str() {
                "board" if !in_record => {
                    self.fill_board(&field.name, ty, std::mem::replace(&mut has_board, true))
                }
                _ => self.declare(&field.name, Role::Field, ty),
            };
            lowered.push(Field {
                slot,
                kind,
                size,
                separator: field.separator.as_ref().map(|separator| separator.value.clone()),
                template,
                starts_line: field.starts_line,
                used_later: false,
                span: field.span,
            });
        }
        for field in &mut lowered {
            // `cells(0)` reads the board without naming it.
            field.used_later = self.names.of(field.slot).is_used || field.slot == BOARD;
        }
        lowered
    }

    fn fill_board(&mut self, name: &Name, ty: Ty, again: bool) -> SlotId {
        let board = self.names.slots[BOARD.0].ty;
        if again {
            self.report(declared_again(self.names.of(BOARD), name.span, Role::Field));
        } else if !matches!(ty.shape(), Shape::Grid(_) | Shape::Error) {
            let help = "write `board grid(rows, cols) in …`, or choose another name";
            self.report(invalid(name.span, "`board` must be a grid", help));
            self.types.unify(board, Ty::ERROR, name.span);
        } else if !self.types.unify(board, ty, name.span) {
            let (reads, is) = (self.types.describe(ty), self.types.describe(board));
            let message = format!("this reads {reads}, but the board is {is}");
            let fault = Diagnostic::error(codes::TYPE_MISMATCH, name.span, message);
            self.report(self.explain_board(fault));
        }
        self.names.of_mut(BOARD).span = name.span;
        BOARD
    }

    /// What a field may be where it stands, whatever its types.
    fn check_layout(&mut self, field: &tree::Field, size: &Size, in_record: bool, is_last: bool) {
        let name = field.name.span;
        let is_blank = |text: &str| text.chars().all(|c| c.is_whitespace() || is_space(c));
        if let Some(separator) =
            field.separator.as_ref().filter(|it| is_blank(&it.value) && it.value != " ")
        {
            let help = "white space separates values anyway; for those of one line, write `separated \" \"`";
            return self.report(invalid(separator.span, "a separator cannot be blank", help));
        }
        let reads_to_end = field.separator.is_none() && size.ending == Some(Ending::Unmarked);
        let fault = match &field.kind {
            Tree::List(_) | Tree::Records(_)
                if reads_to_end && (in_record || !is_last || self.cases.is_some()) =>
            {
                let list = match size.rows {
                    None => "a `[]` field",
                    Some(_) => "a list with a range of lengths",
                };
                let rule = match (in_record, is_last) {
                    (true, _) => "cannot stand in a record",
                    (_, true) => "cannot stand in one of many cases",
                    _ => "must be last",
                };
                let help = "give its length, as in `[n]`, or say what ends it: `until \"0\"`, `until \"\\n\"` or `separated \",\"`";
                invalid(name, &format!("{list} reads to the end of the input, so it {rule}"), help)
            }
            _ if let Some(marker) = &field.marker
                && is_blank(&marker.value)
                && marker.value != "\n" =>
            {
                let help = "write the words that end the list, such as `\"0 0\"`, or `\"\\n\"` for the end of its line";
                invalid(marker.span, "a marker cannot be blank", help)
            }
            Tree::Records(fields) if fields.is_empty() => {
                let help = "say what each record holds, such as `{ x in 1..9 }`";
                invalid(name, "a record needs at least one field", help)
            }
            Tree::Single(tree::Domain { unique: Some(span), .. }) if !in_record => {
                let help = "`unique` is for a list, or a field of a record; to differ from an earlier field, use `except`";
                invalid(*span, "a single value cannot be `unique`", help)
            }
            Tree::Grid(tree::Domain { unique: Some(span), .. }) => {
                let help =
                    "state it below: `require(distinct(board[cells()]) == board[cells()], \"…\")`";
                invalid(*span, "a grid cannot be `unique`", help)
            }
            _ => return,
        };
        self.report(fault);
    }

    fn field_kind(&mut self, field: &tree::Field) -> (FieldKind, Ty) {
        match &field.kind {
            Tree::Single(domain) => {
                let (domain, element) = self.domain(domain);
                (FieldKind::Single(domain), element)
            }
            Tree::List(domain) => {
                let (domain, element) = self.domain(domain);
                (FieldKind::List(domain), element.list())
            }
            Tree::Grid(written) => {
                let (domain, mut element) = self.domain(written);
                let refusal = match element {
                    _ if written.meanings.is_some() => {
                        let is_word = self.types.narrow(element, Class::Word);
                        let help =
                            "the codes of a grid stand for integers, characters or truth values";
                        (!is_word).then_some(("these", help))
                    }
                    Ty::CELL => Some(("cells", "read a list of cells instead: `name[n] in …`")),
                    Ty::TEXT => Some((
                        "texts",
                        "a cell holds one character: write them as one text, such as `\".#\"`",
                    )),
                    _ => None,
                };
                if let Some((held, help)) = refusal {
                    let span = written.meanings.as_ref().unwrap_or(&written.range).span;
                    self.report(invalid(span, &format!("a grid cannot hold {held}"), help));
                    element = Ty::ERROR;
                }
                (FieldKind::Grid(domain), element.grid())
            }
            Tree::Records(fields) => {
                let fields = self.scoped(field.span, |checker| checker.fields(fields, true));
                let record = self.record_type(&field.name, &fields);
                (FieldKind::Records(fields), record.list())
            }
        }
    }

    fn record_type(&mut self, name: &Name, fields: &[Field]) -> Ty {
        let fields = fields.iter().map(|field| {
            let slot = &self.names.slots[field.slot.0];
            RecordField {
                name: self.names.of(field.slot).name.clone(),
                ty: self.types.resolve(slot.ty),
                declaration: Some(slot.declaration),
            }
        });
        let fields = fields.collect();
        self.types.declare_record(&name.text, fields)
    }

    fn field_size(&mut self, field: &tree::Field, ends_input: bool) -> Size {
        let mut is_open = field.sizes.is_empty() && !matches!(field.kind, Tree::Single(_));
        let [rows, cols] = [0, 1].map(|at| {
            let size = self.expr(field.sizes.get(at)?);
            let (what, may_be_list) = match (&field.kind, field.sizes.len(), at) {
                (Tree::Grid(_), ..) => ("the size of a grid", true),
                (_, 1, _) => ("the length of a list", true),
                (.., 0) => ("the number of lines", false),
                _ => ("the length of a line", false),
            };
            // A list holds the sizes that the input may choose from.
            let is_list = may_be_list && matches!(self.ty(size).shape(), Shape::List(_));
            if is_list && self.fits(size, Ty::INTEGER.list()) {
                is_open = true;
            } else {
                self.expect(size, Ty::INTEGER, what);
            }
            Some(size)
        });
        // Among a call's arguments, a list with no ending of its own need not be last.
        let is_followed = self.function.is_declared && !ends_input;
        let ending = match (&field.marker, &field.separator, &field.kind) {
            (Some(marker), ..) if marker.value == "\n" => Ending::Line,
            (Some(marker), ..) => Ending::Marker(marker.value.clone()),
            _ if !is_open => return Size { rows, cols, ending: None },
            (_, Some(separator), _) if separator.value == " " => Ending::OwnLine,
            (_, None, Tree::Records(_)) if is_followed => Ending::BlankLine,
            (_, None, Tree::List(_)) if is_followed => Ending::OwnLine,
            _ => Ending::Unmarked,
        };
        Size { rows, cols, ending: Some(ending) }
    }

    /// With the type of one value that the field holds.
    fn domain(&mut self, domain: &tree::Domain) -> (Domain, Ty) {
        let (mut range, element) = self.allowed(&domain.range);
        let mut except = domain.except.as_ref().map(|except| self.except(except, element));
        if let Some(span) = domain.from_zero {
            if element != Ty::CELL && !element.is_error() {
                let found = self.types.describe(element);
                let message = format!("`from 0` is for cells, but this field holds {found}");
                let help = "give the range as it is written, such as `0..n - 1`";
                self.report(invalid(span, &message, help));
            }
            range = match range {
                Range::Values(cells) => Range::Values(self.counted_from_zero(cells)),
                Range::Rectangle(from, to) => {
                    Range::Rectangle(self.counted_from_zero(from), self.counted_from_zero(to))
                }
            };
            except = except.map(|cells| self.counted_from_zero(cells));
        }
        if let (Some(span), Ty::CHARACTER | Ty::CELL | Ty::TEXT) = (domain.digits, element) {
            let found = self.types.describe(element);
            let message = format!("`digits` reads integers, but this field holds {found}");
            let help = "leave out `digits`, or give a range such as `0..9`";
            self.report(invalid(span, &message, help));
        }
        let meanings = domain.meanings.as_ref().map(|meanings| self.meanings(meanings, range));
        let lowered = Domain {
            element: self.types.lower(element),
            digits: domain.digits.is_some(),
            range,
            except,
            unique: domain.unique.is_some(),
            meanings: meanings.map(|(list, _)| list),
            from_zero: domain.from_zero.is_some(),
        };
        (lowered, meanings.map_or(element, |(_, meaning)| meaning))
    }

    /// A cell or cells, less `(1, 1)`.
    pub fn counted_from_zero(&mut self, cells: ExprId) -> ExprId {
        let span = self.span(cells);
        let one = self.push(ExprKind::Offset(Cell::new(1, 1)), Ty::CELL, span);
        self.push(ExprKind::Arithmetic(Arithmetic::Subtract, cells, one), self.ty(cells), span)
    }

    fn except(&mut self, except: &tree::Expr, element: Ty) -> ExprId {
        let except = self.expr(except);
        if element == Ty::TEXT && self.ty(except) == Ty::TEXT {
            // At run time, one text could not be told from a list of them.
            return self.push(ExprKind::List(vec![except]), element.list(), self.span(except));
        }
        let is_list = matches!(self.ty(except).shape(), Shape::List(_));
        let wanted = if is_list { element.list() } else { element };
        self.expect(except, wanted, "what `except` leaves out");
        except
    }

    /// The list after `as`, and the type of its elements.
    fn meanings(&mut self, written: &tree::Expr, range: Range) -> (ExprId, Ty) {
        let meanings = self.expr(written);
        let meaning = self.expect_list(meanings, "what the codes stand for");
        let is_template = matches!(self.kind(meanings), ExprKind::Text(text) if text.contains('{'));
        if let Range::Values(codes) = range
            && let (Some(codes), Some(given)) =
                (self.known_length(codes), self.known_length(meanings))
            && codes != given
        {
            let help = match is_template {
                true => "a template is for records, as in `xs[] { x in 1..9 } as \"x={x}\"`",
                false => {
                    "give one element for each value of the range, in order, even one that `except` leaves out"
                }
            };
            self.report(invalid(written.span, &unequal_lengths(codes, given), help));
        }
        (meanings, meaning)
    }

    fn known_length(&self, list: ExprId) -> Option<u64> {
        match (self.kind(list), self.known(list)) {
            _ if self.ty(list).is_error() => None,
            (ExprKind::List(items), _) => Some(items.len() as u64),
            (_, Some(Known::List(items))) => Some(items.len() as u64),
            (_, Some(Known::Range(first, last))) => Some(count_from(first, last)),
            _ => None,
        }
    }

    /// A field's range, and the type of one value in it.
    fn allowed(&mut self, range: &tree::Expr) -> (Range, Ty) {
        let range = unbracketed(range);
        let values = match &range.kind {
            tree::ExprKind::Binary { operator: Operator::Range, left, right, .. } => {
                let from = self.expr(left);
                let to = self.expr(right);
                if self.ty(from) == Ty::CELL && self.ty(to) == Ty::CELL {
                    return (Range::Rectangle(from, to), Ty::CELL);
                }
                let ty = self.range(from, to);
                self.push(ExprKind::Range(from, to), ty, range.span)
            }
            _ => self.expr(range),
        };
        (Range::Values(values), self.readable_element(values))
    }

    fn readable_element(&mut self, values: ExprId) -> Ty {
        let element = self.expect_list(values, "the range of a field");
        if matches!(element, Ty::CHARACTER | Ty::CELL | Ty::TEXT)
            || self.types.unify(element, Ty::INTEGER, self.span(values))
        {
            return self.types.resolve(element);
        }
        let help = "write a range such as `0..1`, or characters such as `\".#\"`; `as` gives them other meanings";
        let message = "a field can read only integers, characters, texts or cells";
        let fault = invalid(self.span(values), message, help);
        self.report(fault.label(self.describe(values)));
        Ty::ERROR
    }
}
