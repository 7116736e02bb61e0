//! Plans the order of cells before a search, and what must be checked at each.
//!
//! Cells that the sums determine come as early as they can. Otherwise the next cell is the one that
//! determines most others, and then the one on the fullest lines.

use super::bits::Bits;
use super::hash::mix;
use super::linear::{Form, Space};
use super::problem::{Constraint, Problem};

pub struct Plan {
    pub steps: Vec<Step>,
    /// How many numbers a walk keeps: one for each cell, and one for each `Follower`.
    pub slots: usize,
    pub work: u64,
}

/// Places in a walk's list of masks, which has `SPARE_MASKS` more than there are constraints. A short
/// list is padded with those, because a loop of changing length costs more than a few idle steps.
pub struct MaskList {
    pub first: [u32; 4],
    pub more: Vec<u32>,
}

/// Four to write to, and one that stays empty to read from.
pub const SPARE_MASKS: usize = 5;

impl MaskList {
    fn new(lines: Vec<usize>, padding: [usize; 4]) -> Self {
        let first = std::array::from_fn(|index| {
            *lines.get(index).unwrap_or(&padding[index]) as u32
        });
        Self {
            first,
            more: lines.iter().skip(4).map(|&line| line as u32).collect(),
        }
    }
}

pub struct Step {
    pub cell: usize,
    /// Its distinct lines that have earlier cells, and those that have later ones.
    pub reads: MaskList,
    pub writes: MaskList,
    pub checks: Vec<Check>,
}

pub enum Check {
    Equals(Form),
    /// As `Equals`, for factors that are fractions or too large for plain arithmetic.
    Congruent(Form),
    /// The cell, times the factor, lies from `rest - most` to `rest - least`.
    Within {
        rest: Form,
        factor: i64,
        least: i64,
        most: i64,
    },
    Above {
        cell: usize,
        strict: bool,
    },
    Below {
        cell: usize,
        strict: bool,
    },
    /// A later cell is `base` plus or minus this one, so its mask can be laid over this one's.
    Follower {
        cell: usize,
        lines: MaskList,
        base: Form,
        negated: bool,
        slot: usize,
    },
}

struct Planner<'a, const W: usize> {
    problem: &'a Problem<W>,
    /// Typical domains at the start of a task; they steer the order, and nothing else.
    typical: &'a [Bits<W>],
    space: Option<Space>,
    style: u64,
    /// For each cell its constraints, and for each constraint its size and its placed cells.
    constraints_of: Vec<Vec<usize>>,
    sizes: Vec<usize>,
    filled: Vec<usize>,
    is_placed: Vec<bool>,
    waiting: Vec<usize>,
    plan: Plan,
}

/// Each `style` gives another order, for the estimate to choose from. Only a problem without
/// equations may go without a `space`.
pub fn plan<const W: usize>(
    problem: &Problem<W>,
    typical: &[Bits<W>],
    space: Option<Space>,
    style: u64,
) -> Plan {
    let mut constraints_of = vec![Vec::new(); problem.cells()];
    let members: Vec<Vec<usize>> =
        problem.constraints.iter().map(Constraint::cells).collect();
    for (index, cells) in members.iter().enumerate() {
        cells.iter().for_each(|&cell| constraints_of[cell].push(index));
    }
    let mut planner = Planner {
        problem,
        typical,
        space,
        style,
        constraints_of,
        sizes: members.iter().map(Vec::len).collect(),
        filled: vec![0; members.len()],
        is_placed: vec![false; problem.cells()],
        waiting: (0..problem.cells()).collect(),
        plan: Plan { steps: Vec::new(), slots: problem.cells(), work: 0 },
    };
    while let Some(cell) = planner.next_cell() {
        planner.place_with_followers(cell);
    }
    planner.plan.work += planner.space.map_or(0, |mut space| space.take_work());
    planner.plan
}

impl<const W: usize> Planner<'_, W> {
    fn next_cell(&mut self) -> Option<usize> {
        if let Some(&given) =
            self.waiting.iter().find(|&&cell| self.typical[cell].is_single())
        {
            return Some(given);
        }
        let followers = match &mut self.space {
            Some(space) => space.followers(&self.waiting),
            None => vec![0; self.waiting.len()],
        };
        self.plan.work += 30 * self.waiting.len() as u64;
        let ranked = self
            .waiting
            .iter()
            .zip(followers)
            .map(|(&cell, followers)| (self.score(cell, followers), cell));
        ranked
            .min_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal))
            .map(|(_, cell)| cell)
    }

    /// Lower is better.
    fn score(&self, cell: usize, followers: usize) -> [f64; 4] {
        let values = self.problem.values.numbers.len() as f64;
        let (mut options, mut nearest, mut fullness) =
            (self.typical[cell].len() as f64, f64::MAX, 0.0);
        for &index in &self.constraints_of[cell] {
            let filled = self.filled[index] as f64;
            let left = self.sizes[index] as f64 - filled;
            match self.problem.constraints[index] {
                Constraint::Distinct(_) => options *= (1.0 - filled / values).max(0.0),
                Constraint::Order { .. } => {
                    options *= 1.0 - filled / 4.0;
                    continue;
                }
                Constraint::Equation { .. } => {}
            }
            nearest = nearest.min(left);
            fullness += 1.0 / (left * left);
        }
        let luck = if self.style < 3 {
            0.0
        } else {
            (mix(self.style << 32 | cell as u64) % 1024) as f64 / 1024.0
        };
        let followers = -(followers as f64);
        match self.style % 3 {
            0 => [followers, nearest, options * (1.0 + luck / 2.0), -fullness],
            1 => [followers, options * (1.0 + luck / 4.0), -fullness, 0.0],
            _ => [followers, -fullness * (1.0 + luck / 4.0), options, 0.0],
        }
    }

    fn place_with_followers(&mut self, cell: usize) {
        let leader = self.plan.steps.len();
        let derived = self
            .space
            .as_ref()
            .filter(|space| space.is_determined(cell))
            .map(|space| space.form(cell));
        self.place(cell, derived);
        let Some(space) = &mut self.space else { return };
        space.choose(cell);
        let mut followers: Vec<(usize, Form)> = self
            .waiting
            .iter()
            .filter(|&&other| space.is_determined(other))
            .map(|&other| (other, space.form(other)))
            .collect();
        while let Some(next) = (0..followers.len())
            .min_by_key(|&index| !self.completes_a_constraint(followers[index].0))
        {
            let (follower, form) = followers.remove(next);
            match self.look_ahead(leader, follower, &form) {
                Some(short) => self.push(follower, Some(Check::Equals(short))),
                None => self.place(follower, Some(form)),
            }
        }
    }

    fn completes_a_constraint(&self, cell: usize) -> bool {
        self.constraints_of[cell]
            .iter()
            .any(|&index| self.filled[index] + 1 == self.sizes[index])
    }

    /// Whether the masks alone leave the cell a single value.
    fn completes_a_full_line(&self, cell: usize) -> bool {
        self.constraints_of[cell].iter().any(|&index| {
            match &self.problem.constraints[index] {
                Constraint::Distinct(line) => {
                    self.filled[index] + 1 == line.len()
                        && self.problem.implied_sum(line).is_some()
                }
                _ => false,
            }
        })
    }

    /// Lets the leader's step rule out the values that the follower could not follow. Gives the
    /// follower's value in the short form that this makes possible.
    fn look_ahead(&mut self, leader: usize, cell: usize, form: &Form) -> Option<Form> {
        let lead = self.plan.steps[leader].cell;
        let &(_, factor) = form
            .terms
            .iter()
            .find(|&&(other, factor)| other == lead && factor.abs() == 1)?;
        if W > 1
            || !self.problem.values.are_consecutive
            || !is_plain(form)
            || self.problem.is_value_symmetric() && self.completes_a_full_line(cell)
        {
            return None;
        }
        let base = Form {
            constant: form.constant,
            terms: form
                .terms
                .iter()
                .copied()
                .filter(|&(other, _)| other != lead)
                .collect(),
        };
        let is_line = |&index: &usize| {
            matches!(self.problem.constraints[index], Constraint::Distinct(_))
        };
        let lines = self
            .to_read(self.constraints_of[cell].iter().copied().filter(is_line).collect());
        let slot = self.plan.slots;
        self.plan.slots += 1;
        self.plan.steps[leader].checks.push(Check::Follower {
            cell,
            lines,
            base,
            negated: factor < 0,
            slot,
        });
        Some(Form {
            constant: 0,
            terms: vec![(slot, 1), (lead, factor)],
        })
    }

    /// `derived` is the cell's value where the sums determine it. A line or sum that ends here
    /// says the same more cheaply.
    fn place(&mut self, cell: usize, derived: Option<Form>) {
        let ends_a_sum = self.constraints_of[cell].iter().any(|&index| {
            self.filled[index] + 1 == self.sizes[index]
                && matches!(self.problem.constraints[index], Constraint::Equation { .. })
        });
        let needed = derived.filter(|_| !ends_a_sum && !self.completes_a_full_line(cell));
        self.push(
            cell,
            needed.map(|form| {
                if is_plain(&form) {
                    Check::Equals(form)
                } else {
                    Check::Congruent(form)
                }
            }),
        );
    }

    fn push(&mut self, cell: usize, value: Option<Check>) {
        let mut is_determined = value.is_some();
        let (mut reads, mut writes, mut checks) =
            (Vec::new(), Vec::new(), Vec::from_iter(value));
        for &index in &self.constraints_of[cell] {
            let is_last = self.filled[index] + 1 == self.sizes[index];
            match self.problem.constraints[index] {
                Constraint::Distinct(_) => {
                    reads.extend((self.filled[index] > 0).then_some(index));
                    writes.extend((!is_last).then_some(index));
                }
                // A determined value meets every sum that ends with it.
                Constraint::Equation { ref terms, total } if !is_determined => {
                    checks.extend(self.bounds(cell, terms, total));
                    is_determined = is_last;
                }
                Constraint::Order { low, high, strict } if is_last => {
                    checks.push(match cell == high {
                        true => Check::Above { cell: low, strict },
                        false => Check::Below { cell: high, strict },
                    })
                }
                _ => {}
            }
            self.filled[index] += 1;
        }
        self.is_placed[cell] = true;
        self.waiting.retain(|&other| other != cell);
        let writes =
            MaskList::new(writes, [1, 2, 3, 4].map(|spare| self.sizes.len() + spare));
        self.plan
            .steps
            .push(Step { cell, reads: self.to_read(reads), writes, checks });
    }

    fn to_read(&self, lines: Vec<usize>) -> MaskList {
        MaskList::new(lines, [self.sizes.len(); 4])
    }

    /// Keeps a sum within reach of its remaining cells, unless it cannot be out of reach yet.
    fn bounds(&self, cell: usize, terms: &[(usize, i64)], total: i64) -> Option<Check> {
        let mut rest = Form { constant: total, terms: Vec::new() };
        let (mut factor, mut placed, mut later) = (1, [0, 0], [0, 0]);
        for &(other, weight) in terms {
            let reach = self.problem.values.reach(self.problem.domains[other], weight);
            let sum = if other == cell || self.is_placed[other] {
                &mut placed
            } else {
                &mut later
            };
            *sum = [sum[0] + reach[0], sum[1] + reach[1]];
            match other == cell {
                true => factor = weight,
                false => {
                    rest.terms.extend(self.is_placed[other].then_some((other, -weight)))
                }
            }
        }
        let can_fail = placed[0] + later[1] < total || placed[1] + later[0] > total;
        can_fail.then_some(Check::Within {
            rest,
            factor,
            least: later[0],
            most: later[1],
        })
    }
}

/// Whether the form can be worked out in 64 bits, for any values within the limits.
fn is_plain(form: &Form) -> bool {
    form.constant.abs() < 1 << 56
        && form
            .terms
            .iter()
            .map(|(_, factor)| u128::from(factor.unsigned_abs()))
            .sum::<u128>()
            < 1 << 16
}
