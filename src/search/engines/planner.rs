//! Makes a plan before a search: a static order of the cells, and the checks at each.
//!
//! Cells that the sums determine come as early as they can: they are the *followers* of
//! the *leader* that was chosen just before. The next leader is the cell with the most
//! followers, and then the one on the fullest lines.

use std::cmp::Ordering;

use super::plan::{Check, MaskList, Step, WalkPlan};
use crate::base::bits::Bits;
use crate::search::hash::mix;
use crate::search::problem::linear::{AffineForm, Space};
use crate::search::problem::{Constraint, Problem};

/// The number of ways to rank cells. Further variants repeat them, with noise.
const HEURISTICS: u64 = 3;

struct Planner<'a, const W: usize> {
    problem: &'a Problem<W>,
    /// Typical domains at the start of a task; they steer the order, and nothing else.
    typical: &'a [Bits<W>],
    space: Option<Space>,
    variant: u64,
    /// For each cell, its constraints.
    constraints_of: Vec<Vec<usize>>,
    /// For each constraint, how many cells it has, and how many of those are placed.
    sizes: Vec<usize>,
    filled: Vec<usize>,
    is_placed: Vec<bool>,
    /// The cells that are not placed, ascending.
    waiting: Vec<usize>,
    plan: WalkPlan,
}

/// Each `variant` gives another order of the cells, for the estimate to choose from.
/// `space` may be `None` only if the problem has no equations.
pub fn plan<const W: usize>(
    problem: &Problem<W>,
    typical: &[Bits<W>],
    space: Option<Space>,
    variant: u64,
) -> WalkPlan {
    let mut constraints_of = vec![Vec::new(); problem.cells()];
    let mut sizes = Vec::new();
    for (index, constraint) in problem.constraints.iter().enumerate() {
        let cells = constraint.cells();
        sizes.push(cells.len());
        for cell in cells {
            constraints_of[cell].push(index);
        }
    }

    let mut planner = Planner {
        problem,
        typical,
        space,
        variant,
        constraints_of,
        filled: vec![0; sizes.len()],
        sizes,
        is_placed: vec![false; problem.cells()],
        waiting: (0..problem.cells()).collect(),
        plan: WalkPlan { steps: Vec::new(), slots: problem.cells(), work: 0 },
    };
    while let Some(cell) = planner.next_leader() {
        planner.place_with_followers(cell);
    }

    if let Some(space) = &mut planner.space {
        planner.plan.work += space.take_work();
    }
    planner.plan
}

impl<const W: usize> Planner<'_, W> {
    fn next_leader(&mut self) -> Option<usize> {
        let given = self.waiting.iter().find(|&&cell| self.typical[cell].is_single());
        if given.is_some() {
            return given.copied();
        }

        let followers = match &mut self.space {
            Some(space) => space.followers(&self.waiting),
            None => vec![0; self.waiting.len()],
        };
        self.plan.work += 30 * self.waiting.len() as u64;

        self.waiting
            .iter()
            .zip(followers)
            .map(|(&cell, followers)| (self.score(cell, followers), cell))
            .min_by(|(a, _), (b, _)| a.partial_cmp(b).unwrap_or(Ordering::Equal))
            .map(|(_, cell)| cell)
    }

    /// Scores are compared item by item, and lower is better.
    fn score(&self, cell: usize, followers: usize) -> [f64; 4] {
        let values = self.problem.values.count() as f64;
        // The number of values that the cell can expect to have left.
        let mut options = self.typical[cell].len() as f64;
        // The fewest waiting cells on any of its lines and sums.
        let mut nearest = f64::MAX;
        // This grows as the cell's lines and sums near completion.
        let mut fullness = 0.0;

        for &index in &self.constraints_of[cell] {
            let filled = self.filled[index] as f64;
            match self.problem.constraints[index] {
                Constraint::Distinct(_) => options *= (1.0 - filled / values).max(0.0),
                Constraint::Equation { .. } | Constraint::General(_) => {}
                Constraint::Order { .. } => {
                    options *= 1.0 - filled / 4.0;
                    continue;
                }
            }
            let left = self.sizes[index] as f64 - filled;
            nearest = nearest.min(left);
            fullness += 1.0 / (left * left);
        }

        let noise = self.noise(cell);
        let followers = -(followers as f64);
        match self.variant % HEURISTICS {
            0 => [followers, nearest, options * (1.0 + noise / 2.0), -fullness],
            1 => [followers, options * (1.0 + noise / 4.0), -fullness, 0.0],
            _ => [followers, -fullness * (1.0 + noise / 4.0), options, 0.0],
        }
    }

    /// A number in `0.0..1.0` that depends only on the cell and the variant.
    fn noise(&self, cell: usize) -> f64 {
        if self.variant < HEURISTICS {
            return 0.0;
        }
        (mix(self.variant << 32 | cell as u64) % 1024) as f64 / 1024.0
    }

    fn place_with_followers(&mut self, leader: usize) {
        let leader_step = self.plan.steps.len();
        let derived = self
            .space
            .as_ref()
            .filter(|space| space.is_determined(leader))
            .map(|space| space.form(leader));
        self.place(leader, derived);

        let Some(space) = &mut self.space else {
            return;
        };
        space.choose(leader);
        let mut followers: Vec<(usize, AffineForm)> = self
            .waiting
            .iter()
            .filter(|&&other| space.is_determined(other))
            .map(|&other| (other, space.form(other)))
            .collect();

        while !followers.is_empty() {
            // A follower that completes a constraint is the cheapest to check.
            let next = followers
                .iter()
                .position(|&(cell, _)| self.completed_by(cell).next().is_some());
            let (follower, form) = followers.remove(next.unwrap_or(0));
            match self.look_ahead(leader_step, follower, &form) {
                Some(short) => self.push_step(follower, Some(Check::Equals(short))),
                None => self.place(follower, Some(form)),
            }
        }
    }

    /// The constraints of which this is the last waiting cell.
    fn completed_by(&self, cell: usize) -> impl Iterator<Item = &Constraint> {
        self.constraints_of[cell]
            .iter()
            .filter(|&&index| self.filled[index] + 1 == self.sizes[index])
            .map(|&index| &self.problem.constraints[index])
    }

    /// Whether the masks alone leave the cell a single value.
    fn completes_a_full_line(&self, cell: usize) -> bool {
        let mut lines = self.completed_by(cell).filter_map(Constraint::as_line);
        lines.any(|line| self.problem.implied_sum(line).is_some())
    }

    /// Makes the leader's step rule out the values that would leave the follower `cell`
    /// without one. Returns the follower's number as a short form that reuses the
    /// leader's work, or `None` if no look-ahead was added.
    fn look_ahead(
        &mut self,
        leader_step: usize,
        cell: usize,
        form: &AffineForm,
    ) -> Option<AffineForm> {
        let leader = self.plan.steps[leader_step].cell;
        let &(_, factor) = form.terms.iter().find(|&&(other, _)| other == leader)?;

        // The check shifts one word, which must then stand for consecutive numbers.
        let is_shift = factor.abs() == 1 && W == 1 && self.problem.values.are_consecutive;
        if !is_shift || !fits_64_bits(form) {
            return None;
        }
        if self.problem.is_value_symmetric() && self.completes_a_full_line(cell) {
            return None;
        }

        let mut base = form.clone();
        base.terms.retain(|&(other, _)| other != leader);
        let mut lines = self.constraints_of[cell].clone();
        lines.retain(|&index| self.problem.constraints[index].as_line().is_some());
        let slot = self.plan.slots;
        self.plan.slots += 1;

        self.plan.steps[leader_step].checks.push(Check::Follower {
            cell,
            lines: MaskList::for_reading(&lines, self.sizes.len()),
            base,
            negated: factor < 0,
            slot,
        });
        Some(AffineForm {
            constant: 0,
            terms: vec![(slot, 1), (leader, factor)],
        })
    }

    /// Adds the step for a cell. `derived` is the cell's number, if the sums determine
    /// it. It is not checked if a line or a sum that ends here already implies it.
    fn place(&mut self, cell: usize, derived: Option<AffineForm>) {
        let ends_a_sum = self.completed_by(cell).any(Constraint::is_equation);
        let check = match derived {
            None => None,
            Some(_) if ends_a_sum || self.completes_a_full_line(cell) => None,
            Some(form) if fits_64_bits(&form) => Some(Check::Equals(form)),
            Some(form) => Some(Check::Congruent(form)),
        };
        self.push_step(cell, check);
    }

    /// `value` is a check that leaves the cell only the value that the sums give it.
    fn push_step(&mut self, cell: usize, value: Option<Check>) {
        debug_assert!(!self.is_placed[cell], "a plan has one step for each cell");
        let mut is_determined = value.is_some();
        let mut checks = Vec::from_iter(value);
        let mut costly_checks = Vec::new();
        let mut reads = Vec::new();
        let mut writes = Vec::new();

        for &index in &self.constraints_of[cell] {
            let is_first = self.filled[index] == 0;
            let is_last = self.filled[index] + 1 == self.sizes[index];
            self.filled[index] += 1;

            match self.problem.constraints[index] {
                Constraint::Distinct(_) => {
                    if !is_first {
                        reads.push(index);
                    }
                    if !is_last {
                        writes.push(index);
                    }
                }
                // A determined value meets every sum that ends with it.
                Constraint::Equation { .. } if is_determined => {}
                Constraint::Equation { ref terms, total } => {
                    checks.extend(self.bounds(cell, terms, total));
                    is_determined = is_last;
                }
                Constraint::Order { .. } | Constraint::General(_) if !is_last => {}
                Constraint::General(ref general) => {
                    costly_checks
                        .push(Check::Holds { cell, formula: general.formula.clone() });
                }
                Constraint::Order { low, high, strict } if cell == high => {
                    checks.push(Check::Above { cell: low, strict });
                }
                Constraint::Order { high, strict, .. } => {
                    checks.push(Check::Below { cell: high, strict });
                }
            }
        }

        let cost_of_formulas = costly_checks
            .iter()
            .map(Check::cost)
            .chain(checks.iter().map(Check::cost_of_long_sum))
            .sum();
        checks.append(&mut costly_checks);
        self.is_placed[cell] = true;
        self.waiting.retain(|&other| other != cell);
        self.plan.steps.push(Step {
            cell,
            reads: MaskList::for_reading(&reads, self.sizes.len()),
            writes: MaskList::for_writing(&writes, self.sizes.len()),
            checks,
            cost_of_formulas,
        });
    }

    /// The check that keeps a sum within reach of its later cells. `None` if the sum
    /// cannot be out of reach yet.
    fn bounds(&self, cell: usize, terms: &[(usize, i64)], total: i64) -> Option<Check> {
        let mut rest = AffineForm { constant: total, terms: Vec::new() };
        let mut own_factor = 1;
        // The least and the most that the cells up to this one add, and the later ones.
        let mut so_far = [0, 0];
        let mut later = [0, 0];

        for &(other, factor) in terms {
            let sum = if other == cell {
                own_factor = factor;
                &mut so_far
            } else if self.is_placed[other] {
                rest.terms.push((other, -factor));
                &mut so_far
            } else {
                &mut later
            };
            let reach = self.problem.values.reach(self.problem.domains[other], factor);
            sum[0] += reach[0];
            sum[1] += reach[1];
        }

        let [least, most] = later;
        let can_fail = so_far[0] + most < total || so_far[1] + least > total;
        can_fail.then_some(Check::Within { rest, factor: own_factor, least, most })
    }
}

/// Whether the form can be evaluated in 64 bits. A number has at most 40 bits, so the
/// terms stay below 2^56 if their factors add up to less than 2^16.
fn fits_64_bits(form: &AffineForm) -> bool {
    let factors = form.terms.iter().map(|(_, factor)| u128::from(factor.unsigned_abs()));
    form.constant.abs() < 1 << 56 && factors.sum::<u128>() < 1 << 16
}
