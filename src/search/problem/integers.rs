//! Solves the sums over the integers, whatever the bounds on the cells.
//!
//! Sums that fractions could meet may still fail on a remainder, as those of a pandiagonal
//! magic square of order 6 do. Each equation in turn is reduced to one unknown by
//! Euclid's algorithm on the columns, as in computing the Hermite normal form.

use super::values::spacing;
use super::{Constraint, Problem};
use crate::base::bits::Bits;

/// The most entries in the table of equations and cells, which then takes 32 MB.
const MOST_ENTRIES: usize = 1 << 22;

/// Whether it can be shown, within the `allowance` of work, that no whole numbers meet
/// the sums. The domains lie within the problem's own, and none is empty.
pub fn are_unsolvable<const W: usize>(
    problem: &Problem<W>,
    domains: &[Bits<W>],
    allowance: u64,
) -> bool {
    System::of(problem, domains, allowance).and_then(System::solvability) == Some(false)
}

struct System {
    /// For each unknown, its factor in each equation.
    columns: Vec<Vec<i64>>,
    totals: Vec<i64>,
    work_left: u64,
}

/// What column operations leave of one row.
enum ReducedRow {
    /// No column has a factor in the row.
    Zero,
    /// The only column with a factor in the row.
    Pivot(Vec<i64>),
}

impl System {
    /// The equations as a matrix. `None` if the problem states none, or if the matrix is
    /// too large. An open cell's unknown is the number of steps from its lowest value.
    fn of<const W: usize>(
        problem: &Problem<W>,
        domains: &[Bits<W>],
        allowance: u64,
    ) -> Option<Self> {
        let stated = problem.constraints.iter().filter(|it| it.is_equation());
        stated.clone().next()?;
        let implied: Vec<Constraint> = problem.implied_sums().collect();
        let equations: Vec<_> =
            stated.chain(&implied).filter_map(Constraint::as_equation).collect();

        let entries = equations.len().saturating_mul(problem.cells());
        let work_left = allowance.checked_sub(entries as u64)?;
        if entries > MOST_ENTRIES {
            return None;
        }

        let step = spacing(&problem.values.numbers);
        let mut columns = vec![vec![0; equations.len()]; problem.cells()];
        let mut totals = Vec::new();
        for (row, &(terms, mut total)) in equations.iter().enumerate() {
            for &(cell, factor) in terms {
                let domain = domains[cell];
                total -= factor * problem.values.reach(domain, 1)[0];
                if !domain.is_single() {
                    columns[cell][row] = factor * step;
                }
            }
            totals.push(total);
        }
        Some(Self { columns, totals, work_left })
    }

    /// Whether there is an integer solution. `None` on overflow, or if the work runs out.
    fn solvability(mut self) -> Option<bool> {
        for row in 0..self.totals.len() {
            let total = self.totals[row];
            match self.take_pivot(row)? {
                ReducedRow::Zero if total == 0 => {}
                ReducedRow::Pivot(pivot) if total.checked_rem(pivot[row])? == 0 => {
                    subtract(&mut self.totals[row..], total / pivot[row], &pivot[row..])?;
                }
                _ => return Some(false),
            }
        }
        Some(true)
    }

    /// Combines columns until at most one has a factor in this row, and takes it out.
    /// `None` on overflow, or if the work runs out.
    fn take_pivot(&mut self, row: usize) -> Option<ReducedRow> {
        loop {
            self.work_left = self.work_left.checked_sub(2 * self.columns.len() as u64)?;
            let size_of = |index: &usize| self.columns[*index][row].unsigned_abs();
            let in_row = (0..self.columns.len()).filter(|index| size_of(index) != 0);
            let Some(smallest) = in_row.min_by_key(size_of) else {
                return Some(ReducedRow::Zero);
            };

            let pivot = self.columns.swap_remove(smallest);
            let mut is_alone = true;
            for column in self.columns.iter_mut().filter(|column| column[row] != 0) {
                self.work_left =
                    self.work_left.checked_sub((pivot.len() - row) as u64)?;
                let times = column[row].checked_div(pivot[row])?;
                subtract(&mut column[row..], times, &pivot[row..])?;
                is_alone &= column[row] == 0;
            }
            if is_alone {
                return Some(ReducedRow::Pivot(pivot));
            }
            self.columns.push(pivot);
        }
    }
}

/// Subtracts `times * other` from a column. `None` on overflow.
fn subtract(column: &mut [i64], times: i64, other: &[i64]) -> Option<()> {
    for (entry, other) in column.iter_mut().zip(other) {
        *entry = entry.checked_sub(other.checked_mul(times)?)?;
    }
    Some(())
}
