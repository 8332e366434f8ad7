//! One field of a list of records, while it is being read. This is the reader's inner loop.

use super::fields::{Element, SHORT_LIST};
use super::scanner::Token;
use super::seen::Seen;
use super::terms::{Terms, overwrite};
use super::trouble::{Cause, Trouble};
use super::{Read, Reading};
use crate::diagnostic::Fault;
use crate::input::allowed::Allowed;
use crate::ir::{Domain, Field, FieldKind, Length, Range};
use crate::source::Span;
use crate::value::{Buffer, Cell, Column, ListBuilder, Type};

pub enum Sink<'a> {
    Words(Singles<'a, i64>),
    Cells(Singles<'a, Cell>),
    WordLists(WordLists<'a>),
    Other(ListBuilder),
}

pub struct Singles<'a, T> {
    rule: Rule<'a>,
    values: Buffer<T>,
    seen: Option<Seen>,
}

pub struct WordLists<'a> {
    rule: Rule<'a>,
    length: &'a Length,
    words: Buffer<i64>,
    bounds: Buffer<u32>,
}

/// What a field allows, kept from one record to the next.
struct Rule<'a> {
    domain: &'a Domain,
    has_fixed_range: bool,
    allowed: Option<Allowed>,
}

impl<'a> Rule<'a> {
    fn new(domain: &'a Domain, terms: &Terms) -> Self {
        let has_fixed_range = match domain.range {
            Range::Values(values) => terms.is_fixed(values),
            Range::Rectangle(from, to) => terms.is_fixed(from) && terms.is_fixed(to),
        };
        Self { domain, has_fixed_range, allowed: None }
    }

    /// For the record being read.
    #[inline(always)]
    fn allowed(&mut self, terms: &mut Terms) -> Result<&Allowed, Fault> {
        if !self.has_fixed_range {
            self.allowed = None;
        }
        match &mut self.allowed {
            Some(allowed) => {
                if let Some(except) = self.domain.except {
                    overwrite(&mut allowed.except, terms.evaluate(except)?);
                }
                Ok(allowed)
            }
            none => {
                Ok(none.insert(Allowed::of(self.domain, |expr| terms.evaluate(expr).cloned())?))
            }
        }
    }
}

impl<'a, T> Singles<'a, T> {
    fn new(domain: &'a Domain, terms: &Terms) -> Self {
        Self { rule: Rule::new(domain, terms), values: Buffer::new(), seen: None }
    }
}

impl<'a> Sink<'a> {
    pub fn new(field: &'a Field, terms: &Terms) -> Result<Self, Fault> {
        Ok(match &field.kind {
            FieldKind::Single(domain) if domain.element == Type::Cell => {
                Self::Cells(Singles::new(domain, terms))
            }
            FieldKind::Single(domain) => Self::Words(Singles::new(domain, terms)),
            FieldKind::List(length, domain) if domain.element.is_word() => {
                let (rule, bounds) = (Rule::new(domain, terms), Buffer::filled(1, 0)?);
                Self::WordLists(WordLists { rule, length, words: Buffer::new(), bounds })
            }
            _ => Self::Other(ListBuilder::default()),
        })
    }

    pub fn finish(self) -> Column {
        match self {
            Self::Words(singles) => Column::Plain(singles.values.into()),
            Self::Cells(singles) => Column::Plain(singles.values.into()),
            Self::WordLists(WordLists { words, bounds, .. }) => {
                Column::WordLists { words: words.into(), bounds }
            }
            Self::Other(values) => Column::Plain(values.finish()),
        }
    }
}

impl<'a> Reading<'a> {
    /// Reads one field of one record, of about `expected` records.
    #[inline(always)]
    pub(super) fn entry(
        &mut self,
        field: &'a Field,
        sink: &mut Sink<'a>,
        expected: usize,
    ) -> Read<'a, ()> {
        match sink {
            Sink::Words(singles) => self.single_entry(field, singles, expected),
            Sink::Cells(singles) => self.single_entry(field, singles, expected),
            Sink::WordLists(lists) => self.list_entry(field, lists),
            Sink::Other(values) => {
                let value = self.field(field)?;
                if field.used_later {
                    self.terms.set(field.slot, value.clone());
                }
                Ok(values.push(value)?)
            }
        }
    }

    #[inline(always)]
    fn single_entry<T: Element>(
        &mut self,
        field: &'a Field,
        Singles { rule, values, seen }: &mut Singles<'a, T>,
        expected: usize,
    ) -> Read<'a, ()> {
        let (domain, allowed) = (rule.domain, rule.allowed(&mut self.terms)?);
        let item: T = self.single(field, domain, allowed)?;
        if domain.unique
            && !seen.get_or_insert_with(|| Seen::new(allowed, expected)).insert(item.key())
        {
            let span = self.terms.span(field.slot).unwrap_or_default();
            return Err(Trouble::new(
                field,
                domain,
                Cause::Repeated(item.value(), Span::default()),
                span,
            ));
        }
        if field.used_later {
            self.terms.set(field.slot, item.value());
        }
        Ok(values.push(item)?)
    }

    #[inline(always)]
    fn list_entry(&mut self, field: &'a Field, lists: &mut WordLists<'a>) -> Read<'a, ()> {
        let WordLists { rule, length, words, bounds } = lists;
        let (start, domain) = (words.len(), rule.domain);
        let count = self.end(field, length)?.count();
        let mut room = [0; SHORT_LIST];
        let allowed = rule.allowed(&mut self.terms)?;
        if let Some(list) = count.and_then(|count| room.get_mut(..count))
            && self.plain_integers(domain, allowed, list).is_some()
        {
            list.iter().try_for_each(|&word| words.push(word))?;
        } else {
            self.list(field, length, domain, words)?;
        }
        if field.used_later {
            self.terms.set(field.slot, Buffer::copy_of(&words[start..])?.into());
        }
        Ok(bounds.push(words.len() as u32)?)
    }

    /// The usual short list: integers of one interval, with nothing wrong. Otherwise it takes nothing.
    #[inline(always)]
    fn plain_integers(
        &mut self,
        domain: &Domain,
        allowed: &Allowed,
        list: &mut [i64],
    ) -> Option<()> {
        let (first, len) = allowed.interval().filter(|_| Token::of(domain) == Token::Integer)?;
        let (mut scanner, mut is_wrong) = (self.scanner, false);
        for index in 0..list.len() {
            let word = scanner.take(Token::Integer)?;
            is_wrong |= word.wrapping_sub(first) as u64 >= len as u64;
            is_wrong |= allowed.except.as_ref().is_some_and(|except| except.covers(word));
            is_wrong |= domain.unique && list[..index].contains(&word);
            list[index] = word;
        }
        (!is_wrong).then(|| self.scanner = scanner)
    }
}
