//! Single values and lists.

use super::scanner::{MINUS, Scanner, Token};
use super::seen::Seen;
use super::trouble::{Cause, Step, Trouble};
use super::{Read, Reading};
use crate::input::allowed::Allowed;
use crate::ir::{Domain, ExprId, ExprKind, Field, FieldKind, Length, Range};
use crate::source::Span;
use crate::value::{Buffer, Cell, Type, Value};

/// Up to this length, a scan finds a repeat faster than a set.
pub const SHORT_LIST: usize = 16;

/// Where a list ends.
#[derive(Clone, Copy)]
pub enum End<'a> {
    After(usize),
    OfInput,
    AtMarker(&'a str),
}

impl End<'_> {
    pub fn count(self) -> Option<usize> {
        match self {
            Self::After(count) => Some(count),
            Self::OfInput | Self::AtMarker(_) => None,
        }
    }
}

/// What a list holds: a word or a cell.
pub trait Element: Copy + PartialEq {
    fn take(scanner: &mut Scanner, token: Token, allowed: &Allowed) -> Option<(Self, Span)>;
    fn is_in(self, allowed: &Allowed) -> bool;
    fn value(self) -> Value;
    fn key(self) -> (i64, i64);
}

impl Element for i64 {
    #[inline(always)]
    fn take(scanner: &mut Scanner, token: Token, allowed: &Allowed) -> Option<(Self, Span)> {
        let word = scanner.take(token)?;
        let is_hyphen = token == Token::Character
            && word == MINUS as i64
            && !word.is_in(allowed)
            && ('-' as i64).is_in(allowed);
        Some((if is_hyphen { '-' as i64 } else { word }, scanner.taken()))
    }

    #[inline(always)]
    fn is_in(self, allowed: &Allowed) -> bool {
        allowed.contains_word(self)
    }

    fn value(self) -> Value {
        Value::Word(self)
    }

    fn key(self) -> (i64, i64) {
        (self, 0)
    }
}

impl Element for Cell {
    fn take(scanner: &mut Scanner, token: Token, _: &Allowed) -> Option<(Self, Span)> {
        let (row, start) = (scanner.take(token)?, scanner.taken());
        Some((Self::new(row, scanner.take(token)?), start.to(scanner.taken())))
    }

    fn is_in(self, allowed: &Allowed) -> bool {
        allowed.contains(&self.value())
    }

    fn value(self) -> Value {
        Value::Cell(self)
    }

    fn key(self) -> (i64, i64) {
        (self.row, self.col)
    }
}

impl<'a> Reading<'a> {
    pub(super) fn field(&mut self, field: &'a Field) -> Read<'a, Value> {
        let value = match &field.kind {
            FieldKind::Single(domain) if domain.element == Type::Cell => {
                let allowed = self.allowed(domain)?;
                self.single(field, domain, &allowed).map(Value::Cell)
            }
            FieldKind::Single(domain) => {
                let allowed = self.allowed(domain)?;
                self.single(field, domain, &allowed).map(Value::Word)
            }
            FieldKind::List(length, domain) if domain.element == Type::Cell => {
                let mut cells = Buffer::<Cell>::new();
                self.list(field, length, domain, &mut cells).map(|()| cells.into())
            }
            FieldKind::List(length, domain) => {
                let mut words = Buffer::<i64>::new();
                self.list(field, length, domain, &mut words).map(|()| words.into())
            }
            FieldKind::Grid(Some(size), domain) => self.sized_grid(field, *size, domain),
            FieldKind::Grid(None, domain) => self.open_grid(field, domain),
            FieldKind::Records(length, fields) => self.records(field, length, fields),
        };
        // The limits on memory and time know no places.
        value.map_err(|trouble| match *trouble {
            Trouble::Fault(fault) => fault.or_at(field.span).into(),
            Trouble::Value(_) => trouble,
        })
    }

    pub(super) fn allowed(&mut self, domain: &Domain) -> Read<'a, Allowed> {
        Ok(Allowed::of(domain, |expr| self.terms.evaluate(expr).cloned())?)
    }

    #[inline(always)]
    pub(super) fn single<T: Element>(
        &mut self,
        field: &'a Field,
        domain: &'a Domain,
        allowed: &Allowed,
    ) -> Read<'a, T> {
        let (value, span) = self.element(field, domain, allowed)?;
        self.terms.set_span(field.slot, span);
        Ok(value)
    }

    #[inline(always)]
    pub(super) fn element<T: Element>(
        &mut self,
        field: &'a Field,
        domain: &'a Domain,
        allowed: &Allowed,
    ) -> Read<'a, (T, Span)> {
        let Some((element, span)) = T::take(&mut self.scanner, Token::of(domain), allowed) else {
            return Err(self.unreadable(field, domain));
        };
        if !element.is_in(allowed) {
            self.outside_range(field, domain, allowed, element.value(), span)?;
        }
        Ok((element, span))
    }

    #[cold]
    fn unreadable(&mut self, field: &'a Field, domain: &'a Domain) -> Box<Trouble<'a>> {
        let cause = if self.scanner.at_end() { Cause::Missing } else { Cause::Unreadable };
        Trouble::new(field, domain, cause, self.scanner.next_word())
    }

    /// Refuses the value, unless it is only beyond the judge's limit.
    #[cold]
    fn outside_range(
        &mut self,
        field: &'a Field,
        domain: &'a Domain,
        allowed: &Allowed,
        value: Value,
        span: Span,
    ) -> Read<'a, ()> {
        if let Some((first, limit, limit_span)) = self.judges_limit(field)
            && value.word() > limit
            && value.word() >= self.terms.evaluate(first)?.word()
            && !allowed.excepts(&value)
        {
            return Ok(self.beyond_limit(field, value.word(), span, (limit, limit_span))?);
        }
        Err(Trouble::new(field, domain, Cause::Refused(value, allowed.clone()), span))
    }

    /// For a field such as `n in 1..20` that later fields use: its start, and its literal end.
    fn judges_limit(&self, field: &Field) -> Option<(ExprId, i64, Span)> {
        let FieldKind::Single(domain) = &field.kind else { return None };
        let Range::Values(range) = domain.range else { return None };
        let ExprKind::Range(first, last) = self.program[range].kind else { return None };
        let ExprKind::Word(limit) = self.program[last].kind else { return None };
        let is_size = field.used_later && domain.element == Type::Integer;
        is_size.then_some((first, limit, self.program[last].span))
    }

    /// Reads a list onto the end of `items`.
    pub(super) fn list<T: Element>(
        &mut self,
        field: &'a Field,
        length: &'a Length,
        domain: &'a Domain,
        items: &mut Buffer<T>,
    ) -> Read<'a, ()> {
        let (end, allowed) = (self.end(field, length)?, self.allowed(domain)?);
        let (base, start, expected) = (items.len(), self.scanner, self.believable(end));
        items.reserve(expected)?;
        let is_short = end.count().is_some_and(|count| count <= SHORT_LIST);
        let mut seen = (domain.unique && !is_short).then(|| Seen::new(&allowed, expected));
        while self.goes_on(field, end, items.len() - base, Token::of(domain))? {
            let before = &items[base..];
            let step = || Step::Element { index: before.len(), of: end.count() };
            let (item, span) =
                self.element::<T>(field, domain, &allowed).map_err(|it| it.within(step()))?;
            let is_repeat = match &mut seen {
                Some(seen) => !seen.insert(item.key()),
                None => domain.unique && before.contains(&item),
            };
            if is_repeat {
                let cause = Cause::Repeated(item.value(), find(item, start, domain, &allowed));
                return Err(Trouble::new(field, domain, cause, span).within(step()));
            }
            items.push(item)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn end(&mut self, field: &'a Field, length: &'a Length) -> Read<'a, End<'a>> {
        Ok(match length {
            Length::Counted(count) => End::After(self.size(field, *count)?),
            Length::ToEnd => End::OfInput,
            Length::Until(marker) => End::AtMarker(marker),
        })
    }

    #[inline(always)]
    pub(super) fn size(&mut self, field: &Field, expr: ExprId) -> Read<'a, usize> {
        let size = self.terms.evaluate(expr)?.word();
        usize::try_from(size).map_err(|_| self.negative_size(field, expr, size).into())
    }

    /// How many values to make room for: none, if the text is too short for the claim.
    #[inline]
    pub(super) fn believable(&self, end: End) -> usize {
        end.count().filter(|&count| count <= self.scanner.bytes_left()).unwrap_or(0)
    }

    /// Whether a list that has `done` elements has another. It takes the marker that says no.
    #[inline(always)]
    pub(super) fn goes_on(
        &mut self,
        field: &Field,
        end: End,
        done: usize,
        token: Token,
    ) -> Read<'a, bool> {
        match end {
            End::After(count) => Ok(done < count),
            End::OfInput => Ok(!self.scanner.at_end()),
            End::AtMarker(marker) if self.scanner.marker(marker, token) => Ok(false),
            End::AtMarker(marker) if self.scanner.at_end() => {
                Err(self.missing_marker(field, marker).into())
            }
            End::AtMarker(_) => Ok(true),
        }
    }
}

/// Reads a list again for the first place of an element, which is not worth keeping for each.
#[cold]
fn find<T: Element>(wanted: T, mut scanner: Scanner, domain: &Domain, allowed: &Allowed) -> Span {
    let mut items = std::iter::from_fn(|| T::take(&mut scanner, Token::of(domain), allowed));
    items.find(|(item, _)| *item == wanted).expect("it has been read once").1
}
