//! One field while it is being read: what it allows, and what it has had.
//!
//! A field of a list of records has one column for the whole list, so that a record costs no
//! allocation. A field of `input` itself has a column that is read once.

use rustc_hash::FxHashSet;

use super::Read;
use super::scanner::{Code, MINUS, Scanner, Token};
use super::terms::{Terms, overwrite};
use crate::ir::{ExprId, Field, FieldKind};
use crate::runtime::input::allowed::Allowed;
use crate::runtime::value::{self, Buffer, Cell, ListBuilder, Value};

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
    varying_except: Option<ExprId>,
    /// By byte, the characters or digits that `allowed` has passed.
    passed: [bool; 256],

    pub is_unique: bool,
    /// About how many values must differ: those of the list being read, or one for each record.
    expected: usize,
    is_short: bool,
    seen: Option<Seen>,

    /// From `start` on, the codes of the list or grid being read. A cell takes two words.
    pub words: Buffer<i64>,
    pub start: usize,
    /// Where the list of each record ends, if those lists stay in `words` as they were read.
    pub bounds: Option<Buffer<u32>>,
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
        let is_flat = matches!(&field.kind, FieldKind::List(it) if it.is_plain_word());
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
            bounds: (is_flat && records.is_some()).then(|| vec![0].into()),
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
        (self.expected, self.seen) = (expected, None);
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
    pub fn character(&self, c: char) -> Code {
        let plain = match c {
            '\u{a0}' | '\u{3000}' => ' ',
            MINUS => '-',
            _ => return [c as i64, 0],
        };
        let found = [c, plain].into_iter().find(|&it| self.allowed.contains_word(it as i64));
        [found.unwrap_or(c) as i64, 0]
    }

    /// For a `unique` field, whether it has not had this code. From now on it has.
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

    /// The reader's inner loop. It takes up to `most` integers of an interval, and says how many. It
    /// stops before any that is in doubt, which is then read with every check.
    #[inline(never)]
    pub fn take_integers(
        &mut self,
        scanner: &mut Scanner,
        (first, len): (i64, usize),
        most: usize,
    ) -> Read<usize> {
        let is_simple = self.allowed.except.is_none() && !self.is_unique;
        let mut ahead = *scanner;
        for taken in 0..most {
            let Some(word) = ahead.integer().filter(|&word| {
                (word.wrapping_sub(first) as u64) < len as u64
                    && (is_simple
                        || !self.allowed.excepts_word(word)
                            && (!self.is_unique || self.is_new([word, 0])))
            }) else {
                return Ok(taken);
            };
            self.words.push(word)?;
            scanner.take_span(ahead.taken());
        }
        Ok(most)
    }

    /// The same for characters or digits that have stood in this field before.
    #[inline(never)]
    pub fn take_passed(&mut self, scanner: &mut Scanner, most: usize) -> Read<usize> {
        let (zero, mut taken, mut len) = (self.token.zero(), 0, 0);
        for (at, &byte) in scanner.rest().as_bytes().iter().enumerate() {
            if self.passed[usize::from(byte)] && taken < most {
                self.words.push(i64::from(byte) - zero)?;
                (taken, len) = (taken + 1, at + 1);
            } else if byte != b' ' {
                break;
            }
        }
        scanner.go_to(scanner.offset() + len);
        Ok(taken)
    }

    /// The words of the list or grid being read.
    #[inline(always)]
    pub fn list(&self) -> &[i64] {
        &self.words[self.start..]
    }

    /// The codes in some words.
    pub fn codes(&self, words: &[i64]) -> impl ExactSizeIterator<Item = Value> {
        let codes = words.chunks(self.token.width());
        codes.map(|code| self.value_of([code[0], code[code.len() - 1]]))
    }

    #[inline(always)]
    pub fn value_of(&self, [row, col]: Code) -> Value {
        if self.token == Token::Cell { Value::Cell(Cell { row, col }) } else { Value::Word(row) }
    }

    pub fn finish(self) -> value::Column {
        match self.bounds {
            Some(bounds) => value::Column::WordLists { words: self.words.into(), bounds },
            None => value::Column::Plain(self.values.finish()),
        }
    }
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
        let (first, len) = allowed.interval().filter(|it| it.1 / 64 <= expected).unwrap_or((0, 0));
        Self { first, bits: vec![0; len.div_ceil(64)], others: FxHashSet::default() }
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
