//! The registers that a call of a `def` from inside itself must keep, and the stack where they wait.

use std::mem::swap;
use std::rc::Rc;

use super::registers::{Object, Registers, ScratchReg, Scratches, Word};
use super::scratch::Scratch;
use crate::runtime::value::Value;

/// A call lists at most this many registers itself. It shares the others with the calls round it, or
/// the lists together would be quadratic in the size of a `def`.
const MOST_LISTED: usize = 64;

/// A count of each sort of register has them in this order.
const WORDS: usize = 0;
const OBJECTS: usize = 1;
const SCRATCHES: usize = 2;

#[derive(Clone, Copy)]
pub enum Register {
    Word(Word),
    Object(Object),
    Scratch(ScratchReg),
}

/// The registers that the code made so far may still need, oldest first. Constants are never among them.
#[derive(Default)]
pub struct Liveness {
    registers: Vec<Register>,
    /// The first [`MOST_LISTED`] of them, the first twice as many, and so on.
    shared: Vec<Rc<Live>>,
}

#[derive(Default)]
pub struct Live {
    words: Vec<Word>,
    objects: Vec<Object>,
    scratches: Vec<ScratchReg>,
    older: Option<Rc<Live>>,
    /// How many of each sort it has, with the older ones.
    total: [usize; 3],
}

impl Liveness {
    pub fn push(&mut self, register: Register) {
        self.registers.push(register);
    }

    pub fn len(&self) -> usize {
        self.registers.len()
    }

    pub fn truncate(&mut self, len: usize) {
        self.registers.truncate(len);
        self.shared.truncate(len / MOST_LISTED);
    }

    pub fn now(&mut self) -> Live {
        loop {
            let rest = &self.registers[self.shared.len() * MOST_LISTED..];
            let mut live = Live { older: self.shared.last().cloned(), ..Live::default() };
            for &register in rest.iter().take(MOST_LISTED) {
                match register {
                    Register::Word(word) => live.words.push(word),
                    Register::Object(object) => live.objects.push(object),
                    Register::Scratch(scratch) => live.scratches.push(scratch),
                }
            }
            let own = [live.words.len(), live.objects.len(), live.scratches.len()];
            live.total = [WORDS, OBJECTS, SCRATCHES]
                .map(|sort| own[sort] + live.older.as_ref().map_or(0, |it| it.total[sort]));
            if rest.len() <= MOST_LISTED {
                return live;
            }
            self.shared.push(live.into());
        }
    }
}

/// Objects and scratches are swapped with those on the stack. So what lies above its top are the empty
/// stores that an earlier call left, and a call seldom allocates.
#[derive(Default)]
pub struct Waiting {
    words: Vec<i64>,
    objects: Vec<Value>,
    #[expect(clippy::vec_box, reason = "they are swapped with those of the registers")]
    scratches: Vec<Box<Scratch>>,
    /// How many of each sort are waiting.
    top: [usize; 3],
}

impl Waiting {
    #[inline(always)]
    pub fn save(&mut self, live: &Live, r: &mut Registers, scratches: &mut Scratches) {
        let base = self.top;
        self.top = [WORDS, OBJECTS, SCRATCHES].map(|stack| base[stack] + live.total[stack]);
        if self.top[WORDS] > self.words.len()
            || self.top[OBJECTS] > self.objects.len()
            || self.top[SCRATCHES] > self.scratches.len()
        {
            self.grow();
        }
        self.exchange(live, base, r, scratches, |register, kept| *kept = *register, |_| {});
    }

    #[inline(always)]
    pub fn restore(&mut self, live: &Live, r: &mut Registers, scratches: &mut Scratches) {
        self.top = [WORDS, OBJECTS, SCRATCHES].map(|stack| self.top[stack] - live.total[stack]);
        // The next call may give such an object to a register of another type.
        #[inline(always)]
        fn empty(object: &mut Value) {
            object.let_go().or_else(|| object.recycle()).unwrap_or_else(|| object.release())
        }
        self.exchange(live, self.top, r, scratches, |register, kept| *register = *kept, empty);
    }

    #[cold]
    fn grow(&mut self) {
        self.words.resize(self.top[WORDS].max(self.words.len()), 0);
        self.objects.resize(self.top[OBJECTS].max(self.objects.len()), Value::default());
        self.scratches.resize_with(self.top[SCRATCHES].max(self.scratches.len()), Box::default);
    }

    #[inline(always)]
    fn exchange(
        &mut self,
        live: &Live,
        base: [usize; 3],
        r: &mut Registers,
        scratches: &mut Scratches,
        copy: impl Fn(&mut i64, &mut i64),
        prepare: impl Fn(&mut Value),
    ) {
        for part in std::iter::successors(Some(live), |part| part.older.as_deref()) {
            let start = |stack: usize, len: usize| base[stack] + part.total[stack] - len;
            for (&word, kept) in
                part.words.iter().zip(&mut self.words[start(WORDS, part.words.len())..])
            {
                copy(&mut r[word], kept);
            }
            for (&object, kept) in
                part.objects.iter().zip(&mut self.objects[start(OBJECTS, part.objects.len())..])
            {
                prepare(&mut r[object]);
                swap(&mut r[object], kept);
            }
            for (&scratch, kept) in part
                .scratches
                .iter()
                .zip(&mut self.scratches[start(SCRATCHES, part.scratches.len())..])
            {
                swap(&mut scratches[scratch], kept);
            }
        }
    }
}
