//! The variables of a program: where each can be seen, and what sort of value it seems to hold.
//!
//! This is a guess from declarations and use. A wrong guess only costs an edit that fails.

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::FxHashMap;

use super::syntax::COMPARISONS;
use super::tree::{Language, Node, Tree};

pub struct Variable<'a> {
    pub name: &'a str,
    pub declared: Node<'a>,
    pub scope: Node<'a>,
    /// Its declared type, with all integers as `int`; empty where there is none.
    pub type_name: &'a str,
    /// The most indices that it is ever given.
    pub depth: usize,
    /// Whether it is a list, set or record, even if it is never indexed.
    is_compound: bool,
    /// How many parameters it has, if it is a function.
    pub arity: Option<usize>,
    /// Whether it gets many values: it is a parameter, or is set in a loop.
    pub varies: bool,
    /// Whether it is the limit of a loop.
    is_limit: bool,
    /// The constants that it, or an element of it, is set to or compared with.
    pub constants: BTreeSet<&'a str>,
    /// The members that are taken of it, or of an element of it.
    pub members: BTreeSet<&'a str>,
}

pub struct Names<'a> {
    pub variables: Vec<Variable<'a>>,
    by_name: FxHashMap<&'a str, Vec<usize>>,
}

impl fmt::Display for Variable<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name)
    }
}

impl Variable<'_> {
    pub fn is_global(&self) -> bool {
        self.scope.parent().is_none()
    }

    pub fn is_scalar(&self) -> bool {
        let is_plain = ["", "int", "bool", "boolean", "char", "double"].contains(&self.type_name);
        is_plain && self.depth == 0 && !self.is_compound && self.arity.is_none()
    }

    pub fn is_number(&self) -> bool {
        self.is_scalar() && !self.holds_truth()
    }

    /// A number that gets many values.
    pub fn is_changing(&self) -> bool {
        self.is_number() && self.varies
    }

    /// A number that does not.
    pub fn is_fixed(&self) -> bool {
        self.is_number() && !self.varies
    }

    pub fn is_size(&self) -> bool {
        self.is_fixed() && self.is_limit
    }

    /// Whether its type says that it holds pairs, records or the like, and no plain numbers.
    pub fn holds_records(&self) -> bool {
        let plain = ["int", "long", "ll", "char", "double", "bool", "boolean", "vector", "std"];
        let mut words = self.type_name.split(|c: char| !c.is_alphabetic());
        words.any(|word| !word.is_empty() && !plain.contains(&word))
    }

    pub fn holds_truth(&self) -> bool {
        self.type_name.starts_with("bool")
            || self.constants.iter().any(|it| ["true", "false", "True", "False"].contains(it))
    }

    /// Whether one could be written for the other.
    pub fn is_like(&self, other: &Self) -> bool {
        let are_typed = !self.type_name.is_empty() && !other.type_name.is_empty();
        (self.depth, self.arity, self.is_scalar()) == (other.depth, other.arity, other.is_scalar())
            && (!are_typed || self.type_name == other.type_name)
    }

    /// In Python, to assign a name of an outer scope would make it local to the whole function.
    pub fn is_assignable(&self, at: Node) -> bool {
        if at.language() == Language::Python {
            return self.scope == at.function() || is_declared_outer(self.name, at.function());
        }
        let declaration = self.declared.ancestors().take(4).find(|it| it.is_declaration());
        !self.declared.is_in(&["preproc_def"]) && !declaration.is_some_and(Node::is_final)
    }
}

impl<'a> Names<'a> {
    pub fn of(tree: &'a Tree) -> Self {
        let mut names = Self { variables: Vec::new(), by_name: FxHashMap::default() };
        for node in tree.root().descendants().filter(|it| it.is_identifier()) {
            if let Some(scope) = scope_declared_in(node) {
                names.declare(node, scope);
            }
        }
        for node in tree.root().names() {
            if let Some(position) = names.position(node.text(), node) {
                note_use(&mut names.variables[position], node);
            }
        }
        names
    }

    fn declare(&mut self, node: Node<'a>, scope: Node<'a>) {
        let same_name = self.by_name.entry(node.text()).or_default();
        if same_name.iter().any(|&other| self.variables[other].scope == scope) {
            return;
        }
        same_name.push(self.variables.len());
        let declaration = node.ancestors().take(5).find_map(|it| it.field("type"));
        let type_name = match declaration.map(Node::text).unwrap_or_default() {
            _ if !node.language().is_compiled() || node.is_in(&["preproc_def"]) => "",
            "long" | "long long" | "ll" | "short" | "size_t" | "unsigned" => "int",
            "auto" | "var" => "",
            other => other,
        };
        let parameters = node.parent().and_then(|parent| parent.field("parameters"));
        let arrays = node.ancestors().take_while(|it| it.kind() == "array_declarator");
        self.variables.push(Variable {
            name: node.text(),
            declared: node,
            scope,
            type_name,
            depth: arrays.count(),
            is_compound: false,
            arity: parameters.filter(|_| !is_construction(node)).map(|it| it.children().count()),
            varies: node.ancestors().take(3).any(|it| it.kind().contains("parameter")),
            is_limit: false,
            constants: BTreeSet::new(),
            members: BTreeSet::new(),
        });
    }

    fn position(&self, name: &str, at: Node) -> Option<usize> {
        let seen = self.by_name.get(name)?.iter().copied().filter(|&position| {
            let Variable { scope, declared, .. } = self.variables[position];
            let is_hoisted = || match at.language().is_compiled() {
                true => scope.is_class_body(),
                false => declared.function() != at.function() || is_comprehension(scope),
            };
            let value = declared.parent().and_then(|it| it.field("value"));
            let is_own_value = value.is_some_and(|it| it.contains(at) && !it.is_function());
            scope.contains(at) && !is_own_value && (declared.id <= at.id || is_hoisted())
        });
        seen.max_by_key(|&position| self.variables[position].scope.id)
    }

    /// What this name would mean at a place.
    pub fn lookup(&self, name: &str, at: Node) -> Option<&Variable<'a>> {
        self.position(name, at).map(|position| &self.variables[position])
    }

    pub fn resolve(&self, name: Node) -> Option<&Variable<'a>> {
        name.is_name().then(|| self.lookup(name.text(), name))?
    }

    /// Whether it is the name of a variable of which this is true.
    pub fn is(&self, name: Node, test: impl Fn(&Variable<'a>) -> bool) -> bool {
        self.resolve(name).is_some_and(test)
    }

    pub fn declares(&self, name: Node) -> bool {
        self.is(name, |it| it.declared == name)
    }

    pub fn sets(&self, name: Node) -> bool {
        name.is_bound() || self.declares(name)
    }

    /// The variables in scope of which this is true.
    pub fn visible(&self, at: Node, test: impl Fn(&Variable<'a>) -> bool) -> Vec<&Variable<'a>> {
        let is_meant =
            |it: &Variable| self.lookup(it.name, at).is_some_and(|seen| seen.scope == it.scope);
        self.variables
            .iter()
            .filter(|it| it.scope.contains(at) && test(it) && is_meant(it))
            .collect()
    }

    /// Whether arithmetic on a value may compile. Each edit that does not costs a further build.
    pub fn may_be_number(&self, value: Node) -> bool {
        !value.calls(&["tie"])
            && !self.is(value.element().0, |it| it.holds_records() || it.holds_truth())
    }

    /// Whether some code would make sense at another place.
    pub fn fits(&self, code: Node, at: Node) -> bool {
        code.names().all(|name| match (self.resolve(name), self.lookup(name.text(), at)) {
            (None, _) => true,
            (Some(old), _) if code.contains(old.scope) => true,
            (Some(old), Some(new)) => {
                old.is_like(new) && (!name.is_bound() || new.is_assignable(at))
            }
            (Some(old), None) => at.language() == Language::Python && old.scope == at.function(),
        })
    }
}

fn is_comprehension(node: Node) -> bool {
    node.kind().ends_with("comprehension") || node.kind() == "generator_expression"
}

/// `vector<int> v(n);` in a function reads as the declaration of a function.
fn is_construction(name: Node) -> bool {
    name.language() == Language::Cpp && name.ancestors().any(|it| it.kind() == "compound_statement")
}

fn is_declared_outer(name: &str, function: Node) -> bool {
    let lists = function.descendants().filter(|it| it.names_outer());
    lists.flat_map(Node::children).any(|it| it.text() == name)
}

/// The scope of the variable that this name declares, if it declares one.
fn scope_declared_in(name: Node) -> Option<Node> {
    let parent = name.parent()?;
    if parent.is_function() && name.role() == "name" {
        let scope = parent.ancestors().find(|it| it.is_function() || it.is_class_body());
        return scope.or(Some(name.tree.root()));
    }
    if name.language() == Language::Python {
        let is_parameter = parent.is(&["parameters", "lambda_parameters"])
            || parent.kind().ends_with("_parameter") && parent.children().next() == Some(name);
        let scope = name.ancestors().find(|it| it.is_function() || is_comprehension(*it));
        let scope = scope.filter(|&scope| !is_declared_outer(name.text(), scope));
        return (is_parameter || name.is_bound()).then(|| scope.unwrap_or(name.tree.root()));
    }
    let holder = name.ancestors().find(|it| !it.is_pattern())?;
    let declares = match holder.kind() {
        "reference_declarator"
        | "structured_binding_declarator"
        | "formal_parameters"
        | "inferred_parameters" => true,
        "variable_declarator" | "formal_parameter" | "enhanced_for_statement" | "preproc_def" => {
            name.role() == "name" || parent.is_pattern()
        }
        "for_in_statement" => name.role() == "left" || parent.is_pattern(),
        _ => ["declarator", "parameter", "parameters"].contains(&name.role()),
    };
    let names_function = parent.kind() == "function_declarator" && !is_construction(name);
    let is_scope = |node: &Node| {
        node.is_block()
            || node.is_loop()
            || node.is_function() && !names_function
            || node.is(&["class_body", "field_declaration_list", "translation_unit"])
            || node.kind() == "parameter_list"
                && node.parent().is_some_and(|it| it.is_in(&["declaration"]))
    };
    declares.then(|| name.ancestors().find(is_scope))?
}

fn note_use<'a>(variable: &mut Variable<'a>, name: Node<'a>) {
    let element = name.with_indices();
    let Some(parent) = element.parent() else { return };
    variable.depth = variable.depth.max(element.element().1.len());
    if let Some((_, member)) = parent.member() {
        variable.is_compound = true;
        variable.members.insert(member.text());
    }
    let is_set = name.is_bound() || variable.declared == name;
    variable.varies |= is_set && name.ancestors().any(|it| it.is_loop() || is_comprehension(it));
    let caller = name.ancestors().take(3).find_map(Node::call).map(|(callee, _)| callee.text());
    variable.is_compound |= caller == Some("len") && element == name
        || name.role() == "right" && parent.is(&["for_statement", "for_in_clause"]);
    let is_limit = |it: Node| it.role() == "condition" && it.is_in(&["for_statement"]);
    variable.is_limit |= caller == Some("range") || name.role() == "right" && is_limit(parent);
    let comparison = parent.operation(&COMPARISONS);
    let other = match comparison.or(parent.assignment().filter(|it| it.is(&["="]))) {
        Some(binary) => Some(if binary.left == element { binary.right } else { binary.left }),
        None => parent.field("value").filter(|_| variable.declared == name),
    };
    let Some(other) = other else { return };
    let is_named_constant =
        other.is_name() && other.text().len() > 2 && !other.text().contains(char::is_lowercase);
    if other.is_constant() || is_named_constant {
        variable.constants.insert(other.text());
    }
    let makers = ["list", "set", "dict", "deque", "sorted", "tuple", "deepcopy", "defaultdict"];
    variable.is_compound |= is_set
        && (other.is_list()
            || is_comprehension(other)
            || other.is(&["dictionary", "set", "object", "new_expression", "arrow_function"])
            || other.calls(&makers));
}

/// How easily one name is written for another, from 0 to 1.
pub fn likeness(a: &str, b: &str) -> f32 {
    /// What two names may differ by, and be partners.
    const PARTNERS: [&[&str]; 10] = [
        &["x", "y"],
        &["r", "c"],
        &["i", "j", "k"],
        &["n", "m"],
        &["h", "w"],
        &["a", "b"],
        &["row", "col"],
        &["min", "max"],
        &["start", "end"],
        &["s", "e"],
    ];
    let (a, b) = (a.to_lowercase(), b.to_lowercase());
    let start = a.bytes().zip(b.bytes()).take_while(|(x, y)| x == y).count();
    let (Some(left), Some(right)) = (a.get(start..), b.get(start..)) else { return 0.0 };
    let end = left.bytes().rev().zip(right.bytes().rev()).take_while(|(x, y)| x == y).count();
    let pair = [left, right].map(|it| it.get(..it.len() - end).unwrap_or_default());
    if PARTNERS.iter().any(|words| pair.iter().all(|it| words.contains(it))) {
        return 1.0;
    }
    let shared = (start + end) as f32 / a.len().max(b.len()) as f32;
    shared.max(strsim::normalized_levenshtein(&a, &b) as f32)
}
