//! Where on the board a group must lie to do well on a key that is about one member's position.
//!
//! With `highest leader.row`, once a group with its leader in row 30 has been found, a rival needs a cell
//! in row 30 or below. That stretch of the board is a *band*. Tiles outside it are not looked at.

use super::bounds::Class;
use super::measure::Setting;
use crate::kernels::planes::Spot;
use crate::kernels::{Formula, Measure, hull};
use crate::runtime::operator::Order;

/// A group must have a cell whose position ranks this well on the key. One that has a cell that passes the
/// filter `unless` need not, since it may win on an earlier key.
#[derive(Clone, Copy, PartialEq)]
pub struct Band {
    pub rank: i64,
    pub unless: Option<usize>,
}

/// The best rank that a key can have in each row of tiles, and in each column of them.
pub struct Strips<'a> {
    setting: &'a Setting<'a>,
    ranks: [Vec<i64>; 2],
    /// The rows and the columns, best first.
    orders: [Vec<usize>; 2],
}

impl Setting<'_> {
    /// Whether a key is made of the row and column of one member, which every group has.
    pub fn is_positional(&self, key: &Formula) -> bool {
        let mut leaders = key.measures().into_iter().map(|measure| {
            let Measure::First { leader, what, .. } = measure else { return None };
            let always_leads = self.starts & !self.filters[leader.among] == 0;
            (always_leads && matches!(**what, Measure::Row | Measure::Col)).then_some(leader)
        });
        let first = leaders.next().flatten();
        first.is_some() && leaders.all(|leader| leader == first)
    }
}

impl<'a> Strips<'a> {
    pub fn new(setting: &'a Setting<'a>, all: Class, key: &(Order, Formula)) -> Self {
        let layout = setting.planes.layout;
        let (lines, length) = layout.extent();
        let rank_within = |lines: (usize, usize), bits: (usize, usize)| {
            let near = layout.cell(Spot { line: lines.0, bit: bits.0 });
            let far = layout.cell(Spot { line: lines.1, bit: bits.1 });
            let rows = hull((near.row, near.row), (far.row, far.row));
            let cols = hull((near.col, near.col), (far.col, far.col));
            setting.best_rank(key, Class { rows, cols, ..all })
        };
        // A step wider each way, since a pair may be seeded at its other cell.
        let strips = |side: usize| {
            (0..side).step_by(8).map(move |at| (at.saturating_sub(1), (at + 8).min(side - 1)))
        };
        let ranks: [Vec<_>; 2] = [
            strips(lines).map(|strip| rank_within(strip, (0, length - 1))).collect(),
            strips(length).map(|strip| rank_within((0, lines - 1), strip)).collect(),
        ];
        let orders = ranks.each_ref().map(|ranks| {
            let mut order: Vec<_> = (0..ranks.len()).collect();
            order.sort_unstable_by_key(|&at| ranks[at]);
            order
        });
        Self { setting, ranks, orders }
    }

    /// Visits the tiles that may be in a band, the more promising first.
    #[inline(always)]
    pub fn best_first(&self, band: Option<Band>, mut visit: impl FnMut(usize)) {
        let worst = band.filter(|band| band.unless.is_none()).map_or(i64::MAX, |band| band.rank);
        let [rows, cols] = [0, 1].map(|axis| {
            let (order, ranks) = (&self.orders[axis], &self.ranks[axis]);
            &order[..order.partition_point(|&at| ranks[at] <= worst)]
        });
        for &row in rows {
            cols.iter().for_each(|&col| visit(self.setting.tiling.tile(row, col)));
        }
    }

    /// Whether a tile's seeds are all too far from a band.
    #[inline(always)]
    pub fn outside(&self, band: Band, tile: usize, seeds: u64) -> bool {
        let corner = self.setting.tiling.spot(tile, 0);
        self.ranks[0][corner.line / 8].max(self.ranks[1][corner.bit / 8]) > band.rank
            && band.unless.is_none_or(|filter| seeds & self.setting.mask(filter)[tile] == 0)
    }
}
