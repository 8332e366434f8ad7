//! Drafts of what was made elsewhere: of a text, or of what the `generate` block leaves.

use std::io::sink;

use super::builder::{Recipe, given};
use super::{Dice, Draft, Generator, within};
use crate::diagnostic::Fault;
use crate::engine::{Chance, Hooks, Prepared};
use crate::messages::message;
use crate::runtime::input::{Reader, Scope, Supply, encode};
use crate::runtime::value::Value;
use crate::source::Source;

/// The most work for one run of the block, which may loop until it is lucky.
const BLOCK_WORK: u64 = 20_000_000;

impl Generator<'_> {
    /// The cases of an input in any form, unless the declaration refuses it. Nothing below `input` runs.
    pub fn read(&self, input: &Source, strict: bool) -> Result<Vec<Draft>, Fault> {
        if self.program.input().is_none() {
            return Ok(vec![Draft::default()]);
        }
        let mut reader = Reader::new(input, strict);
        reader.drafts = Some(Vec::new());
        self.run_to_input(&mut reader).map(|()| reader.drafts.unwrap_or_default())
    }

    /// The same for one case, as [`Self::write`] writes it.
    pub fn read_case(&self, input: &Source, strict: bool) -> Result<Draft, Fault> {
        let mut reader = Reader::new(input, strict).plain();
        reader.drafts = Some(Vec::new());
        self.run_to_input(&mut |scope: &mut dyn Scope| reader.fill(self.program, scope))?;
        Ok(reader.drafts.and_then(|mut drafts| drafts.pop()).unwrap_or_default())
    }

    /// What the block makes of fields that are drawn as usual. It is not yet held to the requirements.
    pub(super) fn structured(
        &self,
        block: &Prepared,
        recipe: Recipe,
        dice: &mut Dice,
    ) -> Result<Draft, Fault> {
        let (program, fields) = (self.program, self.program.fields());
        let (drawn, result) = self.build(&self.reader, recipe, Hooks::default(), dice);
        result?;
        let mut drawing = Drawing { dice, names: Vec::new() };
        let hooks = Hooks { chance: Some(&mut drawing), ..within(BLOCK_WORK) };
        self.run(block, &mut given(fields, &drawn.values), &mut sink(), hooks)?;
        let values: Vec<_> = fields.iter().map(|it| drawing.names[it.slot.0].clone()).collect();
        let mut left = Draft::default();
        self.run_to_input(&mut |scope: &mut dyn Scope| {
            encode(program, fields, values.clone(), scope).map(|draft| left = draft)
        })?;
        self.read_case(&Source::new("<generated>", self.write(&left)), self.pins.is_empty())
            .map_err(|fault| self.in_rules(&fault).note(message!("gen-block-note")).into())
    }
}

struct Drawing<'a> {
    dice: &'a mut Dice,
    names: Vec<Value>,
}

impl Chance for Drawing<'_> {
    fn draw(&mut self, count: usize) -> usize {
        self.dice.below(count)
    }

    fn finish(&mut self, names: &[Value]) {
        self.names = names.into();
    }
}
