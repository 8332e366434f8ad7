//! Maps, which have a default value for every key.

use std::rc::Rc;

use hashbrown::HashTable;
use indexmap::IndexMap;
use indexmap::map::raw_entry_v1::{RawEntryApiV1, RawEntryMut};
use rustc_hash::FxBuildHasher;

use super::index::INDEX_BYTES;
use super::packed::Packed;
use super::{Buffer, Value, hash_of, sort_by};
use crate::engine::Run;
use crate::runtime::meter;

/// About what an entry takes, in either table.
const ENTRY_BYTES: usize = 2 * size_of::<Value>() + INDEX_BYTES;

#[derive(Clone, Debug)]
pub struct Map {
    default: Value,
    /// Most keys fit in one word, and are kept only as that. Beside each is its value if that is a word,
    /// and otherwise a place in `objects`.
    small: HashTable<(Packed, i64)>,
    /// Up to half of them are left from keys that have gone.
    objects: Vec<Value>,
    /// One of the small keys, to unpack the others by.
    sample: Option<Value>,
    /// Their order does not depend on the hashes, so neither does the work of sorting them.
    large: IndexMap<Value, Value, FxBuildHasher>,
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
        let (small, large) = (HashTable::new(), IndexMap::default());
        Self { default, small, objects: Vec::new(), sample: None, large }
    }

    pub fn default_value(&self) -> &Value {
        &self.default
    }

    pub fn get(&self, key: &Value) -> Run<Value> {
        match Packed::of(key) {
            Some(key) => Ok(self.get_small(key)),
            None => key.charge().map(|()| self.get_large(key).clone()),
        }
    }

    /// As [`Self::get`], with no charge.
    pub fn look_up(&self, key: &Value) -> Value {
        Packed::of(key).map_or_else(|| self.get_large(key).clone(), |key| self.get_small(key))
    }

    fn get_large(&self, key: &Value) -> &Value {
        self.large.get(key).unwrap_or(&self.default)
    }

    #[inline(always)]
    pub fn get_small(&self, key: Packed) -> Value {
        match self.small.find(key.hash(), |it| it.0 == key) {
            Some(&(_, stored)) => self.value_of(stored),
            None => self.default.clone(),
        }
    }

    /// As [`Self::get_small`], if the values are words.
    #[inline(always)]
    pub fn get_word(&self, key: Packed) -> Option<i64> {
        let Value::Word(default) = self.default else { return None };
        Some(self.small.find(key.hash(), |it| it.0 == key).map_or(default, |it| it.1))
    }

    #[inline(always)]
    fn value_of(&self, stored: i64) -> Value {
        match self.default {
            Value::Word(_) => Value::Word(stored),
            _ => self.objects[stored as usize].clone(),
        }
    }

    fn small_entries(&self) -> impl Iterator<Item = (Packed, Value)> {
        self.small.iter().map(|&(key, stored)| (key, self.value_of(stored)))
    }

    /// Lets `change` rewrite the value of a key. The map is copied first if it is shared.
    #[inline]
    pub fn update(
        map: &mut Rc<Self>,
        key: &Value,
        change: impl FnOnce(&mut Value) -> Run<()>,
    ) -> Run<()> {
        if Rc::get_mut(map).is_none() {
            meter::make_room((map.small.capacity() + map.large.capacity()) * ENTRY_BYTES)?;
            meter::spend(map.len())?;
        }
        let Self { default, small, objects, sample, large } = Rc::make_mut(map);
        // It says whether the key is still to be stored.
        let change = |value: &mut Value| -> Run<bool> {
            change(value)?;
            Ok(is_large(value) || !value.equals(default)?)
        };
        let Some(packed) = Packed::of(key) else {
            key.charge()?;
            meter::make_room_to_add(large.len(), large.capacity(), ENTRY_BYTES)?;
            let hash = hash_of(key);
            match large.raw_entry_mut_v1().from_key_hashed_nocheck(hash, key) {
                RawEntryMut::Occupied(mut entry) => {
                    _ = (!change(entry.get_mut())?).then(|| entry.swap_remove())
                }
                RawEntryMut::Vacant(entry) => {
                    let mut value = default.clone();
                    change(&mut value)?
                        .then(|| entry.insert_hashed_nocheck(hash, key.clone(), value));
                }
            }
            return Ok(());
        };
        if sample.is_none() && packed.count() > 0 {
            *sample = Some(packed.unpack(key)?);
        }
        if small.len() == small.capacity() {
            // A map that is made afresh in a loop would spend much of its time doubling.
            let more = if small.len() < 1000 { 3 * small.len() } else { 1 };
            meter::make_room((small.len() + more) * ENTRY_BYTES)?;
            small.reserve(more, |it| it.0.hash());
        } else if small.len() * 16 + 256 < small.capacity() {
            // To go through it takes as long as its capacity.
            small.shrink_to(small.len() * 2, |it| it.0.hash());
        }
        let entry = small.entry(packed.hash(), |it| it.0 == packed, |it| it.0.hash());
        if let Value::Word(default) = *default {
            let mut entry = entry.or_insert((packed, default));
            let mut value = Value::Word(entry.get().1);
            let stays = change(&mut value);
            entry.get_mut().1 = value.into_word();
            _ = (entry.get().1 == default).then(|| entry.remove());
            return stays.map(drop);
        }
        let entry = entry.or_insert_with(|| {
            objects.push(default.clone());
            (packed, objects.len() as i64 - 1)
        });
        let value = &mut objects[entry.get().1 as usize];
        if !change(value)? {
            *value = Value::default();
            entry.remove();
        }
        if objects.len() > 2 * small.len() + 16 {
            let mut old = std::mem::take(objects);
            for (_, place) in small.iter_mut() {
                objects.push(std::mem::take(&mut old[*place as usize]));
                *place = objects.len() as i64 - 1;
            }
        }
        Ok(())
    }

    /// As [`Self::update`] of a word, for a key that there is room for and that stays. Else it changes nothing.
    #[inline(always)]
    pub fn update_word(
        &mut self,
        key: Packed,
        change: impl FnOnce(i64) -> Option<i64>,
    ) -> Option<()> {
        let Value::Word(default) = self.default else { return None };
        let changed = |old| change(old).filter(|&new| new != default);
        if let Some((_, word)) = self.small.find_mut(key.hash(), |it| it.0 == key) {
            return changed(*word).map(|new| *word = new);
        }
        let has_room = self.sample.is_some() && self.small.len() < self.small.capacity();
        changed(default).filter(|_| has_room).map(|word| self.insert_word(key, word))
    }

    #[inline(never)]
    fn insert_word(&mut self, key: Packed, word: i64) {
        self.small.insert_unique(key.hash(), (key, word), |it| it.0.hash());
    }

    /// How many keys are stored. Those with large values may have gone back to the default.
    pub fn len(&self) -> usize {
        self.small.len() + self.large.len()
    }

    /// The values of the stored keys, in no particular order.
    pub fn stored_values(&self) -> impl Iterator<Item = Value> {
        self.small_entries().map(|it| it.1).chain(self.large.values().cloned())
    }

    /// Whether more than so many keys have a value other than the default. There is no charge.
    pub fn has_over(&self, keys: usize) -> bool {
        self.stored_values().filter(|value| *value != self.default).nth(keys).is_some()
    }

    /// `count(keys(map))`.
    pub fn count(&self) -> Run<usize> {
        if is_large(&self.default) { Ok(self.sorted()?.len()) } else { Ok(self.len()) }
    }

    /// Pays for one pass over all of it.
    pub(super) fn charge(&self) -> Run<()> {
        meter::spend(self.len())?;
        self.large
            .keys()
            .chain(self.large.values())
            .chain(&self.objects)
            .try_for_each(Value::charge)
    }

    /// Whether another map with the same default has each stored key with the same value, by `equal`.
    pub(super) fn is_within<const CHARGED: bool>(
        &self,
        other: &Self,
        equal: impl Fn(&Value, &Value) -> Run<bool>,
    ) -> Run<bool> {
        if self.len() != other.len() && !is_large(&self.default) {
            return Ok(false);
        }
        if CHARGED {
            meter::spend(self.len())?;
        }
        // The work must not depend on the hashes. So where `equal` charges, it goes on after a difference.
        let mut small =
            self.small_entries().map(|(key, value)| equal(&value, &other.get_small(key)));
        let small = match self.default.is_scalar() {
            true => small.all(|it| matches!(it, Ok(true))),
            false => small.try_fold(true, |all, it| it.map(|it| it && all))?,
        };
        self.large.iter().try_fold(small, |all, (key, value)| {
            Ok(all && equal(value, &if CHARGED { other.get(key)? } else { other.look_up(key) })?)
        })
    }

    /// A sum, since equal maps may hold their keys in different orders.
    pub(super) fn hash(&self) -> u64 {
        let small = self.small_entries().map(|(key, value)| (key.hash(), value));
        let large = self.large.iter().map(|(key, value)| (hash_of(key), value.clone()));
        let entries = small.chain(large).filter(|it| it.1 != self.default);
        entries.map(|it| hash_of(&it)).fold(0, u64::wrapping_add)
    }

    /// The keys whose value is not the default, ascending, with their values.
    pub fn sorted(&self) -> Run<Buffer<(Value, Value)>> {
        meter::spend(self.len() * self.len().max(1).ilog2() as usize)?;
        let mut small = Buffer::collect(self.small.iter().copied())?;
        small.sort_unstable_by_key(|&(key, _)| key);
        let like = self.sample.as_ref().unwrap_or(&self.default);
        let unpacked = small.iter().map(|&(key, it)| (key.unpack(like), self.value_of(it)));
        let large = self.large.iter().map(|(key, value)| (Ok(key.clone()), value.clone()));
        let mut entries = Buffer::with_capacity(self.len())?;
        for (key, value) in unpacked.chain(large) {
            if !is_large(&value) || !value.equals(&self.default)? {
                entries.push((key?, value))?;
            }
        }
        let [least, most] = [small.first(), small.last()].map(|it| it.map(|it| it.0.count()));
        if self.large.is_empty() && least == most {
            return Ok(entries);
        }
        // The library's sort cannot stop at a limit, so it is only for keys that compare at once.
        let mut order = Buffer::collect(entries.iter())?;
        sort_by(&mut order, |a, b| a.0.compare(&b.0))?;
        Buffer::collect(order.iter().copied().cloned())
    }
}
