//! Turns the engine's events into numbered steps, and hands on the selected ones.

use std::io;
use std::mem::take;

use super::board::Board;
use super::counter::StepCounter;
use super::legend::Legend;
use super::motion::Motion;
use super::page::{Page, Replay};
use super::pieces::{Roster, Snapshot, Tracker, shown};
use super::printer::Printer;
use super::ranking::CANDIDATES_SHOWN;
use super::scope::Names;
use super::search::SearchReport;
use super::selection::Selection;
use super::step::{Named, Pass, Printed, Scene, Step, StepNumber, Subject};
use crate::cases::Ran;
use crate::engine::{self, Event, Hooks, Interest, Observer, Settings, State};
use crate::ir::{BOARD, SlotId};
use crate::runtime::explain::loop_head;
use crate::runtime::input::Reader;
use crate::source::{Source, Span};

pub struct Recorder<'a> {
    subject: Subject<'a>,
    selection: &'a Selection,
    /// Is dropped if it cannot write, and the page goes on.
    printer: Option<Printer<'a>>,
    page: Option<Page<'a>>,
    /// As [`Hooks::work_limit`].
    pub work_limit: Option<u64>,
    written: io::Result<()>,
    any_selected: bool,
    counter: StepCounter,
    board: Board,
    pieces: Tracker,
    legend: Legend,
    names: Names<'a>,
    loops: Vec<Pass<'a>>,
    /// What to go back to after the inner steps that are under way, the outermost first.
    outside: Vec<Outside<'a>>,
    has_undone: bool,
    case: Option<(usize, usize)>,
    printed: Printed,
    /// The step of `input`, which waits for a following `kinds`, to have a legend.
    waiting: Option<Step<'a>>,
}

/// What the recorder knew before some inner steps. Undoing them is no step: the one after it has
/// the board and the pieces as after steps that were left out.
struct Outside<'a> {
    names: Names<'a>,
    /// Only for a look-ahead.
    pieces: Option<Snapshot>,
    /// Whether one of the inner steps has written to the board.
    wrote_board: bool,
}

/// How a traced run went.
pub struct Traced {
    /// Its `written` is the printer's.
    pub ran: Ran,
    /// How many the run took, as far as it went.
    pub steps: u64,
    pub any_selected: bool,
    pub replay: Option<Replay>,
}

impl<'a> Recorder<'a> {
    pub fn new(
        subject: Subject<'a>,
        selection: &'a Selection,
        printer: Option<Printer<'a>>,
        page: Option<Page<'a>>,
    ) -> Self {
        Self {
            subject,
            selection,
            printer,
            page,
            work_limit: None,
            written: Ok(()),
            any_selected: false,
            counter: StepCounter::new(subject.program),
            board: Board::default(),
            pieces: Tracker::default(),
            legend: Legend::without_kinds(subject),
            names: Names::of(subject.program),
            loops: Vec::new(),
            outside: Vec::new(),
            has_undone: false,
            case: None,
            printed: Printed::default(),
            waiting: None,
        }
    }

    /// Runs the rules until they end, or until no more steps are wanted.
    pub fn run(mut self, input: &Source, strict: bool, settings: Settings) -> Traced {
        let (program, work_limit) = (self.subject.program, self.work_limit);
        let mut reader = Reader::new(input, strict);
        let hooks = Hooks { observer: Some(&mut self), work_limit, ..Hooks::default() };
        let run = engine::run_with(program, settings, &mut reader, &mut io::sink(), hooks);
        let ran = Ran { written: self.written, ..Ran::new(run.result, reader) };
        let steps = self.counter.steps();
        let replay = self.page.map(|page| page.finish(steps, &self.legend, ran.fault(), input));
        Traced { ran, steps, any_selected: self.any_selected, replay }
    }

    fn printer_takes(&self, is_inner: bool) -> bool {
        self.printer.is_some() && (!is_inner || self.selection.inner)
    }

    fn page_takes(&self, is_inner: bool) -> bool {
        self.page.as_ref().is_some_and(|page| page.takes(is_inner))
    }

    fn is_watched(&self, is_inner: bool) -> bool {
        self.case.is_none_or(|(case, _)| self.selection.cases.holds(case as u64))
            && (self.printer_takes(is_inner) || self.page_takes(is_inner))
    }

    fn follow(&mut self, span: Span, event: Event, state: &mut State) {
        let is_step = self.counter.observe(span, &event);
        let program = self.subject.program;
        let fields: Vec<_>;
        let (kind, slots): (_, &[SlotId]) = match event {
            Event::Input => {
                fields = program.fields().iter().map(|field| field.slot).collect();
                ("assign", &fields)
            }
            Event::Assign(slot, _) => ("assign", &[slot]),
            Event::Pieces => ("add", &[]),
            Event::AssignPieces(layer, field) if program[layer].at() == field => ("move", &[]),
            Event::AssignPieces(..) => ("assign", &[]),
            Event::Verb(verb, _) if verb.signature().effect.changes_board() => {
                (verb.signature().name, &[BOARD])
            }
            Event::Verb(builtin, _) | Event::Flood(builtin, _) => (builtin.signature().name, &[]),
            Event::Winner(builtin, names, ..) => (builtin.signature().name, names),
            Event::Pick(report) if report.candidates > 0 => ("pick", report.names),
            Event::Pick(report) => {
                report.names.iter().for_each(|&slot| self.names.unset(slot));
                ("pick", &[])
            }
            Event::Skip { passes, .. } => {
                self.loops.last_mut().expect("a loop skips").number += passes;
                ("skip", &[])
            }
            Event::Search { .. } => ("search", &[]),
            Event::Cells(_) => ("cells", &[]),
            _ => return self.keep_track(span, event, state),
        };
        let names = self.note(slots, span, state);
        if is_step {
            let (number, writes_board) = (self.counter.number(), slots.contains(&BOARD));
            let step = Step { number, kind, span, names, writes_board, ..Step::default() };
            self.record(step, event, state);
        }
    }

    /// Takes in an event that is never a step.
    fn keep_track(&mut self, span: Span, event: Event, state: &mut State) {
        match event {
            Event::End => self.pieces.restore(Snapshot::default(), &state.pieces.rows),
            // The names of the case before are gone.
            Event::Case(number, count) => {
                self.case = Some((number, count));
                self.names = Names::of(self.subject.program);
                let changed_unseen = self.board.changed_unseen;
                self.board = Board { is_behind: true, changed_unseen, ..Board::default() };
            }
            Event::Enter { is_look_ahead } => {
                let pieces = is_look_ahead.then(|| self.pieces.present.clone());
                let names = self.names.clone();
                self.outside.push(Outside { names, pieces, wrote_board: false });
            }
            Event::Back => {
                let outside = self.outside.pop().expect("the run has gone inside");
                self.names = outside.names;
                self.board.is_behind |= outside.wrote_board;
                self.board.changed_unseen |= outside.wrote_board;
                self.board.catch_up_unseen(state);
                if let Some(pieces) = outside.pieces {
                    state.take_touched_pieces();
                    self.pieces.restore(pieces, &state.pieces.rows);
                    self.has_undone = true;
                }
            }
            Event::Output(text) => self.printed.push(text),
            Event::EnterLoop(statement) => {
                let (keyword, line) = (loop_head(statement).0, self.subject.line_of(span));
                self.loops.push(Pass { keyword, line, ..Pass::default() });
            }
            Event::Pass(slots) => {
                let names = self.note(slots, span, state);
                let pass = self.loops.last_mut().expect("a loop has been entered");
                if self.counter.is_at_search() && self.selection.has_kind("search") {
                    pass.visits.add(&names, state.pieces);
                }
                (pass.number, pass.names) = (pass.number + 1, names);
            }
            // That of a search that was a step has gone already.
            Event::LeaveLoop => self.loops.truncate(self.counter.depth),
            Event::Fault(names) if self.page.is_some() => self.record_error(span, names, state),
            _ => {}
        }
    }

    /// Reads the names that a statement has just set.
    fn note(&mut self, slots: &[SlotId], statement: Span, state: &State) -> Vec<Named<'a>> {
        let names = slots.iter().filter(|&&slot| slot != BOARD);
        names.map(|&slot| self.names.set(slot, state.value(slot), statement)).collect()
    }

    fn record(&mut self, mut step: Step<'a>, event: Event, state: &mut State) {
        let assigned = match event {
            Event::AssignPieces(_, field) if step.kind != "move" => Some(field),
            _ => None,
        };
        step.pieces = self.pieces.catch_up(state, assigned);
        step.printed = take(&mut self.printed);
        if let Some(outside) = self.outside.last_mut() {
            outside.wrote_board |= step.writes_board;
        }
        // A search's step stands where the search does, and not inside it.
        let search = self.loops.pop_if(|_| matches!(event, Event::Search { .. }));
        let is_watched = self.is_watched(step.number.inner.is_some());
        let lines = &self.selection.lines;
        let is_selected = is_watched
            && self.selection.may_include(step.number.step, step.kind)
            && (lines.is_empty() || lines.contains(&self.subject.line_of(step.span)));
        if !is_selected {
            self.pieces.add_unseen(step.pieces);
            self.board.is_behind |= step.writes_board;
            // A step that writes needs the board as it was just before. For any other, the copy can
            // catch up when it is shown.
            if is_watched && self.selection.may_include_a_write(self.counter.steps() + 1) {
                self.board.catch_up_unseen(state);
            }
            return;
        }

        self.any_selected = true;
        step.pieces = shown(step.pieces, &state.pieces.rows);
        self.board.catch_up_unseen(state);
        let Self { subject: Subject { program, .. }, board, legend, .. } = &*self;
        match (event, search) {
            (Event::Assign(_, key), _) => step.key = key.cloned(),
            (Event::Verb(verb, given), _) if self.page_takes(false) => {
                step.motion = Motion::of(program, verb, given, board, legend.empty, state.laws);
            }
            (Event::Search { path, exhausted }, Some(last)) => {
                step.search =
                    Some(SearchReport::of(last, path, exhausted, board.shape, state.pieces));
            }
            _ => {}
        }
        if self.page_takes(false) {
            // A search has no more use for the names that it declares.
            let offset = if step.search.is_some() { step.span.start } else { step.span.end };
            step.variables = self.values_of(self.names.visible_before(offset), state);
        }
        if step.writes_board {
            step.board = self.board.catch_up(state);
        }
        if matches!(event, Event::Input)
            && self.legend.entries.len() < self.subject.program.kinds().len()
        {
            self.waiting = Some(step);
        } else {
            self.show(step, event, state);
        }
    }

    /// A name with a value of the wrong sort is left out. It is of another instance of a `def` than
    /// the running one, or a `def` that calls itself has given it back to the outer call.
    fn values_of(&self, slots: impl Iterator<Item = SlotId>, state: &State) -> Vec<Named<'a>> {
        let names = slots.map(|slot| Named::new(self.subject.program, slot, state.value(slot)));
        names.filter(|it| state.pieces.fits(&it.value, it.ty)).collect()
    }

    /// The state in which the run fails, as the step after the last. Only a page shows it.
    fn record_error(&mut self, span: Span, failed: &[SlotId], state: &mut State) {
        let number = StepNumber { step: self.counter.steps() + 1, inner: None };
        let names = self.values_of(failed.iter().copied(), state);
        let pieces = shown(self.pieces.catch_up(state, None), &state.pieces.rows);
        self.board.is_behind = true;
        self.board.catch_up_unseen(state);
        let mut variables = self.values_of(self.names.visible_before(span.start), state);
        // In a `def`, the names of the passes that led there are out of scope, but tell the most.
        for named in self.loops.iter().rev().flat_map(|it| &it.names).chain(names.iter().rev()) {
            if variables.iter().all(|shown| shown.slot != named.slot) {
                variables.push(named.clone());
            }
        }
        let step =
            Step { number, kind: "error", span, names, pieces, variables, ..Step::default() };
        self.show(step, Event::Fault(failed), state);
    }

    fn show_waiting(&mut self, state: &State) {
        if let Some(step) = self.waiting.take() {
            self.show(step, Event::Input, state);
        }
    }

    fn show(&mut self, mut step: Step, event: Event, state: &State) {
        step.case = self.case;
        step.ahead = self.outside.iter().filter(|outside| outside.pieces.is_some()).count();
        step.board.after_gap = take(&mut self.board.changed_unseen);
        step.follows_undoing = take(&mut self.has_undone);
        step.earlier_pieces = self.pieces.take_unseen(&state.pieces.rows);
        let is_printed = self.printer_takes(step.number.inner.is_some()) && step.kind != "error";
        let Self { subject, board, legend, loops, pieces: Tracker { present, .. }, .. } = self;
        let roster = &Roster { layers: &subject.program.layers, present, pieces: state.pieces };
        let scene = Scene { subject: *subject, event, step: &step, board, roster, legend, loops };
        if let Some(printer) = self.printer.as_mut().filter(|_| is_printed)
            && let Err(error) = printer.print(&scene, self.selection)
        {
            (self.printer, self.written) = (None, Err(error));
        }
        self.page.iter_mut().for_each(|page| page.add(&scene));
    }
}

impl Observer for Recorder<'_> {
    fn observe(&mut self, span: Span, event: Event, state: &mut State) -> io::Result<()> {
        if let Event::Kinds = event {
            self.legend = Legend::of(self.subject, state);
        }
        self.show_waiting(state);
        if self.counter.steps() < self.selection.steps.last {
            self.follow(span, event, state);
        }
        let wants_more = self.counter.steps() < self.selection.steps.last
            && self.case.is_none_or(|(case, _)| case as u64 <= self.selection.cases.last)
            && (self.printer.is_some() || self.page.as_ref().is_some_and(Page::follows_the_run));
        // A run that is failing ends with its own error.
        let goes_on =
            wants_more || self.waiting.is_some() || matches!(event, Event::Fault(_) | Event::End);
        if goes_on { Ok(()) } else { Err(io::ErrorKind::Interrupted.into()) }
    }

    fn candidates_wanted(&self) -> usize {
        let is_wanted = self.is_watched(!self.outside.is_empty())
            && !self.counter.is_in_search()
            && self.selection.may_include(self.counter.steps() + 1, "pick");
        if is_wanted { CANDIDATES_SHOWN } else { 0 }
    }

    fn interest(&self) -> Interest {
        let is_wanted = self.is_watched(true)
            && !self.counter.is_in_search()
            && self.selection.steps.holds(self.counter.steps() + 1);
        match is_wanted {
            false => Interest::None,
            true if self.loops.is_empty() => Interest::Details,
            true => Interest::Plays,
        }
    }
}
