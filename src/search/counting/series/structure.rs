//! Finds the rows, columns and diagonals whose totals a problem fixes, whether it states
//! them or they follow from its other sums.

use super::{LARGEST_BUNDLE, LONGEST_SIDE, Series};
use crate::base::bits::Bits;
use crate::search::counting::offer::Subproblem;
use crate::search::problem::linear::Space;
use crate::search::problem::values::Values;
use crate::search::problem::{Constraint, Problem};

/// Two diagonals leave few orders of the lines, so further ones are tested on each.
const MOST_DIAGONALS: usize = 2;

/// Cells that cross every row and column once, as a main diagonal does: for each row, a
/// column.
pub type Diagonal = Vec<usize>;

/// A grid with no more rows than columns: the problem's own, or its transpose. Its cells
/// are numbered row by row.
pub struct Structure {
    pub values: Values,
    pub height: usize,
    pub width: usize,
    pub row_total: i64,
    pub column_total: i64,
    /// The diagonals that must have the total of a column.
    pub diagonals: Vec<Diagonal>,
    /// The cells that may not hold every value, each with its domain.
    pub domains: Vec<(usize, Series)>,
    /// The constraints that the totals of the lines and diagonals do not imply.
    pub others: Vec<Constraint>,
}

impl Structure {
    /// The error is the reason why the method does not apply.
    pub fn of<const W: usize>(subproblem: &Subproblem<W>) -> Result<Self, &'static str> {
        let spans_all =
            |whole: &&Problem<W>| whole.lines().any(|it| it.len() == whole.cells());
        let whole = subproblem
            .whole
            .filter(spans_all)
            .ok_or("not all cells must differ")?;
        let sides = subproblem.shape.sides().iter().filter(|&&side| side > 1);
        let [&height, &width] = sides.collect::<Vec<_>>()[..] else {
            return Err("the grid is not flat");
        };
        // A bundle's size is bounded, as it fixes one value and the total fixes another.
        let bundle = height.max(width).saturating_pow(height.min(width) as u32 - 2);
        if height.max(width) > LONGEST_SIDE
            || bundle > 64 * LARGEST_BUNDLE
            || whole.values.count() > Series::BITS as usize
        {
            return Err("the grid is too large, or has more than 64 values");
        }

        if height <= width {
            return Self::of_upright(whole, height, width);
        }
        let turned = |cell: usize| cell % width * height + cell / width;
        let mut domains = whole.domains.clone();
        for (cell, &domain) in whole.domains.iter().enumerate() {
            domains[turned(cell)] = domain;
        }
        let constraints = whole.constraints.iter().map(|it| it.renamed(turned)).collect();
        Self::of_upright(&whole.with_same_values(domains, constraints), width, height)
    }

    fn of_upright<const W: usize>(
        problem: &Problem<W>,
        height: usize,
        width: usize,
    ) -> Result<Self, &'static str> {
        const NO_TOTALS: &str = "its rows, or its columns, do not all have one total";

        let space = Space::new(problem).ok_or(NO_TOTALS)?;
        let rows: Vec<Vec<usize>> =
            (0..height).map(|row| (row * width..).take(width).collect()).collect();
        let columns: Vec<Vec<usize>> = (0..width)
            .map(|column| rows.iter().map(|row| row[column]).collect())
            .collect();
        let row_total = common_total(&space, &rows).ok_or(NO_TOTALS)?;
        let column_total = common_total(&space, &columns).ok_or(NO_TOTALS)?;

        let cells_of = |diagonal: &Diagonal| -> Vec<usize> {
            diagonal.iter().zip(&rows).map(|(&column, row)| row[column]).collect()
        };
        let mut diagonals: Vec<Diagonal> = Vec::new();
        for diagonal in candidate_diagonals(problem, height, width) {
            let has_total = total(&space, &cells_of(&diagonal)) == Some(column_total);
            if has_total && !diagonals.contains(&diagonal) {
                diagonals.push(diagonal);
            }
        }
        diagonals.truncate(MOST_DIAGONALS);

        let diagonal_cells: Vec<Vec<usize>> = diagonals.iter().map(cells_of).collect();
        let totals = [
            (rows, row_total),
            (columns, column_total),
            (diagonal_cells, column_total),
        ];
        let others = not_implied(problem, &totals).ok_or(NO_TOTALS)?;
        let every_value = Bits::below(problem.values.count());
        let narrow = problem
            .domains
            .iter()
            .enumerate()
            .filter(|&(_, &it)| it != every_value);
        Ok(Self {
            values: problem.values.clone(),
            height,
            width,
            row_total,
            column_total,
            diagonals,
            domains: narrow.map(|(cell, domain)| (cell, domain.0[0])).collect(),
            others,
        })
    }

    /// The number of values that a grid does not use.
    pub fn spare_values(&self) -> usize {
        self.values.count().saturating_sub(self.height * self.width)
    }

    /// Whether transposing a grid keeps the totals of its rows and columns.
    pub fn can_be_transposed(&self) -> bool {
        self.height == self.width && self.row_total == self.column_total
    }

    /// Whether every grid uses all the values, and reflecting them about the middle one
    /// keeps the total of every line.
    pub fn can_be_complemented(&self) -> bool {
        let numbers = &self.values.numbers;
        let middle = numbers[numbers.len() / 2];
        let mut opposites = numbers.iter().zip(numbers.iter().rev());
        self.spare_values() == 0
            && opposites.all(|(low, high)| low + high == 2 * middle)
            && self.row_total == middle * self.width as i64
            && self.column_total == middle * self.height as i64
    }
}

fn total(space: &Space, cells: &[usize]) -> Option<i64> {
    space.total_of(&cells.iter().map(|&cell| (cell, 1)).collect::<Vec<_>>())
}

fn common_total(space: &Space, lines: &[Vec<usize>]) -> Option<i64> {
    let first = total(space, &lines[0])?;
    lines
        .iter()
        .all(|line| total(space, line) == Some(first))
        .then_some(first)
}

/// The two main diagonals, and then the cells of any equation that cross every line once.
fn candidate_diagonals<const W: usize>(
    problem: &Problem<W>,
    height: usize,
    width: usize,
) -> Vec<Diagonal> {
    if height != width {
        return Vec::new();
    }
    let mut candidates = vec![(0..width).collect(), (0..width).rev().collect()];
    for (terms, _) in problem.constraints.iter().filter_map(Constraint::as_equation) {
        let columns: Diagonal = terms.iter().map(|(cell, _)| cell % width).collect();
        if terms.iter().map(|(cell, _)| cell / width).eq(0..height)
            && (0..width).all(|column| columns.contains(&column))
        {
            candidates.push(columns);
        }
    }
    candidates
}

/// The constraints that do not follow from these lines' totals, when all cells differ.
fn not_implied<const W: usize>(
    problem: &Problem<W>,
    totals: &[(Vec<Vec<usize>>, i64)],
) -> Option<Vec<Constraint>> {
    let mut core = vec![Constraint::Distinct((0..problem.cells()).collect())];
    for (lines, total) in totals {
        let terms = lines.iter().map(|line| line.iter().map(|&cell| (cell, 1)).collect());
        core.extend(terms.map(|terms| Constraint::equation(terms, *total)));
    }
    let domains = vec![Bits::below(problem.values.count()); problem.cells()];
    let space = Space::new(&problem.with_same_values(domains, core))?;

    let is_implied = |constraint: &Constraint| match constraint {
        Constraint::Distinct(_) => true,
        Constraint::Equation { terms, total } => space.total_of(terms) == Some(*total),
        Constraint::Order { .. } | Constraint::General(_) => false,
    };
    let others = problem.constraints.iter().filter(|it| !is_implied(it));
    Some(others.cloned().collect())
}
