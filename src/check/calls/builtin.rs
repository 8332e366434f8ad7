//! Calls of built-ins, checked from their rows of the table.

use super::Invocation;
use super::arguments::{
    arity, given_twice, labelled_parameter, plain_spans, takes_ordered, wrong_count,
};
use crate::check::checker::Checker;
use crate::check::suggest::{Expected, habits};
use crate::check::symbols::Target;
use crate::check::types::{Class, Shape, Ty};
use crate::diagnostic::Diagnostic;
use crate::ir::{ExprId, ExprKind, FunctionId};
use crate::runtime::builtins::{Accepts, Builtin, Effect, Gives, Parameter, Passing, Signature};
use crate::syntax::tree::{self, Argument};

/// A call while its arguments are checked.
#[derive(Clone)]
pub struct Site {
    pub signature: &'static Signature,
    pub arguments: Vec<Option<ExprId>>,
    via: Option<FunctionId>,
    /// The type `T` that its arguments share.
    pub element: Ty,
    /// The first argument that may be a cell or cells.
    pub cell_or_cells: Option<ExprId>,
    /// Set after a fault that makes nonsense of the other arguments.
    pub is_abandoned: bool,
}

/// For a grid that is given to a built-in, if that works on the board alone.
pub fn board_only(signature: &Signature, grid: &str) -> Option<String> {
    let Signature { name, effect, .. } = signature;
    if *effect != Effect::ReadsBoard && !effect.changes_board() {
        return None;
    }
    let lend = format!("lend it the grid: `let kept = board`, `board = {grid}`, the call");
    Some(if grid == "board" {
        format!("`{name}` always works on the board, so leave that out: `{}`", signature.usage())
    } else if effect.changes_board() {
        format!("`{name}` changes only the board; {lend}, `{grid} = board`, `board = kept`")
    } else {
        format!("`{name}` looks only at the board; {lend}, `board = kept`")
    })
}

impl Checker<'_> {
    pub fn call_builtin(
        &mut self,
        builtin: Builtin,
        call: Invocation,
        arguments: &[Argument],
    ) -> ExprId {
        let name = &call.name;
        let builtin = builtin.overload(arguments.len());
        let signature = builtin.signature();
        self.names.refer(name.span, Target::Builtin(builtin));
        match signature.effect {
            Effect::LeavesEmpty => self.require_empty(name),
            Effect::Prints => self.refuse_print_in_function(name.span),
            _ => {}
        }
        let (least, most) = arity(signature);
        let arguments = self.join_queries(arguments, most);
        let plain: Vec<_> = arguments.iter().filter(|argument| argument.label.is_none()).collect();
        if plain.len() < least || plain.len() > most && !takes_ordered(signature) {
            let fault = self.unfit_count(&call, signature, &arguments);
            self.report(fault);
            return self.abandon_call(call.span);
        }
        let mut site = Site {
            signature,
            arguments: vec![None; signature.parameters.len()],
            via: None,
            element: self.types.open(Class::Any),
            cell_or_cells: None,
            is_abandoned: false,
        };
        self.plain_arguments(&mut site, &plain);
        self.labelled_arguments(&mut site, &arguments);
        if builtin == Builtin::Any {
            site.arguments[0].into_iter().for_each(|list| self.warn_of_any_integers(list));
        }
        let ty = self.given_type(&site);
        let kind = ExprKind::Builtin { builtin, arguments: site.arguments, via: site.via };
        let id = self.place_call(call, kind, ty);
        if signature.gives == Gives::Map {
            self.check_at_end(move |checker| checker.check_keys(id));
        }
        id
    }

    fn given_type(&mut self, site: &Site) -> Ty {
        let element = self.types.resolve(site.element);
        match site.signature.gives {
            Gives::Integer => Ty::INTEGER,
            Gives::Truth => Ty::TRUTH,
            Gives::Text => Ty::TEXT,
            Gives::Cell => Ty::CELL,
            Gives::Cells => Ty::CELLS,
            Gives::Groups => Ty::CELLS.list(),
            Gives::Distances => Ty::DISTANCE.list(),
            Gives::Steps => Ty::INTEGER.grid(),
            Gives::Element => element,
            Gives::List => element.list(),
            Gives::Lists => element.list().list(),
            Gives::Grid => element.grid(),
            Gives::Map if element.is_error() => Ty::ERROR,
            Gives::Map => {
                let key = self.types.open(Class::Any);
                self.types.map(key, element)
            }
            Gives::Nothing => Ty::NOTHING,
        }
    }

    /// The fault of too few arguments, or too many.
    fn unfit_count(
        &mut self,
        call: &Invocation,
        signature: &Signature,
        arguments: &[Argument],
    ) -> Diagnostic {
        let (given, spans) = (self.abandon_arguments(arguments), plain_spans(arguments));
        let (least, most) = arity(signature);
        // A label on an argument that takes none is the cause of its seeming absence.
        let mut labels = arguments.iter().filter_map(|argument| argument.label.as_ref());
        if given.len() < least
            && let Some(fault) = labels.find_map(|label| labelled_parameter(signature, label).err())
        {
            return *fault;
        }
        let grid = given.iter().position(|ty| matches!(ty.shape(), Shape::Grid(_)));
        let lend = grid.and_then(|at| board_only(signature, self.quote(spans[at])));
        use Accepts::{Countable, Integers, List, Truths};
        let is_list = |it: &Parameter| matches!(it.accepts, List | Countable | Integers | Truths);
        let usual = match habits::arguments(signature.name, &given) {
            Some(advice) => advice.to_owned(),
            None if most == 1 && given.len() > 1 && is_list(&signature.parameters[0]) => {
                format!(
                    "it takes one list: `{0}([a, b])` or `{0}(x in xs where …)`",
                    signature.name
                )
            }
            None => format!("a call looks like `{}`", signature.usage()),
        };
        wrong_count(call, (least, most), &spans).help(lend.unwrap_or(usual))
    }

    fn plain_arguments(&mut self, site: &mut Site, plain: &[&Argument]) {
        if takes_ordered(site.signature) && plain.len() > 1 {
            let values = plain.iter().map(|argument| self.expr(&argument.value)).collect();
            let span = plain[0].value.span.to(plain[plain.len() - 1].value.span);
            let list = self.list(values, &format!("the values of `{}`", site.signature.name), span);
            self.accept(site, &site.signature.parameters[0], list);
            site.arguments[0] = Some(list);
            return;
        }
        let parameters = site.signature.parameters.iter().enumerate();
        let mut plain = plain.iter();
        for (at, parameter) in
            parameters.filter(|(_, parameter)| parameter.passing != Passing::Labelled)
        {
            let Some(first) = plain.next() else { return };
            site.arguments[at] = self.argument(site, at, &first.value);
            if parameter.passing == Passing::Rest && plain.len() > 0 {
                for argument in plain.by_ref() {
                    let value = self.argument(site, at, &argument.value);
                    site.arguments.push(value);
                }
                for &value in site.arguments[at..].iter().flatten() {
                    self.refuse_rows_among_others(value);
                }
            }
        }
    }

    fn labelled_arguments(&mut self, site: &mut Site, arguments: &[Argument]) {
        let mut seen = vec![None; site.signature.parameters.len()];
        for Argument { label, value } in arguments {
            let Some(label) = label else { continue };
            let fault = match labelled_parameter(site.signature, label).map(|at| (at, seen[at])) {
                Ok((at, None)) => {
                    seen[at] = Some(label.span);
                    site.arguments[at] = self.argument(site, at, value);
                    continue;
                }
                Ok((_, Some(first))) => given_twice(label).related(first, "first given here"),
                Err(fault) => *fault,
            };
            self.report(fault);
            self.abandon_argument(value);
        }
    }

    /// `at` is the position of its parameter.
    fn argument(&mut self, site: &mut Site, at: usize, value: &tree::Expr) -> Option<ExprId> {
        let parameter = &site.signature.parameters[at];
        let id = match parameter.accepts {
            Accepts::Step => {
                site.via = self.step_def(value);
                return None;
            }
            Accepts::Kind => self.kind_expr(value),
            Accepts::KindOrLayer | Accepts::KindOrGrid => self.kind_or_layer(value),
            Accepts::Layer => self.layer_itself(value).unwrap_or_else(|| self.expr(value)),
            Accepts::Side => self.expr_among(value, Expected::Side),
            Accepts::Direction => self.expr_among(value, Expected::Direction),
            Accepts::QuarterTurns => self.expr_among(value, Expected::Turn),
            Accepts::Offsets | Accepts::SymmetricOffsets => {
                self.expr_among(value, Expected::Offsets)
            }
            _ => self.expr(value),
        };
        if !site.is_abandoned {
            self.accept(site, parameter, id);
        }
        Some(id)
    }
}
