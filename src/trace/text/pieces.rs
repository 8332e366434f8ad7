//! Pieces in a text trace: their signs on the board, and what a step did to them.

use anstyle::Ansi256Color;
use rustc_hash::FxHashMap;

use super::picture::COLOURS;
use super::{FAINT, Painted, STRONG};
use crate::diagnostic::counted;
use crate::ir::LayerId;
use crate::runtime::value::{Cell, Piece, Shape};
use crate::trace::board::Area;
use crate::trace::legend::hue_of_layer;
use crate::trace::pieces::{Change, PieceChange, Roster, facing};

/// Of the pieces that one step changed, this many are listed.
const PIECES_LISTED: usize = 12;
/// In the order of [`Cell::SURROUNDING`].
const ARROWS: [&str; 8] = ["<^", "^", "^>", "<", ">", "<v", "v", "v>"];

/// What stands for the pieces of each cell: `@`, then the way that one faces or how many there are.
pub fn signs(roster: &Roster, window: Area) -> FxHashMap<Cell, Painted> {
    let mut piles = FxHashMap::<Cell, Vec<(Piece, LayerId)>>::default();
    for (piece, layer, at) in roster.places().filter(|it| window.holds(it.2)) {
        piles.entry(at).or_default().push((piece, layer));
    }
    let sign = |pile: &[(Piece, LayerId)]| {
        let layer = Some(pile[0].1).filter(|&layer| pile.iter().all(|it| it.1 == layer));
        let detail = match *pile {
            [(piece, layer)] => {
                let way = facing(roster.layers[layer.0].record(), |at| {
                    roster.pieces.rows.field(piece, at)
                });
                way.map(arrow).unwrap_or_default().to_owned()
            }
            _ => pile.len().to_string(),
        };
        let (sign, style) = layer.map_or(("@".to_owned(), STRONG), |layer| sign_of(roster, layer));
        (sign + &detail, style)
    };
    piles.into_iter().map(|(cell, pile)| (cell, sign(&pile))).collect()
}

fn arrow(way: Cell) -> &'static str {
    Cell::SURROUNDING.iter().position(|&it| it == way).map_or("", |at| ARROWS[at])
}

/// Where there are several layers, a letter tells them apart.
fn sign_of(roster: &Roster, layer: LayerId) -> Painted {
    let letter = (roster.layers.len() > 1).then(|| char::from(b'A' + (layer.0 % 26) as u8));
    let style = Ansi256Color(COLOURS[hue_of_layer(layer)]).on_default().bold();
    (std::iter::once('@').chain(letter).collect(), style)
}

/// How many pieces each layer has, and how many of them are off the board.
pub fn layer_counts(roster: &Roster, board: Shape) -> String {
    let entry = |layer: LayerId| {
        let own = || roster.places().filter(|it| it.1 == layer);
        let off = own().filter(|&(.., at)| board.size() > 0 && !board.holds(at)).count();
        let off = if off > 0 { format!(" ({off} off the board)") } else { String::new() };
        let (sign, style) = sign_of(roster, layer);
        format!("{style}{sign}{style:#} {} in {}{off}", own().count(), roster.layers[layer.0].name)
    };
    let entries: Vec<_> = (0..roster.layers.len()).map(LayerId).map(entry).collect();
    format!("{FAINT}pieces:{FAINT:#} {}", entries.join(", "))
}

/// A line for each piece that a step changed.
pub fn changes(changes: &[PieceChange], roster: &Roster) -> Vec<String> {
    let listed = changes.iter().take(PIECES_LISTED).map(|change| line(change, roster));
    let more = changes.len().checked_sub(PIECES_LISTED).filter(|&more| more > 0);
    listed.chain(more.map(|more| format!("and {}", counted(more, "more piece")))).collect()
}

fn line(change: &PieceChange, roster: &Roster) -> String {
    let PieceChange { change, layer, number, fields, from, was, .. } = change;
    let what = match (change, from, was) {
        (Change::Remove, ..) => "removed".to_owned(),
        (_, Some(from), _) => format!("moved from {from}"),
        (.., Some((field, was))) => {
            let (name, ty) = &roster.layers[layer.0].record().fields[*field];
            match was {
                Some(was) => format!("{name} was {}", roster.brief(was, ty)),
                None => format!("{name} set"),
            }
        }
        _ => "added".to_owned(),
    };
    let (layer, fields) = (&roster.layers[layer.0].name, roster.as_record(fields, *layer));
    format!("{layer}#{number} = {STRONG}{fields}{STRONG:#}  {FAINT}({what}){FAINT:#}")
}
