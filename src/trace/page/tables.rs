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
    bytes: usize,
}

#[derive(Clone, Copy)]
pub struct Extent {
    values: usize,
    variables: usize,
    /// No less than the tables take in the page.
    pub bytes: usize,
}

impl Tables {
    pub fn value(&mut self, held: i64) -> usize {
        const LONGEST_ENTRY: usize = r#"["-9223372036854775808","amount"],"#.len();
        let (position, is_new) = self.values.insert_full(held);
        self.bytes += if is_new { LONGEST_ENTRY } else { 0 };
        position
    }

    pub fn variable(&mut self, variable: Variable) -> usize {
        let (position, is_new) = self.variables.insert_full(variable);
        if is_new {
            self.bytes += super::embeddable(&self.variables[position]).len() + 1;
        }
        position
    }

    pub fn extent(&self) -> Extent {
        Extent { values: self.values.len(), variables: self.variables.len(), bytes: self.bytes }
    }

    pub fn shrink_to(&mut self, extent: Extent) {
        self.values.truncate(extent.values);
        self.variables.truncate(extent.variables);
        self.bytes = extent.bytes;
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
