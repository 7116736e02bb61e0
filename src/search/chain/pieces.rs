//! `connected` in a chain, by frontier-based search.
//!
//! The cells of the grid that must be connected are the *vertices*. One that has been
//! visited keeps a *slot* for as long as it has a neighbour to come. The slot holds 0 if
//! the vertex is left out, and otherwise the label of its piece: 1 more than the piece's
//! lowest slot. A piece that loses its last slot is finished, and must be the only one.

use super::field::{Field, Layout, bits_for};
use crate::base::bits::Bits;
use crate::base::sorting::Order;
use crate::grid::Shape;
use crate::grid::formula::Formula;
use crate::search::disjoint_sets::DisjointSets;
use crate::search::problem::values::Values;

/// A slot has 5 bits, and all must fit in a `u128`.
const MOST_SLOTS: usize = 25;

/// Where the slots are. A *set of slots* is a mask with the lowest bit of each member.
#[derive(Clone, Copy, PartialEq)]
struct Slots {
    /// The low and the high 64 bits of all the slots.
    fields: [Field; 2],
    /// Whether a piece has been finished.
    finished: Field,
    /// The bits in one slot.
    bits: u32,
    all: u128,
}

/// What a step does for one vertex.
#[derive(PartialEq)]
pub struct Visit {
    slots: Slots,
    /// The values of the step's cell that take the vertex in.
    is_in: Bits<1>,
    /// The slots of its earlier neighbours, and those of them that have no later ones.
    neighbours: u128,
    leaving: u128,
    /// Its own slot, if it has a later neighbour.
    own: u128,
    is_last: bool,
}

impl Slots {
    /// The label in the lowest of a set of slots, which must not be empty.
    #[inline(always)]
    fn first_label(&self, labels: u128, set: u128) -> u128 {
        labels >> set.trailing_zeros() & ((1 << self.bits) - 1)
    }

    /// The slots that do not hold 0. Adding to a slot's lower bits carries into its top.
    #[inline(always)]
    fn nonzero(&self, labels: u128) -> u128 {
        let tops = self.all << (self.bits - 1);
        let lower = tops - self.all;
        ((((labels & lower) + lower) | labels) & tops) >> (self.bits - 1)
    }

    /// Empties the slots of the piece that has the lowest of these, and returns them.
    #[inline(always)]
    fn take_piece(&self, labels: &mut u128, set: u128) -> u128 {
        let label = self.first_label(*labels, set);
        let piece = self.all ^ self.nonzero(*labels ^ (self.all * label));
        *labels ^= piece * label;
        piece
    }

    /// Labels a piece. Returns 1 if it has no slots, and so is finished.
    #[inline(always)]
    fn put_piece(&self, labels: &mut u128, piece: u128) -> u64 {
        if piece == 0 {
            return 1;
        }
        *labels |= piece * u128::from(piece.trailing_zeros() / self.bits + 1);
        0
    }
}

impl Visit {
    /// False if the vertices can no longer form exactly one piece.
    #[inline]
    pub fn make(&self, value: usize, state: &mut [u64]) -> bool {
        let slots = &self.slots;
        let [low, high] = &slots.fields;
        let before = u128::from(low.read(state)) | u128::from(high.read(state)) << 64;
        let finished_before = slots.finished.read(state);
        let mut labels = before;
        let mut finished = finished_before;

        let mut touched = slots.nonzero(labels) & self.neighbours;
        if self.is_in.contains(value) {
            let mut piece = 0;
            while touched != 0 {
                piece |= slots.take_piece(&mut labels, touched);
                touched &= !piece;
            }
            finished += slots.put_piece(&mut labels, piece & !self.leaving | self.own);
        } else {
            touched &= self.leaving;
            while touched != 0 {
                let piece = slots.take_piece(&mut labels, touched);
                touched &= !piece;
                finished += slots.put_piece(&mut labels, piece & !self.leaving);
            }
        }
        if finished + u64::from(labels != 0) > 1 || (self.is_last && finished == 0) {
            return false;
        }

        low.flip(state, (before ^ labels) as u64);
        high.flip(state, ((before ^ labels) >> 64) as u64);
        slots.finished.flip(
            state,
            finished_before ^ if self.is_last { 0 } else { finished },
        );
        true
    }
}

/// A vertex that may be taken in. Those that always are, and are joined, count as one.
struct Vertex {
    /// The step at which it is visited.
    step: usize,
    is_in: Bits<1>,
    neighbours: Vec<usize>,
}

const ALWAYS: Bits<1> = Bits([u64::MAX]);

/// The visits, each with its step. The cells of the `terms` are numbered by their steps.
/// `None` if a term has several cells, or if the slots are too many.
pub fn visits(
    shape: Shape,
    terms: &[Formula],
    values: &Values,
    domains: &[u64],
    layout: &mut Layout,
) -> Option<Vec<(usize, Visit)>> {
    let vertices = vertices(shape, terms, values, domains)?;
    let mut order: Vec<usize> = (0..vertices.len()).collect();
    order.order_by_key(|&index| (vertices[index].step, vertices[index].is_in != ALWAYS));

    // First each set of slots has a bit for each, as their width is not yet known.
    let mut to_come: Vec<usize> = vertices.iter().map(|it| it.neighbours.len()).collect();
    let mut slot_of = vec![0_u32; vertices.len()];
    let mut in_use = 0_u32;
    let mut ever_used = 1;
    let mut sets = Vec::new();
    for &index in &order {
        let [mut neighbours, mut leaving] = [0, 0];
        for &other in &vertices[index].neighbours {
            to_come[other] -= 1;
            neighbours |= slot_of[other];
            leaving |= if to_come[other] == 0 {
                slot_of[other]
            } else {
                0
            };
        }
        in_use &= !leaving;
        if to_come[index] > 0 {
            slot_of[index] = 1 << in_use.trailing_ones();
            in_use |= slot_of[index];
        }
        ever_used |= in_use;
        (ever_used >> MOST_SLOTS == 0).then_some(())?;
        sets.push([neighbours, leaving, slot_of[index]]);
    }

    let count = bits_for(ever_used.into());
    let bits = bits_for(count.into());
    let widened =
        |set: u32| Bits([set.into()]).iter().map(|it| 1 << (it as u32 * bits)).sum();
    let slots = Slots {
        fields: [
            layout.take((count * bits).min(64))?,
            layout.take((count * bits).saturating_sub(64))?,
        ],
        finished: layout.take(1)?,
        bits,
        all: widened(ever_used),
    };
    let visit = |(&index, sets): (&usize, [u32; 3])| {
        let [neighbours, leaving, own] = sets.map(widened);
        let Vertex { step, is_in, .. } = vertices[index];
        let is_last = order.last() == Some(&index);
        (
            step,
            Visit { slots, is_in, neighbours, leaving, own, is_last },
        )
    };
    Some(order.iter().zip(sets).map(visit).collect())
}

/// There is at least one vertex, though it may never be taken in.
fn vertices(
    shape: Shape,
    terms: &[Formula],
    values: &Values,
    domains: &[u64],
) -> Option<Vec<Vertex>> {
    let vertex_for = |term: &Formula| {
        let step = if term.ranks().is_some() {
            term.only_cell()?
        } else {
            0
        };
        let domain = Bits([domains[step]]);
        let takes_in = |&value: &usize| term.value(&|_| values.numbers[value]) != 0;
        let is_in: Bits<1> = domain.iter().filter(takes_in).collect();
        let is_in = if is_in == domain { ALWAYS } else { is_in };
        Some(Vertex { step, is_in, neighbours: Vec::new() })
    };
    let mut all: Vec<Vertex> = terms.iter().map(vertex_for).collect::<Option<_>>()?;

    let mut joined = DisjointSets::new(all.len());
    let mut edges = Vec::new();
    for cell in (0..all.len()).filter(|&cell| !all[cell].is_in.is_empty()) {
        shape.each_neighbour(cell, |other| match [all[cell].is_in, all[other].is_in] {
            [ALWAYS, ALWAYS] => joined.join(cell, other),
            [_, Bits::EMPTY] => {}
            _ => edges.push([cell, other]),
        });
    }
    let kept: Vec<usize> = (0..all.len())
        .filter(|&cell| {
            cell == 0 || (!all[cell].is_in.is_empty() && joined.find(cell) == cell)
        })
        .collect();

    let mut edges: Vec<[usize; 2]> =
        edges.iter().map(|it| it.map(|end| joined.find(end))).collect();
    edges.sort_unstable();
    edges.dedup();
    for [cell, other] in edges {
        // A vertex that is always in needs no slot until its first neighbour comes.
        if all[cell].is_in == ALWAYS {
            let so_far = if all[cell].neighbours.is_empty() {
                usize::MAX
            } else {
                all[cell].step
            };
            all[cell].step = so_far.min(all[other].step);
        }
        all[cell].neighbours.push(kept.partition_point(|&it| it < other));
    }
    let is_kept = |cell: &usize| kept.binary_search(cell).is_ok();
    Some(
        all.into_iter()
            .enumerate()
            .filter(|(cell, _)| is_kept(cell))
            .map(|(_, it)| it)
            .collect(),
    )
}
