//! What many steps share is written once, and the steps give its position.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde_json::{Value as Data, json};

use crate::runtime::value::Cell;
use crate::trace::legend::{HUES, Legend, Look};

/// A name, its value as text, the cell that it points at, and the way that it faces.
pub type Variable = (String, String, Option<Cell>, Option<Cell>);

#[derive(Default)]
pub struct Tables {
    /// What cells hold. A position stays small, and exact where JavaScript's numbers are not.
    values: IndexSet<i64, FxBuildHasher>,
    pub variables: IndexSet<Variable, FxBuildHasher>,
    /// How many values and variables the steps on the page use.
    kept: (usize, usize),
    /// No less than the entries beyond those take in the page.
    pub new_bytes: usize,
}

impl Tables {
    pub fn value(&mut self, held: i64) -> usize {
        const LONGEST_ENTRY: usize = r#"["-9223372036854775808","amount"],"#.len();
        let (position, is_new) = self.values.insert_full(held);
        self.new_bytes += if is_new { LONGEST_ENTRY } else { 0 };
        position
    }

    pub fn variable(&mut self, variable: Variable) -> usize {
        let (position, is_new) = self.variables.insert_full(variable);
        if is_new {
            self.new_bytes += super::embeddable(&self.variables[position]).len() + 1;
        }
        position
    }

    /// Keeps what a step has added, or drops it if the step is left out.
    pub fn end_step(&mut self, is_kept: bool) {
        if is_kept {
            self.kept = (self.values.len(), self.variables.len());
        }
        self.values.truncate(self.kept.0);
        self.variables.truncate(self.kept.1);
        self.new_bytes = 0;
    }

    /// How each value looks, and the kinds with some of their values.
    pub fn looks(&self, legend: &Legend) -> Data {
        let tile = |&held: &i64| {
            let look = match legend.look(held) {
                Look::Blank => "blank",
                Look::Solid => "solid",
                Look::Wild => "wild",
                Look::Hue(hue) => HUES[hue],
                Look::Amount => "amount",
            };
            json!([legend.label(held), look])
        };
        let kinds = legend.entries.iter().map(|entry| {
            let tiles: Data = entry.few.iter().map(tile).collect();
            json!({"name": entry.name, "text": entry.text, "tiles": tiles})
        });
        let tiles: Data = self.values.iter().map(tile).collect();
        json!({"tiles": tiles, "kinds": kinds.collect::<Data>()})
    }
}
