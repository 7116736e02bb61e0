//! Clause learning, by the SAT solver batsat. It keeps what it has learnt from turn to
//! turn, and from one question to the next.
//!
//! It can also look only among the solutions that a symmetry leaves unchanged. Those are
//! far fewer, but so are the variables, and they are often the only ones within reach.

use batsat::{Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::cuts::Connection;
use super::encoding::{Cases, Encoder};
use super::{Answer, Finder, FinderTurn, ProblemView};
use crate::base::control::Control;
use crate::base::sat::SatCallbacks;
use crate::search::engines::propagate::Propagator;
use crate::search::hash::QuickRandom;
use crate::search::symmetry::automorphism::Automorphism;

/// Roughly nanoseconds to add a clause, propagate a literal, and resolve a conflict.
const WORK_FOR_A_CLAUSE: u64 = 60;
const WORK_FOR_A_PROPAGATION: u64 = 180;
const LEAST_WORK_FOR_A_CONFLICT: u64 = 5000;
/// This many clauses take about 400 MB. A problem with more is left to the other finders.
const MOST_CLAUSES: usize = 6_000_000;

pub struct ClauseLearning<'a, const W: usize> {
    /// Every question is about domains within these.
    root: &'a Propagator<'a, W>,
    symmetry: Option<Automorphism>,
    /// Clauses propagate long sums poorly, so with those this finder gets less work.
    has_long_sums: bool,
    control: &'a Control,
    state: State<'a>,
}

enum State<'a> {
    /// The clauses are made in the first turn that is long enough.
    Waiting,
    Ready(Box<Encoded<'a>>),
    /// The clauses would be too many, or no solution has the symmetry.
    Retired,
}

struct Encoded<'a> {
    solver: Solver<SatCallbacks<'a>>,
    /// For each cell, its values with their literals.
    candidates: Vec<Vec<(u16, Lit)>>,
    connections: Vec<Connection>,
}

impl<'a, const W: usize> ClauseLearning<'a, W> {
    pub fn new(
        root: &'a Propagator<'a, W>,
        symmetry: Option<Automorphism>,
        control: &'a Control,
    ) -> Self {
        let has_long_sums = root.problem().has_long_sums();
        Self {
            root,
            symmetry,
            has_long_sums,
            control,
            state: State::Waiting,
        }
    }
}

impl<const W: usize> Finder<W> for ClauseLearning<'_, W> {
    fn allowance(&self, typical: u64) -> u64 {
        match self.state {
            State::Retired => 0,
            _ if self.symmetry.is_some() => 2 * typical,
            _ if self.has_long_sums => typical / 2,
            _ => 6 * typical,
        }
    }

    fn take_turn(&mut self, turn: FinderTurn<W>) -> Answer {
        if let State::Waiting = self.state {
            let most =
                (turn.allowance / WORK_FOR_A_CLAUSE).min(MOST_CLAUSES as u64) as usize;
            let root = ProblemView::of(self.root);
            let symmetry = self.symmetry.as_ref();
            match Encoded::new(root, symmetry, most, turn.random, self.control) {
                Some(encoded) => self.state = State::Ready(encoded.into()),
                None if most == MOST_CLAUSES => self.state = State::Retired,
                None => {}
            }
        }
        let State::Ready(encoded) = &mut self.state else {
            return Answer::Undecided;
        };

        match encoded.solve(ProblemView::of(turn.start), turn.allowance) {
            // A solution without the symmetry may still exist.
            Answer::Empty if self.symmetry.is_some() => {
                self.state = State::Retired;
                Answer::Undecided
            }
            answer => answer,
        }
    }

    fn forbid(&mut self, solution: &[u16]) -> bool {
        let State::Ready(encoded) = &mut self.state else {
            return false;
        };
        encoded.forbid(solution);
        true
    }
}

impl<'a> Encoded<'a> {
    /// `None` if the problem takes more than `most_clauses` clauses.
    fn new(
        view: ProblemView,
        symmetry: Option<&Automorphism>,
        most_clauses: usize,
        random: &mut QuickRandom,
        control: &'a Control,
    ) -> Option<Self> {
        // Each candidate is in several clauses, so this refuses most cases at once.
        let candidates: usize = (0..view.cells).map(|cell| view.domains.size(cell)).sum();
        if 8 * candidates > most_clauses {
            return None;
        }

        let options = SolverOpts {
            rnd_init_act: true,
            random_seed: (1 + random.below(1 << 30)) as f64,
            ..SolverOpts::default()
        };
        let mut solver = Solver::new(options, SatCallbacks::new(control, 0));
        let candidates = literals_for_candidates(&mut solver, view, symmetry);

        let as_cases = |of_cell: &Vec<(u16, Lit)>| -> Cases {
            let number = |value: u16| view.values.numbers[usize::from(value)].into();
            of_cell
                .iter()
                .map(|&(value, literal)| (number(value), literal))
                .collect()
        };
        let cells = candidates.iter().map(as_cases).collect();
        let mut encoder = Encoder::new(&mut solver, cells, most_clauses)?;
        for constraint in view.constraints {
            if control.is_stopped() {
                return None;
            }
            encoder.require(&constraint.formula())?;
        }
        let connections = encoder.connections;
        Some(Self { solver, candidates, connections })
    }

    fn solve(&mut self, view: ProblemView, allowance: u64) -> Answer {
        let mut assumptions = Vec::new();
        for (cell, candidates) in self.candidates.iter().enumerate() {
            let is_fixed = view.domains.only_value(cell).is_some();
            for &(value, literal) in candidates {
                match view.domains.allows(cell, value.into()) {
                    true if is_fixed && candidates.len() > 1 => assumptions.push(literal),
                    false if !is_fixed => assumptions.push(!literal),
                    _ => {}
                }
            }
        }

        let work = WORK_FOR_A_PROPAGATION * self.solver.num_propagations();
        let for_a_conflict = work / (self.solver.num_conflicts() + 1);
        self.solver.cb_mut().conflicts_left =
            1 + allowance / for_a_conflict.max(LEAST_WORK_FOR_A_CONFLICT);

        let mut outcome = self.solver.solve_limited(&assumptions);
        let mut work_left = allowance;
        while outcome == lbool::TRUE && self.add_cuts() {
            let for_a_solution =
                WORK_FOR_A_PROPAGATION * u64::from(self.solver.num_vars());
            let Some(left) = work_left.checked_sub(for_a_solution) else {
                return Answer::Undecided;
            };
            work_left = left;
            outcome = self.solver.solve_limited(&assumptions);
        }
        if outcome == lbool::FALSE {
            return Answer::Empty;
        }
        if outcome != lbool::TRUE {
            return Answer::Undecided;
        }
        let chosen = |candidates: &Vec<(u16, Lit)>| {
            let is_true = |&&(_, literal): &&(u16, Lit)| {
                self.solver.value_lit(literal) == lbool::TRUE
            };
            candidates.iter().find(is_true).map(|&(value, _)| value)
        };
        let solution: Option<Vec<u16>> = self.candidates.iter().map(chosen).collect();
        solution.map_or(Answer::Undecided, Answer::Solution)
    }

    fn forbid(&mut self, solution: &[u16]) {
        let differs = |(candidates, chosen): (&Vec<(u16, Lit)>, &u16)| {
            let (_, literal) = candidates.iter().find(|(value, _)| value == chosen)?;
            Some(!*literal)
        };
        let mut clause =
            self.candidates.iter().zip(solution).filter_map(differs).collect();
        self.solver.add_clause_reuse(&mut clause);
    }

    /// Rules out the stray pieces of the last solution. False if it has none.
    fn add_cuts(&mut self) -> bool {
        let is_true = |literal| self.solver.value_lit(literal) == lbool::TRUE;
        let mut cuts: Vec<Vec<Lit>> =
            self.connections.iter().flat_map(|it| it.cuts(is_true)).collect();
        for cut in &mut cuts {
            self.solver.add_clause_reuse(cut);
        }
        !cuts.is_empty()
    }
}

/// Candidates that the symmetry takes to each other share a literal.
fn literals_for_candidates(
    solver: &mut Solver<SatCallbacks>,
    view: ProblemView,
    symmetry: Option<&Automorphism>,
) -> Vec<Vec<(u16, Lit)>> {
    let unset = |cell| {
        let values = view.domains.values_of(cell).into_iter();
        values.map(|value| (value, Lit::UNDEF)).collect()
    };
    let mut candidates: Vec<Vec<(u16, Lit)>> = (0..view.cells).map(unset).collect();

    for first_cell in 0..view.cells {
        for first_place in 0..candidates[first_cell].len() {
            if candidates[first_cell][first_place].1 != Lit::UNDEF {
                continue;
            }
            let literal = Lit::new(solver.new_var_default(), true);
            let (mut cell, mut place) = (first_cell, first_place);
            while candidates[cell][place].1 == Lit::UNDEF {
                candidates[cell][place].1 = literal;
                let Some(Automorphism { cells, values }) = symmetry else {
                    break;
                };
                let value = values[usize::from(candidates[cell][place].0)] as u16;
                cell = cells[cell];
                match candidates[cell].binary_search_by_key(&value, |&(value, _)| value) {
                    Ok(found) => place = found,
                    Err(_) => break,
                }
            }
        }
    }
    candidates
}
