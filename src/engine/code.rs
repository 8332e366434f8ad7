//! What the IR compiles to: closures, each made for the types that it meets.

use super::machine::Machine;
use super::slots::Slots;
use crate::diagnostic::Fault;
use crate::source::Span;
use crate::value::{Cell, Value};

pub type Run<T> = Result<T, Fault>;
type Closure<T> = Box<dyn Fn(&mut Machine) -> Run<T>>;

/// A form that values take while they are worked out: a word, a cell, or any [`Value`].
pub trait Form: Clone + 'static {
    fn from_value(value: Value) -> Self;
    fn into_value(self) -> Value;
    fn in_slot(slots: &mut Slots, at: usize) -> &mut Self;
}

macro_rules! form {
    ($form:ty, $array:ident, |$value:ident| $from:expr, $into:expr) => {
        impl Form for $form {
            #[inline(always)]
            fn from_value($value: Value) -> Self {
                $from
            }

            #[inline(always)]
            fn into_value(self) -> Value {
                $into(self)
            }

            #[inline(always)]
            fn in_slot(slots: &mut Slots, at: usize) -> &mut Self {
                &mut slots.$array[at]
            }
        }
    };
}

// A word or a cell owns nothing, and forgetting it spares a call of `Value`'s destructor.
form!(i64, words, |value| std::mem::ManuallyDrop::new(value).word(), Value::Word);
form!(Cell, cells, |value| std::mem::ManuallyDrop::new(value).cell(), Value::Cell);
form!(Value, objects, |value| value, std::convert::identity);

/// An expression. Leaves are no closures, so reading one costs no call.
pub enum Code<T> {
    Constant(T),
    Slot(usize),
    Closure(Closure<T>),
}

impl<T: Form> Code<T> {
    pub fn new(closure: impl Fn(&mut Machine) -> Run<T> + 'static) -> Self {
        Self::Closure(Box::new(closure))
    }

    #[inline(always)]
    pub fn get(&self, m: &mut Machine) -> Run<T> {
        // Unwrapped and wrapped again, so that a leaf never goes through the call's memory.
        Ok(match self {
            Self::Slot(at) => T::in_slot(&mut m.slots, *at).clone(),
            Self::Closure(closure) => closure(m)?,
            Self::Constant(constant) => constant.clone(),
        })
    }

    /// Looks at the value, without copying one that a slot holds.
    #[inline(always)]
    pub fn peek<R>(&self, m: &mut Machine, look: impl FnOnce(&T) -> R) -> Run<R> {
        Ok(match self {
            Self::Slot(at) => look(T::in_slot(&mut m.slots, *at)),
            Self::Constant(constant) => look(constant),
            Self::Closure(closure) => look(&closure(m)?),
        })
    }

    /// The same expression in another form.
    pub fn convert<U: Form>(self) -> Code<U> {
        let mut code = Some(self);
        if let Some(same) = (&mut code as &mut dyn std::any::Any).downcast_mut::<Option<Code<U>>>()
        {
            return same.take().expect("it was just filled");
        }
        match code.expect("it was just filled") {
            Self::Constant(constant) => Code::Constant(U::from_value(constant.into_value())),
            code => Code::new(move |m| Ok(U::from_value(code.get(m)?.into_value()))),
        }
    }
}

/// An expression in whichever form its type has.
pub enum AnyCode {
    Word(Code<i64>),
    Cell(Code<Cell>),
    Object(Code<Value>),
}

impl AnyCode {
    #[inline(always)]
    pub fn get(&self, m: &mut Machine) -> Run<Value> {
        match self {
            Self::Word(code) => code.get(m).map(Value::Word),
            Self::Cell(code) => code.get(m).map(Value::Cell),
            Self::Object(code) => code.get(m),
        }
    }

    pub fn constant(&self) -> Option<Value> {
        match self {
            Self::Word(Code::Constant(word)) => Some(Value::Word(*word)),
            Self::Cell(Code::Constant(cell)) => Some(Value::Cell(*cell)),
            Self::Object(Code::Constant(object)) => Some(object.clone()),
            _ => None,
        }
    }

    /// Works it out into a slot.
    #[inline(always)]
    pub fn store(&self, m: &mut Machine, slot: usize) -> Run<()> {
        match self {
            Self::Word(code) => m.slots.words[slot] = code.get(m)?,
            Self::Cell(code) => m.slots.cells[slot] = code.get(m)?,
            Self::Object(code) => m.slots.objects[slot] = code.get(m)?,
        }
        Ok(())
    }
}

/// How a statement ends. It is a whole word so that a `Run<Flow>` comes back in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
pub enum Flow {
    Next,
    Break,
    Continue,
    /// The value, if there is one, is in [`Machine::returned`].
    Return,
}

pub struct Action(Closure<Flow>);

impl Action {
    pub fn new(closure: impl Fn(&mut Machine) -> Run<Flow> + 'static) -> Self {
        Self(Box::new(closure))
    }

    /// A statement that always goes on to the next.
    pub fn simple(closure: impl Fn(&mut Machine) -> Run<()> + 'static) -> Self {
        Self::new(move |m| closure(m).map(|()| Flow::Next))
    }

    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Run<Flow> {
        self.0(m)
    }
}

/// Statements, each with the place that its faults get if they have none.
pub struct Block(pub Vec<(Action, Span)>);

impl Block {
    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Run<Flow> {
        for (action, span) in &self.0 {
            match action.run(m) {
                Ok(Flow::Next) => {}
                Ok(flow) => return Ok(flow),
                Err(fault) => return Err(fault.or_at(*span)),
            }
        }
        Ok(Flow::Next)
    }
}
