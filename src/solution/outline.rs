//! What a source defines: the function that a judge calls, or else a program's `main`.

use crate::repair::{Language, Node, Tree};

const CLASSES: [&str; 9] = [
    "class_definition",
    "class_declaration",
    "class_specifier",
    "struct_specifier",
    "namespace_definition",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "class",
];
/// A source with none of these words reads no input.
const READERS: [&str; 9] =
    ["input", "stdin", "open", "readFileSync", "readline", "in", "cin", "scanf", "getchar"];

/// A function at the top level, or a method.
#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub line: usize,
    /// The classes round it, outermost first.
    pub owners: Vec<String>,
    /// Each as it is written, without Python's `self`.
    pub parameters: Vec<String>,
    pub is_void: bool,
    /// How many arguments it can be called with.
    pub arity: std::ops::RangeInclusive<usize>,
}

pub struct Outline {
    pub functions: Vec<Function>,
    pub reads_input: bool,
    /// Java's package, and where its declaration ends.
    pub package: Option<(String, usize)>,
    /// Java wants the file to have this name.
    pub public_class: Option<String>,
    /// It has JavaScript's `import` or `export`.
    pub is_module: bool,
}

impl Outline {
    pub fn of(tree: &Tree) -> Self {
        let (language, root) = (tree.language, tree.root());
        let top = |kind| root.children().find(|node| node.kind() == kind);
        let is_public = |class: &Node| {
            let modifiers = class.children().filter(|node| node.kind() == "modifiers");
            modifiers.flat_map(Node::parts).any(|word| word.kind() == "public")
        };
        let is_reader =
            |node: Node| node.kind().ends_with("identifier") && READERS.contains(&node.text());
        Self {
            functions: root.descendants().filter_map(|node| function(node, language)).collect(),
            reads_input: root.descendants().any(is_reader),
            package: top("package_declaration").and_then(|node| {
                Some((node.children().last()?.text().to_owned(), node.range().end))
            }),
            public_class: root.children().find(is_public).and_then(name_of).map(str::to_owned),
            is_module: top("import_statement").or(top("export_statement")).is_some(),
        }
    }

    /// The last first, as in a script a later definition replaces an earlier one.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Function> {
        self.functions.iter().rev().filter(move |function| function.name == name)
    }
}

fn name_of(node: Node<'_>) -> Option<&str> {
    node.field("name").map(Node::text)
}

fn function(node: Node, language: Language) -> Option<Function> {
    // A constructor is not what a judge calls, nor a near miss for it.
    let is_constructor = node.kind() == "constructor_declaration";
    if !node.is_function() || is_constructor || node.ancestors().any(Node::is_function) {
        return None;
    }
    let classes = node.ancestors().filter(|node| CLASSES.contains(&node.kind()));
    let mut owners: Vec<_> = classes.filter_map(name_of).map(str::to_owned).collect();
    owners.reverse();
    let (name, head) = match language {
        Language::Cpp => {
            let mut parts = node.field("declarator")?.descendants();
            let head = parts.find(|part| part.kind() == "function_declarator")?;
            let mut names: Vec<_> = head.field("declarator")?.text().split("::").collect();
            let name = names.pop()?;
            owners.extend(names.into_iter().map(str::to_owned));
            (name, head)
        }
        // `const solution = () => …` and `solution = function …` name it from outside.
        _ => {
            let parent = node.parent()?;
            let outer = parent.field("name").or(parent.field("left"));
            let outer = outer.filter(|_| ["value", "right"].contains(&node.role()));
            (outer.map(Node::text).or(name_of(node))?, node)
        }
    };
    let listed = head.field("parameters").into_iter().flat_map(Node::children);
    let mut parameters: Vec<_> = listed.chain(head.field("parameter")).collect();
    parameters.retain(|it| it.text() != "void" && !it.kind().ends_with("_separator"));
    let is_static = node.parent()?.children().any(|it| it.text() == "@staticmethod");
    if language == Language::Python && !owners.is_empty() && !is_static && !parameters.is_empty() {
        parameters.remove(0);
    }
    let is_rest = |it: &Node| it.text().starts_with(['*', '.']);
    let is_optional = |it: &&Node| is_rest(it) || it.parts().any(|part| part.kind() == "=");
    let least = parameters.len() - parameters.iter().filter(is_optional).count();
    Some(Function {
        name: name.to_owned(),
        line: head.line(),
        owners,
        is_void: node.field("type").is_some_and(|it| it.text() == "void"),
        arity: least..=if parameters.iter().any(is_rest) { usize::MAX } else { parameters.len() },
        parameters: parameters.iter().map(|it| it.text().to_owned()).collect(),
    })
}
