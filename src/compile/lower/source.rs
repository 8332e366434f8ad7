//! Goes through a list an element at a time, without building it where that cannot be told.
//!
//! The language works a list out in full before anything uses it. Making each element just before
//! its use gives the same output and exit code unless the consumer changes what later elements read,
//! or prints or stops before one of them would have failed. [`Consumer::can_follow`] says which.
//!
//! Nothing here opens a scope: what a loop holds is let go of with its consumer's scope, so the
//! consumer can simply jump out.

use super::Lowering;
use super::emit::Label;
use super::expr::read_element;
use crate::ir::{Comprehension, Effects, ExprId, ExprKind};
use crate::runtime::builtins::Builtin;
use crate::runtime::limits::with_stack;

use crate::vm::code::{Counter, Failure, General, Op};
use crate::vm::registers::{Reg, Word};

/// What the code that gets the elements does between one and the next.
#[derive(Clone, Default)]
pub struct Consumer {
    pub effects: Effects,
    pub may_stop: bool,
    /// The query makes pieces by looking ahead, and none outlasts its combination.
    pub drops_pieces: bool,
}

impl Consumer {
    pub fn stopping() -> Self {
        Self { may_stop: true, ..Self::default() }
    }

    /// Whether the work for later elements, which has these effects, can wait for their turn.
    pub fn can_follow(&self, later: &Effects) -> bool {
        let would_hide_a_fault = later.fails && (self.may_stop || self.effects.prints);
        // The consumer's own sweeps would free a new piece that is still on its way to it.
        later.adds_to.is_empty()
            && !would_hide_a_fault
            && !later.depends_on(&self.effects)
            && later.fails_alike(&self.effects)
    }
}

/// One pass of a loop.
#[derive(Clone, Copy)]
pub struct Pass {
    /// Where the next one starts.
    pub next: Label,
    /// It counts the passes that get this far, if there is one that does.
    pub counter: Option<Counter>,
}

/// Makes the code for one element.
pub type Body<'b, 'p> = &'b mut dyn FnMut(&mut Lowering<'p>, Reg, Pass);

impl<'p> Lowering<'p> {
    /// Whether [`Self::each`] can go through it with no list built.
    pub(super) fn is_produced(&self, list: ExprId) -> bool {
        match &self.program[list].kind {
            _ if self.is_kept(list) => false,
            ExprKind::Comprehension(_) => true,
            ExprKind::Call(function, _) => {
                self.inlined_expression(*function).is_some_and(|body| self.is_produced(body))
            }
            ExprKind::Builtin { builtin: Builtin::Take, .. } => self.taken_from(list).is_some(),
            _ => self.can_walk(list),
        }
    }

    /// The list and the count of a `take` that can stop its list.
    pub(super) fn taken_from(&self, take: ExprId) -> Option<(ExprId, ExprId)> {
        let list = self.program.argument(take, "list")?;
        let fits = self.is_produced(list) && !self.effects.of_expr(self.program, take).refuses;
        fits.then_some((list, self.program.argument(take, "count")?))
    }

    pub(super) fn each(&mut self, list: ExprId, consumer: &Consumer, body: Body<'_, 'p>) {
        with_stack(|| self.each_by_form(list, consumer, body));
    }

    fn each_by_form(&mut self, list: ExprId, consumer: &Consumer, body: Body<'_, 'p>) {
        let program = self.program;
        let element = program[list].ty.element().expect("it is a list");
        if let Some(elements) = self.few_elements(list, consumer) {
            return self.unroll(&elements, body);
        }
        match &program[list].kind {
            _ if self.is_kept(list) => {}
            ExprKind::Comprehension(inner)
                if consumer.can_follow(&self.later_effects(&inner.query, Some(inner.element))) =>
            {
                return self.each_element(inner, None, consumer, body);
            }
            ExprKind::Call(function, arguments)
                if let Some(inner) = self.inlined_expression(*function) =>
            {
                let outside = self.position.clone();
                return self.inside_call(list, *function, arguments, |this| {
                    this.each(inner, consumer, &mut |this, element, pass| {
                        let inside = std::mem::replace(&mut this.position, outside.clone());
                        body(this, element, pass);
                        this.position = inside;
                    });
                });
            }
            ExprKind::Builtin { builtin: Builtin::Take, .. }
                if let Some((inner, count)) = self.taken_from(list) =>
            {
                return self.each_taken(list, inner, count, consumer, body);
            }
            &ExprKind::Range(first, last) => {
                let (counter, to) = (self.code.layout.words(), self.code.layout.word());
                let [first, last] = [first, last].map(|end| self.value(end).word());
                self.emit_for(list, Op::StartRange { counter, first, last });
                let next = Op::NextInteger { to, counter };
                return self.go_round(next, Reg::Word(to), counter, body);
            }
            ExprKind::Builtin { builtin: Builtin::Reverse, arguments, .. } => {
                return self.each_backwards(arguments[0].expect("the list is required"), body);
            }
            _ if self.can_walk(list) => return self.walk(list, consumer, body),
            _ => {}
        }
        let list = self.stable(list).object();

        let counter = self.code.layout.words();
        self.emit(Op::StartList { counter, list });
        let element = self.local(element);
        let next = match element {
            Reg::Word(to) => Op::NextWord { to, counter, list },
            Reg::Cell(to) => Op::NextCell { to, counter, list },
            Reg::Object(to) => Op::NextObject { to, counter, list },
        };
        self.go_round(next, element, counter, body);
    }

    /// Counts down a range, or down the indices of another list.
    fn each_backwards(&mut self, list: ExprId, body: Body<'_, 'p>) {
        let (counter, upward) = (self.code.layout.words(), self.code.layout.word());
        let (first, last, stored) = match self.program[list].kind {
            ExprKind::Range(first, last) => {
                (self.stable(first).word(), self.stable(last).word(), None)
            }
            _ => {
                let (stored, last) = (self.stable(list).object(), self.code.layout.word());
                self.emit_for(list, Op::Length { to: last, list: stored });
                (self.word(1), last, Some(stored))
            }
        };
        self.emit_for(list, Op::StartRange { counter, first, last });
        let (ty, downward) = (&self.program[list].ty, self.code.layout.word());
        let element =
            stored.map_or(Reg::Word(downward), |_| self.local(ty.element().expect("it is a list")));
        self.go_round(
            Op::NextInteger { to: upward, counter },
            element,
            counter,
            &mut |this, _, pass| {
                this.emit(Op::Subtract { to: downward, a: upward, b: first });
                this.emit(Op::Subtract { to: downward, a: last, b: downward });
                stored
                    .into_iter()
                    .for_each(|it| this.emit(read_element(ty, it, Reg::Word(downward), element)));
                body(this, element, pass);
            },
        );
    }

    /// A loop that `next` goes round.
    pub(super) fn go_round(
        &mut self,
        next: Op,
        element: Reg,
        counter: Counter,
        body: Body<'_, 'p>,
    ) {
        let [start, end] = [self.label(), self.label()];
        self.jump(Op::Jump, end);
        self.place(start);
        self.open.repeats += 1;
        body(self, element, Pass { next: end, counter: Some(counter) });
        self.open.repeats -= 1;
        self.place(end);
        match self.open.loop_to_blame.take() {
            Some(context) => self.next_pass(next, context, start),
            None => self.jump(next, start),
        }
    }

    /// The element of a query, as the consumer of its combinations.
    pub(super) fn consumer_of(&self, list: &Comprehension, may_stop: bool) -> Consumer {
        let effects = self.effects.of_expr(self.program, list.element);
        let drops_pieces = !self.program[list.element].ty.holds_pieces()
            && self.makes_pieces(&list.query.clauses, Some(list.element));
        Consumer { effects, may_stop, drops_pieces }
    }

    /// The elements of a query, in the order of its keys; with `limit`, only so many are wanted.
    pub(super) fn each_element(
        &mut self,
        list: &'p Comprehension,
        limit: Option<Word>,
        consumer: &Consumer,
        body: Body<'_, 'p>,
    ) {
        let mut own = self.consumer_of(list, consumer.may_stop);
        own.effects.add(&consumer.effects);
        self.each_in_order(&list.query, None, limit, &own, &mut |this, pass| {
            let element = this.stable(list.element);
            body(this, element, pass);
        });
    }

    /// A count, in a register of its own. If it is negative, the fault is that of `blamed`.
    pub(super) fn not_negative(
        &mut self,
        blamed: ExprId,
        count: ExprId,
        what: &'static str,
    ) -> Word {
        let (number, zero) = (self.code.layout.word(), self.word(0));
        self.value_into(count, Reg::Word(number));
        self.unless(Op::IfLessOrEqual { a: zero, b: number }, |this| {
            this.emit_for(blamed, General::Fail(Failure::Negative { number, what }));
        });
        number
    }

    pub(super) fn each_taken(
        &mut self,
        take: ExprId,
        list: ExprId,
        count: ExprId,
        consumer: &Consumer,
        body: Body<'_, 'p>,
    ) {
        let left = self.not_negative(take, count, "count");
        if self.is_ray(list) {
            let (to, counter) = (self.code.layout.words(), self.code.layout.words());
            self.start_ray(list, to, counter, Some(left));
            return self.go_round(Op::NextOnRay { to, counter }, Reg::Cell(to), counter, body);
        }
        let [zero, one] = [self.word(0), self.word(1)];
        let end = self.label();
        let consumer = Consumer { may_stop: true, ..consumer.clone() };
        let body: Body = &mut |this, element, pass| {
            this.jump(Op::IfEqual { a: left, b: zero }, end);
            this.emit(Op::Subtract { to: left, a: left, b: one });
            body(this, element, pass);
            // One that has all it wants need not look for the next.
            this.jump(Op::IfEqual { a: left, b: zero }, end);
        };
        match &self.program[list].kind {
            ExprKind::Comprehension(inner)
                if consumer.can_follow(&self.later_effects(&inner.query, Some(inner.element))) =>
            {
                self.each_element(inner, Some(left), &consumer, body);
            }
            _ => self.each(list, &consumer, body),
        }
        self.place(end);
    }
}
