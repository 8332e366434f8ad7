//! What the four grammars have in common, under one set of names.

use super::tree::{Language, Node};

pub const COMPARISONS: [&str; 8] = ["<", "<=", ">", ">=", "==", "!=", "===", "!=="];

/// `left operator right`: arithmetic, a comparison, logic or an assignment.
#[derive(Clone, Copy)]
pub struct Binary<'a> {
    pub left: Node<'a>,
    pub operator: Node<'a>,
    pub right: Node<'a>,
}

impl Binary<'_> {
    pub fn is(&self, operators: &[&str]) -> bool {
        operators.contains(&self.operator.kind())
    }

    pub fn is_logic(&self) -> bool {
        self.is(&["and", "or", "&&", "||"])
    }
}

impl Language {
    /// Whichever is this language's: Python's way, or that of the three with braces.
    pub fn spell<T>(self, python: T, braces: T) -> T {
        if self == Self::Python { python } else { braces }
    }

    /// Whether a program is compiled, and its variables have types.
    pub fn is_compiled(self) -> bool {
        matches!(self, Self::Cpp | Self::Java)
    }

    pub fn and_or(self) -> (&'static str, &'static str) {
        self.spell(("and", "or"), ("&&", "||"))
    }

    pub fn not(self, operand: &str) -> String {
        format!("{}{operand}", self.spell("not ", "!"))
    }

    pub fn statement(self, code: &str) -> String {
        format!("{code}{}", self.spell("", ";"))
    }
}

impl<'a> Node<'a> {
    pub fn language(self) -> Language {
        self.tree.language
    }

    pub fn is(self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind())
    }

    pub fn is_in(self, kinds: &[&str]) -> bool {
        self.parent().is_some_and(|parent| parent.is(kinds))
    }

    pub fn upwards(self) -> impl Iterator<Item = Self> {
        [self].into_iter().chain(self.ancestors())
    }

    /// Whether it holds a list of statements.
    pub fn is_block(self) -> bool {
        self.is(&[
            "module",
            "block",
            "compound_statement",
            "statement_block",
            "constructor_body",
            "case_statement",
            "switch_block_statement_group",
            "switch_case",
            "switch_default",
        ]) || self.kind() == "program" && self.language() == Language::JavaScript
    }

    pub fn is_in_block(self) -> bool {
        self.parent().is_some_and(Self::is_block)
    }

    pub fn is_class_body(self) -> bool {
        self.is(&["class_body", "field_declaration_list"])
    }

    /// One that declares variables, and so cannot be put in a branch of its own.
    pub fn is_declaration(self) -> bool {
        self.is(&[
            "declaration",
            "local_variable_declaration",
            "field_declaration",
            "lexical_declaration",
            "variable_declaration",
        ])
    }

    /// Python's `global` or `nonlocal`.
    pub fn names_outer(self) -> bool {
        self.is(&["global_statement", "nonlocal_statement"])
    }

    /// Whether a declaration is of constants.
    pub fn is_final(self) -> bool {
        let words = self.parts().filter(|it| it.is(&["type_qualifier", "modifiers"]));
        words.flat_map(Node::parts).any(|it| it.is(&["const", "constexpr", "final"]))
    }

    /// Whether it is run in its turn: in a block, or as a body without braces.
    pub fn is_statement(self) -> bool {
        let kind = self.kind();
        let passive = ["import", "global", "nonlocal", "future", "export", "case", "labeled"];
        let is_active =
            kind.ends_with("_statement") && !passive.iter().any(|it| kind.starts_with(it));
        let is_body = ["body", "consequence", "alternative"].contains(&self.role());
        (is_active && !self.is_block() || kind == "for_range_loop" || self.is_declaration())
            && (is_body || self.is_in_block() || self.is_in(&["else_clause"]))
    }

    pub fn is_loop(self) -> bool {
        self.is(&[
            "for_statement",
            "while_statement",
            "do_statement",
            "for_range_loop",
            "enhanced_for_statement",
            "for_in_statement",
        ])
    }

    pub fn is_function(self) -> bool {
        self.is(&[
            "function_definition",
            "lambda",
            "lambda_expression",
            "method_declaration",
            "constructor_declaration",
            "function_declaration",
            "function_expression",
            "arrow_function",
            "method_definition",
        ])
    }

    pub fn is_jump(self) -> bool {
        self.is(&["break_statement", "continue_statement", "return_statement", "throw_statement"])
    }

    pub fn has_jump(self) -> bool {
        self.descendants().any(Self::is_jump)
    }

    /// Whether a function's type says that it returns something.
    pub fn has_result(self) -> bool {
        self.field("type").is_some_and(|it| it.text() != "void")
    }

    /// A list written out, such as `(a, b)`, `{0, 1}`, or the arguments of a call.
    pub fn is_list(self) -> bool {
        self.is_arguments()
            || self.is_table()
            || self.is(&["tuple", "list", "expression_list", "array"])
    }

    pub fn is_arguments(self) -> bool {
        self.is(&["argument_list", "arguments"])
    }

    /// A list in braces, which is no expression.
    pub fn is_table(self) -> bool {
        self.is(&["initializer_list", "array_initializer"])
    }

    /// A list of names that an assignment fills.
    pub fn is_pattern(self) -> bool {
        self.is(&["pattern_list", "tuple_pattern", "list_pattern", "array_pattern"])
    }

    pub fn is_parentheses(self) -> bool {
        self.is(&["parenthesized_expression", "condition_clause"])
    }

    /// The function that it is in, or else the whole program.
    pub fn function(self) -> Self {
        self.ancestors().find(|node| node.is_function()).unwrap_or(self.tree.root())
    }

    /// The loop that a `break` here would leave.
    pub fn enclosing_loop(self) -> Option<Self> {
        let mut within = self.ancestors().take_while(|node| !node.is_function());
        within.find(|it| it.is_loop() && it.body().is_some_and(|body| body.contains(self)))
    }

    /// The innermost statement that it is, or is part of.
    pub fn statement(self) -> Option<Self> {
        self.upwards().find(|node| node.is_statement())
    }

    pub fn is_in_for_head(self) -> bool {
        self.statement().is_some_and(|it| it.kind() == "for_statement")
    }

    pub fn body(self) -> Option<Self> {
        self.field("body").or_else(|| self.field("consequence"))
    }

    /// Those of a block, or the one that stands in a block's place.
    pub fn statements(self) -> Vec<Self> {
        let inside = self.children().filter(|_| self.is_block());
        inside.chain([self]).filter(|node| node.is_statement()).collect()
    }

    /// The first statement of its body.
    pub fn first_inside(self) -> Option<Self> {
        self.body()?.statements().first().copied()
    }

    /// The statements of its block, and its position among them.
    pub fn row(self) -> (Vec<Self>, usize) {
        let row = self.parent().filter(|it| it.is_block()).unwrap_or(self).statements();
        let position = row.iter().position(|&it| it == self).unwrap_or(0);
        (row, position)
    }

    /// The statement so many places further on in its block.
    pub fn beside(self, places: isize) -> Option<Self> {
        let (row, position) = self.row();
        row.get(position.checked_add_signed(places)?).copied()
    }

    pub fn is_last(self) -> bool {
        self.beside(1).is_none()
    }

    /// Where the names that a statement declares can be seen.
    pub fn end(self) -> Self {
        self.descendants().last().filter(|_| self.is_simple()).unwrap_or(self)
    }

    /// A statement with no other inside it.
    pub fn is_simple(self) -> bool {
        self.descendants().skip(1).all(|node| !node.is_statement())
    }

    /// What an expression statement consists of.
    pub fn expression(self) -> Option<Self> {
        self.children().next().filter(|_| self.kind() == "expression_statement")
    }

    /// Without parentheses round it.
    pub fn bare(self) -> Self {
        self.children().last().filter(|_| self.is_parentheses()).map_or(self, Self::bare)
    }

    /// What an `if` or a loop tests.
    pub fn condition(self) -> Option<Self> {
        let condition = self.field("condition")?;
        let is_wrapped = self.language() != Language::Python && condition.is_parentheses()
            || condition.kind() == "expression_statement";
        let inner = if is_wrapped { condition.children().last()? } else { condition };
        (!inner.is(&["empty_statement", ";"]) && !inner.is_declaration()).then_some(inner)
    }

    pub fn is_condition(self) -> bool {
        self.ancestors().take(2).any(|it| it.condition() == Some(self))
    }

    fn halves(self) -> Option<Binary<'a>> {
        let mut parts = self.parts();
        let binary = Binary { left: parts.next()?, operator: parts.next()?, right: parts.next()? };
        parts.next().is_none().then_some(binary)
    }

    pub fn binary(self) -> Option<Binary<'a>> {
        let kinds =
            ["binary_operator", "boolean_operator", "comparison_operator", "binary_expression"];
        self.is(&kinds).then(|| self.halves())?
    }

    /// It, if it is a binary operation with one of these operators.
    pub fn operation(self, operators: &[&str]) -> Option<Binary<'a>> {
        self.binary().filter(|it| it.is(operators))
    }

    pub fn is_comparison(self) -> bool {
        self.kind() == "comparison_operator" || self.operation(&COMPARISONS).is_some()
    }

    pub fn assignment(self) -> Option<Binary<'a>> {
        self.kind().contains("assignment").then(|| self.halves())?
    }

    /// The operand of this prefix operator.
    pub fn under(self, operators: &[&str]) -> Option<Self> {
        let is_unary = self.is(&["unary_operator", "not_operator", "unary_expression"]);
        (is_unary && self.parts().next()?.is(operators)).then(|| self.parts().last())?
    }

    /// The value of an integer as written, with its sign.
    pub fn integer(self) -> Option<i64> {
        if let Some(operand) = self.under(&["-"]) {
            return operand.integer().map(|value| -value);
        }
        let kinds = ["integer", "number_literal", "decimal_integer_literal", "number"];
        let value: i64 = self.is(&kinds).then(|| self.text().parse().ok())??;
        (value.unsigned_abs() < 1 << 62).then_some(value)
    }

    pub fn is_constant(self) -> bool {
        self.integer().is_some() || self.is(&["true", "false", "char_literal", "character_literal"])
    }

    /// `a` and `i` of `a[i]`.
    pub fn subscript(self) -> Option<(Self, Self)> {
        if !self.is(&["subscript", "subscript_expression", "array_access"]) {
            return None;
        }
        let index = self.children().last()?;
        let is_wrapped = index.kind() == "subscript_argument_list";
        Some((self.children().next()?, if is_wrapped { index.children().next()? } else { index }))
    }

    /// `a` and `[i, j]` of `a[i][j]`; itself and none if it is no element.
    pub fn element(self) -> (Self, Vec<Self>) {
        let Some((list, index)) = self.subscript() else { return (self, Vec::new()) };
        let (base, mut indices) = list.element();
        indices.push(index);
        (base, indices)
    }

    /// The longest `a[i][j]` that starts with it.
    pub fn with_indices(self) -> Self {
        let is_element = |it: &Self| it.subscript().is_some_and(|(list, _)| list == self);
        self.parent().filter(is_element).map_or(self, Self::with_indices)
    }

    /// `[i, j]` of a whole `a[i][j]`, and none of its part `a[i]`.
    pub fn indices(self) -> Vec<Self> {
        if self.with_indices() == self { self.element().1 } else { Vec::new() }
    }

    /// `a` and `b` of `a.b`, or of Java's `a.b()`.
    pub fn member(self) -> Option<(Self, Self)> {
        match self.kind() {
            "attribute" | "field_expression" | "field_access" | "member_expression" => {
                Some((self.children().next()?, self.children().last()?))
            }
            "method_invocation" => Some((self.field("object")?, self.field("name")?)),
            _ => None,
        }
    }

    /// The same, if it is not called.
    pub fn attribute(self) -> Option<(Self, Self)> {
        self.member().filter(|_| self.call().is_none() && self.role() != "function")
    }

    /// The last name of what is called, and the arguments.
    pub fn call(self) -> Option<(Self, Vec<Self>)> {
        let callee = match self.kind() {
            "call" | "call_expression" => self.field("function")?,
            "method_invocation" => self.field("name")?,
            _ => return None,
        };
        let name = callee.member().map(|(_, name)| name).or_else(|| callee.field("name"));
        let arguments = self.field("arguments")?;
        let arguments =
            if arguments.is_arguments() { arguments.children().collect() } else { vec![arguments] };
        Some((name.unwrap_or(callee), arguments))
    }

    pub fn calls(self, names: &[&str]) -> bool {
        self.call().is_some_and(|(name, _)| names.contains(&name.text()))
    }

    pub fn is_identifier(self) -> bool {
        self.kind().ends_with("identifier")
    }

    /// A name that is no member, keyword argument or label.
    pub fn is_name(self) -> bool {
        let is_member = self.parent().and_then(Node::member).is_some_and(|(_, name)| name == self);
        let is_keyword = self.role() == "name" && self.is_in(&["keyword_argument"]);
        self.kind() == "identifier" && !is_member && !is_keyword
    }

    pub fn names(self) -> impl Iterator<Item = Self> {
        self.descendants().filter(|node| node.is_name())
    }

    /// Whether an assignment or `++` writes to it.
    pub fn is_target(self) -> bool {
        self.parent().is_some_and(|parent| {
            parent.is_pattern()
                || parent.kind() == "update_expression"
                || parent.assignment().is_some_and(|it| it.left == self)
        })
    }

    /// Whether a name gets a value here: as a target, or from a loop.
    pub fn is_bound(self) -> bool {
        self.is_target() || self.role() == "left" && self.is_in(&["for_statement", "for_in_clause"])
    }

    /// Whether C++'s `tie` or `cin` writes to it.
    pub fn is_filled(self) -> bool {
        let shift = self.parent().and_then(|it| it.operation(&[">>"]));
        self.ancestors().nth(1).is_some_and(|it| it.calls(&["tie"]))
            || shift.is_some_and(|it| it.left.text().contains("cin"))
    }

    pub fn is_written(self) -> bool {
        self.is_bound() || self.is_filled()
    }

    /// Whether it is the value of an assignment or of a declaration.
    pub fn is_stored(self) -> bool {
        let stores = |it: Self| it.assignment().is_some() || it.kind().ends_with("declarator");
        ["right", "value"].contains(&self.role()) && self.parent().is_some_and(stores)
    }

    /// Whether a statement prints.
    pub fn prints(self) -> bool {
        let printers = ["print", "pprint", "println", "printf", "puts", "cout", "log"];
        let is_printer = |node: Self| node.is_identifier() && printers.contains(&node.text());
        self.expression().is_some() && self.is_simple() && self.descendants().any(is_printer)
    }

    /// Its text, in parentheses unless it is safe beside any operator.
    pub fn operand(self) -> String {
        let is_tight = self.children().next().is_none()
            || self.is_parentheses()
            || self.subscript().is_some()
            || self.member().is_some()
            || self.call().is_some();
        if is_tight { self.text().to_owned() } else { format!("({self})") }
    }

    /// The white space at the start of its first line.
    pub fn indentation(self) -> &'a str {
        let before = self.line_before();
        &before[..before.len() - before.trim_start().len()]
    }

    /// What stands before it on its first line.
    pub fn line_before(self) -> &'a str {
        self.tree.text[..self.range().start].rsplit('\n').next().unwrap_or_default()
    }

    /// What stands after it on its last line.
    pub fn line_after(self) -> &'a str {
        self.tree.text[self.range().end..].split('\n').next().unwrap_or_default()
    }
}
