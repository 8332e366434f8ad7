//! The instructions, each with its operands and what it does.
//!
//! `If…` jumps if its test comes out as `when`. `Next…` jumps if there is another element.

use std::rc::Rc;

use super::Machine;
use super::code::{
    Call, Counter, General, KindOperand, MOST_NEIGHBOURS, Neighbours, Offer, Ray, Row, State,
    Store, Sweep, Watch,
};
use super::neighbours::unpacked;
use super::registers::{CellReg, Object, Reg, Registers, ScratchReg, Word, Words};
use super::threaded::{Cursor, Flow, Handler, instructions, usually};
use crate::engine::Run;
use crate::ir::LayerId;
use crate::runtime::assign::Change;
use crate::runtime::builtins::{faults, length_of, numbers};
use crate::runtime::meter;
use crate::runtime::operate::{self, element, grid_index, on_cells, on_words, position};
use crate::runtime::operator::Arithmetic::{
    self, Add, Divide, Multiply, Power, Remainder, Subtract,
};
use crate::runtime::operator::{Order, quotient};
use crate::runtime::value::{
    Cell, FLAT_WORDS, Flat, Grid, List, Map, Offset, Piece, Record, Value,
};

instructions! {
    |m, r, here|

    Stop => Flow::Stop,
    Jump => Flow::Jump,
    Call(call: ref Box<Call>) => {
        m.call(call, here.number())?;
        Flow::GoRound
    },
    Return => Flow::To(m.leave()),

    Copy { to: Word, from: Word } => r[to] = r[from],
    MakeCell { to: CellReg, row: Word, col: Word } => r[to] = [r[row], r[col]],
    CopyObject { to: Object, from: Object } => {
        r.two(to, from).into_iter().for_each(|(to, from)| to.clone_from(from))
    },
    /// The two differ.
    MoveObject { to: Object, from: Object } => {
        // The store of the old list goes back to where the next will be built.
        usually!(r[to].try_release()?, else r[to].release());
        r.swap(to, from);
    },
    /// Leaves no value in a name's register, so that a message leaves that name out.
    MoveName { to: Object, from: Object } => {
        let value = std::mem::take(&mut r[from]);
        r.set_object(to, value);
    },
    Drop(object: Object) => usually!(r[object].try_release()?, else r[object].release()),
    EmptyList(list: Object) => usually!(r[list].recycle()?, else _ = r[list].emptied()),
    /// A register keeps only a record of its own type, so an old one has its fields in the same places.
    MakeFlat { to: Object, record: ref Box<(Flat, [Word; FLAT_WORDS])> } => {
        let (blank, words) = (&record.0, record.1.map(|word| r[word]));
        if let Value::Record(Record::Flat(old)) = &mut r[to]
            && let Some(old) = Rc::get_mut(old)
        {
            old.words = words
        } else {
            r.set_object(to, Value::Record(Record::Flat(blank.with(words).into())))
        }
    },
    /// Lets go of the values in a scratch.
    Release(scratch: ScratchReg) => m.scratches[scratch].release(),

    Add { to: Word, a: Word, b: Word } => r[to] = on_words(Add, r[a], r[b])?,
    Subtract { to: Word, a: Word, b: Word } => r[to] = on_words(Subtract, r[a], r[b])?,
    Multiply { to: Word, a: Word, b: Word } => r[to] = on_words(Multiply, r[a], r[b])?,
    Divide { to: Word, a: Word, b: Word } => r[to] = on_words(Divide, r[a], r[b])?,
    Remainder { to: Word, a: Word, b: Word } => r[to] = on_words(Remainder, r[a], r[b])?,
    /// By a constant, which comes with its reciprocal.
    DivideBy { to: Word, a: Word, b: Words<2> } => {
        r[to] = usually!(quotient(r[a], r[b][1])?, else on_words(Divide, r[a], r[b][0])?)
    },
    RemainderBy { to: Word, a: Word, b: Words<2> } => {
        let (a, [b, reciprocal]) = (r[a], r[b]);
        r[to] = usually!(a - b * quotient(a, reciprocal)?, else on_words(Remainder, a, b)?)
    },
    Power { to: Word, a: Word, b: Word } => r[to] = on_words(Power, r[a], r[b])?,
    Min { to: Word, a: Word, b: Word } => r[to] = r[a].min(r[b]),
    Max { to: Word, a: Word, b: Word } => r[to] = r[a].max(r[b]),
    Abs { to: Word, of: Word } => r[to] = numbers::magnitude(r[of])?,
    Sign { to: Word, of: Word } => r[to] = r[of].signum(),
    /// Adds to a total and its count of carries, since a sum may leave 64 bits on the way.
    Accumulate { sum: Words<2>, term: Word } => {
        let term = r[term];
        let [total, carries] = &mut r[sum];
        let (wrapped, overflowed) = total.overflowing_add(term);
        *total = wrapped;
        if overflowed {
            *carries += term.signum();
        }
    },
    AddCells { to: CellReg, a: CellReg, b: CellReg } => {
        let (a, b) = (r.cell(a), r.cell(b));
        r.set_cell(to, usually!(a.checked_add(b)?, else on_cells(Add, a, b)?));
    },
    SubtractCells { to: CellReg, a: CellReg, b: CellReg } => {
        let (a, b) = (r.cell(a), r.cell(b));
        r.set_cell(to, usually!(a.checked_sub(b)?, else on_cells(Subtract, a, b)?));
    },
    Scale { to: CellReg, cell: CellReg, factor: Word } => {
        let (cell, factor) = (r.cell(cell), r[factor]);
        r.set_cell(to, usually!(cell.checked_mul(factor)?, else operate::scaled(cell, factor)?));
    },
    Manhattan { to: Word, a: CellReg, b: CellReg } => {
        r[to] = numbers::steps_between(r.cell(a), r.cell(b))?
    },
    Turn { to: CellReg, direction: CellReg, by: Word } => {
        r.set_cell(to, numbers::turned(r.cell(direction), r[by])?)
    },
    Veer { to: CellReg, direction: CellReg, by: Word } => {
        r.set_cell(to, numbers::veered(r.cell(direction), r[by])?)
    },
    Direction { to: CellReg, character: Word } => {
        r.set_cell(to, numbers::direction_of(r[character])?)
    },
    Wrap { to: CellReg, cell: CellReg } => {
        r.set_cell(to, numbers::wrapped(r.cell(cell), m.board.shape())?)
    },

    IfEqual { a: Word, b: Word } => r[a] == r[b],
    IfNotEqual { a: Word, b: Word } => r[a] != r[b],
    IfLess { a: Word, b: Word } => r[a] < r[b],
    IfLessOrEqual { a: Word, b: Word } => r[a] <= r[b],
    IfWithin { word: Word, first: Word, last: Word, when: bool } => {
        ((r[first] <= r[word]) & (r[word] <= r[last])) == when
    },
    IfCellsEqual { a: CellReg, b: CellReg, when: bool } => (r.cell(a) == r.cell(b)) == when,
    IfIn { item: Reg, among: Object, when: bool } => when == usually!(
        match (item, &r[among]) {
            (Reg::Word(word), Value::List(List::Words(words))) => words.short_has(r[word])?,
            (Reg::Cell(cell), Value::List(List::Cells(cells))) => cells.short_has(r.cell(cell))?,
            (Reg::Cell(cell), Value::Grid(grid)) => grid.shape().holds(r.cell(cell)),
            _ => None?,
        },
        else r.is_in(item, among)?
    ),
    IfOnBoard { cell: CellReg, when: bool } => m.board.shape().holds(r.cell(cell)) == when,
    IfHolds { cell: CellReg, word: Word, when: bool } => {
        let held = usually!(m.board.fresh(r.cell(cell))?, else m.board.get(r.cell(cell)));
        (held == Some(r[word])) == when
    },
    IfOfKind { cell: CellReg, kind: ref Box<KindOperand>, when: bool } => {
        let held = usually!(m.board.fresh(r.cell(cell))?, else m.board.get(r.cell(cell)));
        let Some(held) = held else { return Ok((!when).into()) };
        when == usually!(r.interval(kind)?.covers(held), else r.covers(kind, held))
    },
    IfOccupied { cell: CellReg, layer: u32, when: bool } => {
        let (layer, cell) = (LayerId(layer as usize), r.cell(cell));
        (usually!(m.pieces.indexed_count_at(layer, cell)?, else m.pieces.count_at(layer, cell)?) > 0) == when
    },
    IfRemovedSince { piece: Word, moment: Word, when: bool } => {
        (m.pieces.rows.since(Piece(r[piece])) < -r[moment]) == when
    },

    BoardShape { to: CellReg } => {
        r[to] = [m.board.shape().rows as i64, m.board.shape().cols as i64]
    },
    ReadBoard { to: Word, cell: CellReg } => {
        r[to] = usually!(m.board.fresh(r.cell(cell))??, else m.board.read(r.cell(cell))?)
    },
    WriteBoard { cell: CellReg, value: Word } => {
        let (cell, value) = (r.cell(cell), r[value]);
        usually!(*m.board.unwatched(cell)? = value, else m.board.write(cell, value)?)
    },
    AddToBoard { cell: CellReg, value: Word } => {
        let (cell, value) = (r.cell(cell), r[value]);
        usually!(
            m.board.combine_unwatched(cell, Add, value)?,
            else m.board.combine(cell, Add, value)?
        )
    },
    SubtractFromBoard { cell: CellReg, value: Word } => {
        let (cell, value) = (r.cell(cell), r[value]);
        usually!(
            m.board.combine_unwatched(cell, Subtract, value)?,
            else m.board.combine(cell, Subtract, value)?
        )
    },
    /// `shift` of cells that are written out.
    Shift { cells: ref Box<[CellReg]>, places: Word } => {
        let (board, places) = (&mut m.board, r[places]);
        match **cells {
            [a, b] => {
                let cells = [r.cell(a), r.cell(b)];
                usually!(board.shift_unwatched(cells, places)?, else board.shift(&cells, places)?)
            }
            [a, b, c] => {
                let cells = [r.cell(a), r.cell(b), r.cell(c)];
                usually!(board.shift_unwatched(cells, places)?, else board.shift(&cells, places)?)
            }
            [a, b, c, d] => {
                let cells = [r.cell(a), r.cell(b), r.cell(c), r.cell(d)];
                usually!(board.shift_unwatched(cells, places)?, else board.shift(&cells, places)?)
            }
            _ => unreachable!("other lists go to the built-in"),
        }
    },
    ReadGrid { to: Word, grid: Object, cell: CellReg } => {
        let (grid, cell) = (r[grid].grid(), r.cell(cell));
        r[to] = usually!(grid.get(cell)?, else grid.values()[grid_index(grid, cell)?]);
    },
    WriteGrid { grid: Object, cell: CellReg, value: Word } => {
        let (cell, value) = (r.cell(cell), r[value]);
        let grid = r[grid].grid_mut();
        usually!(*Rc::get_mut(grid)?.get_mut(cell)? = value, else {
            let index = grid_index(grid, cell)?;
            Grid::unshare(grid)?.values_mut()[index] = value
        })
    },
    ReadMap { to: Reg, map: Object, key: Reg } => usually!(
        match (to, r[map].map(), r.packed(key)?) {
            (Reg::Word(to), map, key) => r[to] = map.get_word(key)?,
            (to, map, key) => r.set(to, map.get_small(key)),
        },
        else r.set(to, r.with(key, |key| r[map].map().get(key))?)
    ),
    UpdateMap { map: Object, key: Reg, operator: Option<Arithmetic>, value: Reg } => usually!(
        {
            let Reg::Word(value) = value else { None? };
            let (key, value) = (r.packed(key)?, r[value]);
            let change = |old| Arithmetic::usual_change(operator, old, value);
            Rc::get_mut(r[map].map_mut())?.update_word(key, change)?
        },
        else {
            let value = r.get(value);
            let change = |old: &mut Value| Change { operator, value: &value }.apply(old);
            r.change_with(map, key, |map, key| Map::update(map.map_mut(), key, change))?
        }
    ),
    Length { to: Word, list: Object } => {
        r[to] = usually!(r[list].stored_len()? as i64, else length_of(r[list].list())?)
    },
    ReadWord { to: Word, list: Object, index: Word } => {
        r[to] = usually!(
            *r[list].stored_words()?.nth(r[index])?,
            else element(&r[list], &Value::Word(r[index]))?.into_word()
        )
    },
    ReadCell { to: CellReg, list: Object, index: Word } => {
        let cell = usually!(
            *r[list].stored_cells()?.nth(r[index])?,
            else element(&r[list], &Value::Word(r[index]))?.into_cell()
        );
        r.set_cell(to, cell);
    },
    ReadObject { to: Object, list: Object, index: Word } => {
        let index = r[index];
        usually!(
            r.share_element(to, list, usize::try_from(index.wrapping_sub(1)).ok()?)?,
            else {
                let position = position(r[list].list(), index)? as usize;
                r.copy_element(to, list, position)
            }
        )
    },
    /// Of a list that is not empty.
    LastWord { to: Word, list: Object } => {
        let list = &r[list];
        r[to] = usually!(*list.stored_words()?.last()?, else list.list().nth_word(list.list().length() - 1))
    },
    /// Leaves a list only its elements from `first` to `last`, and jumps, if that is simple.
    Narrow { list: Object, first: Word, last: Word } => {
        let (first, last) = (r[first], r[last]);
        r[list].narrow(first, last).is_some()
    },
    WriteWord { list: Object, index: Word, value: Word } => {
        let (index, value) = (r[index], r[value]);
        let list = &mut r[list];
        usually!(*list.stored_words_mut()?.nth_mut(index)? = value, else {
            let position = position(list.list(), index)? as usize;
            list.list_mut().set_word(position, value)?
        })
    },
    /// It does the work, and jumps, if that is simple.
    Store(store: ref Box<Store>) => r.store(store).is_some(),
    PushWord { list: Object, item: Word } => {
        let item = r[item];
        usually!(
            r[list].stored_words_mut()?.push_in_place(|| item)?,
            else r[list].list_mut().push(Value::Word(item))?
        )
    },
    PushCell { list: Object, item: CellReg } => {
        let item = r.cell(item);
        usually!(
            r[list].stored_cells_mut()?.push_in_place(|| item)?,
            else r[list].list_mut().push(Value::Cell(item))?
        )
    },
    PushObject { list: Object, item: Object } => usually!(
        {
            let (Value::List(List::Values(list)), item) = r.two(list, item)? else { None? };
            list.push_in_place(|| item.clone())?
        },
        else {
            let item = r[item].clone();
            r[list].list_mut().push(item)?
        }
    ),
    /// Of a record.
    FieldWord { to: Word, of: Object, field: u32 } => {
        let (record, field) = (r[of].record(), field as usize);
        r[to] = usually!(record.word(field)?, else record.field(field).word());
    },
    FieldCell { to: CellReg, of: Object, field: u32 } => {
        let (record, field) = (r[of].record(), field as usize);
        r.set_cell(to, usually!(record.cell(field)?, else record.field(field).cell()));
    },
    FieldObject { to: Object, of: Object, field: u32 } => usually!(
        {
            let (to, Value::Record(record)) = r.two(to, of)? else { None? };
            to.share(record.object(field as usize)?)?
        },
        else r.set_object(to, operate::field(&r[of], field as usize)?)
    ),
    PieceWord { to: Word, of: Word, offset: u32 } => {
        r[to] = m.pieces.rows.word(Piece(r[of]), offset).expect("the row has this field")
    },
    PieceCell { to: CellReg, of: Word, offset: u32 } => {
        r.set_cell(to, m.pieces.rows.cell(Piece(r[of]), offset).expect("the row has this field"))
    },
    PieceObject { to: Object, of: Word, offset: u32 } => {
        r.set_object(to, m.pieces.rows.get(Piece(r[of]), Offset::Object(offset)))
    },
    WritePieceWord { piece: Word, offset: u32, value: Word } => {
        let (piece, word) = (Piece(r[piece]), r[value]);
        usually!(
            *m.pieces.unwatched(piece, offset)? = word,
            else m.pieces.set(piece, Offset::Word(offset), Value::Word(word))?
        )
    },
    MovePiece { piece: Word, to: CellReg } => {
        m.pieces.set(Piece(r[piece]), Offset::AT, Value::Cell(r.cell(to)))?
    },
    AddPiece { layer: u32, fields: ref Box<Row> } => {
        let words = fields.words.iter().map(|&word| r[word]);
        let objects = fields.objects.iter().map(|&object| r[object].clone());
        m.pieces.add(LayerId(layer as usize), words, objects)?
    },
    RemovePiece(piece: Word) => m.pieces.remove(Piece(r[piece]))?,
    Sweep(sweep: ref Box<Sweep>) => if m.pieces.wants_sweep(&mut r[sweep.epoch]) {
        usually!(None?, else m.sweep(sweep))
    },
    CountAt { to: Word, layer: u32, cell: CellReg } => {
        let (layer, cell) = (LayerId(layer as usize), r.cell(cell));
        r[to] = usually!(m.pieces.indexed_count_at(layer, cell)?, else m.pieces.count_at(layer, cell)?) as i64;
    },

    /// Counts a pass of `repeat` or `while`, and looks for a cycle when that is due.
    NextPass { counter: Counter, watch: ref Box<Watch> } => {
        let is_due = r[counter.done()] == r[counter.next_look()];
        usually!((!is_due).then_some(())?, else m.look_for_cycle(counter, watch, here.number())?);
        m.registers.next_pass(counter, |_, _| {})
    },
    StartRange { counter: Counter, first: Word, last: Word } => {
        let passes = List::range_length(r[first], r[last]);
        let passes = passes.ok_or_else(|| faults::long_range(r[first], r[last]))?;
        r[counter.first()] = r[first];
        r.start_loop(counter, passes)
    },
    NextInteger { to: Word, counter: Counter } => {
        let next = r[counter.first()].wrapping_add(r[counter.done()]);
        r.next_pass(counter, |r, _| r[to] = next)
    },
    StartList { counter: Counter, list: Object } => {
        let passes = usually!(r[list].stored_len()? as u64, else r[list].list().length());
        r.start_loop(counter, passes)
    },
    NextWord { to: Word, counter: Counter, list: Object } => {
        // A range may be longer than a browser's `usize`.
        let pass = r[counter.done()];
        let word = |list: &Value| match list {
            Value::List(List::Range { first, .. }) => Some(first.wrapping_add(pass)),
            _ => list.stored_words()?.nth(pass + 1).copied(),
        };
        let load = |r: &mut Registers, _| word(&r[list]).map(|word| r[to] = word);
        r.try_next_pass(counter, load).unwrap_or(Flow::Next)
    },
    NextCell { to: CellReg, counter: Counter, list: Object } => {
        let done = r[counter.done()];
        // The list does not change meanwhile, so its own length ends the loop.
        let next = r[list].stored_cells().and_then(|cells| cells.nth(done.wrapping_add(1)));
        let Some(Cell { row, col }) = next else { return Ok(Flow::Next) };
        r.set_cell(to, Cell::read(row, col));
        r[counter.done()] += 1;
        Flow::GoRound
    },
    NextObject { to: Object, counter: Counter, list: Object } => usually!(
        r.try_next_pass(counter, |r, at| r.share_element(to, list, at))?,
        else r.next_pass(counter, |r, at| r.copy_element(to, list, at))
    ),
    StartArea { to: CellReg, counter: Counter, top_left: CellReg, bottom_right: CellReg } => {
        let corners = [top_left, bottom_right].map(|corner| r.cell(corner));
        m.start_area(to, counter, corners[0], corners[1]);
        Flow::Jump
    },
    NextInArea { to: CellReg, counter: Counter } => r.next_pass(counter, |r, _| {
        let [left, right] = r[counter.columns()];
        let [row, col] = r[to];
        r[to] = if col == right { [row + 1, left] } else { [row, col + 1] };
    }),
    /// The counter's total is the number of neighbours.
    StartNeighbours { counter: Counter, of: CellReg, which: ref Box<Neighbours> } => {
        let cell = r.cell(of);
        let count = usually!(
            m.list_usual_neighbours(cell, which)?,
            else m.list_any_neighbours(cell, which)
        );
        m.registers.start_loop(counter, count as u64)
    },
    NextNeighbour { to: CellReg, counter: Counter, found: Words<MOST_NEIGHBOURS> } => {
        r.next_pass(counter, |r, at| r[to] = unpacked(r[found][at % MOST_NEIGHBOURS]))
    },
    StartRay(ray: ref Box<Ray>) => {
        usually!(m.start_usual_ray(ray)?, else m.start_ray(ray)?);
        Flow::Jump
    },
    NextOnRay { to: CellReg, counter: Counter } => r.next_pass(counter, |r, _| {
        let [down, across] = r[counter.step()];
        let [row, col] = r[to];
        r[to] = [row + down, col + across];
    }),
    NextScanned { to: CellReg, counter: Counter, scan: ScratchReg } => {
        let cell = usually!(Some(m.scratches[scan].scan.take()?), else m.next_scanned(scan)?);
        let Some(cell) = cell else { return Ok(Flow::Next) };
        m.registers.set_cell(to, cell);
        m.registers[counter.done()] += 1;
        Flow::GoRound
    },

    // Each of these is a whole loop.
    /// Of a ray that has just started.
    PushRay { list: Object, cell: CellReg, counter: Counter } => {
        let (length, from, step) = (r[counter.total()] as usize, r.cell(cell), r.cell(counter.step()));
        let at = |steps: i64| Cell::new(from.row + step.row * steps, from.col + step.col * steps);
        r[list].list_mut().extend_cells((0..length).map(|before| at(before as i64 + 1)))?;
        meter::spend(length)?;
    },
    /// Of an area that has just started.
    PushArea { list: Object, cell: CellReg, counter: Counter } => {
        let ([left, right], mut at, cells) = (r[counter.columns()], r.cell(cell), r[counter.total()]);
        r[list].list_mut().extend_cells((0..cells as usize).map(move |_| {
            at = if at.col == right { Cell::new(at.row + 1, left) } else { Cell::new(at.row, at.col + 1) };
            at
        }))?;
    },
    /// Of a scan that has found all its cells.
    PushScanned { list: Object, scan: ScratchReg } => {
        r[list].list_mut().extend_cells(m.scratches[scan].scan.found.iter().copied())?;
    },
    /// `cells + offset`, or `cells - offset`.
    PushMoved { list: Object, cells: Object, operator: Arithmetic, offset: CellReg } => {
        let offset = r.cell(offset);
        let (list, cells) = r.two(list, cells).expect("a list is built in a register of its own");
        operate::push_moved(list.list_mut(), cells.cells(), operator, offset)?;
    },
    /// `rotate` of an `area`. It does the work, and jumps, only if that is a square of the board.
    TurnSquare { turns: Word, top_left: CellReg, bottom_right: CellReg } => {
        let (turns, first, last) = (r[turns], r.cell(top_left), r.cell(bottom_right));
        m.turn_square(turns, first, last)?
    },
    CountOfKind { to: Word, kind: ref Box<KindOperand>, cells: Object } => {
        m.registers[to] = usually!(
            m.count_in_interval(cells, kind)?,
            else m.count_of_kind(cells, kind)?
        )
    },

    PushRow { rows: ScratchReg, row: ref Box<Row> } => {
        usually!(
            m.scratches[rows].rows.push_in_place(row, r)?,
            else m.scratches[rows].rows.push(row, r)?
        )
    },
    PushWordRow { rows: ScratchReg, word: Word } => {
        let (rows, word) = (&mut m.scratches[rows].rows, [r[word]]);
        usually!(rows.push_words_in_place(word)?, else rows.extend(&word, 1)?)
    },
    /// A row of two words, such as a cell.
    PushPair { rows: ScratchReg, pair: [Word; 2] } => {
        let (rows, pair) = (&mut m.scratches[rows].rows, pair.map(|word| r[word]));
        usually!(rows.push_words_in_place(pair)?, else rows.extend(&pair, 2)?)
    },
    StartRows { rows: ScratchReg, counter: Counter } => {
        let passes = m.scratches[rows].rows.len() as u64;
        r.start_loop(counter, passes)
    },
    NextRow { rows: ScratchReg, counter: Counter, row: ref Box<Row> } => {
        let has_objects = usually!(row.objects.is_empty().then_some(false)?, else true);
        r.next_pass(counter, |r, at| {
            m.scratches[rows].rows.load_words(at, &row.words, r);
            if has_objects {
                m.scratches[rows].rows.load_objects(at, &row.objects, r);
            }
        })
    },
    NextWordRow { rows: ScratchReg, counter: Counter, to: Word } => {
        r.next_pass(counter, |r, at| [r[to]] = m.scratches[rows].rows.words(at))
    },
    NextPair { rows: ScratchReg, counter: Counter, pair: [Word; 2] } => {
        r.next_pass(counter, |r, at| [r[pair[0]], r[pair[1]]] = m.scratches[rows].rows.words(at))
    },
    /// Of rows that are one object each.
    NextObjectRow { rows: ScratchReg, counter: Counter, to: Object } => {
        usually!(
            r.try_next_pass(counter, |r, at| r[to].share(m.scratches[rows].rows.object(at)))?,
            else r.next_pass(counter, |r, at| r.set_object(to, m.scratches[rows].rows.object(at).clone()))
        )
    },
    /// Notes a key for sorting. The keys come in the order of the rows.
    PushKey { rows: ScratchReg, key: Reg, order: Order } => usually!(
        {
            let Reg::Word(key) = key else { None? };
            m.scratches[rows].rows.key_words.push_in_place([order.best_first(r[key])])?
        },
        else r.with(key, |key| m.scratches[rows].rows.push_key(key, order))?
    ),
    /// Keeps the row that was last read if its key is the best so far, or ties with it.
    Rank { rows: ScratchReg, counter: Counter, key: Reg, order: Order } => {
        let position = r[counter.done()] as usize - 1;
        let rows = &mut m.scratches[rows].rows;
        match key {
            Reg::Word(key) if rows.is_best(order.best_first(r[key])) => {
                usually!(rows.tied.push_in_place([rows.row_at(position) as u32])?, else rows.tie(position)?)
            }
            Reg::Word(_) => {}
            _ => usually!(None?, else r.with(key, |key| rows.rank(position, key, order))?),
        }
    },

    Offer(offer: ref Box<Offer>) => {
        m.offer(offer)?;
        m.host.emitted += u64::from(!offer.is_start);
        Flow::Jump
    },
    NextState { search: ScratchReg, state: ref Box<State> } => {
        let has_next = usually!(
            m.next_state_in_order(search, state)?,
            else m.next_state(search, state)?
        );
        if has_next { Flow::GoRound } else { Flow::Next }
    },

    /// What takes long enough anyway is kept out of the hot loop.
    General(general: ref Box<General>) => general.run(m, here.number())?,
}
