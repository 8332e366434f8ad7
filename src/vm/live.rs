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

impl Live {
    /// This list, and then those that it shares.
    fn parts(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |part| part.older.as_deref())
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
        self.top[WORDS] += live.total[WORDS];
        if self.top[WORDS] > self.words.len() {
            self.words.resize(self.top[WORDS], 0);
        }
        self.copy_words(live, r, |register, kept| *kept = *register);
        if live.total[OBJECTS] + live.total[SCRATCHES] > 0 {
            self.swap_objects::<true>(live, r, scratches);
        }
    }

    #[inline(always)]
    pub fn restore(&mut self, live: &Live, r: &mut Registers, scratches: &mut Scratches) {
        self.copy_words(live, r, |register, kept| *register = *kept);
        self.top[WORDS] -= live.total[WORDS];
        if live.total[OBJECTS] + live.total[SCRATCHES] > 0 {
            self.swap_objects::<false>(live, r, scratches);
        }
    }

    #[inline(always)]
    fn copy_words(&mut self, live: &Live, r: &mut Registers, copy: impl Fn(&mut i64, &mut i64)) {
        let mut end = self.top[WORDS];
        for Live { words, .. } in live.parts() {
            end -= words.len();
            let kept = &mut self.words[end..][..words.len()];
            words.iter().zip(kept).for_each(|(&word, kept)| copy(&mut r[word], kept));
        }
    }

    /// It is out of line, so that a call with only words to keep is short.
    #[inline(never)]
    fn swap_objects<const SAVES: bool>(
        &mut self,
        live: &Live,
        r: &mut Registers,
        scratches: &mut Scratches,
    ) {
        let mut next = self.top;
        for sort in [OBJECTS, SCRATCHES] {
            next[sort] -= if SAVES { 0 } else { live.total[sort] };
            self.top[sort] = next[sort] + if SAVES { live.total[sort] } else { 0 };
        }
        if self.top[OBJECTS] > self.objects.len() || self.top[SCRATCHES] > self.scratches.len() {
            self.grow();
        }
        for part in live.parts() {
            for &object in &part.objects {
                let held = &mut r[object];
                if !SAVES {
                    // The next call may give it to a register of another type.
                    held.let_go().or_else(|| held.recycle()).unwrap_or_else(|| held.release());
                }
                swap(held, &mut self.objects[next[OBJECTS]]);
                next[OBJECTS] += 1;
            }
            for &scratch in &part.scratches {
                swap(&mut scratches[scratch], &mut self.scratches[next[SCRATCHES]]);
                next[SCRATCHES] += 1;
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.objects.resize(self.top[OBJECTS].max(self.objects.len()), Value::default());
        self.scratches.resize_with(self.top[SCRATCHES].max(self.scratches.len()), Box::default);
    }
}
