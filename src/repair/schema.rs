//! One program that holds many edits, and is told which to switch on (a mutant schema).
//!
//! Each *site* is an expression, a statement or a gap between statements. It becomes a choice on
//! `_gr_a[site]`, where 0 is the original. Loops and functions call `_gr_t()`, which counts steps and
//! ends a run that has too many. The harness that runs the schema supplies both, and `_gr_c`, where
//! a schema with probes counts how often each statement runs.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::edit::Side::{self, After, Before, Instead};
use super::edit::{CLOSE_LOOP, Change, Edit, OPEN_ITERATION, OPEN_LOOP, counted_part, indented};
use super::tree::{Language, Node, Tree};

/// A statement is copied for each edit of it, so a long one takes few.
const COPIED_BYTES: usize = 4000;

#[derive(Default)]
pub struct Schema {
    pub text: String,
    /// For each edit that it holds, the sites that it changes and its number at each.
    pub switches: BTreeMap<usize, Vec<(usize, usize)>>,
    pub sites: usize,
    /// The statements that are counted, by their ids.
    pub probes: Vec<usize>,
    /// Some lines of the text and the edits that they hold, the innermost first.
    spans: Vec<(RangeInclusive<usize>, Vec<usize>)>,
}

/// What may stand at a site.
struct Choice {
    number: usize,
    /// An edit, and its text for the site.
    alternatives: Vec<(usize, String)>,
}

struct Writer {
    schema: Schema,
    language: Language,
    /// What the harness's names start with.
    prefix: &'static str,
    choices: BTreeMap<(usize, Side), Choice>,
    has_probes: bool,
    line: usize,
    indentation: String,
    /// The edits written so far, in order.
    written: Vec<usize>,
}

/// The node whose site holds a change. A declaration cannot be in a branch, but its value can.
fn holder_of<'a>(change: &Change<'a>) -> Option<Node<'a>> {
    let holder = change.node.upwards().find(|&it| it.is_statement() || is_switchable_value(it))?;
    let is_fixed = holder.is_declaration()
        || holder.range().len() > COPIED_BYTES && !change.text.is_empty()
        || holder.descendants().any(Node::names_outer);
    (change.side != Instead || !is_fixed).then_some(holder)
}

fn is_switchable_value(node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    let is_iterated = ["right", "value"].contains(&node.role()) && parent.is_loop();
    let is_start = node.role() == "right" && ["initializer", "init"].contains(&parent.role());
    // Braces, and the arguments of `vector<int> v(n)`, are no expression, but their items are.
    let is_items = |it: Node| it.is_table() || it.is_arguments() && it.role() == "value";
    let value = node.upwards().find(|it| !it.parent().is_some_and(is_items)).unwrap_or(node);
    let is_declared =
        value.role() == "value" && value.is_in(&["init_declarator", "variable_declarator"]);
    // A constant may be the size of an array, or the label of a `case`.
    let is_constant =
        || value == node && parent.parent().is_some_and(|it| !it.is_statement() && it.is_final());
    let is_variable = is_declared && !node.is_function() && !is_constant();
    node.is_condition() || (is_iterated || is_start || is_variable) && !is_items(node)
}

/// The site of each change. Where one holds another, both go to the outer. None if no schema can
/// hold the edit.
pub fn sites_of<'a>(edit: &Edit<'a>) -> Option<Vec<(Node<'a>, Side)>> {
    let sites = edit.changes.iter().map(|it| Some((holder_of(it)?, it.side)));
    let sites: Vec<_> = sites.collect::<Option<_>>()?;
    let outermost = |&(node, side): &(Node<'a>, Side)| {
        let outer = node.ancestors().map(|it| (it, Instead)).filter(|it| sites.contains(it));
        outer.last().unwrap_or((node, side))
    };
    Some(sites.iter().map(outermost).collect())
}

impl Schema {
    /// It holds the edits at these positions.
    pub fn new(tree: &Tree, edits: &[Edit], held: &BTreeSet<usize>, has_probes: bool) -> Self {
        let (mut choices, mut switches) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for &position in held {
            let (edit, own_switches) = (&edits[position], switches.entry(position).or_default());
            let mut by_site: BTreeMap<_, Vec<Change>> = BTreeMap::new();
            let sites = sites_of(edit).expect("a schema can hold the edit");
            for (change, (node, side)) in edit.changes.iter().zip(sites) {
                by_site.entry((node.id, side)).or_default().push(change.clone());
            }
            for (site @ (id, _), changes) in by_site {
                let text = match &changes[0] {
                    whole if whole.node.id == id => whole.text.clone(),
                    _ => tree.node(id).code_with(&changes),
                };
                let new = Choice { number: choices.len(), alternatives: Vec::new() };
                let choice = choices.entry(site).or_insert(new);
                choice.alternatives.push((position, text));
                own_switches.push((choice.number, choice.alternatives.len()));
            }
        }
        let language = tree.language;
        let schema = Self { switches, sites: choices.len(), ..Self::default() };
        let prefix = if language == Language::Java { "gridrules.Harness." } else { "" };
        let (indentation, written) = Default::default();
        let mut writer =
            Writer { schema, language, prefix, choices, has_probes, line: 1, indentation, written };
        writer.node(tree.root());
        let counter = format!("{{ {prefix}_gr_t(); ");
        let text =
            writer.schema.text.replace(OPEN_LOOP, language.spell("_gr_t() and ((", &counter));
        let text =
            text.replace(OPEN_ITERATION, "_gr_i((").replace(CLOSE_LOOP, language.spell("))", " }"));
        Self { text: text + "\n", ..writer.schema }
    }

    /// The edits to leave out when the compiler refuses this line.
    pub fn edits_at(&self, line: usize) -> &[usize] {
        let mut spans = self.spans.iter().filter(|(_, edits)| !edits.is_empty());
        spans.find(|(lines, _)| lines.contains(&line)).map_or(&[], |(_, edits)| edits)
    }
}

impl Writer {
    fn put(&mut self, text: &str) {
        self.schema.text += text;
        self.line += text.matches('\n').count();
    }

    fn new_line(&mut self, text: &str) {
        self.put(&indented(&format!("\n{text}"), &self.indentation));
    }

    /// Notes the lines that some writing takes, and the edits that are in them.
    fn span(&mut self, write: impl FnOnce(&mut Self)) {
        let (line, count) = (self.line, self.written.len());
        write(self);
        self.schema.spans.push((line..=self.line, self.written[count..].to_vec()));
    }

    /// Each has lines of its own, so that a compiler's error names it.
    fn alternative(&mut self, edit: usize, text: &str) {
        let first = self.line + 1;
        self.new_line(text);
        self.written.push(edit);
        self.schema.spans.push((first..=self.line, vec![edit]));
    }

    fn node(&mut self, node: Node) {
        let counted = node.parent().filter(|it| it.is_loop()).and_then(counted_part);
        let open = counted.filter(|&(_, part)| part == node).map(|(open, _)| open);
        self.schema.text.extend(open);
        if node.is_statement() {
            self.statement(node);
        } else if let Some(choice) = self.choices.remove(&(node.id, Instead)) {
            self.span(|writer| writer.value(node, &choice));
        } else if node.is_function() {
            self.span(|writer| writer.inside(node));
        } else {
            self.inside(node);
        }
        self.schema.text.extend(open.and(Some(CLOSE_LOOP)));
    }

    fn value(&mut self, node: Node, choice: &Choice) {
        let language = self.language;
        let switch = format!("{}_gr_a[{}]", self.prefix, choice.number);
        self.put(language.spell("((", &format!("({switch} == 0 ? (")));
        self.inside(node);
        self.put(language.spell(&format!(") if not {switch} else"), ") :"));
        for (number, (edit, text)) in (1..).zip(&choice.alternatives) {
            let line = match language {
                _ if number == choice.alternatives.len() => format!("({text}))"),
                Language::Python => format!("({text}) if {switch} == {number} else"),
                _ => format!("{switch} == {number} ? ({text}) :"),
            };
            self.alternative(*edit, &line);
        }
        self.put(language.spell("", "\n"));
    }

    fn statement(&mut self, node: Node) {
        self.put(if node.is_in_block() { "" } else { "{" });
        if self.has_probes {
            let probe = format!("{}_gr_c[{}] += 1", self.prefix, self.schema.probes.len());
            self.new_line(&self.language.statement(&probe));
            self.schema.probes.push(node.id);
        }
        for (side, original) in [(Before, None), (Instead, Some(node)), (After, None)] {
            if let Some(choice) = self.choices.remove(&(node.id, side)) {
                self.new_line("");
                self.span(|writer| writer.branches(original, &choice));
            } else if side == Instead {
                self.new_line("");
                self.inside(node);
            }
        }
        self.put(if node.is_in_block() { self.language.spell("", "\n") } else { "\n}" });
    }

    fn branches(&mut self, original: Option<Node>, choice: &Choice) {
        let language = self.language;
        let switch = format!("{}_gr_a[{}]", self.prefix, choice.number);
        self.put(&language.spell(format!("if not {switch}:"), format!("if ({switch} == 0) {{")));
        self.indentation.push(' ');
        self.new_line("");
        match original {
            Some(node) => self.inside(node),
            None => self.put(language.spell("pass", "")),
        }
        self.indentation.pop();
        self.put(language.spell("", "\n}"));
        for (number, (edit, text)) in (1..).zip(&choice.alternatives) {
            let lines = match language {
                Language::Python if text.is_empty() => format!("elif {switch} == {number}:\n pass"),
                Language::Python => indented(&format!("elif {switch} == {number}:\n{text}"), " "),
                _ => format!("else if ({switch} == {number}) {{ {text}\n}}"),
            };
            self.alternative(*edit, &lines);
        }
    }

    /// Writes a node's own text, with its children in their new form.
    fn inside(&mut self, node: Node) {
        let is_python = self.language == Language::Python;
        let function = node.parent().filter(|it| it.is_function() && node.role() == "body");
        if is_python && node.is_block() {
            return self.python_block(node, function);
        }
        let function = function.filter(|_| node.is_block() && node.kind() != "constructor_body");
        // Java wants a `return` on every path, and an edit may drop one.
        let must_return =
            function.is_some_and(|it| it.kind() == "method_declaration" && it.has_result());
        self.schema.text.extend(function.and(Some(OPEN_LOOP)));
        self.put(if must_return { "if (true) " } else { "" });
        let mut done = node.range().start;
        for part in node.parts() {
            let is_clause =
                part.is(&["elif_clause", "else_clause", "except_clause", "finally_clause"]);
            if is_python && (is_clause || node.kind() == "decorated_definition") {
                self.new_line("");
            } else if !is_python || !part.is_block() {
                self.put(&node.tree.text[done..part.range().start]);
            }
            self.node(part);
            done = part.range().end;
        }
        self.put(&node.tree.text[done..node.range().end]);
        self.put(if must_return { " throw new Error();" } else { "" });
        self.schema.text.extend(function.and(Some(CLOSE_LOOP)));
        self.put(default_value(node).unwrap_or_default());
    }

    /// `function` is the one whose body it is.
    fn python_block(&mut self, block: Node, function: Option<Node>) {
        let outer = self.indentation.len();
        self.indentation.extend(block.parent().and(Some(' ')));
        if let Some(function) = function {
            // An edit may use a name above the line that declares it.
            let lists =
                block.descendants().filter(|it| it.names_outer() && it.function() == function);
            lists.for_each(|list| self.new_line(list.text()));
            self.new_line("_gr_t()");
        }
        for child in block.children() {
            self.new_line("");
            if child.names_outer() { self.put("pass") } else { self.node(child) }
        }
        self.indentation.truncate(outer);
    }
}

/// Java wants a local variable set on every path, and an edit may drop an assignment.
fn default_value(node: Node) -> Option<&'static str> {
    let declaration = node.parent().filter(|it| it.kind() == "local_variable_declaration")?;
    let is_unset = node.kind() == "variable_declarator" && node.parts().count() == 1;
    is_unset.then_some(match declaration.field("type")?.kind() {
        "integral_type" | "floating_point_type" => " = 0",
        "boolean_type" => " = false",
        _ => " = null",
    })
}
