//! Sentences about one or two values of the file, which are written with gaps.
//!
//! | Gap | What fills it |
//! |---|---|
//! | `$x` | The first value as it is written. |
//! | `$x_term` | The same, in brackets if a `.` or a `[` after it would take only its end. |
//! | `$x_type` | Its type: `a list of cells`. |
//! | `$x_fields` | Its fields: ``it has `.row`, `.col` ``. |
//!
//! `$y` and the rest are those of the second. A text of the file may hold a `$`, so it goes into
//! a sentence only through a gap.

use crate::check::checker::Checker;
use crate::check::operators::Operand;
use crate::diagnostic::{Diagnostic, template};
use crate::ir::ExprId;
use crate::source::Span;
use crate::syntax::{TokenKind, tokens};

impl Checker<'_> {
    pub fn about_both(&self, x: Operand, y: Operand, sentence: &str) -> String {
        template::fill(sentence, &|gap| {
            let Operand { ty, span } = if gap.starts_with('x') { x } else { y };
            match &gap[1..] {
                "" => self.quote(span).to_owned(),
                "_term" => self.term(span),
                "_type" => self.types.describe(ty),
                "_fields" => self.list_fields(ty),
                _ => unreachable!("there is no gap `{gap}`"),
            }
        })
    }

    pub fn about(&self, x: Operand, sentence: &str) -> String {
        self.about_both(x, x, sentence)
    }

    /// Reports a fault in the type of an expression. `help` is about it, or is empty.
    pub fn refuse(&mut self, id: ExprId, fault: Diagnostic, help: &str) {
        let help = (!help.is_empty()).then(|| self.about(self.operand(id), help));
        self.report_typed(Diagnostic { help, ..fault });
    }

    /// The same, for [`Self::wrong_type`].
    pub fn refuse_type(&mut self, id: ExprId, wanted: &str, what: &str, help: &str) {
        self.refuse(id, self.wrong_type(id, wanted, what), help);
    }

    fn term(&self, span: Span) -> String {
        let text = self.quote(span);
        let mut depth = 0;
        let has_operator = tokens(text).iter().any(|token| {
            depth += token.depth_change();
            let is_value =
                matches!(token.kind, TokenKind::Name | TokenKind::Number | TokenKind::Quoted);
            depth == 0 && !is_value && !token.closes() && !matches!(token.text, "." | "…")
        });
        if has_operator { format!("({text})") } else { text.to_owned() }
    }
}
