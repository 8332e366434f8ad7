//! A solution that is a function: finding it in its source, and saying what is wrong with it.

use std::path::Path;

use serde_json::Value;

use super::outline::{Function, Outline};
use crate::diagnostic::nearest;
use crate::ir;
use crate::messages::message;
use crate::repair::{Language, Tree};
use crate::stress::{Ending, Files, Obstacle, Reply, Request};

/// How much of a value a message shows.
const SHOWN_CHARACTERS: usize = 60;

/// What the rule file's `call` asks for.
#[derive(Clone)]
pub struct Call {
    pub name: String,
    pub arguments: Vec<String>,
    /// The position of the argument that is the result.
    pub changes: Option<usize>,
}

/// The function that answers a [`Call`].
#[derive(Clone)]
pub struct Callee {
    pub call: Call,
    pub function: Function,
    /// "main.py:3: `solution`".
    place: String,
    /// Its types are declared, so one wrong sort of result means that all are.
    is_typed: bool,
}

impl Call {
    pub fn of(rules: &ir::Program) -> Option<Self> {
        let (call, input) = (rules.call.as_ref()?, rules.input()?);
        let name = |&field: &usize| rules[input.fields[field].slot].name.to_string();
        let arguments = call.arguments.iter().map(name).collect();
        Some(Self { name: call.name.clone(), arguments, changes: call.changes })
    }

    fn refusal(&self, message: String) -> Obstacle {
        let call = format!("{}({})", self.name, self.arguments.join(", "));
        Obstacle { message, help: Some(message!("function-help", call)) }
    }

    /// The function, or none if the source is a whole program.
    pub fn find(&self, path: &Path, tree: &Tree) -> Result<Option<Callee>, Obstacle> {
        let (outline, name, count) = (Outline::of(tree), &self.name, self.arguments.len());
        let is_typed = tree.language.is_compiled();
        let is_program =
            if is_typed { outline.named("main").next().is_some() } else { outline.reads_input };
        let place = |it: &Function| format!("{}:{}: `{}`", path.display(), it.line, it.name);
        let fits = |it: &&Function| it.arity.contains(&count);
        let Some(function) = outline.named(name).find(fits).or(outline.named(name).next()) else {
            if is_program || !is_typed && outline.functions.is_empty() {
                return Ok(None);
            }
            let similar = nearest(name, outline.functions.iter().map(|it| it.name.as_str()));
            let like = similar.and_then(|similar| outline.named(similar).next());
            return Err(self.refusal(match like.or(outline.functions.iter().rfind(fits)) {
                Some(like) => message!("function-misnamed", place = place(like), name),
                None => message!("function-missing", path = path.display(), name),
            }));
        };
        // JavaScript may leave out the parameters that it has no use for.
        let may_leave_out = tree.language == Language::JavaScript;
        let place = place(function);
        if fits(&function) || may_leave_out && (1..count).contains(function.arity.end()) {
            Ok(Some(Callee { call: self.clone(), function: function.clone(), place, is_typed }))
        } else if is_program && outline.reads_input {
            // A program may happen to give this name to a function of its own.
            Ok(None)
        } else {
            let parameters = message!("count-parameter", count = function.parameters.len());
            let arguments = message!("count-argument", count);
            Err(self.refusal(message!("function-arity", place, parameters, arguments)))
        }
    }
}

impl Callee {
    /// Every driver reads the arguments from the one, and writes the results to the other.
    pub fn files() -> Files {
        let (input, output) = ("gridrules-arguments".into(), "gridrules-results".into());
        Files { input: Some(input), output: Some(output) }
    }

    /// As the drivers take it: -1 if the result is what the function returns.
    pub fn changes(&self) -> isize {
        self.call.changes.map_or(-1, usize::cast_signed)
    }

    /// What Python's driver is told: the name, how it is written, and the argument that it changes.
    pub fn python_arguments(&self) -> [String; 3] {
        let style = if self.function.owners.is_empty() { "function" } else { "method" };
        let changes = self.call.changes.map(|position| position.to_string());
        [self.call.name.clone(), style.to_owned(), changes.unwrap_or_default()]
    }

    /// An expression of JavaScript for a function that calls it.
    pub fn in_javascript(&self) -> String {
        let owner = self.function.owners.last().map(|class| format!("new {class}()."));
        format!("(...values) => {}{}(...values)", owner.unwrap_or_default(), self.call.name)
    }

    /// Fails if the function cannot be called as the judge calls it. A driver says so with a line
    /// of `!`, a code, and perhaps a detail.
    pub fn check(&self, request: Request, reply: &mut Reply) -> Result<(), Obstacle> {
        let calls = request.input.lines().zip(request.answer.lines().chain(std::iter::repeat("")));
        for (result, (arguments, answer)) in reply.output.lines().zip(calls) {
            if let Some(fault) = result.strip_prefix('!') {
                return Err(self.call.refusal(self.driver_fault(fault, arguments)));
            }
            if let (Some(given), Some(wanted)) = (sort_of(result), sort_of(answer))
                && given != wanted
                && reply.ending == Ending::Normal
            {
                let [given, wanted] = [given, wanted].map(|sort| message!("json-sort", sort));
                let (place, example) = (&self.place, clipped(answer));
                let fault = message!("function-result", place, given, wanted, example);
                if self.is_typed && (result != "null" || self.function.is_void) {
                    return Err(self.call.refusal(fault));
                }
                // It may be so on this input alone, which makes it a wrong answer.
                reply.errors += &(fault + "\n");
                break;
            }
        }
        Ok(())
    }

    fn driver_fault(&self, fault: &str, arguments: &str) -> String {
        let (code, detail) = fault.split_once(' ').unwrap_or((fault, ""));
        let (place, count) = (&self.place, self.call.arguments.len());
        match code {
            "no-constructor" => message!("function-no-constructor", place),
            "java-result" => message!("function-java-result", place),
            "cpp-result" => message!("function-cpp-result", place),
            "odd-result" => message!("function-odd-result", place, kind = detail),
            "uncallable" => message!("function-uncallable", place, count, error = detail),
            "undefined" => message!("function-undefined", place),
            _ => self.unfit_parameter(detail, arguments).unwrap_or(format!("{place} {fault}")),
        }
    }

    fn unfit_parameter(&self, number: &str, arguments: &str) -> Option<String> {
        let position = number.parse::<usize>().ok()?.checked_sub(1)?;
        let arguments: Value = serde_json::from_str(arguments).ok()?;
        let (place, example) = (&self.place, clipped(&arguments[position].to_string()));
        let parameter = self.function.parameters.get(position)?;
        let argument = self.call.arguments.get(position)?;
        Some(message!("function-parameter", place, parameter, argument, example))
    }
}

fn sort_of(json: &str) -> Option<&'static str> {
    Some(match json.bytes().next()? {
        b'[' => "list",
        b'"' => "text",
        b't' | b'f' => "truth",
        b'n' => "nothing",
        _ => "number",
    })
}

fn clipped(json: &str) -> String {
    match json.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{}…", &json[..end]),
        None => json.to_owned(),
    }
}
