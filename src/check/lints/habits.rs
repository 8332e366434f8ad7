//! What means something else here than in other languages.

use crate::check::checker::Checker;
use crate::check::constant::Known;
use crate::check::template::{Written, split};
use crate::check::types::{Shape, Ty};
use crate::diagnostic::codes::check as codes;
use crate::diagnostic::{Diagnostic, counted};
use crate::ir::{ClauseKind, ExprId, ExprKind, Program, Query, SlotId, StatementKind};
use crate::runtime::operator::Arithmetic;
use crate::source::Span;

impl Checker<'_> {
    /// Elsewhere `any` of integers asks whether one is not zero. After a `where`, it plainly does not.
    pub fn warn_of_any_integers(&mut self, list: ExprId) {
        if self.ty(list).unlisted().shape() == Shape::Open {
            return self.check_at_end(move |checker| checker.warn_of_any_integers(list));
        }
        let filters = |query: &Query| query.clauses.iter().any(|it| it.kind == ClauseKind::Where);
        let (subject, help) = match self.kind(list) {
            _ if self.ty(list) != Ty::INTEGER.list() => return,
            ExprKind::Comprehension(inner) if filters(&inner.query) => return,
            ExprKind::Comprehension(inner) => {
                (inner.element, "to look for one that is not zero, write `$x != 0`")
            }
            _ => (list, "write `any(x != 0 for x in $x)`, or `count($x) > 0` if that is meant"),
        };
        let message = "`any` of integers only says that the list is not empty";
        let warning = Diagnostic::warning(codes::ANY_OF_INTEGERS, self.span(list), message);
        self.refuse(subject, warning, help);
    }

    /// `rotate(90)` turns 90 times.
    pub fn warn_of_degrees(&mut self, function: &str, turns: ExprId) {
        let (step, unit) = if function == "veer" { (45, "eighth") } else { (90, "quarter") };
        let Some(Known::Word(degrees)) = self.known(turns) else { return };
        if degrees == 0 || degrees % step != 0 {
            return;
        }
        let meant = match degrees / step {
            1 => "clockwise".to_owned(),
            -1 => "counterclockwise".to_owned(),
            turns => turns.to_string(),
        };
        let span = self.span(turns);
        let message = format!("`{function}` counts {unit} turns, not degrees");
        let label = format!("this is {}", counted(degrees.unsigned_abs(), &format!("{unit} turn")));
        let warning = Diagnostic::warning(codes::DEGREES, span, message).label(label);
        self.report(warning.help(format!("write `{meant}`")).fix(span, meant));
    }

    /// `"#{i}"` is those four characters.
    pub fn warn_of_braces(&mut self, value: &str, span: Span) {
        if !value.contains('{') {
            return;
        }
        for part in split(self.source, value, span).unwrap_or_default() {
            let Written::Name(inside, span) = part else { continue };
            let name = inside.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next();
            if name.is_some_and(|name| self.find_value(name).is_some()) {
                let message = format!("a text does not fill in `{}`", self.quote(span));
                let help = "give the value to `print` as an argument, with `separator: \"\"` for no spaces; a label for each case goes in `cases`";
                let warning = Diagnostic::warning(codes::UNFILLED_BRACES, span, message);
                return self.report(warning.help(help));
            }
        }
    }
}

/// `go(cost: cost + 1)`, as one writes it with a queue. Here `cost:` is that of the one step.
pub fn totals_as_costs(program: &Program) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for statement in program.statements() {
        let StatementKind::Go(arguments) = &statement.kind else { continue };
        for &(name, value) in arguments {
            if program[name].name == "cost" && is_added_to(program, name, value) {
                let message = "this adds the cost so far to the cost of one step";
                let help = "give only what this step costs; `search` keeps the total";
                let span = program[value].span;
                warnings.push(Diagnostic::warning(codes::TOTAL_AS_COST, span, message).help(help));
            }
        }
    }
    warnings
}

/// Whether a sum has the name as one of its terms.
fn is_added_to(program: &Program, name: SlotId, mut sum: ExprId) -> bool {
    while let ExprKind::Arithmetic(Arithmetic::Add, rest, last) = program[sum].kind {
        if [rest, last].into_iter().any(|term| program.slot_of(term) == Some(name)) {
            return true;
        }
        sum = rest;
    }
    false
}
