//! One field while it is being read: what it allows, and what it has had.
//!
//! A field of a list of records has one column for the whole list, so that a record costs no
//! allocation. A field of `input` itself has a column that is read once.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Read;
use super::scanner::{Code, MINUS, Token};
use super::terms::{Terms, overwrite};
use crate::ir::{ExprId, Field, FieldKind};
use crate::runtime::input::allowed::Allowed;
use crate::runtime::value::{self, Buffer, Cell, List, ListBuilder, Value};

/// Up to this length, a scan finds a repeat faster than a set.
const SHORT_LIST: usize = 16;

pub struct Column<'a> {
    pub field: &'a Field,
    pub token: Token,
    /// For the record being read, once [`Self::refresh`] has been called.
    pub allowed: Allowed,
    is_stale: bool,
    /// Whether `allowed` is worked out for each record. If not, its `except` still may be.
    varies: bool,
    pub varying_except: Option<ExprId>,
    /// By byte, the characters or digits that `allowed` has passed.
    pub passed: [bool; 256],

    pub is_unique: bool,
    /// About how many values must differ: those of the list being read, or one for each record.
    expected: usize,
    is_short: bool,
    seen: Option<Seen>,

    /// From `start` on, the codes of the list or grid being read. A cell takes two words.
    pub words: Buffer<i64>,
    pub start: usize,
    /// Whether what each record holds stays in `words`, as it was read. A list then adds its end to
    /// `bounds`.
    pub is_flat: bool,
    pub bounds: Buffer<u32>,
    /// Otherwise, what each record holds.
    pub values: ListBuilder,
    /// Whether the running program must be given each value.
    pub is_needed: bool,
}

impl<'a> Column<'a> {
    /// `records` is about how many there are, for a field of a list of them.
    pub fn new(field: &'a Field, records: Option<usize>, terms: &Terms) -> Self {
        let (token, domain) = (Token::of(field), field.domain());
        let varying_except = domain.and_then(|domain| domain.except);
        let varying_except = varying_except.filter(|&it| token.is_spaced() && terms.varies(it));
        let varies = |expr| terms.varies(expr) && Some(expr) != varying_except;
        let is_word_list = matches!(field.kind, FieldKind::List(_)) && token != Token::Cell;
        Self {
            field,
            token,
            allowed: Allowed::default(),
            is_stale: true,
            varies: domain.is_some_and(|domain| domain.exprs().any(varies)),
            varying_except,
            passed: [false; 256],
            is_unique: domain.is_some_and(|domain| domain.unique),
            expected: records.unwrap_or(0),
            is_short: false,
            seen: None,
            words: Buffer::new(),
            start: 0,
            is_flat: records.is_some() && (field.is_single() || is_word_list) && !field.is_coded(),
            bounds: vec![0].into(),
            values: ListBuilder::expecting(records.unwrap_or(0)),
            is_needed: field.used_later || records.is_none(),
        }
    }

    #[inline(always)]
    pub fn refresh(&mut self, terms: &mut Terms) -> Read {
        if self.is_stale {
            return self.work_out_range(terms);
        }
        if let Some(except) = self.varying_except {
            overwrite(&mut self.allowed.except, terms.evaluate(except)?);
        }
        Ok(())
    }

    #[inline(never)]
    fn work_out_range(&mut self, terms: &mut Terms) -> Read {
        if let Some(domain) = self.field.domain() {
            self.allowed = Allowed::of(domain, &mut |expr| terms.evaluate(expr).cloned())?;
        }
        (self.is_stale, self.passed) = (self.varies, [false; 256]);
        Ok(())
    }

    /// Makes ready for a list of so many values; 0 if that is not known.
    #[inline(always)]
    pub fn begin_list(&mut self, expected: usize) -> Read {
        self.is_short = (1..=SHORT_LIST).contains(&expected);
        self.expected = expected;
        if !self.is_short {
            self.seen = None;
        }
        self.words.reserve(expected)
    }

    #[inline(always)]
    pub fn allows(&self, code: Code) -> bool {
        match self.token {
            Token::Cell => self.allowed.contains(&self.value_of(code)),
            _ => self.allowed.contains_word(code[0]),
        }
    }

    /// What a web page puts for a space or a hyphen counts as that, unless it is a value itself.
    #[inline(always)]
    pub fn character(&self, c: char) -> Code {
        let plain = match c {
            '\u{a0}' | '\u{3000}' => ' ',
            MINUS => '-',
            _ => return [c as i64, 0],
        };
        let found = [c, plain].into_iter().find(|&it| self.allowed.contains_word(it as i64));
        [found.unwrap_or(c) as i64, 0]
    }

    /// For a `unique` field, whether it has not had this code, which is about to be added.
    #[inline(always)]
    pub fn is_new(&mut self, code: Code) -> bool {
        if !self.is_short {
            let new = || Seen::new(&self.allowed, self.expected);
            return self.seen.get_or_insert_with(new).insert(code);
        }
        match self.token {
            Token::Cell => !self.list().as_chunks().0.contains(&code),
            _ => self.list().iter().all(|&word| word != code[0]),
        }
    }

    /// Adds a code that it allows to the list or grid.
    #[inline(always)]
    pub fn push(&mut self, [word, col]: Code) -> Read {
        self.words.push(word)?;
        match self.token {
            Token::Cell => self.words.push(col)?,
            Token::Digit | Token::Character if !self.is_unique => {
                if let Ok(byte @ b'!'..=b'~') = u8::try_from(word + self.token.zero()) {
                    self.passed[usize::from(byte)] = true;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether the codes from a word on, which were added with no check, keep to the range and to
    /// `unique`. They may be the lists of many records.
    pub fn passes(&mut self, from: usize) -> bool {
        let words = std::mem::take(&mut self.words);
        let mut codes = words[from..].chunks(self.token.width()).map(code_in);
        let is_allowed = match self.allowed.interval().filter(|_| self.allowed.except.is_none()) {
            Some((first, len)) => {
                words[from..].iter().all(|word| (word.wrapping_sub(first) as u64) < len)
            }
            None => codes.clone().all(|code| self.allows(code)),
        };
        let mut lists = words[self.start..].chunks(self.expected.max(1) * self.token.width());
        let passes = is_allowed
            && match (self.is_unique, self.is_short, self.token) {
                (false, ..) => true,
                (_, false, _) => codes.all(|code| self.is_new(code)),
                (_, _, Token::Cell) => lists.all(|list| is_distinct(list.as_chunks::<2>().0)),
                _ => lists.all(is_distinct),
            };
        self.words = words;
        passes
    }

    /// Whether each record gives it the same number of integers, in the same range but for `except`.
    pub fn is_regular(&self, terms: &Terms) -> bool {
        let field = self.field;
        let has_one_size =
            !field.is_open() && !field.size_exprs().iter().any(|&it| terms.varies(it));
        let is_plain = self.is_flat && self.token.is_spaced() && field.separator.is_none();
        let needs_set = self.is_unique && !self.is_short && !field.is_single();
        has_one_size && is_plain && !needs_set && !self.varies && !self.words.is_empty()
    }

    /// The words of the list or grid being read.
    #[inline(always)]
    pub fn list(&self) -> &[i64] {
        &self.words[self.start..]
    }

    /// The codes in some words.
    pub fn codes(&self, words: &[i64]) -> impl ExactSizeIterator<Item = Value> {
        words.chunks(self.token.width()).map(|words| self.value_of(code_in(words)))
    }

    #[inline(always)]
    pub fn value_of(&self, [row, col]: Code) -> Value {
        if self.token == Token::Cell { Value::Cell(Cell { row, col }) } else { Value::Word(row) }
    }

    /// Takes out `words`, and gives the list of what they stand for.
    pub fn take_list(&mut self) -> Read<List> {
        let words = std::mem::take(&mut self.words);
        match self.token {
            _ if self.field.is_coded() => {
                List::collect(self.codes(&words).map(|code| self.allowed.decode(code)))
            }
            Token::Cell => {
                Ok(Buffer::collect(words.chunks(2).map(|it| Cell::new(it[0], it[1])))?.into())
            }
            _ => Ok(words.into()),
        }
    }

    pub fn finish(mut self) -> Read<value::Column> {
        Ok(match (self.is_flat, self.field.is_single()) {
            (true, true) => value::Column::Plain(self.take_list()?),
            (true, false) => {
                value::Column::WordLists { words: self.words.into(), bounds: self.bounds }
            }
            (false, _) => value::Column::Plain(self.values.finish()),
        })
    }
}

fn code_in(words: &[i64]) -> Code {
    [words[0], words.get(1).copied().unwrap_or(0)]
}

fn is_distinct<T: PartialEq>(items: &[T]) -> bool {
    (1..items.len()).all(|at| items[..at].iter().all(|earlier| *earlier != items[at]))
}

/// The codes that a `unique` field has had.
struct Seen {
    /// The value of the first bit.
    first: i64,
    bits: Vec<u64>,
    /// Whatever has no bit.
    others: FxHashSet<(i64, i64)>,
}

impl Seen {
    /// It has a bit for each value of the range, if that takes no more room than the values do.
    fn new(allowed: &Allowed, expected: usize) -> Self {
        let (first, len) =
            allowed.interval().filter(|it| it.1 / 64 <= expected as u64).unwrap_or((0, 0));
        // The input only claims that length, so it is not trusted with much memory.
        let room = if len == 0 { expected.min(1 << 16) } else { 0 };
        let others = FxHashSet::with_capacity_and_hasher(room, FxBuildHasher);
        Self { first, bits: vec![0; len.div_ceil(64) as usize], others }
    }

    /// Whether the code is new.
    #[inline(always)]
    fn insert(&mut self, [word, col]: Code) -> bool {
        let place = word.wrapping_sub(self.first) as u64;
        match usize::try_from(place / 64).ok().and_then(|at| self.bits.get_mut(at)) {
            Some(bits) => std::mem::replace(bits, *bits | 1 << (place % 64)) != *bits,
            None => self.others.insert((word, col)),
        }
    }
}
