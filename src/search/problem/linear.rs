//! Solves the sums by Gaussian elimination, exactly and once.
//!
//! Every cell is kept as an affine form in the cells that are still free. The arithmetic
//! is modulo a prime that is larger than any sum can be, so it needs no fractions and
//! cannot overflow, and a grid meets the equations modulo the prime only if it meets them
//! outright.

use rustc_hash::FxHashMap;

use super::{Constraint, Problem};
use crate::search::hash::mix;

/// The prime is one less than this power of 2, so reducing takes a shift and an addition.
const PRIME_BITS: u32 = 61;
const PRIME: u64 = (1 << PRIME_BITS) - 1;

/// With more cells than this, elimination costs more than it saves.
pub const MOST_CELLS: usize = 1024;

fn residue(number: i64) -> u64 {
    number.rem_euclid(PRIME as i64) as u64
}

/// The representative nearest to zero.
fn signed(residue: u64) -> i64 {
    residue as i64 - if residue > PRIME / 2 { PRIME as i64 } else { 0 }
}

#[inline]
fn add(a: u64, b: u64) -> u64 {
    if a + b >= PRIME { a + b - PRIME } else { a + b }
}

#[inline]
fn multiply(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    add(product as u64 & PRIME, (product >> PRIME_BITS) as u64)
}

fn power(base: u64, exponent: u64) -> u64 {
    let mut result = 1;
    for bit in (0..PRIME_BITS).rev() {
        result = multiply(result, result);
        if exponent >> bit & 1 == 1 {
            result = multiply(result, base);
        }
    }
    result
}

/// The number nearest to zero that is congruent to this one modulo the prime.
#[inline]
pub fn reduced(number: i128) -> i64 {
    let folded = (number & i128::from(PRIME)) as i64 + (number >> PRIME_BITS) as i64;
    signed(residue(folded))
}

/// Inverses modulo the prime. Few different ones occur, so they are remembered.
#[derive(Clone, Default)]
struct Inverses(FxHashMap<u64, u64>);

impl Inverses {
    fn of(&mut self, number: u64) -> u64 {
        if number == 1 || number == PRIME - 1 {
            return number;
        }
        // By Fermat's little theorem.
        *self.0.entry(number).or_insert_with(|| power(number, PRIME - 2))
    }
}

/// A constant plus multiples of cells.
#[derive(Clone, Debug, Default)]
pub struct AffineForm {
    pub constant: i64,
    /// Cells with their factors.
    pub terms: Vec<(usize, i64)>,
}

/// The affine space of all solutions to the sums. Each column is one of its parameters.
#[derive(Clone)]
pub struct Space {
    /// For each cell, a factor for each column, and then its constant.
    rows: Vec<Vec<u64>>,
    /// The columns that stand for no chosen cell yet.
    open: Vec<usize>,
    /// The other columns, each with the cell that it stands for.
    chosen: Vec<(usize, usize)>,
    inverses: Inverses,
    work: u64,
}

/// What a substitution asserts about its form.
#[derive(Clone, Copy)]
enum Substitution {
    /// The form is zero, so its pivot column is eliminated.
    Zero,
    /// The form becomes a parameter, and its pivot column stands for it from now on.
    Parameter,
}

impl Space {
    /// Solves the stated sums and those that lines imply. `None` if they conflict.
    pub fn new<const W: usize>(problem: &Problem<W>) -> Option<Self> {
        let cells = problem.cells();
        let unit_row =
            |cell| (0..=cells).map(|column| u64::from(column == cell)).collect();
        let mut space = Self {
            rows: (0..cells).map(unit_row).collect(),
            open: (0..cells).collect(),
            chosen: Vec::new(),
            inverses: Inverses::default(),
            work: 0,
        };

        let implied: Vec<Constraint> = problem.implied_sums().collect();
        for constraint in problem.constraints.iter().chain(&implied) {
            if let Constraint::Equation { terms, total } = constraint
                && !space.impose(terms, *total)
            {
                return None;
            }
        }

        // The eliminated columns hold only zeros, and are dropped.
        for row in &mut space.rows {
            *row = space.open.iter().chain(&[cells]).map(|&column| row[column]).collect();
        }
        space.open = (0..space.open.len()).collect();
        Some(space)
    }

    /// Eliminates a column by one equation. False if it contradicts the earlier ones.
    fn impose(&mut self, terms: &[(usize, i64)], total: i64) -> bool {
        let constant = self.rows.len();
        let mut form = self.sum_of(terms);
        form[constant] = add(form[constant], residue(-total));
        self.work += 3 * (terms.len() * self.open.len()) as u64;

        self.substitute(&form, Substitution::Zero).is_some() || form[constant] == 0
    }

    /// The row of a sum of cells, each times its factor. No cell may be chosen yet.
    fn sum_of(&self, terms: &[(usize, i64)]) -> Vec<u64> {
        debug_assert!(self.chosen.is_empty());
        let constant = self.rows[0].len() - 1;
        let mut form = vec![0; constant + 1];
        for &(cell, factor) in terms {
            for &column in self.open.iter().chain(&[constant]) {
                let term = multiply(self.rows[cell][column], residue(factor));
                form[column] = add(form[column], term);
            }
        }
        form
    }

    /// The value of a sum of cells, if that is the same in all solutions. A fraction
    /// comes out as some huge number. No cell may be chosen yet.
    pub fn total_of(&self, terms: &[(usize, i64)]) -> Option<i64> {
        let form = self.sum_of(terms);
        let (&constant, factors) = form.split_last()?;
        factors.iter().all(|&factor| factor == 0).then(|| signed(constant))
    }

    /// Solves a form for the last of its open columns, writes that into every row, and
    /// gives the column. `None` if the form has no open column.
    fn substitute(&mut self, form: &[u64], substitution: Substitution) -> Option<usize> {
        let place = self.open.iter().rposition(|&column| form[column] != 0)?;
        let pivot = self.open.remove(place);
        let inverse = self.inverses.of(form[pivot]);
        let others: Vec<(usize, u64)> = (0..form.len())
            .filter(|&column| column != pivot && form[column] != 0)
            .map(|column| (column, PRIME - form[column]))
            .collect();

        for row in self.rows.iter_mut().filter(|row| row[pivot] != 0) {
            let scale = multiply(row[pivot], inverse);
            for &(column, negated) in &others {
                row[column] = add(row[column], multiply(scale, negated));
            }
            row[pivot] = match substitution {
                Substitution::Zero => 0,
                Substitution::Parameter => scale,
            };
            self.work += 3 * others.len() as u64;
        }
        Some(pivot)
    }

    /// Makes a cell a parameter, unless the cells chosen so far already determine it.
    pub fn choose(&mut self, cell: usize) {
        let form = self.rows[cell].clone();
        if let Some(column) = self.substitute(&form, Substitution::Parameter) {
            self.chosen.push((column, cell));
        }
    }

    /// The work done since the last call.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    pub fn is_determined(&self, cell: usize) -> bool {
        self.open.iter().all(|&column| self.rows[cell][column] == 0)
    }

    /// A determined cell in terms of the chosen ones, modulo the prime.
    pub fn form(&self, cell: usize) -> AffineForm {
        debug_assert!(self.is_determined(cell));
        let row = &self.rows[cell];
        let terms = self
            .chosen
            .iter()
            .filter(|&&(column, _)| row[column] != 0)
            .map(|&(column, cell)| (cell, signed(row[column])))
            .collect();
        AffineForm { constant: signed(row[row.len() - 1]), terms }
    }

    /// For each of these cells, how many of the others would be determined by choosing
    /// it. Those are the cells with the same `direction`.
    pub fn followers(&mut self, cells: &[usize]) -> Vec<usize> {
        let directions: Vec<u64> =
            cells.iter().map(|&cell| self.direction(cell)).collect();
        self.work += (cells.len() * (20 + 2 * self.open.len())) as u64;

        let mut counts: FxHashMap<u64, usize> = FxHashMap::default();
        for &direction in &directions {
            *counts.entry(direction).or_default() += 1;
        }
        directions.iter().map(|direction| counts[direction] - 1).collect()
    }

    /// A hash of a cell's factors in the open columns, scaled so that the first is 1. So
    /// it is the same for cells whose factors are multiples of each other.
    fn direction(&mut self, cell: usize) -> u64 {
        let row = &self.rows[cell];
        let mut columns = self.open.iter().filter(|&&column| row[column] != 0).peekable();
        let scale = columns.peek().map_or(0, |&&first| self.inverses.of(row[first]));

        let mut hash = 0;
        for &column in columns {
            // The shift leaves room to add the next column without overflow.
            hash = mix((hash + column as u64) ^ multiply(row[column], scale)) >> 1;
        }
        hash
    }
}
