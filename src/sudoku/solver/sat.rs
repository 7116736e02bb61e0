//! Large sudokus, through the SAT solver batsat. Singles go first, so that only the candidates
//! that they leave become variables.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::Ban;
use crate::control::Control;
use crate::fault::Result;
use crate::sudoku::Sudoku;
use crate::sudoku::singles::Board;

/// Above this many literals, "at most one" is a chain instead of all pairs, which keeps it linear.
const MOST_PAIRED: usize = 26;

struct Stoppable<'a>(&'a Control);

impl Callbacks for Stoppable<'_> {
    fn stop(&self) -> bool {
        self.0.is_stopped()
    }
}

/// Up to `most` solutions of a puzzle without a clash. With `not_all`, only those that differ
/// from it in at least one cell.
pub fn solutions(
    puzzle: &Sudoku,
    not_all: &[Ban],
    most: usize,
    control: &Control,
) -> Result<Vec<Vec<u16>>> {
    let side = puzzle.side();
    let mut board = Board::new(puzzle);
    board.settle(None);
    let mut solver = Solver::new(SolverOpts::default(), Stoppable(control));
    let mut choices: Vec<(Ban, Lit)> = Vec::new();
    let mut places: Vec<Vec<Lit>> = vec![Vec::new(); 3 * side * side];
    for cell in (0..side * side).filter(|&cell| board.cells[cell] == 0) {
        control.check()?;
        let mut options = Vec::new();
        for value in (0..side).filter(|&value| board.allows(cell, value)) {
            let literal = Lit::new(solver.new_var_default(), true);
            options.push(literal);
            choices.push(((cell, value as u16 + 1), literal));
            puzzle
                .boxes
                .units_of(cell)
                .iter()
                .for_each(|unit| places[unit * side + value].push(literal));
        }
        exactly_one(&mut solver, &options);
    }
    for (index, literals) in places.iter().enumerate() {
        control.check()?;
        if !board.holds(index / side, index % side) {
            exactly_one(&mut solver, literals);
        }
    }
    // A pair that singles have ruled out makes the clause true; one that they filled in drops out.
    let literal_of = |pair: &Ban| {
        choices
            .binary_search_by_key(pair, |&(pair, _)| pair)
            .ok()
            .map(|index| choices[index].1)
    };
    let open: Vec<&Ban> = not_all
        .iter()
        .filter(|&&(cell, value)| board.cells[cell] != value)
        .collect();
    if !not_all.is_empty()
        && let Some(literals) =
            open.into_iter().map(literal_of).collect::<Option<Vec<Lit>>>()
    {
        solver.add_clause_reuse(
            &mut literals.into_iter().map(|literal| !literal).collect(),
        );
    }
    let mut found = Vec::new();
    while found.len() < most && solver.solve_limited(&[]) == lbool::TRUE {
        let (mut cells, mut another) = (board.cells.clone(), Vec::new());
        for &((cell, value), literal) in choices
            .iter()
            .filter(|(_, literal)| solver.value_lit(*literal) == lbool::TRUE)
        {
            cells[cell] = value;
            another.push(!literal);
        }
        found.push(cells);
        solver.add_clause_reuse(&mut another);
    }
    control.check().map(|()| found)
}

fn exactly_one(solver: &mut Solver<Stoppable>, literals: &[Lit]) {
    let mut clause = literals.to_vec();
    solver.add_clause_reuse(&mut clause);
    let mut rest = literals.to_vec();
    while !rest.is_empty() {
        let mut group = rest.split_off(if rest.len() > MOST_PAIRED {
            rest.len() - 4
        } else {
            0
        });
        if !rest.is_empty() {
            let any_of_group = Lit::new(solver.new_var_default(), true);
            group.push(!any_of_group);
            rest.insert(0, any_of_group);
        }
        for (index, &first) in group.iter().enumerate() {
            for &second in &group[..index] {
                clause.clear();
                clause.extend([!first, !second]);
                solver.add_clause_reuse(&mut clause);
            }
        }
    }
}
