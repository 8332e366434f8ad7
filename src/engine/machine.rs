//! The state of a run.

use std::io::{self, Write};
use std::rc::Rc;
use std::time::Instant;

use super::board::Board;
use super::clock::Clock;
use super::code::Run;
use super::compile::{Compiler, Function};
use super::observe::{Event, Observer};
use super::slots::{Home, Rows, Slots};
use super::{Hooks, Settings};
use crate::builtins::{Laws, World};
use crate::diagnostic::{Diagnostic, Fault, codes::run};
use crate::input::{Scope, Supply};
use crate::ir::{BOARD, ExprId, Program, SlotId};
use crate::source::Span;
use crate::value::{Buffer, Cell, Grid, List, Shape, Value};

pub struct Machine<'a> {
    pub slots: Slots,
    pub board: Board,
    pub laws: Laws,
    pub clock: Clock<'a>,
    pub program: &'a Program,
    pub functions: &'a [Function],
    pub call_depth: usize,
    pub returned: Value,
    /// The cells that the running `for` loops go over.
    pub pending_cells: Buffer<Cell>,
    /// How many times anything was printed.
    pub prints: u64,
    pub input: Option<&'a mut dyn Supply>,
    pub observer: Option<&'a mut dyn Observer>,
    /// Above 0 inside queries and look-aheads, whose steps are not the run's own.
    pub muted: usize,
    pub write_error: Option<io::Error>,
    compiler: &'a Compiler<'a>,
    output: &'a mut dyn Write,
    spare_rows: Vec<Rows>,
    spare_marks: Buffer<bool>,
}

impl<'a> Machine<'a> {
    pub fn new<'h: 'a>(
        compiler: &'a Compiler<'a>,
        functions: &'a [Function],
        settings: Settings,
        input: &'a mut dyn Supply,
        output: &'a mut dyn Write,
        hooks: Hooks<'h>,
    ) -> Self {
        Self {
            slots: Slots::new(compiler.program.slots.len()),
            board: Board::default(),
            laws: Laws::standard().expect("no memory limit is in force yet"),
            clock: Clock::new(
                settings.time_limit,
                hooks.work_limit,
                hooks.progress.map(|report| report as _),
            ),
            program: compiler.program,
            functions,
            call_depth: 0,
            returned: Value::default(),
            pending_cells: Buffer::new(),
            prints: 0,
            input: Some(input),
            observer: hooks.observer.map(|observer| observer as _),
            muted: 0,
            write_error: None,
            compiler,
            output,
            spare_rows: Vec::new(),
            spare_marks: Buffer::new(),
        }
    }

    /// Empty rows whose memory may be from an earlier query.
    #[inline]
    pub fn borrow_rows(&mut self) -> Rows {
        self.spare_rows.pop().unwrap_or_default()
    }

    #[inline]
    pub fn return_rows(&mut self, mut rows: Rows) {
        rows.clear();
        self.spare_rows.push(rows);
    }

    /// The board as a value. The next write will copy it, and that is counted here.
    pub fn snapshot(&mut self) -> Run<Rc<Grid>> {
        self.clock.spend(self.board.shape().size() / 16)?;
        self.board.grid().cloned()
    }

    pub fn value_of(&mut self, slot: SlotId) -> Run<Value> {
        match slot {
            BOARD => self.snapshot().map(Value::Grid),
            _ => Ok(self.slots.get(Home::of(self.program, slot))),
        }
    }

    /// Counts the work of one pass over a value.
    #[inline]
    pub fn spend_on(&mut self, value: &Value) -> Run<()> {
        match value {
            Value::List(List::Values(items)) => self.spend_on_nested(items),
            Value::List(list) => self.clock.spend(list.len()),
            Value::Grid(grid) => self.clock.spend(grid.values().len()),
            _ => Ok(()),
        }
    }

    /// Lists that share their parts may be far larger to walk than to hold.
    fn spend_on_nested(&mut self, items: &[Value]) -> Run<()> {
        self.clock.spend(items.len())?;
        match items.first() {
            Some(Value::List(List::Values(_))) => {
                items.iter().try_for_each(|item| self.spend_on(item))
            }
            _ => Ok(()),
        }
    }

    /// Does work that is not the run's own, with an allowance in place of the run's limits.
    pub fn off_the_clock<T>(&mut self, allowance: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let began = Instant::now();
        let clock = std::mem::replace(&mut self.clock, Clock::new(None, Some(allowance), None));
        let result = work(self);
        self.clock = clock;
        self.clock.leave_out(began.elapsed());
        result
    }

    pub fn emit(&mut self, span: Span, event: Event) -> Run<()> {
        let Some(observer) = self.observer.take_if(|_| self.muted == 0) else { return Ok(()) };
        let began = Instant::now();
        let result = observer.observe(span, event, self);
        self.clock.excuse(began);
        self.observer = Some(observer);
        result.map_err(|error| self.abandon(error))
    }

    /// Keeps the real cause, and gives a fault that only unwinds the run.
    fn abandon(&mut self, error: io::Error) -> Fault {
        self.write_error = Some(error);
        Diagnostic::unplaced(run::TIME_LIMIT, "the run was abandoned").into()
    }
}

impl World for Machine<'_> {
    fn laws(&self) -> &Laws {
        &self.laws
    }

    fn shape(&self) -> Shape {
        self.board.shape()
    }

    fn board(&mut self) -> Run<Rc<Grid>> {
        self.board.grid().cloned()
    }

    fn board_mut(&mut self) -> Run<&mut Grid> {
        self.board.grid_mut()
    }

    fn replace_board(&mut self, grid: Grid) {
        self.board.replace(Rc::new(grid));
    }

    fn read(&mut self, cells: &[Cell], values: &mut [i64]) -> Run<()> {
        self.board.read_into(cells, values)
    }

    fn put(&mut self, cells: &[Cell], values: &[i64]) -> Run<()> {
        self.board.write_all(cells, values.iter().copied())
    }

    fn fill(&mut self, cells: &[Cell], value: i64) -> Run<()> {
        self.board.write_all(cells, std::iter::repeat(value))
    }

    fn write(&mut self, text: &str) -> Run<()> {
        self.prints += 1;
        self.clock.spend(text.len())?;
        self.output.write_all(text.as_bytes()).map_err(|error| self.abandon(error))?;
        self.emit(Span::default(), Event::Output(text))
    }

    fn spend(&mut self, work: usize) -> Run<()> {
        self.clock.spend(work)
    }

    fn spare_marks(&mut self) -> Option<&mut Buffer<bool>> {
        Some(&mut self.spare_marks)
    }

    fn allows(&mut self, via: usize, from: Cell, to: Cell) -> Run<bool> {
        self.muted += 1;
        let allowed =
            self.functions[via].call_with(self, [from, to].map(Value::Cell), |_, fault| fault)?;
        self.muted -= 1;
        Ok(allowed.word() != 0)
    }
}

impl Scope for Machine<'_> {
    fn evaluate(&mut self, expr: ExprId) -> Run<Value> {
        self.compiler
            .on_demand(expr)
            .get(self)
            .map_err(|fault| fault.or_at(self.program[expr].span))
    }

    fn set(&mut self, slot: SlotId, value: Value) {
        match (slot, value) {
            (BOARD, Value::Grid(grid)) => self.board.replace(grid),
            (_, value) => self.slots.set(slot.0, value),
        }
    }

    fn spend(&mut self, work: usize) -> Run<()> {
        self.clock.spend(work)
    }
}
