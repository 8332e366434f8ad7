//! The syntax tree of a user's program, as tree-sitter gives it.
//!
//! It is copied into plain data, so that a browser can supply it from its own build of the parser.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    /// C too, which is read as C++.
    Cpp,
    Java,
    JavaScript,
    /// It is built and run, but there is no grammar to read it by.
    Rust,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_lowercase() {
            "py" => Self::Python,
            "c" | "cpp" | "cc" | "cxx" => Self::Cpp,
            "java" => Self::Java,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            "rs" => Self::Rust,
            _ => return None,
        })
    }
}

/// A node or token, in a list that has each before its children.
#[derive(Deserialize)]
pub struct Entry {
    pub kind: String,
    /// What it is to its parent, such as `condition`.
    pub field: Option<String>,
    /// False for punctuation, operators and keywords.
    pub named: bool,
    pub start: usize,
    pub end: usize,
    /// The root's is 0.
    pub depth: usize,
}

pub struct Tree {
    pub language: Language,
    pub text: String,
    /// Whether the parser had to skip or invent something.
    pub has_errors: bool,
    entries: Vec<Entry>,
    parents: Vec<Option<usize>>,
    /// For each entry, the position after its last descendant.
    ends: Vec<usize>,
    line_starts: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub tree: &'a Tree,
    /// Its position in the tree's order.
    pub id: usize,
}

impl Tree {
    /// Never fails: what cannot be read is under a node of the kind `ERROR`.
    #[cfg(feature = "cli")]
    pub fn parse(language: Language, text: &str) -> Self {
        let grammar = match language {
            Language::Python => tree_sitter_python::LANGUAGE,
            Language::Cpp => tree_sitter_cpp::LANGUAGE,
            Language::Java => tree_sitter_java::LANGUAGE,
            Language::JavaScript => tree_sitter_javascript::LANGUAGE,
            Language::Rust => unreachable!("Rust is never read"),
        };
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&grammar.into()).expect("the grammar is of the parser's version");
        let parsed = parser.parse(text, None).expect("the parser has a language");
        let mut cursor = parsed.walk();
        let mut entries = Vec::new();
        let mut depth = 0;
        loop {
            let node = cursor.node();
            entries.push(Entry {
                kind: node.kind().to_owned(),
                field: cursor.field_name().map(str::to_owned),
                named: node.is_named(),
                start: node.start_byte(),
                end: node.end_byte(),
                depth,
            });
            if cursor.goto_first_child() {
                depth += 1;
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return Self::new(language, text, entries, parsed.root_node().has_error());
                }
                depth -= 1;
            }
        }
    }

    /// From a parser in JavaScript, whose offsets count UTF-16 units. None if they do not fit the text.
    #[cfg(feature = "playground")]
    pub fn from_utf16(
        language: Language,
        text: &str,
        mut entries: Vec<Entry>,
        has_errors: bool,
    ) -> Option<Self> {
        let units = text.char_indices().flat_map(|(at, c)| std::iter::repeat_n(at, c.len_utf16()));
        let offsets: Vec<_> = units.chain([text.len()]).collect();
        for entry in &mut entries {
            (entry.start, entry.end) = (*offsets.get(entry.start)?, *offsets.get(entry.end)?);
        }
        (!entries.is_empty()).then(|| Self::new(language, text, entries, has_errors))
    }

    fn new(language: Language, text: &str, mut entries: Vec<Entry>, has_errors: bool) -> Self {
        entries
            .retain(|entry| !entry.kind.ends_with("comment") && entry.kind != "line_continuation");
        let mut parents = Vec::new();
        let mut ends = vec![entries.len(); entries.len()];
        let mut open: Vec<usize> = Vec::new();
        for (id, entry) in entries.iter().enumerate() {
            for closed in open.drain(entry.depth.min(open.len())..) {
                ends[closed] = id;
            }
            parents.push(open.last().copied());
            open.push(id);
        }
        // A block of Python takes in the comments after its last statement.
        for id in (0..entries.len()).rev() {
            if language == Language::Python && !entries[id].kind.starts_with("string") {
                let last = (id + 1..ends[id]).rfind(|&child| parents[child] == Some(id));
                entries[id].end = entries[last.unwrap_or(id)].end;
            }
        }
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
        let line_starts = line_starts.collect();
        Self { language, text: text.to_owned(), has_errors, entries, parents, ends, line_starts }
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, id: 0 }
    }

    pub fn node(&self, id: usize) -> Node<'_> {
        Node { tree: self, id }
    }

    pub fn depth(&self) -> usize {
        self.entries.iter().map(|entry| entry.depth).max().unwrap_or(0)
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.text())
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.id]
    }

    /// The grammar's name for it. That of punctuation, an operator or a keyword is its text.
    pub fn kind(self) -> &'a str {
        &self.entry().kind
    }

    pub fn range(self) -> Range<usize> {
        self.entry().start..self.entry().end
    }

    pub fn text(self) -> &'a str {
        &self.tree.text[self.range()]
    }

    /// The line on which it starts, from 1.
    pub fn line(self) -> usize {
        self.tree.line_starts.partition_point(|&start| start <= self.entry().start)
    }

    /// What it is to its parent, or nothing.
    pub fn role(self) -> &'a str {
        self.entry().field.as_deref().unwrap_or_default()
    }

    pub fn parent(self) -> Option<Self> {
        self.tree.parents[self.id].map(|id| self.tree.node(id))
    }

    /// The innermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// Its children, with punctuation, operators and keywords. Comments are not in the tree.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        let within = move |id: usize| (id < self.tree.ends[self.id]).then_some(id);
        std::iter::successors(within(self.id + 1), move |&id| within(self.tree.ends[id]))
            .map(move |id| self.tree.node(id))
    }

    /// Its named children.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.parts().filter(|node| node.entry().named)
    }

    /// Its first child with this role.
    pub fn field(self, role: &str) -> Option<Self> {
        self.parts().find(|node| node.role() == role)
    }

    /// Itself and all that is under it, tokens too, in the order of the text.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.id..self.tree.ends[self.id]).map(move |id| self.tree.node(id))
    }

    /// Whether the other is this node or is under it.
    pub fn contains(self, other: Self) -> bool {
        (self.id..self.tree.ends[self.id]).contains(&other.id)
    }
}
