//! What each sort of parameter of a built-in accepts.

use std::rc::Rc;

use super::arguments::arity;
use super::builtin::{Site, board_only};
use crate::check::checker::Checker;
use crate::check::mismatch::ORDERED;
use crate::check::suggest::Expected;
use crate::check::types::{Class, Shape, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{ExprId, ExprKind};
use crate::runtime::builtins::{Accepts, Parameter, Passing};

/// Whether the type that is wanted depends on the one that is given.
fn has_several_forms(accepts: Accepts) -> bool {
    use Accepts::{CellOrCells, CellsOrGroups, KindOrGrid, NewPieces, TextOrCharacter};
    matches!(accepts, CellOrCells | CellsOrGroups | KindOrGrid | NewPieces | TextOrCharacter)
}

impl Checker<'_> {
    pub fn accept(&mut self, site: &mut Site, parameter: &'static Parameter, id: ExprId) {
        let function = site.signature.name;
        let ty = self.ty(id);
        if has_several_forms(parameter.accepts)
            && let Err(blocked) = self.decided(ty)
        {
            let copy = site.clone();
            site.cell_or_cells.get_or_insert(id);
            let again = move |checker: &mut Checker| {
                checker.decided(ty).map(|_| checker.accept(&mut copy.clone(), parameter, id))
            };
            return self.wait(blocked, Rc::new(again));
        }
        if let Shape::Grid(_) = ty.shape()
            && parameter.accepts != Accepts::KindOrGrid
            && let Some(help) = board_only(site.signature, self.quoted(id))
        {
            let message = format!("`{function}` takes no grid");
            let fault = Diagnostic::error(codes::TYPE_MISMATCH, self.span(id), message);
            site.is_abandoned = true;
            return self.report_typed(fault.help(help));
        }
        let what = match parameter.passing {
            Passing::Labelled => format!("`{}:`", parameter.name),
            _ if arity(site.signature).1 == 1 => format!("the argument of `{function}`"),
            _ => format!("the argument `{}` of `{function}`", parameter.name),
        };
        let cells = |deepest: usize| (0..ty.lists.min(deepest)).fold(Ty::CELL, |ty, _| ty.list());
        let wanted = match parameter.accepts {
            Accepts::Integer => Ty::INTEGER,
            Accepts::Truth => Ty::TRUTH,
            Accepts::Character => Ty::CHARACTER,
            Accepts::IntegerOrCell => return site.element = self.expect_integer_or_cell(id, what),
            Accepts::Map | Accepts::GridOrMap => {
                return site.element = self.expect_map(id, parameter.accepts == Accepts::Map, what);
            }
            Accepts::Layer => return self.expect_layer(id, &what),
            Accepts::NewPieces => {
                if let Some(&ExprKind::Layer(layer)) = site.arguments[0].map(|it| self.kind(it)) {
                    self.expect_new_pieces(layer, id, &what);
                }
                return;
            }
            Accepts::Pieces => return self.expect_pieces(id, &what),
            Accepts::TextOrCharacter if ty == Ty::CHARACTER => return,
            Accepts::Text | Accepts::TextOrCharacter => Ty::TEXT,
            Accepts::Cell if function == "swap" && self.is_element(id) => {
                let help = "to exchange two elements of a list, write `xs[[i, j]] = xs[[j, i]]`";
                site.is_abandoned = true;
                return self.refuse_type(id, "a cell", &what, help);
            }
            Accepts::Cell | Accepts::Direction => Ty::CELL,
            Accepts::Cells => Ty::CELLS,
            Accepts::Integers => Ty::INTEGER.list(),
            Accepts::Truths => Ty::TRUTH.list(),
            Accepts::Element => site.element,
            Accepts::List | Accepts::Countable | Accepts::Ordered | Accepts::Joinable => {
                site.element.list()
            }
            Accepts::GridRows => {
                site.element = self.types.open(Class::Word);
                return self.expect_rows(id, site.element, &what);
            }
            Accepts::CellsOrGroups => return self.expect_cells(id, cells(2), &what),
            Accepts::CellOrCells => {
                match site.cell_or_cells.replace(id).map(|first| self.ty(first)) {
                    Some(first @ (Ty::CELL | Ty::CELLS)) => first,
                    Some(undecided) if undecided.variable().is_some() => undecided,
                    _ => return self.expect_cells(id, cells(1), &what),
                }
            }
            Accepts::GridValue => return site.element = self.expect_grid_value(id, &what),
            Accepts::BoardValue if self.fits(id, self.types.held) => return,
            Accepts::BoardValue => {
                return self.report_typed(self.not_on_board(id, self.types.held, &what));
            }
            Accepts::QuarterTurns => {
                self.warn_of_degrees(function, id);
                return self.expect_quarter_turns(id, &what);
            }
            Accepts::Side => {
                return self.expect_side(id, &format!("the direction of `{function}`"));
            }
            Accepts::Offsets | Accepts::SymmetricOffsets => {
                return self.expect_offsets(id, parameter.accepts);
            }
            Accepts::Kind if parameter.name == "anchors" => return self.expect_anchors(id),
            Accepts::KindOrGrid if matches!(ty.shape(), Shape::Grid(_)) => return,
            Accepts::Kind | Accepts::KindOrLayer | Accepts::KindOrGrid => {
                self.expect_kind(id);
                return;
            }
            Accepts::Printable => return self.expect_printable(id),
            Accepts::Step => return,
        };
        if !self.expect(id, wanted, &what) {
            site.element = Ty::ERROR;
        } else if parameter.accepts == Accepts::Countable {
            self.refuse_count_of_truths(id);
        } else if parameter.accepts == Accepts::Joinable {
            self.expect_printable(id);
        } else if parameter.accepts == Accepts::Ordered
            && !self.types.narrow(site.element, Class::Ordered)
        {
            let element = self.types.describe(self.ty(id).unlisted());
            let message = format!("`{function}` cannot put {element} in order");
            let fault = Diagnostic::error(codes::TYPE_MISMATCH, self.span(id), message);
            let help = "to choose by a key, write `first(x in xs by highest …)`";
            site.element = self.fail(fault.note(ORDERED).help(help));
        }
    }

    pub fn expect_integer_or_cell(&mut self, id: ExprId, what: String) -> Ty {
        let found = self.solve(move |checker| {
            if checker.fixed(checker.ty(id))? == Ty::CELL || checker.fits(id, Ty::INTEGER) {
                return Ok(checker.ty(id));
            }
            Ok(checker.fail(checker.wrong_type(id, "an integer or a cell", &what)))
        });
        found.unwrap_or(self.ty(id))
    }

    /// Gives the type of its keys, or else of its values, which a grid has too.
    fn expect_map(&mut self, id: ExprId, wants_keys: bool, what: String) -> Ty {
        let result = self.types.provisional();
        self.solve(move |checker| {
            checker.fixed(checker.ty(id))?;
            let found = checker.part_of_map(id, wants_keys, &what);
            if !checker.types.settle(result, found, checker.span(id)) {
                let wanted = format!("one that gives {}", checker.types.describe(result.list()));
                checker.report_typed(checker.wrong_type(id, &wanted, &what));
            }
            Ok(())
        });
        result
    }

    fn part_of_map(&mut self, id: ExprId, wants_keys: bool, what: &str) -> Ty {
        let help = match self.ty(id).shape() {
            Shape::Map(map) if wants_keys => return self.types.key(map),
            Shape::Map(map) => return self.types.value(map),
            Shape::Grid(element) if !wants_keys => return element,
            Shape::Error => return Ty::ERROR,
            Shape::Open => {
                let so = "its keys and values are not either";
                return self.refuse_unknown_type(self.operand(id), so);
            }
            Shape::Grid(_) => "its cells are `cells($x)`",
            Shape::List(_) if wants_keys => "its indices are `1..count($x)`",
            Shape::List(Ty::CELL) => "what they hold is `board[$x]`",
            Shape::List(_) => "a list is its values already",
            _ => "a map is made by `map(default)`",
        };
        self.refuse_type(id, if wants_keys { "a map" } else { "a grid or a map" }, what, help);
        Ty::ERROR
    }

    /// For a call of `map`, once its uses have given it keys.
    pub fn check_keys(&mut self, map: ExprId) {
        let Shape::Map(id) = self.ty(map).shape() else { return };
        let key = self.types.fields(id)[0].ty;
        let contents = self.types.contents(key);
        let (what, help) = if contents.has_map {
            ("a map", "use `keys(m)` as the key, or `(keys: keys(m), values: values(m))`")
        } else if contents.has_piece {
            ("a piece", "keep the value in a field of the piece, or use a field as the key")
        } else {
            return;
        };
        let span = self.types.fixed_at(key).unwrap_or(self.span(map));
        let message = format!("the key of a map cannot hold {what}");
        let fault = Diagnostic::error(codes::BAD_INDEX, span, message);
        self.report(fault.label(self.types.describe(key)).help(help));
    }

    /// Whether it is an element of a list of something other than cells.
    fn is_element(&self, id: ExprId) -> bool {
        matches!(*self.kind(id), ExprKind::Index(list, _) if self.ty(list).lists > 0)
            && !matches!(self.ty(id).shape(), Shape::Cell | Shape::Open | Shape::Error)
    }

    fn expect_grid_value(&mut self, id: ExprId, what: &str) -> Ty {
        if self.types.narrow(self.ty(id), Class::Word) {
            return self.ty(id);
        }
        let help = match self.ty(id).shape() {
            Shape::Grid(_) => "for more dimensions, keep a list of grids: `[$x for _ in 1..depth]`",
            _ => {
                "for things that stand on cells, any number to a cell, declare `pieces`; for any other value, use `map($x)` with cells as keys"
            }
        };
        let help = self.respelling(id, Ty::CHARACTER).unwrap_or(self.about(self.operand(id), help));
        self.fail(self.wrong_type(id, "an integer, a character or a truth value", what).help(help))
    }

    fn expect_rows(&mut self, id: ExprId, element: Ty, what: &str) {
        if !self.fits(id, element.list().list()) {
            let wanted = "a list of rows of integers, characters or truth values";
            let help = "write `grid([[1, 2], [3, 4]])`, or `grid(rows, cols, value)` for one value throughout";
            self.refuse_type(id, wanted, what, help);
            self.types.unify(element, Ty::ERROR, self.span(id));
        }
    }

    fn expect_cells(&mut self, id: ExprId, wanted: Ty, what: &str) {
        if !self.fits(id, wanted) {
            let fault = self.wrong_type(id, "a cell or a list of cells", what);
            let has_cells = self.names_a_kind(id) || self.ty(id).layer().is_some();
            let wanted = if has_cells { Ty::CELLS } else { wanted };
            self.report_typed(Diagnostic { help: self.conversion(id, wanted), ..fault });
        }
    }

    fn expect_quarter_turns(&mut self, id: ExprId, what: &str) {
        let wanted = "a number of quarter turns";
        let turn = match self.quoted(id) {
            _ if self.fits(id, Ty::INTEGER) => return,
            "left" => "counterclockwise",
            "right" => "clockwise",
            _ => return self.refuse_type(id, wanted, what, Expected::Turn.help()),
        };
        let message = format!("`{}` is a direction, not a turn", self.quoted(id));
        let fault = Diagnostic::error(codes::TYPE_MISMATCH, self.span(id), message);
        self.report_typed(fault.help(format!("write `{turn}`")).fix(self.span(id), turn));
    }

    pub fn refuse_count_of_truths(&mut self, list: ExprId) {
        match self.ty(list).unlisted().shape() {
            Shape::Open => {
                return self.check_at_end(move |checker| checker.refuse_count_of_truths(list));
            }
            Shape::Truth => {}
            _ => return,
        }
        let (query, holds) = match self.kind(list) {
            ExprKind::Comprehension(inner) => match &inner.query.clauses[..] {
                [source] => (self.quote(source.span), self.quoted(inner.element)),
                _ => ("1 for …", self.quoted(inner.element)),
            },
            _ => (&*format!("1 for x in {}", self.quoted(list)), "x"),
        };
        let help = format!("to count what holds, write `count({query} where {holds})`");
        let message = "`count` would count the false values as well as the true ones";
        let fault = Diagnostic::error(codes::COUNT_OF_TRUTHS, self.span(list), message);
        self.report_typed(fault.label(self.describe(list)).help(help));
    }

    fn expect_printable(&mut self, id: ExprId) {
        let ty = self.ty(id);
        match ty.unlisted().unlisted().shape() {
            Shape::Integer | Shape::Truth | Shape::Character | Shape::Cell | Shape::Error => return,
            Shape::Grid(_) if ty.lists == 0 => return,
            Shape::Open => return self.check_at_end(move |checker| checker.expect_printable(id)),
            _ => {}
        }
        let is_bare = matches!(self.kind(id), ExprKind::Comprehension(it) if !it.bracketed);
        let help = match ty.shape() {
            Shape::Map(_) => "write `for key in keys($x) { print(key, $x[key]) }`",
            _ if is_bare => "print a line for each element: `for x in [$x] { print(…) }`",
            Shape::List(_) => "print a line for each element: `for x in $x { print(…) }`",
            Shape::AllBut => "print its cells: `cells($x)`",
            _ => "print its fields one by one; $x_fields",
        };
        let message = format!("{} cannot be printed", self.describe(id));
        self.refuse(id, Diagnostic::error(codes::NOT_PRINTABLE, self.span(id), message), help);
    }

    pub fn refuse_rows_among_others(&mut self, id: ExprId) {
        let message = match self.ty(id).shape() {
            Shape::Grid(_) => "a grid must be printed alone",
            _ if self.ty(id).lists > 1 => "a list of lists must be printed alone",
            _ if self.ty(id).unlisted().shape() == Shape::Open => {
                return self.check_at_end(move |checker| checker.refuse_rows_among_others(id));
            }
            _ => return,
        };
        let fault = Diagnostic::error(codes::NOT_PRINTABLE, self.span(id), message);
        self.refuse(id, fault, "give it a call of its own: `print($x)`");
    }
}
