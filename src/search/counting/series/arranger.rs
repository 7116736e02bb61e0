//! Counts the orders of a class's rows and columns that give a solution.
//!
//! A *class* is the grids that differ only in those orders, so all have the right totals
//! in their rows and columns. A diagonal has its total if one of the class's transversals
//! lies on it. With a transversal on the first diagonal, the order of the rows fixes that
//! of the columns. One on the second leaves few orders of the rows. They are looked up by
//! a *key*, which encodes where one transversal lies relative to the other. All other
//! constraints are tested on each order that is left.

use rustc_hash::FxHashMap;

use super::class::{GridClass, Transversal};
use super::structure::{Diagonal, Structure};
use super::{LONGEST_SIDE, Series};
use crate::base::bits::Bits;
use crate::grid::moves::inverse;
use crate::search::engines::tally::Tally;
use crate::search::problem::Constraint;
use crate::search::problem::values::Values;

/// A permutation of rows or columns: for each position, the line that goes there.
type LineOrder = [u8; LONGEST_SIDE];

/// The orders of a class's lines that put the same values in the tested cells.
struct Arrangement {
    /// For each tested cell, the row and the column of the class that meet there.
    sources: Vec<[u8; 2]>,
    /// The number of those orders.
    weight: u64,
}

/// Arranges classes as they are, and as their transposes.
pub struct Arrangers {
    upright: Arranger,
    /// `None` if transposes are not counted, or have as many solutions as their classes.
    transposed: Option<Arranger>,
}

impl Arrangers {
    /// `None` if the tally stops it.
    pub fn new(structure: &Structure, tally: &mut Tally) -> Option<Self> {
        let upright = Arranger::new(structure, false, tally)?;
        let transpose_may_differ =
            structure.can_be_transposed() && !upright.tested.is_empty();
        let transposed = if transpose_may_differ {
            Some(Arranger::new(structure, true, tally)?)
        } else {
            None
        };
        Some(Self { upright, transposed })
    }

    pub fn needs_transversals(&self) -> bool {
        self.upright.diagonals > 0
    }

    /// The number of solutions in a class and its images, and the work that it took. The
    /// images are its transpose, its complement and both, as far as `class.images` asks.
    /// The complement swaps the highest value with the lowest, and so on inwards.
    #[inline]
    pub fn count(&self, class: &GridClass) -> (u64, u64) {
        let mut work = 10 + 30 * class.transversals.len() as u64;
        let upright = self.upright.count(class, &mut work);
        let transposed = match &self.transposed {
            _ if !class.images.transposed => 0,
            Some(arranger) => arranger.count(class, &mut work),
            None => upright,
        };
        (upright + transposed, work)
    }
}

struct Arranger {
    values: Values,
    width: usize,
    /// How many diagonals must have a column's total.
    diagonals: usize,
    /// For each key of two transversals, an index into `lists`. With fewer than two
    /// diagonals the only key is 0.
    list_of_key: Vec<u16>,
    /// The arrangements for each key. List 0 is empty, and serves the keys that have
    /// none. If no cell is tested, every other list has one arrangement.
    lists: Vec<Vec<Arrangement>>,
    /// For each list, the sum of its weights.
    weights: Vec<u64>,
    /// The cells that `domains` and `others` look at.
    tested: Vec<usize>,
    /// The cells that may not hold every value, each with its domain. Here and in
    /// `others`, a cell is named by its index in `tested`.
    domains: Vec<(usize, Series)>,
    /// The constraints that the totals of the lines and diagonals do not imply.
    others: Vec<Constraint>,
}

impl Arranger {
    fn new(
        structure: &Structure,
        is_transposed: bool,
        tally: &mut Tally,
    ) -> Option<Self> {
        let width = structure.width;
        let oriented_cell = |cell| {
            if is_transposed {
                cell % width * width + cell / width
            } else {
                cell
            }
        };
        let restricted_cells = structure.domains.iter().map(|&(cell, _)| cell);
        let tested: Bits<1> = restricted_cells
            .chain(structure.others.iter().flat_map(Constraint::cells))
            .collect();
        let tested_index = |cell: usize| (tested & Bits::below(cell)).len();
        let domains = structure
            .domains
            .iter()
            .map(|&(cell, domain)| (tested_index(cell), domain));

        let oriented_diagonal = |it: &Diagonal| {
            if is_transposed {
                inverse(it)
            } else {
                it.clone()
            }
        };
        let diagonals: Vec<Diagonal> =
            structure.diagonals.iter().map(oriented_diagonal).collect();
        // A key has one digit in base `width` for each row, and the grid is square.
        let key_count = if diagonals.len() > 1 {
            width.pow(width as u32)
        } else {
            1
        };

        let mut arranger = Self {
            values: structure.values.clone(),
            width,
            diagonals: diagonals.len(),
            list_of_key: vec![0; key_count],
            lists: vec![Vec::new()],
            weights: vec![0],
            tested: tested.iter().map(oriented_cell).collect(),
            domains: domains.collect(),
            others: structure.others.iter().map(|it| it.renamed(tested_index)).collect(),
        };
        arranger.list_arrangements(structure.height, &diagonals, tally)?;
        Some(arranger)
    }

    /// Fills `lists`. If there are diagonals, a class's column is numbered by the row in
    /// which the first diagonal's transversal crosses it, as in `columns_along`.
    fn list_arrangements(
        &mut self,
        height: usize,
        diagonals: &[Diagonal],
        tally: &mut Tally,
    ) -> Option<()> {
        let mut index_in_list: FxHashMap<(usize, Vec<[u8; 2]>), usize> =
            FxHashMap::default();
        let column_orders = orders(self.width);
        for rows in orders(height) {
            let forced = diagonals.first().map(|first| {
                let mut columns = [0; LONGEST_SIDE];
                for (row, &column) in first.iter().enumerate() {
                    columns[column] = rows[row];
                }
                columns
            });

            for &columns in
                forced.as_ref().map_or(&column_orders[..], std::slice::from_ref)
            {
                tally.spend(60 + 5 * self.tested.len() as u64).then_some(())?;
                let key = match diagonals {
                    [first, second] => {
                        transversal(first, rows).key(&transversal(second, rows))
                    }
                    _ => 0,
                };
                let source =
                    |&cell: &usize| [rows[cell / self.width], columns[cell % self.width]];
                let sources: Vec<[u8; 2]> = self.tested.iter().map(source).collect();

                let list = self.list_for(key);
                let next = self.lists[list].len();
                let index = *index_in_list.entry((key, sources.clone())).or_insert(next);
                if index == next {
                    self.lists[list].push(Arrangement { sources, weight: 0 });
                }
                self.lists[list][index].weight += 1;
                self.weights[list] += 1;
            }
        }
        Some(())
    }

    fn list_for(&mut self, key: usize) -> usize {
        if self.list_of_key[key] == 0 {
            self.list_of_key[key] = self.lists.len() as u16;
            self.lists.push(Vec::new());
            self.weights.push(0);
        }
        self.list_of_key[key].into()
    }

    #[inline]
    fn count(&self, class: &GridClass, work: &mut u64) -> u64 {
        if self.tested.is_empty() {
            // The complement has as many solutions, so the shift doubles the count.
            return self.count_untested(&class.transversals)
                << u8::from(class.images.complemented);
        }
        if self.diagonals == 0 {
            return self.count_passing(0, class, &class.columns, work);
        }

        let mut count = 0;
        for (index, first) in class.transversals.iter().enumerate() {
            if self.diagonals == 1 {
                count += self.count_passing(0, class, &class.columns_along(first), work);
                continue;
            }
            // A pair has as many orders one way round as the other, so one key tells
            // whether it has any.
            for second in &class.transversals[..index] {
                if self.list_of_key[first.key(second)] == 0 {
                    continue;
                }
                for [first, second] in [[first, second], [second, first]] {
                    let columns = class.columns_along(first);
                    count += self.count_passing(first.key(second), class, &columns, work);
                }
            }
        }
        count
    }

    /// The count when no cell is tested, so that every listed order is a solution.
    #[inline]
    fn count_untested(&self, transversals: &[Transversal]) -> u64 {
        let weight = |key: usize| self.weights[usize::from(self.list_of_key[key])];
        match self.diagonals {
            0 => weight(0),
            1 => weight(0) * transversals.len() as u64,
            _ => {
                let mut count = 0;
                for (index, first) in transversals.iter().enumerate() {
                    for second in &transversals[..index] {
                        count += weight(first.key(second));
                    }
                }
                // Swapping the two transversals gives equally many orders.
                2 * count
            }
        }
    }

    /// The solutions among the arrangements with this key, and among their complements.
    #[inline]
    fn count_passing(
        &self,
        key: usize,
        class: &GridClass,
        columns: &[Series],
        work: &mut u64,
    ) -> u64 {
        let arrangements = &self.lists[usize::from(self.list_of_key[key])];
        *work += (20 + arrangements.len() * (8 + 8 * self.others.len())) as u64;

        let last = self.values.count() - 1;
        let mut count = 0;
        for arrangement in arrangements {
            let value_in = |cell: usize| {
                let [row, column] = arrangement.sources[cell].map(usize::from);
                // A row and a column share exactly one value.
                Bits([class.rows[row] & columns[column]]).lowest()
            };
            if self.passes(value_in) {
                count += arrangement.weight;
            }
            if class.images.complemented && self.passes(|cell| last - value_in(cell)) {
                count += arrangement.weight;
            }
        }
        count
    }

    #[inline]
    fn passes(&self, value_in: impl Fn(usize) -> usize) -> bool {
        let number_in = |cell| self.values.numbers[value_in(cell)];
        self.domains
            .iter()
            .all(|&(cell, domain)| domain >> value_in(cell) & 1 == 1)
            && self.others.iter().all(|constraint| constraint.holds(number_in))
    }
}

/// The transversal that lies on a diagonal, when the rows are in this order.
fn transversal(diagonal: &Diagonal, rows: LineOrder) -> Transversal {
    let positions = inverse(diagonal).into_iter();
    Transversal::new(&positions.map(|position| rows[position].into()).collect::<Vec<_>>())
}

/// Every permutation of `lines` rows or columns.
fn orders(lines: usize) -> Vec<LineOrder> {
    let mut orders = vec![[0; LONGEST_SIDE]];
    for line in 1..lines {
        let with_line = |order: &LineOrder, place: usize| {
            let mut longer = *order;
            longer[line] = line as u8;
            longer.swap(place, line);
            longer
        };
        let each_place = |order| (0..=line).map(move |place| with_line(order, place));
        orders = orders.iter().flat_map(each_place).collect();
    }
    orders
}
