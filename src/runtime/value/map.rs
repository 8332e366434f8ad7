//! Maps, which have a default value for every key.

use std::rc::Rc;

use indexmap::IndexMap;
use indexmap::map::raw_entry_v1::{RawEntryApiV1, RawEntryMut};
use rustc_hash::FxBuildHasher;

use super::index::INDEX_BYTES;
use super::packed::Packed;
use super::{Buffer, Value, hash_of, sort_by};
use crate::engine::Run;
use crate::runtime::meter;

const ENTRY_BYTES: usize = size_of::<(Key, Value)>() + INDEX_BYTES;

#[derive(Clone, Debug)]
pub struct Map {
    default: Value,
    /// Their order does not depend on the hashes, so neither does the work of going through them.
    stored: IndexMap<Key, Value, FxBuildHasher>,
}

/// Most keys fit in one word. They are then hashed, compared and sorted with no look at their lists.
#[derive(Clone, Debug)]
struct Key<V = Value> {
    packed: Option<Packed>,
    value: V,
}

impl<'a> Key<&'a Value> {
    #[inline(always)]
    fn of(value: &'a Value) -> Self {
        Self { packed: Packed::of(value), value }
    }

    /// As [`Self::of`], with a charge for hashing it.
    #[inline(always)]
    fn charged(value: &'a Value) -> Run<Self> {
        let key = Self::of(value);
        if key.packed.is_some() { Ok(key) } else { value.charge().map(|()| key) }
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        self.packed.map_or_else(|| hash_of(self.value), Packed::hash)
    }

    #[inline(always)]
    fn is(&self, other: &Key) -> bool {
        self.packed == other.packed && (self.packed.is_some() || *self.value == other.value)
    }
}

/// Comparing such a value with the default at each write would cost more than keeping it.
fn is_large(value: &Value) -> bool {
    match value {
        Value::List(list) => list.len() > 8,
        other => matches!(other, Value::Grid(_) | Value::Map(_)),
    }
}

impl Map {
    pub fn new(default: Value) -> Self {
        Self { default, stored: IndexMap::default() }
    }

    pub fn default_value(&self) -> &Value {
        &self.default
    }

    #[inline]
    pub fn get(&self, key: &Value) -> Run<&Value> {
        Key::charged(key).map(|key| self.find(&key))
    }

    /// As [`Self::get`], with no charge.
    pub fn look_up(&self, key: &Value) -> &Value {
        self.find(&Key::of(key))
    }

    #[inline(always)]
    fn find(&self, key: &Key<&Value>) -> &Value {
        let entries = self.stored.raw_entry_v1();
        // With only a word to compare, the search has no call in it.
        let found = match key.packed {
            Some(packed) => entries.from_hash(packed.hash(), |other| other.packed == Some(packed)),
            None => entries.from_hash(key.hash(), |other| key.is(other)),
        };
        found.map_or(&self.default, |(_, value)| value)
    }

    /// Lets `change` rewrite the value of a key. The map is copied first if it is shared.
    #[inline]
    pub fn update(
        map: &mut Rc<Self>,
        key: &Value,
        change: impl FnOnce(&mut Value) -> Run<()>,
    ) -> Run<()> {
        if Rc::get_mut(map).is_none() {
            meter::make_room(map.stored.capacity() * ENTRY_BYTES)?;
            meter::spend(map.stored.len())?;
        }
        let Self { default, stored } = Rc::make_mut(map);
        let key = Key::charged(key)?;
        meter::make_room_to_add(stored.len(), stored.capacity(), ENTRY_BYTES)?;
        // A map that is made afresh in a loop would spend much of its time doubling.
        if stored.len() == stored.capacity() && (7..1000).contains(&stored.len()) {
            stored.reserve(3 * stored.len());
        }
        let is_default =
            |value: &Value| if is_large(value) { Ok(false) } else { value.equals(default) };
        let hash = key.hash();
        match stored.raw_entry_mut_v1().from_hash(hash, |other| key.is(other)) {
            RawEntryMut::Occupied(mut entry) => {
                change(entry.get_mut())?;
                if is_default(entry.get())? {
                    entry.swap_remove();
                }
            }
            RawEntryMut::Vacant(entry) => {
                let mut value = default.clone();
                change(&mut value)?;
                if !is_default(&value)? {
                    let key = Key { packed: key.packed, value: key.value.clone() };
                    entry.insert_hashed_nocheck(hash, key, value);
                }
            }
        }
        Ok(())
    }

    /// As [`Self::update`] of a word, for a small key that there is room for and that stays. Else it changes nothing.
    #[inline(always)]
    pub fn update_word(
        &mut self,
        key: &Value,
        change: impl FnOnce(i64) -> Option<i64>,
    ) -> Option<()> {
        let packed = Packed::of(key)?;
        let (default, has_room) = (self.default.word(), self.stored.len() < self.stored.capacity());
        let changed = |old| change(old).filter(|&new| new != default);
        match self
            .stored
            .raw_entry_mut_v1()
            .from_hash(packed.hash(), |it| it.packed == Some(packed))
        {
            RawEntryMut::Occupied(entry) => {
                let Value::Word(word) = entry.into_mut() else { return None };
                *word = changed(*word)?;
            }
            RawEntryMut::Vacant(entry) => {
                let value = Value::Word(changed(default).filter(|_| has_room)?);
                entry.insert_hashed_nocheck(
                    packed.hash(),
                    Key { packed: Some(packed), value: key.clone() },
                    value,
                );
            }
        }
        Some(())
    }

    /// `count(keys(map))`.
    pub fn count(&self) -> Run<usize> {
        if is_large(&self.default) { Ok(self.sorted()?.len()) } else { Ok(self.stored.len()) }
    }

    /// Keys with their values. Large ones may have gone back to the default.
    pub fn stored(&self) -> impl ExactSizeIterator<Item = (&Value, &Value)> {
        self.stored.iter().map(|(key, value)| (&key.value, value))
    }

    pub fn stored_values(&self) -> impl Iterator<Item = &Value> {
        self.stored.values()
    }

    /// The keys whose value is not the default, with their values. There is no charge.
    pub fn entries(&self) -> impl Iterator<Item = (&Value, &Value)> {
        self.stored().filter(|&(_, value)| *value != self.default)
    }

    /// The keys whose value is not the default, ascending, with their values.
    pub fn sorted(&self) -> Run<Buffer<(&Value, &Value)>> {
        let mut entries = Buffer::with_capacity(self.stored.len())?;
        for (key, value) in &self.stored {
            if !value.equals(&self.default)? {
                entries.push((key.packed, &key.value, value))?;
            }
        }
        // The library's sort cannot stop at a limit, so it is only for keys that compare at once.
        meter::spend(entries.len() * entries.len().max(1).ilog2() as usize)?;
        if entries.iter().all(|&(packed, ..)| packed.is_some()) {
            entries.sort_unstable_by_key(|&(packed, ..)| packed);
        } else {
            sort_by(&mut entries, |(_, a, _), (_, b, _)| a.compare(b))?;
        }
        Buffer::collect(entries.iter().map(|&(_, key, value)| (key, value)))
    }
}
