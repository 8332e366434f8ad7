//! The working memory of a loop or a query. It is kept from one run of that code to the next, so
//! that a short query allocates nothing.

use smallvec::SmallVec;

use super::code::Row;
use super::registers::{Object, Registers, Word};
use super::search::Search;
use super::walks::Scan;
use crate::engine::Run;
use crate::kernels::hull;
use crate::runtime::cycle::CycleWatch;
use crate::runtime::meter;
use crate::runtime::operator::Order;
use crate::runtime::value::{Buffer, Value, first_difference, sort_by};

/// A buffer with room for more is given back when its query ends.
const MOST_KEPT: usize = 1 << 20;

#[derive(Default)]
pub struct Scratch {
    pub rows: Rows,
    pub scan: Scan,
    pub search: Option<Box<Search>>,
    pub watch: Option<Box<CycleWatch>>,
}

impl Scratch {
    pub fn search(&mut self) -> &mut Search {
        self.search.as_mut().expect("it has started")
    }

    #[inline]
    pub fn release(&mut self) {
        self.rows.clear();
        self.scan.clear(MOST_KEPT);
        if self.watch.is_some() || self.search.is_some() {
            self.release_loop();
        }
    }

    #[inline(never)]
    fn release_loop(&mut self) {
        self.watch = None;
        self.search.take_if(|search| search.clear() > MOST_KEPT);
    }
}

/// A query's combinations.
#[derive(Default)]
pub struct Rows {
    len: usize,
    words: Buffer<i64>,
    objects: Buffer<Value>,
    /// The rows that count, in order, once they are sorted or a key of a pick has thinned them.
    order: Buffer<u32>,
    is_ordered: bool,
    /// The keys of all rows. Words are turned so that the least is the best.
    pub key_words: Buffer<i64>,
    key_objects: Buffer<Value>,
    /// While a key of a pick is being worked out: its best value, and the rows that have it.
    best: Option<Value>,
    best_word: Option<i64>,
    pub tied: Buffer<u32>,
}

impl Rows {
    #[inline]
    fn clear(&mut self) {
        if self.len > MOST_KEPT {
            *self = Self::default();
        } else {
            self.len = 0;
            self.is_ordered = false;
            self.words.truncate(0);
            self.objects.truncate(0);
            // A trial may have failed halfway through the keys.
            self.key_words.truncate(0);
            self.key_objects.truncate(0);
        }
    }

    pub fn len(&self) -> usize {
        if self.is_ordered { self.order.len() } else { self.len }
    }

    pub fn row_at(&self, position: usize) -> usize {
        if self.is_ordered { self.order[position] as usize } else { position }
    }

    #[inline(always)]
    pub fn push(&mut self, row: &Row, registers: &Registers) -> Run<()> {
        row.words.iter().try_for_each(|&word| self.words.push(registers[word]))?;
        row.objects.iter().try_for_each(|&object| self.objects.push(registers[object].clone()))?;
        self.len += 1;
        Ok(())
    }

    /// As [`Self::push`], for a row of a few words or of one object, if there is room for it.
    #[inline(always)]
    pub fn push_in_place(&mut self, row: &Row, r: &Registers) -> Option<()> {
        match (&row.words[..], &row.objects[..]) {
            ([], &[object]) if self.objects.len() < self.objects.capacity() => {
                self.len += 1;
                self.objects.push_in_place([r[object].clone()])
            }
            (&[a, b, c], []) => self.push_words_in_place([r[a], r[b], r[c]]),
            (&[a, b, c, d], []) => self.push_words_in_place([r[a], r[b], r[c], r[d]]),
            _ => None,
        }
    }

    pub fn push_words_in_place<const N: usize>(&mut self, row: [i64; N]) -> Option<()> {
        self.words.push_in_place(row).map(|()| self.len += 1)
    }

    /// Pushes rows of words alone, which lie end to end.
    pub fn extend(&mut self, words: &[i64], width: usize) -> Run<()> {
        self.words.extend_from_slice(words).map(|()| self.len += words.len() / width)
    }

    /// A row that is one object.
    pub fn push_object(&mut self, object: Value) -> Run<()> {
        self.objects.push(object).map(|()| self.len += 1)
    }

    #[inline(always)]
    pub fn load_words(&self, position: usize, words: &[Word], registers: &mut Registers) {
        registers.set_words(words, &self.words[self.row_at(position) * words.len()..]);
    }

    pub fn load_objects(&self, position: usize, objects: &[Object], registers: &mut Registers) {
        let row = &self.objects[self.row_at(position) * objects.len()..];
        objects.iter().zip(row).for_each(|(&object, value)| registers[object].clone_from(value));
    }

    /// A row that is `N` words.
    pub fn words<const N: usize>(&self, position: usize) -> [i64; N] {
        self.words.as_chunks().0[self.row_at(position)]
    }

    /// A row that is one object.
    pub fn object(&self, position: usize) -> &Value {
        &self.objects[self.row_at(position)]
    }

    #[inline(always)]
    pub fn push_key(&mut self, key: &Value, order: Order) -> Run<()> {
        match key {
            Value::Word(word) => self.key_words.push(order.best_first(*word)),
            Value::Cell(cell) => {
                self.key_words.extend([cell.row, cell.col].map(|part| order.best_first(part)))
            }
            // It holds its place among the words, so that the keys can be compared in turn.
            list => {
                self.key_objects.push(list.clone()).and_then(|()| self.key_words.push(LIST_KEY))
            }
        }
    }

    pub fn rank(&mut self, position: usize, key: &Value, order: Order) -> Run<()> {
        match self.best.as_ref().map(|best| order.compare(key, best)).transpose()? {
            Some(std::cmp::Ordering::Greater) => return Ok(()),
            Some(std::cmp::Ordering::Equal) => {}
            Some(std::cmp::Ordering::Less) | None => {
                self.best.get_or_insert_default().replace(key.clone());
                self.tied.truncate(0);
            }
        }
        self.tie(position)
    }

    /// Whether no key so far beats this one, which is turned so that the least is the best.
    #[inline(always)]
    pub fn is_best(&mut self, key: i64) -> bool {
        if self.best_word.is_none_or(|best| key < best) {
            self.best_word = Some(key);
            self.tied.truncate(0);
        }
        self.best_word == Some(key)
    }

    pub fn tie(&mut self, position: usize) -> Run<()> {
        self.tied.push(self.row_at(position) as u32)
    }

    pub fn end_ranking(&mut self) {
        std::mem::swap(&mut self.order, &mut self.tied);
        self.is_ordered = true;
        (self.best, self.best_word) = (None, None);
    }

    /// Orders the first `limit` rows by their keys. `columns` has an entry for each key word of a
    /// row: for a list, its order.
    pub fn sort(&mut self, columns: &[Option<Order>], limit: usize) -> Run<()> {
        let width = columns.len();
        let keys = &self.key_words[..];
        let key = |row: u32| &keys[row as usize * width..][..width];
        self.order.truncate(0);
        self.order.extend(0..self.len as u32)?;
        meter::spend(self.len * 4)?;
        if !self.key_objects.is_empty() {
            sort_by_lists(&mut self.order, columns, keys, &self.key_objects)?;
        } else if limit == 1 && self.len > 0 {
            self.order[0] = (0..self.len as u32).min_by_key(|&row| key(row)).expect("there is one");
        } else if let Some(most) = pack(&mut self.key_words, width) {
            sort_packed(&mut self.key_words[..self.len], most, &mut self.order)?;
        } else {
            self.order.sort_unstable_by_key(|&row| {
                (&self.key_words[row as usize * width..][..width], row)
            });
        }
        self.order.truncate(limit);
        self.is_ordered = true;
        self.key_words.truncate(0);
        self.key_objects.truncate(0);
        Ok(())
    }
}

const LIST_KEY: i64 = 0;

fn sort_by_lists(
    order: &mut [u32],
    columns: &[Option<Order>],
    words: &[i64],
    lists: &[Value],
) -> Run<()> {
    let lists_a_row = columns.iter().flatten().count();
    sort_by(order, |&a, &b| {
        let words = |row: u32| &words[row as usize * columns.len()..];
        let mut lists =
            lists[a as usize * lists_a_row..].iter().zip(&lists[b as usize * lists_a_row..]);
        let pairs = columns.iter().zip(words(a).iter().zip(words(b)));
        first_difference(pairs.map(|(column, (a, b))| match column {
            Some(order) => lists.next().map(|(a, b)| order.compare(a, b)).expect("it was pushed"),
            None => Ok(a.cmp(b)),
        }))
    })
}

/// Makes each row's keys one number that sorts as they do, if there are many rows and that fits in 31
/// bits. The numbers take the place of the first keys. It gives a bound on them.
fn pack(keys: &mut [i64], width: usize) -> Option<i64> {
    let rows = Some(keys.len() / width).filter(|&rows| rows >= 16)?;
    let range =
        |column: usize| keys[column..].iter().step_by(width).map(|&key| (key, key)).reduce(hull);
    let digit = |column| {
        range(column)
            .and_then(|(least, most)| Some((least, most.checked_sub(least)?.checked_add(1)?)))
    };
    let digits: SmallVec<[_; 4]> = (0..width).map(digit).collect::<Option<_>>()?;
    let combinations = digits
        .iter()
        .try_fold(1_i64, |all, digit| all.checked_mul(digit.1))
        .filter(|&it| it < 1 << 31)?;
    match digits[..] {
        [(least, _)] => keys.iter_mut().for_each(|key| *key -= least),
        _ => {
            for row in 0..rows {
                let parts = keys[row * width..].iter().zip(&digits);
                keys[row] =
                    parts.fold(0, |packed, (key, (least, span))| packed * span + (key - least));
            }
        }
    }
    Some(combinations - 1)
}

/// By counting, where the keys are few.
fn sort_packed(packed: &mut [i64], most: i64, order: &mut [u32]) -> Run<()> {
    if most > packed.len() as i64 * 4 {
        packed.iter_mut().zip(0..).for_each(|(key, row)| *key = *key << 32 | row);
        packed.sort_unstable();
        order.iter_mut().zip(packed).for_each(|(row, key)| *row = *key as u32);
        return Ok(());
    }
    let mut next = Buffer::filled(most as usize + 2, 0_u32)?;
    packed.iter().for_each(|&key| next[key as usize + 1] += 1);
    (1..next.len()).for_each(|key| next[key] += next[key - 1]);
    for (&key, row) in packed.iter().zip(0..) {
        order[next[key as usize] as usize] = row;
        next[key as usize] += 1;
    }
    Ok(())
}
