//! Copying values and letting go of them, in ways that need no call.
//!
//! A value is a tag, some plain words and at most one counted pointer. The derived `Clone` and `Drop`
//! would branch on every tag. Here the forms that keep their pointer in one place share their code.

#![allow(unsafe_code)]

use std::mem::forget;
use std::rc::Rc;

use super::{List, Record, Shared, Value};

/// Gives `$body` with the pointer of a value, or `$none` if it has none.
macro_rules! with_pointer {
    ($value:expr, |$pointer:ident| $body:expr, else $none:expr) => {
        match $value {
            Value::List(List::Words(Shared { store: $pointer, .. })) => $body,
            Value::List(List::Cells(Shared { store: $pointer, .. })) => $body,
            Value::List(List::Values(Shared { store: $pointer, .. })) => $body,
            Value::List(List::Records($pointer)) | Value::Record(Record::Row($pointer, _)) => $body,
            Value::Record(Record::Flat($pointer)) => $body,
            Value::Record(Record::Mixed($pointer)) => $body,
            Value::Grid($pointer) => $body,
            Value::Map($pointer) => $body,
            Value::AllBut($pointer) => $body,
            Value::Word(_) | Value::Cell(_) | Value::Layer(_) | Value::List(List::Range { .. }) => {
                $none
            }
        }
    };
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        with_pointer!(self, |pointer| forget(Rc::clone(pointer)), else ());
        // SAFETY: all that it owns is that pointer, which has just been counted for the copy.
        unsafe { std::ptr::read(self) }
    }

    #[inline(always)]
    fn clone_from(&mut self, new: &Self) {
        self.share(new).unwrap_or_else(|| *self = new.clone());
    }
}

impl Value {
    /// Becomes the default, unless something would then have to be freed.
    #[inline(always)]
    pub fn let_go(&mut self) -> Option<()> {
        #[inline(always)]
        unsafe fn drop_if_shared<T>(pointer: &Rc<T>) -> Option<()> {
            // SAFETY: the caller forgets the pointer if it has been dropped.
            (Rc::strong_count(pointer) > 1).then(|| drop(unsafe { std::ptr::read(pointer) }))
        }
        // SAFETY: the value that holds the pointer is forgotten on the next line.
        unsafe { with_pointer!(&*self, |pointer| drop_if_shared(pointer)?, else ()) };
        forget(std::mem::take(self));
        Some(())
    }

    /// Becomes a copy of another value, unless something would then have to be freed.
    #[inline(always)]
    pub fn share(&mut self, new: &Self) -> Option<()> {
        self.let_go().map(|()| forget(std::mem::replace(self, new.clone())))
    }

    /// Empties a short list of words or cells that nothing else holds, and keeps its store for the next one.
    #[inline(always)]
    pub fn recycle(&mut self) -> Option<()> {
        match self {
            Self::List(List::Words(words)) => words.recycle(),
            Self::List(List::Cells(cells)) => cells.recycle(),
            _ => None,
        }
    }

    /// As [`Self::release`], unless something would have to be freed. A flat record holds nothing, and
    /// stays to be written over.
    #[inline(always)]
    pub fn try_release(&mut self) -> Option<()> {
        if self.let_go().is_some() || matches!(self, Self::Record(Record::Flat(_))) {
            Some(())
        } else {
            self.recycle()
        }
    }

    /// Leaves the default, or an empty list whose store can be used again.
    #[inline(never)]
    pub fn release(&mut self) {
        let recycled = match self {
            Self::List(List::Values(values)) => values.recycle(),
            _ => self.recycle(),
        };
        recycled.unwrap_or_else(|| *self = Self::default());
    }

    /// Becomes an empty list, in its own store if it can.
    #[inline(always)]
    pub fn emptied(&mut self) -> &mut List {
        if self.recycle().or_else(|| self.let_go()).is_none() {
            self.release();
        }
        if let Self::Word(_) = self {
            forget(std::mem::replace(self, Self::List(List::EMPTY)));
        }
        self.list_mut()
    }

    /// An assignment that calls no destructor for a word, which is what an unused register holds.
    #[inline(always)]
    pub fn replace(&mut self, new: Self) {
        match self {
            Self::Word(_) => forget(std::mem::replace(self, new)),
            _ => *self = new,
        }
    }
}
