//! A case of a rule file with `call`. Its input and its answer may each be JSON or plain text, and
//! are put in the form that the program under test takes.

use serde_json::Value;

use super::{Case, Miss, Tester};
use crate::cases::Difference;
use crate::messages::message;
use crate::source::Source;

/// JSON as `run` writes it, so that equal values are equal texts. Any other text stays as it is.
pub fn canonical(text: &str) -> String {
    serde_json::from_str::<Value>(text).map_or_else(|_| text.to_owned(), |it| format!("{it}\n"))
}

impl Tester<'_> {
    /// An answer that no file states may be in the pasted example.
    pub(super) fn case_of_call(&self, input: Source, stated: Option<String>) -> Result<Case, Miss> {
        let (rules, generator) = (self.rules, self.rules.generator(Vec::new()));
        let (result, ran) = rules.answer(rules.reader(&input).answering_in_json());
        let draft = generator.read(&input, rules.strict).ok().and_then(|mut drafts| drafts.pop());
        let (Some(result), Some(draft)) = (result, draft) else {
            rules.report(&ran.diagnostics, &input);
            let stopped = ran.fault().filter(|_| self.program.is_none()).map(Miss::stopped);
            return Err(stopped.unwrap_or_else(|| Miss::unjudged(message!("test-rules-fail"))));
        };
        let stated = stated.or(ran.expected.map(|expected| expected.value.to_string()));
        let plain_input = Source::new(input.name(), generator.write(&draft));
        let plain_result = || rules.answer(rules.reader(&plain_input).plain()).0;
        let (text, answer) = match &self.program {
            Some(program) if program.is_function() => {
                (Value::from(generator.arguments(&draft)).to_string(), Some(result.clone()))
            }
            Some(_) => (plain_input.text().to_owned(), plain_result()),
            None if stated.is_none() => return Err(Miss::unanswered(&input)),
            None => (input.text().to_owned(), rules.answer(rules.reader(&input)).0),
        };
        // Where the rule file agrees with the stated answer, it can give that in either form.
        let differing = stated.filter(|stated| {
            canonical(stated) != result
                && plain_result().is_none_or(|plain| Difference::between(stated, &plain).is_some())
        });
        let answer = differing.as_deref().map(canonical).or(answer).unwrap_or_default();
        Ok(Case { input: Source::new(input.name(), text), answer })
    }
}
