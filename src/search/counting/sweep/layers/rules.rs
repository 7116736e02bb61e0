//! A problem as a sweep sees it, with its cells numbered in the order of filling.

use std::ops::Range;

use crate::grid::moves::inverse;
use crate::search::chain::diagram::{Diagram, Diagrams};
use crate::search::problem::{Constraint, Problem};

/// A set of values, with a bit for each.
pub type Mask = u64;

/// A diagram of `connected` doubles with each cell. A chain follows its pieces instead.
const MOST_CONNECTED: usize = 12;

/// Some cells, and values that none of them may hold.
#[derive(Clone)]
pub struct Exclusion {
    pub cells: Vec<usize>,
    pub values: Mask,
}

/// A constraint other than a line.
pub struct DiagramTest {
    pub constraint: Constraint,
    /// The constraint's cells, ascending.
    pub cells: Vec<usize>,
    pub diagram: Diagram,
}

pub struct SweepRules {
    pub value_count: usize,
    /// For each cell, the values that it may hold, before the exclusions are applied.
    pub options: Vec<Vec<u16>>,
    /// Gaps in the domains. The states' masks hold them, so values stay interchangeable.
    pub exclusions: Vec<Exclusion>,
    pub lines: Vec<Vec<usize>>,
    pub tests: Vec<DiagramTest>,
    pub diagrams: Diagrams,
}

impl SweepRules {
    /// `order` has the problem's cells as they will be filled. If the problem has lines,
    /// its values must fit a mask. `None` if the diagrams are too large.
    pub fn new<const W: usize>(
        problem: &Problem<W>,
        order: &[usize],
        most_work: u64,
    ) -> Option<Self> {
        let rank = inverse(order);
        let mut diagrams = Diagrams::new(&problem.values);
        let mut lines = Vec::new();
        let mut tests = Vec::new();
        for constraint in &problem.constraints {
            match constraint.renamed(|cell| rank[cell]) {
                Constraint::Distinct(cells) => lines.push(cells),
                Constraint::General(general)
                    if general.formula.as_connected().is_some()
                        && general.cells.len() > MOST_CONNECTED =>
                {
                    return None;
                }
                constraint @ (Constraint::Equation { .. }
                | Constraint::Order { .. }
                | Constraint::General(_)) => {
                    let mut cells = constraint.cells();
                    cells.sort_unstable();
                    let diagram = diagrams.add(&constraint, &cells, most_work)?;
                    tests.push(DiagramTest { constraint, cells, diagram });
                }
            }
        }

        let value_count = problem.values.count();
        let domains = order.iter().map(|&cell| problem.domains[cell]);
        let (options, exclusions) = if lines.is_empty() {
            let listed =
                domains.map(|domain| domain.iter().map(|it| it as u16).collect());
            (listed.collect(), Vec::new())
        } else {
            let lacking: Vec<Mask> =
                domains.map(|domain| full_mask(value_count) & !domain.0[0]).collect();
            let every_value = (0..value_count as u16).collect();
            (vec![every_value; order.len()], exclusions(&lacking, &lines))
        };
        Some(Self {
            value_count,
            options,
            exclusions,
            lines,
            tests,
            diagrams,
        })
    }

    /// The rules for the inner sweep of a layer that is filled by sets. They have an
    /// empty exclusion for each part in turn, whose values `write_inner_state` supplies.
    pub fn within<'a>(
        &self,
        span: Range<usize>,
        parts: impl Iterator<Item = &'a Vec<usize>>,
    ) -> Self {
        let inside = |cells: &Vec<usize>| -> Vec<usize> {
            let own = cells.iter().filter(|cell| span.contains(cell));
            own.map(|cell| cell - span.start).collect()
        };
        let exclusion = |part| Exclusion { cells: inside(part), values: 0 };
        Self {
            value_count: self.value_count,
            options: self.options[span.clone()].to_vec(),
            exclusions: parts.map(exclusion).collect(),
            lines: self.lines.iter().map(inside).filter(|line| line.len() > 1).collect(),
            tests: Vec::new(),
            diagrams: self.diagrams.emptied(),
        }
    }

    pub fn cells(&self) -> usize {
        self.options.len()
    }

    /// Whether any relabelling of the values keeps what is asked of the cells from this
    /// one on, given that the masks are relabelled too.
    pub fn is_value_symmetric_from(&self, cell: usize) -> bool {
        let is_harmless = |test: &DiagramTest| {
            let is_done = cells_from(&test.cells, cell).is_empty();
            let is_untouched = cells_from(&test.cells, cell).len() == test.cells.len();
            is_done || (is_untouched && test.constraint.is_value_symmetric())
        };
        !self.lines.is_empty() && self.tests.iter().all(is_harmless)
    }
}

/// The mask whose lowest `values` bits are set, for 1 to 64 values.
pub fn full_mask(values: usize) -> Mask {
    Mask::MAX >> (Mask::BITS as usize - values)
}

/// Restates the values that each cell lacks as exclusions, on whole lines where possible.
/// A given then looks like a cell that the sweep has already filled.
fn exclusions(lacking: &[Mask], lines: &[Vec<usize>]) -> Vec<Exclusion> {
    let mut unexplained = lacking.to_vec();
    let mut exclusions = Vec::new();
    for line in lines {
        let values = line.iter().fold(Mask::MAX, |common, &cell| common & lacking[cell]);
        for &cell in line {
            unexplained[cell] &= !values;
        }
        exclusions.push(Exclusion { cells: line.clone(), values });
    }
    for (cell, values) in unexplained.into_iter().enumerate() {
        exclusions.push(Exclusion { cells: vec![cell], values });
    }
    exclusions.retain(|exclusion| exclusion.values != 0);
    exclusions
}

/// The cells of an ascending list that are at least `first`.
pub fn cells_from(cells: &[usize], first: usize) -> &[usize] {
    &cells[cells.partition_point(|&cell| cell < first)..]
}
