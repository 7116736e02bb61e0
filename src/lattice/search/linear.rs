//! Eliminates the sums, exactly and once.
//!
//! Every cell is kept as a linear form in the cells that are still free. The arithmetic is modulo a
//! prime that is larger than any sum can be, so it needs no fractions and cannot overflow, and a
//! grid meets the equations modulo the prime only if it meets them outright.

use rustc_hash::FxHashMap;

use super::problem::{Constraint, Problem};

const PRIME: u64 = (1 << 61) - 1;

/// Above this many cells the table costs more than it saves.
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
    add(product as u64 & PRIME, (product >> 61) as u64)
}

/// The number nearest to zero that is congruent to this one.
#[inline]
pub fn reduced(number: i128) -> i64 {
    let folded = (number & i128::from(PRIME)) as i64 + (number >> 61) as i64;
    signed(residue(folded))
}

#[derive(Clone, Default)]
struct Inverses(FxHashMap<u64, u64>);

impl Inverses {
    fn of(&mut self, number: u64) -> u64 {
        if number == 1 || number == PRIME - 1 {
            return number;
        }
        let power = |exponent: u64| {
            (0..61).rev().fold(1, |result, bit| {
                multiply(
                    multiply(result, result),
                    if exponent >> bit & 1 == 1 { number } else { 1 },
                )
            })
        };
        *self.0.entry(number).or_insert_with(|| power(PRIME - 2))
    }
}

/// A constant plus multiples of cells.
#[derive(Clone, Debug, Default)]
pub struct Form {
    pub constant: i64,
    pub terms: Vec<(usize, i64)>,
}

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

impl Space {
    /// `None` if the sums contradict each other.
    pub fn new<const W: usize>(problem: &Problem<W>) -> Option<Self> {
        let cells = problem.cells();
        let rows = (0..cells)
            .map(|cell| (0..=cells).map(|column| u64::from(column == cell)).collect())
            .collect();
        let mut space = Self {
            rows,
            open: (0..cells).collect(),
            chosen: Vec::new(),
            inverses: Inverses::default(),
            work: 0,
        };
        let implied: Vec<Constraint> =
            problem.lines().filter_map(|line| problem.implied_sum(line)).collect();
        for constraint in problem.constraints.iter().chain(&implied) {
            let Constraint::Equation { terms, total } = constraint else {
                continue;
            };
            let mut zero = vec![0; cells + 1];
            zero[cells] = residue(-total);
            for &(cell, factor) in terms {
                for &column in space.open.iter().chain(&[cells]) {
                    zero[column] = add(
                        zero[column],
                        multiply(space.rows[cell][column], residue(factor)),
                    );
                }
            }
            space.work += 3 * (terms.len() * space.open.len()) as u64;
            if space.substitute(&zero, false).is_none() && zero[cells] != 0 {
                return None;
            }
        }
        for row in &mut space.rows {
            *row = space.open.iter().chain(&[cells]).map(|&column| row[column]).collect();
        }
        space.open = (0..space.open.len()).collect();
        Some(space)
    }

    /// Solves a form for one of its open columns, and writes that into every row. The column then
    /// stands for the form itself if it is `kept`, and otherwise the form is zero.
    fn substitute(&mut self, form: &[u64], kept: bool) -> Option<usize> {
        let pivot = self
            .open
            .remove(self.open.iter().rposition(|&column| form[column] != 0)?);
        let inverse = self.inverses.of(form[pivot]);
        let others: Vec<(usize, u64)> = (0..form.len())
            .filter(|&column| column != pivot && form[column] != 0)
            .map(|column| (column, PRIME - form[column]))
            .collect();
        for row in self.rows.iter_mut().filter(|row| row[pivot] != 0) {
            let scale = multiply(row[pivot], inverse);
            others.iter().for_each(|&(column, negated)| {
                row[column] = add(row[column], multiply(scale, negated))
            });
            row[pivot] = if kept { scale } else { 0 };
            self.work += 3 * others.len() as u64;
        }
        Some(pivot)
    }

    /// Makes a cell one of the free ones, unless those already determine it.
    pub fn choose(&mut self, cell: usize) {
        if let Some(column) = self.substitute(&self.rows[cell].clone(), true) {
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
    pub fn form(&self, cell: usize) -> Form {
        let row = &self.rows[cell];
        let terms = self
            .chosen
            .iter()
            .filter(|&&(column, _)| row[column] != 0)
            .map(|&(column, cell)| (cell, signed(row[column])));
        Form {
            constant: signed(row[row.len() - 1]),
            terms: terms.collect(),
        }
    }

    /// For each of these cells, how many of the others it would determine: those whose open parts
    /// are multiples of its own.
    pub fn followers(&mut self, cells: &[usize]) -> Vec<usize> {
        let mut direction = |&cell: &usize| {
            let factors = self
                .open
                .iter()
                .map(|&column| (column, self.rows[cell][column]))
                .filter(|&(_, factor)| factor != 0);
            let scale =
                factors.clone().next().map_or(0, |(_, first)| self.inverses.of(first));
            factors.fold(0, |hash, (column, factor)| {
                super::hash::mix((hash + column as u64) ^ multiply(factor, scale)) >> 1
            })
        };
        let directions: Vec<u64> = cells.iter().map(&mut direction).collect();
        self.work += (cells.len() * (20 + 2 * self.open.len())) as u64;
        let mut counts: FxHashMap<u64, usize> = FxHashMap::default();
        directions
            .iter()
            .for_each(|&direction| *counts.entry(direction).or_default() += 1);
        directions.iter().map(|direction| counts[direction] - 1).collect()
    }
}
