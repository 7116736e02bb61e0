//! What the users of the SAT solver batsat share: its callbacks, and common clauses.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface};

use crate::base::control::Control;
use crate::base::limits::SOLVER_MEMORY;

/// Above this many literals, "at most one" is encoded as a chain of small groups with
/// commander variables. That takes linearly many clauses, where all pairs would not.
const MOST_PAIRED: usize = 26;

/// The number of literals that each link of such a chain takes off the list.
const GROUP_SIZE: usize = 4;

/// The solver's memory for each item, with room for its tables to grow and be copied.
const VARIABLE_BYTES: u64 = 100;
const CLAUSE_BYTES: u64 = 24;
const LITERAL_BYTES: u64 = 12;

/// Stops the solver when the host asks, or when its clauses pass the limit on memory.
pub struct SatCallbacks<'a> {
    control: &'a Control,
    /// The solver's memory, reckoned from its clauses.
    pub bytes: u64,
    /// The conflict budget: the solver stops when it has learnt this many more clauses.
    pub conflicts_left: u64,
}

impl<'a> SatCallbacks<'a> {
    pub fn new(control: &'a Control, bytes: u64) -> Self {
        Self { control, bytes, conflicts_left: u64::MAX }
    }
}

impl Callbacks for SatCallbacks<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
        }
        self.bytes += clause_bytes(clause.len());
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(clause_bytes(clause.len()));
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0
            || self.control.is_stopped()
            || self.bytes > SOLVER_MEMORY.most
    }
}

fn clause_bytes(literals: usize) -> u64 {
    CLAUSE_BYTES + LITERAL_BYTES * literals as u64
}

/// The number of groups that `at_most_one` takes off a list whose length is `literals`.
fn links_for(literals: usize) -> usize {
    literals.saturating_sub(MOST_PAIRED).div_ceil(GROUP_SIZE - 1)
}

pub fn clauses_for_at_most_one(literals: usize) -> usize {
    let pairs_among = |count: usize| count * count.saturating_sub(1) / 2;
    let links = links_for(literals);
    let rest = literals - links * (GROUP_SIZE - 1);
    links * pairs_among(GROUP_SIZE + 1) + pairs_among(rest)
}

/// The memory that `exactly_one` takes for a list whose length is `literals`. It includes
/// the list's share of the literals' variables.
pub fn exactly_one_bytes(literals: usize) -> u64 {
    let links = links_for(literals);
    let pairs = clauses_for_at_most_one(literals);

    // A sudoku's candidate is in four lists: for its cell, row, column and box.
    let variables = links + literals.div_ceil(4);
    clause_bytes(literals)
        + pairs as u64 * clause_bytes(2)
        + variables as u64 * VARIABLE_BYTES
}

pub fn exactly_one(solver: &mut Solver<SatCallbacks>, literals: &[Lit]) {
    solver.add_clause_reuse(&mut literals.to_vec());
    at_most_one(solver, literals);
}

pub fn at_most_one(solver: &mut Solver<SatCallbacks>, literals: &[Lit]) {
    // Each group that is taken off the list is replaced there by a commander variable.
    let mut rest = literals.to_vec();
    while rest.len() > MOST_PAIRED {
        let mut group = rest.split_off(rest.len() - GROUP_SIZE);
        let any_of_group = Lit::new(solver.new_var_default(), true);
        group.push(!any_of_group);
        rest.insert(0, any_of_group);
        at_most_one_pairwise(solver, &group);
    }
    at_most_one_pairwise(solver, &rest);
}

fn at_most_one_pairwise(solver: &mut Solver<SatCallbacks>, literals: &[Lit]) {
    let mut clause = Vec::new();
    for (index, &first) in literals.iter().enumerate() {
        for &second in &literals[..index] {
            clause.clear();
            clause.extend([!first, !second]);
            solver.add_clause_reuse(&mut clause);
        }
    }
}
