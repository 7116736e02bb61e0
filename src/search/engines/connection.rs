//! Narrows the cells of `connected`. Here a *vertex* is a cell of the grid that must be
//! connected, which may be a formula.
//!
//! A depth-first search starts from a vertex that is certainly in. What it cannot reach is
//! out, and each cut vertex on the way to another certain one is in (Tarjan's low points).

use super::narrow::Narrower;
use crate::grid::{Formula, Shape};

#[derive(Clone, Copy, PartialEq)]
enum Membership {
    Out,
    Open,
    In,
}

impl<const W: usize> Narrower<'_, W> {
    pub(super) fn revise_connected(&mut self, shape: Shape, terms: &[Formula]) -> bool {
        self.steps += 6 * terms.len();
        let known: Vec<Membership> =
            terms.iter().map(|term| self.membership(term)).collect();
        let Some(root) = known.iter().position(|&it| it == Membership::In) else {
            return known.contains(&Membership::Open);
        };
        let implied = implied(shape, &known, root);
        (0..terms.len()).filter(|&it| known[it] != implied[it]).all(|vertex| {
            let is_in = implied[vertex] == Membership::In;
            let term = &terms[vertex];
            known[vertex] == Membership::Open
                && term
                    .only_cell()
                    .is_none_or(|cell| self.keep_if(term, cell, |it| (it != 0) == is_in))
        })
    }

    fn membership(&mut self, term: &Formula) -> Membership {
        self.scratch.bounds.clear();
        match self.find_bounds(term) {
            [0, 0] => Membership::Out,
            [low, high] if low > 0 || high < 0 => Membership::In,
            _ => Membership::Open,
        }
    }
}

fn implied(shape: Shape, known: &[Membership], root: usize) -> Vec<Membership> {
    const UNSEEN: usize = usize::MAX;

    let mut implied = vec![Membership::Out; known.len()];
    // The vertices in the order of the search, each with the rank of its parent.
    let mut tree: Vec<(usize, usize)> = Vec::new();
    let mut rank = vec![UNSEEN; known.len()];
    // For each rank, the lowest rank that it or a descendant touches.
    let mut low = Vec::new();
    let mut waiting = vec![(root, 0)];
    while let Some((vertex, parent)) = waiting.pop() {
        if rank[vertex] != UNSEEN {
            continue;
        }
        let own = tree.len();
        rank[vertex] = own;
        implied[vertex] = known[vertex];
        tree.push((vertex, parent));
        low.push(own);
        shape.each_neighbour(vertex, |other| match rank[other] {
            UNSEEN if known[other] == Membership::Out => {}
            UNSEEN => waiting.push((other, own)),
            earlier => low[own] = low[own].min(earlier),
        });
    }

    let mut leads_to_one_in: Vec<bool> =
        tree.iter().map(|&(it, _)| known[it] == Membership::In).collect();
    for (own, &(_, parent)) in tree.iter().enumerate().skip(1).rev() {
        if leads_to_one_in[own] && low[own] >= parent {
            implied[tree[parent].0] = Membership::In;
        }
        leads_to_one_in[parent] |= leads_to_one_in[own];
        low[parent] = low[parent].min(low[own]);
    }
    implied
}
