//! `for`, `repeat`, `while` and `search`.

use std::rc::Rc;

use super::Lowering;
use super::emit::{Cleanup, Exit, Label};
use super::journal::changing;
use super::source::{Consumer, Pass};
use crate::compile::passes::Repetition;
use crate::ir::{
    self, Effects, ExprId, ExprKind, LoopKind, Query, SlotId, Statement, StatementKind,
    declared_in, each_statement,
};
use crate::runtime::cycle::{FIRST_CHECKPOINT, LoopState};
use crate::runtime::explain::loop_head;
use crate::runtime::limits::with_stack;
use crate::runtime::value::{NO_EPOCH, Type};
use crate::vm::code::{
    Blame, ContextKind, Counter, General, Holder, Offer, Op, State, StateName, Sweep, Watch,
};
use crate::vm::registers::{Reg, ScratchReg, Word, Words};

/// A search whose body is being lowered.
pub struct OpenSearch {
    search: ScratchReg,
    /// Each name of its state, with its words in the present state. An object has one: its number.
    state: Vec<(SlotId, Vec<Word>)>,
    cost: SlotId,
}

/// A loop whose code is being made.
struct Loop<'p> {
    statement: &'p Statement,
    /// Those of its body.
    effects: Effects,
    sweep: Option<OpenSweep>,
}

/// The registers of a sweep's epoch, and the names that may hold its pieces.
pub type OpenSweep = (Words<2>, Vec<SlotId>);

impl<'p> Lowering<'p> {
    /// What every loop starts with.
    fn start_loop(
        &mut self,
        statement: &'p Statement,
        body: &[Statement],
        detail: &str,
    ) -> Loop<'p> {
        let (keyword, head) = loop_head(statement);
        self.decide(head, keyword, None, vec![detail.to_owned()], None);
        self.start_hoisting(Repetition::Loop(statement.span.start));
        let sweep = self.start_sweep(self.effects.holders_in_loop(self.program, statement));
        Loop { statement, effects: self.effects.of_block(self.program, body), sweep }
    }

    pub(super) fn start_sweep(&mut self, holders: Option<Vec<SlotId>>) -> Option<OpenSweep> {
        let (holders, epoch) = (holders?, self.code.layout.words());
        self.set(epoch.word(0), NO_EPOCH[0]);
        Some((epoch, holders))
    }

    /// `result` is that of a call, which is a holder too.
    pub(super) fn sweep(&mut self, sweep: &Option<OpenSweep>, result: Option<(Reg, &Type)>) {
        let Some((epoch, names)) = sweep else { return };
        let mut holders = Vec::from_iter(result.map(|(home, ty)| (Holder::Name(home), ty.clone())));
        for &name in names {
            let home = self.homes[name.0].map(Holder::Name);
            let holder = self.state_name(name).map(Holder::States).into_iter().chain(home);
            holders.extend(holder.map(|it| (it, self.program[name].ty.clone())));
        }
        self.emit(Op::Sweep(Sweep { epoch: *epoch, holders }.into()));
    }

    /// Makes the code of one pass, in a context of its own, and gives that context.
    fn in_pass(
        &mut self,
        &Loop { statement, ref effects, ref sweep }: &Loop,
        kind: ContextKind,
        exits: [Label; 2],
        code: impl FnOnce(&mut Self),
    ) -> u32 {
        let outside = self.position.clone();
        let context = self.enter_context(kind, loop_head(statement).1);
        let varying = effects.assigned().chain(declared_in(std::slice::from_ref(statement)));
        self.position.varying = Some(Rc::new(varying.collect()));
        self.open.loops.push(exits.map(|label| self.exit(label)));
        self.sweep(sweep, None);
        self.open.repeats += 1;
        code(self);
        self.open.repeats -= 1;
        self.open.loops.pop();
        self.position = outside;
        context
    }

    /// The instruction that goes round, whose faults are the loop's.
    pub(super) fn next_pass(&mut self, op: Op, context: u32, start: Label) {
        let outer = self.position.context.replace(context);
        self.push(op, Blame::Context, Some(start));
        self.position.context = outer;
    }

    pub(super) fn for_loop(
        &mut self,
        statement: &'p Statement,
        query: &'p Query,
        body: &'p [Statement],
    ) {
        let detail = "its query is worked out first, and then the passes run";
        let open @ Loop { effects, .. } = &self.start_loop(statement, body, detail);
        let consumer = Consumer {
            effects: effects.clone(),
            may_stop: may_leave(body, true),
            drops_pieces: false,
        };
        let removable = |slot: &SlotId| matches!(&self.program[*slot].ty, Type::Piece(piece) if effects.writes.contains(&ir::State::Members(piece.layer)));
        let removable: Vec<_> = query.sources().filter(removable).collect();
        let began = self.code.layout.word();
        if !removable.is_empty() {
            self.emit(General::Now { to: began });
        }
        // The passes are counted for messages. The loop that gives the combinations may do that already.
        let own_counter: Counter = self.code.layout.words();
        let reset = self.code.instructions.len();
        self.set(own_counter.done(), 0);
        let mut counts_itself = false;
        let end = self.label();
        let visit: super::query::Visit = &mut |this, Pass { next, counter }| {
            counts_itself = counter.is_none();
            if counts_itself {
                let one = this.word(1);
                this.emit(Op::Add { to: own_counter.done(), a: own_counter.done(), b: one });
            }
            for &slot in &removable {
                let piece = this.home(slot).word();
                this.jump(Op::IfRemovedSince { piece, moment: began, when: true }, next);
            }
            let kind = ContextKind::Loop {
                counter: counter.unwrap_or(own_counter),
                names: query.slots().collect(),
            };
            this.open.loop_to_blame =
                Some(this.in_pass(open, kind, [next, end], |this| this.block(body)));
        };
        // The pieces that its query makes by looking ahead must be older than the first pass.
        let makes_pieces = open.sweep.is_some()
            && !self.effects.of_exprs(self.program, query.exprs()).adds_to.is_empty();
        if query.keys.is_empty()
            && !makes_pieces
            && consumer.can_follow(&self.later_effects(query, None))
        {
            self.each_combination(query, None, &consumer, visit);
        } else {
            self.each_stored(query, None, None, visit);
        }
        // An unrolled loop has no instruction that goes round.
        self.open.loop_to_blame = None;
        if !counts_itself {
            self.strike_out(reset);
        }
        self.place(end);
    }

    pub(super) fn repeat(
        &mut self,
        statement: &'p Statement,
        kind: LoopKind,
        body: &'p [Statement],
    ) {
        let open @ Loop { effects, .. } =
            &self.start_loop(statement, body, "its state is watched for a cycle");
        let counter: Counter = self.code.layout.words();
        let zero = self.word(0);
        let passes = match kind {
            LoopKind::Times(count) => self.not_negative(count, count, "number of passes"),
            // As an unsigned count it is never reached.
            LoopKind::Forever | LoopKind::UntilStable | LoopKind::While(_) => self.word(-1),
        };
        let first_look = self.word(FIRST_CHECKPOINT as i64);
        // Each of these sets two of the counter's words: `done` and `total`, and then the other two.
        self.emit(Op::MakeCell { to: counter.pair(0), row: zero, col: passes });
        self.emit(Op::MakeCell { to: counter.pair(2), row: first_look, col: zero });
        let until_stable = matches!(kind, LoopKind::UntilStable);
        let watch = Watch {
            scratch: self.scratch(),
            state: LoopState::new(self.program, effects),
            homes: self.homes_of(effects),
            open_ended: (!matches!(kind, LoopKind::Times(_)))
                .then_some((loop_head(statement).1, until_stable)),
        };
        let [start, next, end] = [self.label(), self.label(), self.label()];
        self.jump(Op::Jump, next);
        self.place(start);
        let context = ContextKind::Loop { counter, names: Vec::new() };
        let context = self.in_pass(open, context, [next, end], |this| match kind {
            LoopKind::UntilStable => this.pass_until_stable(body, effects, end),
            LoopKind::While(condition) => {
                this.branch(condition, false, end);
                this.block(body);
            }
            LoopKind::Forever | LoopKind::Times(_) => this.block(body),
        });
        self.place(next);
        self.next_pass(Op::NextPass { counter, watch: watch.into() }, context, start);
        self.place(end);
    }

    /// One pass, and a jump to `end` if it has changed nothing.
    fn pass_until_stable(&mut self, body: &'p [Statement], effects: &Effects, end: Label) {
        let (of, unchanged) = (changing(effects), self.code.layout.word());
        self.emit(General::Checkpoint { of, len: unchanged });
        self.cleanups.push(Cleanup::Keep(of));
        // `continue` ends the pass, so it comes to the comparison too.
        let compare = self.label();
        self.open.loops.last_mut().expect("this is in the loop")[0] =
            Exit::at(compare, self.cleanups.len());
        self.block(body);
        self.place(compare);
        self.cleanups.pop();
        self.emit(General::Keep { of, unchanged });
        let test = self.if_true(unchanged, true);
        self.jump(test, end);
    }

    pub(super) fn search(
        &mut self,
        statement: &'p Statement,
        head: &'p Query,
        cost: SlotId,
        body: &'p [Statement],
    ) {
        let detail = "its states are packed into words, and index an array where they are dense";
        let visits = self.start_loop(statement, body, detail);
        let search = self.scratch();
        let slots: Vec<_> = head.slots().collect();
        let width: usize = slots.iter().map(|&slot| self.width_of(slot)).sum();
        let mut is_breadth_first = true;
        each_statement(body, &mut |inner| {
            if let StatementKind::Go(arguments) = &inner.kind {
                is_breadth_first &= arguments.iter().all(|&(name, step)| {
                    name != cost || matches!(self.program[step].kind, ExprKind::Word(1))
                });
            }
        });
        // Every name before the first cell is one word.
        let cell = slots.iter().position(|&slot| self.program[slot].ty == Type::Cell);
        let lowest = cell.map_or(width - 1, |before| before + 1);
        self.emit(General::StartSearch { search, width, lowest, is_breadth_first });
        self.scoped(|this| {
            this.each_combination(head, None, &Consumer::default(), &mut |this, _| {
                let state =
                    slots.iter().flat_map(|&slot| this.state_words(search, this.home(slot)));
                let (state, step) = (state.collect(), this.word(0));
                this.emit(Op::Offer(Offer { search, state, step, is_start: true }.into()));
            });
        });
        let mut state =
            State { words: Vec::new(), objects: Vec::new(), cost: self.bind_new(cost).word() };
        let mut open = OpenSearch { search, state: Vec::new(), cost };
        for &slot in &slots {
            let words = match self.bind_new(slot) {
                Reg::Object(object) => {
                    let number = self.code.layout.word();
                    state.objects.push((number, object));
                    vec![number]
                }
                scalar => scalar.words(),
            };
            state.words.extend(&words);
            open.state.push((slot, words));
        }
        let [start, next, end] = [self.label(), self.label(), self.label()];
        self.jump(Op::Jump, next);
        self.place(start);
        self.open.searches.push(open);
        let context = ContextKind::Search { search, names: statement.declared() };
        let context = self.in_pass(&visits, context, [next, end], |this| this.block(body));
        self.open.searches.pop();
        self.place(next);
        self.next_pass(Op::NextState { search, state: state.into() }, context, start);
        self.place(end);
    }

    /// The words that a name takes in a state, or in a row of words.
    pub(super) fn width_of(&self, slot: SlotId) -> usize {
        1 + usize::from(self.program[slot].ty == Type::Cell)
    }

    pub(super) fn go(&mut self, arguments: &[(SlotId, ExprId)]) {
        let open = self.open.searches.last().expect("the checker has seen a search round this");
        let (search, present, cost) = (open.search, open.state.clone(), open.cost);
        let given: Vec<_> = arguments
            .iter()
            .map(|&(name, value)| (name, self.state_words_of(search, value)))
            .collect();
        let given =
            |slot| given.iter().find(|(name, _)| *name == slot).map(|(_, words)| words.clone());
        let step = given(cost).map_or(self.word(1), |words| words[0]);
        let state =
            present.into_iter().flat_map(|(slot, words)| given(slot).unwrap_or(words)).collect();
        self.emit(Op::Offer(Offer { search, state, step, is_start: false }.into()));
    }

    /// An object that a look-ahead gives is numbered before that is undone, which would copy it.
    fn state_words_of(&mut self, search: ScratchReg, id: ExprId) -> Vec<Word> {
        if let ExprKind::After { value, action } = self.program[id].kind
            && !(self.program[id].ty.is_scalar() || self.program[id].ty.holds_pieces())
            && !self.is_kept(id)
        {
            let mut words = Vec::new();
            self.look_ahead(action, value, None, |this| {
                words = with_stack(|| this.state_words_of(search, value))
            });
            return words;
        }
        let value = self.value(id);
        self.state_words(search, value)
    }

    fn state_words(&mut self, search: ScratchReg, value: Reg) -> Vec<Word> {
        let Reg::Object(object) = value else { return value.words() };
        let to = self.code.layout.word();
        self.emit(General::Intern { to, search, object });
        vec![to]
    }

    /// `None` unless it is a name of the innermost search.
    pub(super) fn state_name(&self, name: SlotId) -> Option<StateName> {
        let open = self.open.searches.last()?;
        let position = open.state.iter().position(|&(slot, _)| slot == name)?;
        let offset = open.state[..position].iter().map(|(_, words)| words.len()).sum();
        Some(StateName { search: open.search, home: self.home(name), offset })
    }
}

/// Whether a block may `return`, or `break` out of the loop that it is directly in.
fn may_leave(block: &[Statement], breaks_count: bool) -> bool {
    use StatementKind::{Break, For, Loop, Return, Search};
    block.iter().any(|statement| {
        let breaks_count =
            breaks_count && !matches!(statement.kind, For { .. } | Loop { .. } | Search { .. });
        match statement.kind {
            Return(_) => true,
            Break => breaks_count,
            _ => {
                statement.blocks().iter().any(|inner| with_stack(|| may_leave(inner, breaks_count)))
            }
        }
    })
}
