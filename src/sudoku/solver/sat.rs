//! Large sudokus, through the SAT solver batsat. Singles go first, so that only the
//! candidates that they leave become variables.

use batsat::{Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::Assignment;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::SOLVER_MEMORY;
use crate::base::sat::{SatCallbacks, exactly_one, exactly_one_bytes};
use crate::puzzle::Board;
use crate::sudoku::Sudoku;

/// Up to `most` solutions of a puzzle without a clash. If `not_all` is not empty, each
/// solution must lack at least one of its assignments.
pub fn solutions(
    puzzle: &Sudoku,
    not_all: &[Assignment],
    most: usize,
    control: &Control,
) -> Result<Vec<Vec<u16>>> {
    let lines = puzzle.boxes.lines();
    let mut board = Board::new(&lines, &puzzle.cells);
    board.fill_singles();
    // A plain contradiction is an answer, however large the encoding would be.
    if most == 0 || board.option_counts().any(|count| count == 0) {
        return Ok(Vec::new());
    }

    let mut encoding = Encoding::new(board, control)?;
    if !not_all.is_empty() {
        encoding.forbid_together(not_all);
    }

    let mut found = Vec::new();
    while found.len() < most
        && let Some(cells) = encoding.next_solution()
    {
        found.push(cells);
    }
    // A solver that was stopped, or ran out of memory, seems to have no more solutions.
    control.check()?;
    if found.len() < most {
        SOLVER_MEMORY.admit_wide(encoding.solver.cb().bytes)?;
    }
    Ok(found)
}

/// A puzzle as clauses.
struct Encoding<'a> {
    solver: Solver<SatCallbacks<'a>>,
    /// The clues, and the cells that singles filled in. These have no variables.
    known: Vec<u16>,
    /// Each candidate of the other cells, with the literal that says that it is placed.
    /// Sorted by assignment.
    candidates: Vec<(Assignment, Lit)>,
}

impl<'a> Encoding<'a> {
    /// States that each blank cell takes one value, and that each value that a unit lacks
    /// takes one place in it.
    fn new(board: Board, control: &'a Control) -> Result<Self> {
        let side = board.lines.values;
        let bytes: u64 = board.option_counts().map(exactly_one_bytes).sum();
        SOLVER_MEMORY.admit_wide(bytes)?;

        let mut solver =
            Solver::new(SolverOpts::default(), SatCallbacks::new(control, bytes));
        let mut candidates = Vec::new();
        // Indexed by `unit * side + value`.
        let mut places: Vec<Vec<Lit>> = vec![Vec::new(); 3 * side * side];

        for cell in (0..side * side).filter(|&cell| board.cells[cell] == 0) {
            control.check()?;
            let mut literals = Vec::new();
            for value in (0..side).filter(|&value| board.allows(cell, value)) {
                let literal = Lit::new(solver.new_var_default(), true);
                literals.push(literal);
                candidates.push(((cell, value as u16 + 1), literal));
                for &unit in board.lines.units_of(cell) {
                    places[unit as usize * side + value].push(literal);
                }
            }
            exactly_one(&mut solver, &literals);
        }

        for (index, literals) in places.iter().enumerate() {
            control.check()?;
            if !board.holds(index / side, index % side) {
                exactly_one(&mut solver, literals);
            }
        }
        Ok(Self { solver, known: board.cells, candidates })
    }

    /// Adds the clause that at least one of the assignments is not made.
    fn forbid_together(&mut self, assignments: &[Assignment]) {
        let mut clause = Vec::new();
        for &(cell, value) in assignments {
            if self.known[cell] == value {
                continue;
            }
            let Some(literal) = self.literal_of((cell, value)) else {
                // Singles have ruled this assignment out, so the clause is true already.
                return;
            };
            clause.push(!literal);
        }
        self.solver.add_clause_reuse(&mut clause);
    }

    fn literal_of(&self, assignment: Assignment) -> Option<Lit> {
        let index = self
            .candidates
            .binary_search_by_key(&assignment, |&(candidate, _)| candidate)
            .ok()?;
        Some(self.candidates[index].1)
    }

    /// Finds a solution, and blocks it so that the next one differs.
    fn next_solution(&mut self) -> Option<Vec<u16>> {
        if self.solver.solve_limited(&[]) != lbool::TRUE {
            return None;
        }

        let mut cells = self.known.clone();
        let mut blocking_clause = Vec::new();
        for &((cell, value), literal) in &self.candidates {
            if self.solver.value_lit(literal) == lbool::TRUE {
                cells[cell] = value;
                blocking_clause.push(!literal);
            }
        }
        self.solver.add_clause_reuse(&mut blocking_clause);
        Some(cells)
    }
}
