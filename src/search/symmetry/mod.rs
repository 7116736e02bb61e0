//! Uses symmetry to shorten a count, in two exact ways. Others are in `frame` and `blocks`.
//!
//! - Symmetries that move no cell of the frame are broken by order: if a cell's orbit is
//!   k cells of one line, it holds the least of them in exactly one solution out of k.
//! - A model may be value-symmetric but for constraints on the cells of one line. It is
//!   then counted without those, since they keep a known share of the solutions.

pub mod automorphism;
pub mod blocks;
pub mod cycles;
pub mod fixed;
pub mod frame;

use std::cmp::Reverse;

use num_bigint::BigUint;

use super::problem::{Constraint, Problem};
use crate::base::bits::Bits;
use crate::base::sorting::Order;
use automorphism::{Graph, Marks};

/// With more values, a relaxed problem is far larger than the true one.
const MOST_VALUES_TO_RELAX: usize = 16;

/// Order constraints that break symmetry whatever the frame holds, and the factor by
/// which they divide the count.
pub fn orderings<const W: usize>(
    graph: &mut Graph<W>,
    problem: &Problem<W>,
    frame: &[usize],
) -> (Vec<Constraint>, BigUint) {
    let mut marks = Marks::cells_only(problem.cells());
    for &cell in frame {
        marks.set_apart(&[cell]);
    }
    let mut degrees = vec![0; problem.cells()];
    for cell in problem.constraints.iter().flat_map(Constraint::cells) {
        degrees[cell] += 1;
    }

    let mut orders = Vec::new();
    let mut factor = BigUint::from(1_u8);
    loop {
        let mut colours = graph.colours(&marks);
        let Some(alike) = best_candidate(problem, frame, &colours, &degrees) else {
            return (orders, factor);
        };
        graph.work += 200 * problem.constraints.len() as u64;
        let first = alike[0];

        // Only cells of one line are sure to differ, so the orbit must stay on it.
        let mut on_line = marks.clone();
        let of_its_colour = colours.iter().filter(|&&colour| colour == colours[first]);
        if of_its_colour.count() > alike.len() {
            on_line.set_apart(&alike);
            colours = graph.colours(&on_line);
        }

        let orbit = graph.orbit(&on_line, &colours, first).cells;
        if orbit.iter().all(|cell| alike.contains(cell)) {
            for &high in &orbit[1..] {
                orders.push(Constraint::Order { low: first, high, strict: true });
            }
            factor *= orbit.len();
            marks.set_apart(&orbit);
        }
        marks.set_apart(&[first]);
    }
}

/// The largest set of two or more cells of one line that have one colour. Of equal sets
/// it prefers a line that the frame has begun: its cells are searched first, and so an
/// order on them prunes most.
fn best_candidate<const W: usize>(
    problem: &Problem<W>,
    frame: &[usize],
    colours: &[u64],
    degrees: &[usize],
) -> Option<Vec<usize>> {
    let mut best = None;
    let mut best_rank = None;
    for line in problem.lines() {
        let in_frame = line.iter().filter(|cell| frame.contains(cell)).count();
        let mut by_colour = line.clone();
        by_colour.order_by_key(|&cell| colours[cell]);

        for alike in by_colour.chunk_by(|&a, &b| colours[a] == colours[b]) {
            let rank =
                Some((alike.len(), in_frame, degrees[alike[0]], Reverse(alike[0])));
            if alike.len() > 1 && rank >= best_rank {
                best = Some(alike.to_vec());
                best_rank = rank;
            }
        }
    }
    best
}

/// A problem split into a value-symmetric part and the rest. The *anchored* cells are
/// those whose domain or constraints tell values apart. They all lie on one line.
pub struct Relaxation<const W: usize> {
    /// The value-symmetric constraints alone, with full domains.
    pub relaxed: Problem<W>,
    /// The other constraints, on the anchored cells alone.
    pub anchors: Problem<W>,
    /// The number of ways to fill the anchored cells with different values. Each has
    /// equally many solutions in the relaxed problem.
    pub ways: u128,
}

/// `None` unless the anchored cells are few, and lie on one line.
pub fn relax<const W: usize>(problem: &Problem<W>) -> Option<Relaxation<W>> {
    let values = problem.values.count();
    let full = Bits::below(values);
    let (symmetric, mut others): (Vec<Constraint>, Vec<Constraint>) = problem
        .constraints
        .iter()
        .cloned()
        .partition(Constraint::is_value_symmetric);

    let mut anchored: Vec<usize> = others.iter().flat_map(Constraint::cells).collect();
    anchored.extend((0..problem.cells()).filter(|&cell| problem.domains[cell] != full));
    anchored.sort_unstable();
    anchored.dedup();

    let most_anchored = values.min(problem.cells() / 2);
    if values > MOST_VALUES_TO_RELAX || !(1..=most_anchored).contains(&anchored.len()) {
        return None;
    }
    if !problem
        .lines()
        .any(|line| anchored.iter().all(|cell| line.contains(cell)))
    {
        return None;
    }

    let ways = (0..anchored.len()).map(|taken| (values - taken) as u128).product();
    // Every other cell is fixed, so that it adds nothing to the count of the anchors.
    let mut domains = vec![Bits::single(0); problem.cells()];
    for &cell in &anchored {
        domains[cell] = problem.domains[cell];
    }
    others.push(Constraint::Distinct(anchored));

    Some(Relaxation {
        relaxed: problem.with_same_values(vec![full; problem.cells()], symmetric),
        anchors: problem.with_same_values(domains, others),
        ways,
    })
}
