//! Finds the moves in an input whose last field is an open list of direction characters.

use std::io;

use serde::Serialize;

use super::document::Document;
use super::settings;
use super::steps::steps;
use crate::check::compile;
use crate::engine::{self, Event, Hooks, Observer, State};
use crate::eval::Evaluator;
use crate::ir::{
    Domain, EffectTable, Ending, Field, FieldKind, Program, Range, Size, StatementKind,
};
use crate::runtime::input::{Reader, Scope};
use crate::runtime::value::{Cell, Type, Value};
use crate::source::{Source, Span};

const DIRECTIONS: [(&str, Cell); 4] =
    [("up", Cell::UP), ("down", Cell::DOWN), ("left", Cell::LEFT), ("right", Cell::RIGHT)];
/// The usual characters for those directions, in either case. Of two that fit alike, the last counts.
const ALPHABETS: [[char; 4]; 4] =
    [['w', 's', 'a', 'd'], ['n', 's', 'w', 'e'], ['^', 'v', '<', '>'], ['u', 'd', 'l', 'r']];
const MOST_CONTROLS: usize = 12;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Game {
    /// The text before the moves.
    level: String,
    moves: Vec<char>,
    separator: String,
    controls: Vec<Control>,
    /// The cells of the input's lists of cells, such as goals.
    places: Vec<Cell>,
    /// If the game is over, how many of the moves it took.
    ends_after: Option<usize>,
}

#[derive(Serialize)]
struct Control {
    key: char,
    direction: Option<&'static str>,
}

pub fn game(rules: &Document, input: &Document) -> Option<Game> {
    let mut program = compile(&rules.source).program?;
    let separator = program.fields().last()?.separator.clone().unwrap_or_default();
    allow_any_count_of_moves(&mut program, input);
    let (names, controls) = read(&program, input)?;
    let fields = program.fields();
    let count = names[fields.last()?.slot.0].list().len();
    let lists = fields.iter().filter(|field| program[field.slot].ty == Type::list_of(Type::Cell));
    let places = lists.flat_map(|field| names[field.slot.0].cells()).copied().collect();

    // The moves end the text, so they are its last characters, with white space and separators between.
    let mut level = input.source.text().trim_end();
    let mut moves = Vec::new();
    for index in 0..count {
        if index > 0 {
            level = level.trim_end().trim_end_matches(|c| separator.contains(c)).trim_end();
        }
        let mut characters = level.chars();
        moves.push(characters.next_back()?);
        level = characters.as_str();
    }
    moves.reverse();
    // An empty line ends a field before them whose size is open.
    let follows_open_field = fields.iter().rev().nth(1).is_some_and(Field::is_open);
    let gap = match count {
        0 if follows_open_field => "\n\n",
        0 if !level.is_empty() => "\n",
        _ => "",
    };
    let level = format!("{level}{gap}");
    let game = Game { level, moves, separator, controls, places, ends_after: None };
    let is_over = |count: usize| game.is_over_after(count, &rules.source, &program);
    let ends_after =
        is_over(count).then(|| Vec::from_iter(0..count).partition_point(|&it| !is_over(it)));
    Some(Game { ends_after, ..game })
}

impl Game {
    /// It is over if the rules take no step for any further move.
    fn is_over_after(&self, count: usize, rules: &Source, program: &Program) -> bool {
        let play = |further: &[Control]| {
            let moves = self.moves[..count].iter().chain(further.iter().map(|it| &it.key));
            let moves = Vec::from_iter(moves.map(char::to_string)).join(&self.separator);
            let mut run =
                steps(rules, program, &Source::new("input", self.level.clone() + &moves), false);
            // The first step reads the input, and so holds the moves.
            (run.is_whole && !run.effects.is_empty()).then(|| run.effects.split_off(1))
        };
        count > 0 && play(&[]).is_some_and(|steps| Some(steps) == play(&self.controls))
    }
}

/// What the moves may be, if the input ends in a list of them.
fn moves_domain(fields: &[Field]) -> Option<&Domain> {
    let field = fields.last()?;
    let FieldKind::List(domain) = &field.kind else { return None };
    let ends_the_text = field.is_open() && field.marker().is_none();
    (ends_the_text && domain.element == Type::Character).then_some(domain)
}

/// A game starts with no moves, whatever the declaration asks for.
pub fn allow_any_count_of_moves(program: &mut Program, input: &Document) {
    let Some(Field { size, separator, .. }) = moves_field_mut(program) else { return };
    *size = Size { ending: Some(Ending::Unmarked), ..Size::default() };
    // A list with a separator is never empty, so one that cannot be read is tried without.
    if separator.is_some()
        && read(program, input).is_none()
        && let Some(field) = moves_field_mut(program)
    {
        field.separator = None;
    }
}

fn moves_field_mut(program: &mut Program) -> Option<&mut Field> {
    program.body.iter_mut().find_map(|statement| match &mut statement.kind {
        StatementKind::Input(input) if moves_domain(&input.fields).is_some() => {
            input.fields.last_mut()
        }
        _ => None,
    })
}

/// What each name holds once the input is read, and the moves that are allowed.
type Reading = (Vec<Value>, Vec<Control>);

/// `None` if the input has a fault, or its moves are no directions.
fn read(program: &Program, input: &Document) -> Option<Reading> {
    let mut finder = Finder { program, domain: moves_domain(program.fields())?, found: None };
    let mut reader = Reader::new(&input.source, false);
    let work_limit = Some(5_000_000);
    let hooks = Hooks { observer: Some(&mut finder), work_limit, ..Hooks::default() };
    engine::run_with(program, settings(), &mut reader, &mut io::sink(), hooks);
    finder.found
}

/// Ends the run once the input is read.
struct Finder<'a> {
    program: &'a Program,
    domain: &'a Domain,
    found: Option<Reading>,
}

impl Observer for Finder<'_> {
    fn observe(&mut self, _: Span, event: Event, state: &mut State) -> io::Result<()> {
        let Event::Input = event else { return Ok(()) };
        let effects = EffectTable::new(self.program);
        let mut scope = Evaluator::detached(self.program, &effects, state.laws.clone());
        scope.names = state.names.to_vec();
        if let Range::Values(keys) = self.domain.range
            && let Ok(keys) = scope.evaluate(keys)
            && let Ok(meanings) = self.domain.meanings.map(|it| scope.evaluate(it)).transpose()
        {
            self.found = controls(&keys, meanings.as_ref()).map(|controls| (scope.names, controls));
        }
        Err(io::ErrorKind::Interrupted.into())
    }
}

/// `None` unless at least two keys are directions.
fn controls(keys: &Value, meanings: Option<&Value>) -> Option<Vec<Control>> {
    let codes = keys.list().words().take(MOST_CONTROLS + 1);
    let keys: Vec<_> = codes.filter_map(|code| char::from_u32(code.try_into().ok()?)).collect();
    let fits = |alphabet: &[char; 4]| {
        keys.iter().filter(|key| alphabet.contains(&key.to_ascii_lowercase())).count()
    };
    let alphabet = ALPHABETS.into_iter().max_by_key(fits)?;
    let control = |(position, &key): (usize, &char)| {
        // What `as` says a key means comes before what it looks like.
        let index = match meanings.and_then(|list| list.list().iter().nth(position)) {
            Some(Value::Cell(offset)) => DIRECTIONS.iter().position(|&(_, it)| it == offset),
            _ => alphabet.iter().position(|&letter| letter == key.to_ascii_lowercase()),
        };
        Control { key, direction: index.map(|index| DIRECTIONS[index].0) }
    };
    let controls: Vec<_> = keys.iter().enumerate().map(control).collect();
    let directions = controls.iter().filter(|control| control.direction.is_some()).count();
    (directions >= 2 && controls.len() <= MOST_CONTROLS).then_some(controls)
}
