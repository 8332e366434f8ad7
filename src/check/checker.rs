//! The state of the pass, and its beginning and end.

use rustc_hash::{FxHashMap, FxHashSet};

use super::assign::Assignments;
use super::calls::{Defs, Frame};
use super::entry::Function;
use super::lints;
use super::scope::Names;
use super::suggest::Unknowns;
use super::symbols::Symbols;
use super::types::{Lowered, Pending, Ty, Types};
use crate::diagnostic::codes::check as codes;
use crate::diagnostic::codes::syntax::TOO_MANY_FAULTS;
use crate::diagnostic::{Diagnostic, whole_or};
use crate::ir::{self, ExprId, ExprKind, LayerId, SlotId};
use crate::runtime::limits::{LIST_DEPTH, TYPE_DEPTH, TYPE_SIZE};
use crate::source::{Source, Span};
use crate::syntax;

/// The most errors, and the most warnings, that are kept, so that a file of faults takes little memory.
pub const FAULTS_KEPT: usize = 50_000;

pub struct Compiled {
    /// `None` if any diagnostic is an error.
    pub program: Option<ir::Program>,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
    /// Filled in even when there are errors.
    pub symbols: Symbols,
}

/// An expression whose type may still be open.
pub struct Draft {
    pub kind: ExprKind,
    pub ty: Ty,
    pub span: Span,
}

#[derive(Default)]
pub struct Checker<'a> {
    pub source: &'a Source,
    pub types: Types,
    pub exprs: Vec<Draft>,
    pub names: Names,
    pub defs: Defs<'a>,
    /// The `def` being checked, or the top level.
    pub frame: Frame,
    pub unknowns: Unknowns,
    /// Where each declaration that may appear once did, by its keyword.
    pub declared: FxHashMap<&'static str, Span>,
    /// The kind `empty`.
    pub empty: Option<SlotId>,
    /// Those that have not yet been compared with `empty`.
    pub kinds: Vec<(SlotId, ExprId)>,
    /// The fields of `input`, once it has been read.
    pub fields: Vec<ir::Field>,
    pub cases: Option<ir::Cases>,
    pub function: Function,
    /// Whether the `generate` block is being checked.
    pub in_generator: bool,
    /// The statements above that block, and then its own.
    pub generator: Option<Vec<ir::Statement>>,
    pub pending: Pending,
    pub assignments: Assignments,
    /// Each `list + cell` on a list of no type yet, with that type and the fault if it is a slip.
    pub early_shifts: Vec<(Ty, Diagnostic)>,
    /// Set for the `def`s that nothing calls, in which every type is [`Ty::ERROR`].
    pub untyped: bool,
    pub diagnostics: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
    /// A `def` is checked once for each list of argument types, but a fault is reported once.
    reported: FxHashSet<(&'static str, Span)>,
    /// The lines with a fault in their text, where the tree is only the parser's guess.
    unparsed_lines: FxHashSet<usize>,
    /// The expression at which the types went past their limits.
    too_large: Option<Span>,
}

/// Parses and checks a rule file.
pub fn compile(source: &Source) -> Compiled {
    let (file, faults) = syntax::parse(source);
    let types = Types::new();
    let names = Names::new(types.held.grid(), Span::new(0, source.text().len()));
    let errors = faults.iter().filter(|fault| fault.is_error());
    let unparsed_lines = errors.map(|fault| source.line_of(fault.primary.span.start)).collect();
    let mut checker = Checker { source, types, names, unparsed_lines, ..Checker::default() };
    let body = checker.top_level(&file.statements);
    checker.finish(body, faults)
}

impl<'a> Checker<'a> {
    /// `faults` are those of the parser.
    fn finish(mut self, body: Vec<ir::Statement>, mut faults: Vec<Diagnostic>) -> Compiled {
        self.limit_types();
        self.describe_names();
        // The `def`s that nothing calls are no part of the program.
        let program = (!self.has_errors()).then(|| self.program(body));
        let program = program.map(|program| self.set_generator_apart(program));
        self.check_uncalled_defs();
        self.finish_pending();
        if self.unparsed_lines.is_empty() {
            self.warn_of_unused_names();
        }
        self.report_unknowns();
        // Any other error may be what kept a type from being fixed.
        if let Some(fault) = self.pending.first_unknown.take().filter(|_| !self.has_errors()) {
            self.report(fault);
        }

        let program = program.filter(|_| !self.has_errors());
        for warning in program.iter().flat_map(lints::of_program) {
            self.report(warning);
        }
        faults.append(&mut self.diagnostics);
        faults.sort_by_key(|diagnostic| diagnostic.primary.span.start);
        Compiled { program, diagnostics: faults, symbols: self.names.into_symbols() }
    }

    fn program(&mut self, mut body: Vec<ir::Statement>) -> ir::Program {
        let mut lowered = Lowered::default();
        let mut functions = self.take_functions(&mut lowered);
        let defs = functions.iter_mut().map(|function| &mut function.body);
        for block in defs.chain([&mut body]).chain(&mut self.generator) {
            self.assignments.fill_in(block);
        }
        let mut lower = |ty| self.types.lower_with(ty, &mut lowered);
        // They are copied, as the `def`s that nothing calls are checked later, and may refer to them.
        let exprs = self.exprs.iter();
        let exprs =
            exprs.map(|it| ir::Expr { kind: it.kind.clone(), ty: lower(it.ty), span: it.span });
        let exprs = exprs.collect();
        let slots = self.names.slots.iter().map(|slot| {
            let declaration = &self.names.declarations[slot.declaration];
            ir::Slot { name: declaration.name.clone(), ty: lower(slot.ty), span: declaration.span }
        });
        let slots = slots.collect();
        let layers = self.types.layers.iter().enumerate().map(|(id, layer)| {
            let piece = lower(Ty::piece(LayerId(id)));
            ir::Layer { name: layer.name.clone(), piece, span: layer.span }
        });
        let layers = layers.collect();
        let (cases, call) = (self.cases.take(), self.function.entry.take());
        ir::Program { body, exprs, slots, functions, layers, cases, call, generator: None }
    }

    /// A later use can make an earlier type larger, so all of them are measured at the end.
    fn limit_types(&mut self) {
        let unfit = self.exprs.iter().find(|expr| {
            self.types.contents(expr.ty);
            self.types.is_over_limit() || self.types.resolve(expr.ty).lists > LIST_DEPTH
        });
        let Some(span) = self.too_large.or(unfit.map(|expr| expr.span)) else { return };
        self.report(if self.types.is_over_limit() {
            Diagnostic::error(codes::TYPE_LIMIT, span, "the types of this file are too large").note(
                format!("one type may hold {TYPE_SIZE} records and maps, nested {TYPE_DEPTH} deep"),
            )
        } else {
            let message = format!("lists may be nested at most {LIST_DEPTH} deep");
            Diagnostic::error(codes::TYPE_LIMIT, span, message).label("this is deeper")
        });
    }

    /// If so, the rest of the file is skipped.
    pub fn has_too_many_faults(&self) -> bool {
        self.errors == FAULTS_KEPT || self.unknowns.is_full()
    }

    pub fn has_errors(&self) -> bool {
        !self.unparsed_lines.is_empty() || self.errors > 0
    }

    pub fn report(&mut self, mut diagnostic: Diagnostic) {
        let span = diagnostic.primary.span;
        let count = if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings };
        if *count == FAULTS_KEPT
            || self.unparsed_lines.contains(&self.source.line_of(span.start))
            || !self.reported.insert((diagnostic.code.name, span))
        {
            return;
        }
        *count += 1;
        if *count == FAULTS_KEPT && diagnostic.is_error() {
            let message = format!("checking stops here, after {FAULTS_KEPT} faults");
            diagnostic = Diagnostic::error(TOO_MANY_FAULTS, span, message);
        }
        self.diagnostics.push(diagnostic);
    }

    /// Reports a fault in types, which inside a `def` may be due to the arguments of a call.
    pub fn report_typed(&mut self, mut diagnostic: Diagnostic) {
        if let Some((call, text)) = self.blamed_call() {
            diagnostic = diagnostic.related(call, text);
        }
        self.report(diagnostic);
    }

    /// Reports such a fault, and gives the type of what has it.
    pub fn fail(&mut self, fault: Diagnostic) -> Ty {
        self.report_typed(fault);
        Ty::ERROR
    }

    pub fn push(&mut self, kind: ExprKind, ty: Ty, span: Span) -> ExprId {
        self.count_node();
        let id = ExprId(self.exprs.len());
        self.exprs.push(Draft { kind, ty, span });
        self.set_type(id, ty);
        id
    }

    pub fn set_type(&mut self, id: ExprId, ty: Ty) {
        if self.types.is_over_limit() {
            self.too_large = self.too_large.or(Some(self.span(id)));
        }
        // Even where types are not checked, a `def` must know that a call gives nothing.
        self.exprs[id.0].ty = if self.untyped && ty != Ty::NOTHING { Ty::ERROR } else { ty };
    }

    /// Stands for an expression whose fault is reported.
    pub fn invalid(&mut self, span: Span) -> ExprId {
        self.push(ExprKind::List(Vec::new()), Ty::ERROR, span)
    }

    pub fn ty(&self, id: ExprId) -> Ty {
        self.types.resolve(self.exprs[id.0].ty)
    }

    pub fn slot_type(&self, slot: SlotId) -> Ty {
        self.types.resolve(self.names.slots[slot.0].ty)
    }

    pub fn span(&self, id: ExprId) -> Span {
        self.exprs[id.0].span
    }

    pub fn kind(&self, id: ExprId) -> &ExprKind {
        &self.exprs[id.0].kind
    }

    /// An expression and all that are inside it.
    pub fn walk(&self, root: ExprId) -> impl Iterator<Item = ExprId> {
        ir::depth_first(vec![root], |id| self.kind(id).children())
    }

    /// The name that an expression is, if it is no more than one.
    pub fn slot_of(&self, id: ExprId) -> Option<SlotId> {
        if let ExprKind::Slot(slot) = self.kind(id) { Some(*slot) } else { None }
    }

    /// The type of an expression, as it stands in a sentence.
    pub fn describe(&self, id: ExprId) -> String {
        self.types.describe(self.ty(id))
    }

    /// Makes an expression's type the wanted one, if it can be.
    pub fn fits(&mut self, id: ExprId, wanted: Ty) -> bool {
        self.types.unify(self.ty(id), wanted, self.span(id))
    }

    /// A piece of the file to repeat in a message, or `…` for a long one.
    pub fn quote(&self, span: Span) -> &'a str {
        whole_or(self.source.slice(span), "…")
    }

    pub fn quoted(&self, id: ExprId) -> &'a str {
        self.quote(self.span(id))
    }

    /// The word that a statement begins with.
    pub fn keyword(&self, statement: Span) -> Span {
        let letters =
            self.source.slice(statement).bytes().take_while(u8::is_ascii_alphabetic).count();
        if letters == 0 { statement } else { Span::new(statement.start, statement.start + letters) }
    }
}
