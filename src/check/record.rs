//! Records that are written out: `(at: cell, size: 2)` and `(..shark, size: 3)`.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::checker::Checker;
use super::symbols::Role;
use super::types::{Inferred, RecordField, Shape, Ty};
use crate::diagnostic::codes::check as codes;
use crate::diagnostic::{Diagnostic, listed};
use crate::ir::{ExprId, ExprKind};
use crate::source::Span;
use crate::syntax::tree::{Expr, Name};

impl Checker<'_> {
    pub fn record(&mut self, base: Option<&Expr>, written: &[(Name, Expr)], span: Span) -> ExprId {
        let base = base.map(|base| self.expr(base));
        let values: Vec<_> = written.iter().map(|(_, value)| self.expr(value)).collect();
        self.refuse_repeated_fields(written);
        let parts = base.into_iter().chain(values.clone()).collect();
        let written: Vec<_> = written.iter().map(|(name, _)| name.clone()).zip(values).collect();
        // The positions of the fields depend on the type of `base`. Till then only its parts are known.
        self.infer(ExprKind::List(parts), span, move |checker, id| {
            let copied = base.map_or(Ok(Some(Vec::new())), |base| checker.copied_fields(base))?;
            let Some(copied) = copied else { return Ok(Ty::ERROR) };
            let ty = checker.record_of(copied, &written);
            let Shape::Record(record) = ty.shape() else { return Ok(Ty::ERROR) };
            let placed = |(name, value): &(Name, ExprId)| {
                Some((checker.types.field(record, &name.text)?.0, *value))
            };
            let fields = written.iter().filter_map(placed).collect();
            checker.exprs[id.0].kind = ExprKind::Record { base, fields };
            Ok(ty)
        })
    }

    fn record_of(&mut self, copied: Vec<RecordField>, written: &[(Name, ExprId)]) -> Ty {
        // A field that is replaced keeps its place in the order written.
        let mut fields: IndexMap<_, _, FxBuildHasher> =
            copied.into_iter().map(|field| (field.name.clone(), field)).collect();
        for &(ref name, value) in written {
            let declaration = self.names.enter(name, Role::RecordField, name.span);
            self.check_at_end(move |checker| {
                checker.names.declarations[declaration].description = checker.describe(value);
            });
            let (ty, declaration) = (self.ty(value), Some(declaration));
            let field = RecordField { name: name.text.clone(), ty, declaration };
            fields.insert(name.text.clone(), field);
        }
        self.types.declare_record("", fields.into_values().collect())
    }

    fn copied_fields(&mut self, base: ExprId) -> Inferred<Option<Vec<RecordField>>> {
        let ty = self.fixed(self.types.as_record(self.ty(base)))?;
        match ty.shape() {
            Shape::Record(record) => return Ok(Some(self.types.fields(record).to_vec())),
            Shape::Open => {
                self.refuse_unknown_type(self.operand(base), "`..` has no fields to copy");
            }
            Shape::Error => {}
            shape => {
                let help = match shape {
                    Shape::List(_) => "copy each one: `[(..x) for x in $x]`",
                    _ => "to put it in a field, name the field: `(at: $x)`",
                };
                self.refuse_type(base, "a record or a piece", "what `..` copies", help);
            }
        }
        Ok(None)
    }

    fn refuse_repeated_fields(&mut self, written: &[(Name, Expr)]) {
        let mut seen = FxHashMap::default();
        for (Name { text, span }, _) in written {
            if let Some(first) = seen.insert(text, *span) {
                let message = format!("the field `{text}` is given twice");
                let fault = Diagnostic::error(codes::DUPLICATE_NAME, *span, message);
                self.report(fault.related(first, "first given here"));
            }
        }
    }

    /// How a record, or those in a list, differ from the ones that are wanted.
    pub fn record_difference(&self, found: Ty, wanted: Ty) -> Option<String> {
        let (found, wanted) = match (found.shape(), wanted.shape()) {
            (Shape::Record(found), Shape::Record(wanted)) => (found, wanted),
            (Shape::List(found), Shape::List(wanted)) if found.lists == 0 => {
                return self.record_difference(found, wanted);
            }
            _ => return None,
        };
        let only_in = |one, other| {
            let fields = self.types.fields(one).iter();
            let fields = fields.filter(move |field| self.types.field(other, &field.name).is_none());
            Some(listed(fields.map(|field| &field.name))).filter(|names| !names.is_empty())
        };
        match (only_in(wanted, found), only_in(found, wanted)) {
            (Some(missing), Some(extra)) => Some(format!("it has {extra} in place of {missing}")),
            (Some(missing), None) => Some(format!("every field must be given; it lacks {missing}")),
            (None, Some(extra)) => Some(format!("the others lack {extra}; give it to them too")),
            (None, None) => self.types.fields(found).iter().find_map(|field| {
                let here = self.types.describe(field.ty);
                let there = self.types.describe(self.types.field(wanted, &field.name)?.1.ty);
                (here != there).then(|| format!("its `{}` must be {there}, not {here}", field.name))
            }),
        }
    }
}
