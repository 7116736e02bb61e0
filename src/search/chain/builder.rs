//! Makes a chain of a problem: an automaton for each constraint, and a field for each.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::allotment::{Allotment, Run};
use super::automaton::Automaton;
use super::columns::interchangeable_columns;
use super::conjunction::{Test, joined};
use super::diagram::{Diagrams, MOST_EDGES, Node};
use super::field::{Field, Layout};
use super::gains::{Gain, Target};
use super::orders::CellOrder;
use super::{Chain, Move, Step, pieces};
use crate::base::bits::Bits;
use crate::grid::Comparison;
use crate::grid::formula::{Formula, Linear, Operation};
use crate::grid::moves::inverse;
use crate::search::problem::values::Values;
use crate::search::problem::{Constraint, Problem};

/// A sum of terms with several cells each gets a counter if it has more cells than this.
/// With fewer, one diagram of the whole is small enough.
const MOST_CELLS_WITHOUT_COUNTER: usize = 12;
/// The automata of all the tests have at most this many edges together.
const MOST_EDGES_IN_ALL: usize = 4 * MOST_EDGES;

/// What a chain is made from.
pub struct Blueprint<'a> {
    values: &'a Values,
    pub(super) domains: Vec<u64>,
    pub(super) constraints: &'a [Constraint],
    /// What is to be measured on each solution, if anything.
    pub(super) quantity: Option<&'a Formula>,
}

impl<'a> Blueprint<'a> {
    /// `None` if the values do not fit one word.
    pub fn new<const W: usize>(
        problem: &'a Problem<W>,
        quantity: Option<&'a Formula>,
    ) -> Option<Self> {
        (W == 1).then(|| Self {
            values: &problem.values,
            domains: problem.domains.iter().map(|domain| domain.0[0]).collect(),
            constraints: &problem.constraints,
            quantity,
        })
    }

    /// Whether some line has enough cells for the methods that know of lines to be better.
    pub fn has_long_lines(&self) -> bool {
        self.constraints
            .iter()
            .filter_map(Constraint::as_line)
            .any(|line| line.len() > 4)
    }

    /// `None` if the chain would take more than this work, or too large a state.
    pub fn chain(&self, order: &CellOrder, most_work: u64) -> Option<Chain> {
        let step_of = inverse(&order.cells);
        let mut builder = Builder {
            values: self.values,
            domains: order.cells.iter().map(|&cell| self.domains[cell]).collect(),
            diagrams: Diagrams::new(self.values),
            most_work,
            layout: Layout::default(),
            steps: Vec::new(),
            tests: Vec::new(),
            runs: Vec::new(),
            sums: Vec::new(),
            terms: FxHashMap::default(),
        };
        let step = |&options: &u64| Step { options, ..Step::default() };
        builder.steps = builder.domains.iter().map(step).collect();

        let quantity = self.quantity.unwrap_or(&Formula::Number(0));
        let quantity = quantity.normalised_with(&|cell| Formula::Leaf(step_of[cell]));
        let quantity = Linear::of(&[(&quantity, 1)])?;
        builder.add_sum(&quantity, None)?;
        for constraint in self.constraints {
            builder.add(&constraint.renamed(|cell| step_of[cell]))?;
        }
        builder.finish(order, quantity.constant)
    }
}

/// The quantity, or a sum that a constraint bounds.
struct Sum {
    /// The cells of all its terms, ascending.
    cells: Vec<usize>,
    target: Option<Target>,
}

/// In a builder, each cell has the number of its step.
struct Builder<'a> {
    values: &'a Values,
    domains: Vec<u64>,
    diagrams: Diagrams,
    most_work: u64,
    layout: Layout,
    steps: Vec<Step>,
    tests: Vec<Test>,
    runs: Vec<Run>,
    /// The quantity comes first.
    sums: Vec<Sum>,
    /// A cache of automata, by term.
    terms: FxHashMap<Formula, Rc<Automaton>>,
}

impl Builder<'_> {
    fn add(&mut self, constraint: &Constraint) -> Option<()> {
        let mut cells = constraint.cells();
        cells.sort_unstable();
        if let Constraint::General(general) = constraint {
            let formula = &general.formula;
            if formula.bounds(self.values.range()) == [1, 1]
                || self.add_if_connected(formula).is_some()
            {
                return Some(());
            }
            if cells.len() > MOST_CELLS_WITHOUT_COUNTER
                && let Some((sum, comparison, bound)) = formula.as_bounded_sum()
                && comparison != Comparison::UNEQUAL
                && sum.terms.len() > 1
                && sum.terms.iter().any(|(term, _)| term.only_cell().is_none())
            {
                return self
                    .add_sum(&sum, Some(&|reach| Target::new(reach, comparison, bound)));
            }
        }
        let diagram = self.diagrams.add(constraint, &cells, self.most_work)?;
        self.tests.push(Test { cells, diagram });
        Some(())
    }

    fn add_if_connected(&mut self, formula: &Formula) -> Option<()> {
        let (shape, terms) = formula.as_connected()?;
        for (step, visit) in
            pieces::visits(shape, terms, self.values, &self.domains, &mut self.layout)?
        {
            self.steps[step].visits.push(visit);
        }
        Some(())
    }

    /// `target` is given the least and the most that the terms come to.
    fn add_sum(
        &mut self,
        sum: &Linear,
        target: Option<&dyn Fn([i128; 2]) -> Option<Target>>,
    ) -> Option<()> {
        let mut all_cells = Vec::new();
        let mut reach = [0; 2];
        for (term, factor) in &sum.terms {
            let cells = term.cells();
            let multiple = Formula::node(
                Operation::Product,
                vec![term.clone(), Formula::Number(*factor)],
            );
            let automaton = self.term(multiple.renumbered(&cells), cells.len())?;
            for level in &automaton.levels {
                reach[0] += i128::from(*level.gains.iter().min()?);
                reach[1] += i128::from(*level.gains.iter().max()?);
            }
            all_cells.extend(&cells);
            self.runs.push(Run { cells, automaton, sum: Some(self.sums.len()) });
        }
        all_cells.sort_unstable();
        all_cells.dedup();
        let target = match target {
            Some(target) => Some(target(reach)?),
            None => None,
        };
        self.sums.push(Sum { cells: all_cells, target });
        Some(())
    }

    fn term(&mut self, term: Formula, cells: usize) -> Option<Rc<Automaton>> {
        if let Some(known) = self.terms.get(&term) {
            return Some(known.clone());
        }
        let mut work_left = self.most_work.checked_sub(self.diagrams.work)?;
        let automaton = Rc::new(Automaton::of_term(
            &term,
            cells,
            self.values,
            &mut work_left,
        )?);
        self.diagrams.work = self.most_work - work_left;
        self.terms.insert(term, automaton.clone());
        Some(automaton)
    }

    fn finish(mut self, order: &CellOrder, constant: i128) -> Option<Chain> {
        let row_length = order.row_length;
        let tests = std::mem::take(&mut self.tests);
        let tests = joined(tests, self.steps.len(), &mut self.diagrams, self.most_work);
        (self.diagrams.work <= self.most_work).then_some(())?;
        let first_test = self.runs.len();
        let is_plain = self.sums.len() == 1
            && self.runs.iter().all(|run| run.cells.len() == 1)
            && self.steps.iter().all(|step| step.visits.is_empty());
        self.add_tests(&tests)?;

        let span = |Sum { cells, target }: &Sum| {
            Some(([*cells.first()?, *cells.last()?], target.as_ref()?.bits()))
        };
        let counters: Vec<_> = self.sums[1..].iter().map(span).collect::<Option<_>>()?;
        let allotment =
            Allotment::new(&self.runs, &counters, row_length, &mut self.layout)?;
        let width = self.layout.width();
        self.add_moves(&allotment, width);
        self.add_gains(&allotment);

        if is_plain
            && let Some(columns) =
                interchangeable_columns(&tests, &self.steps, &self.domains, row_length)
        {
            let fields: Vec<Field> = columns
                .iter()
                .map(|&it| allotment.field_of(first_test + it, tests[it].cells[0]))
                .collect();
            let last_row = self.steps.len() - row_length;
            for (cell, step) in self.steps[..last_row].iter_mut().enumerate() {
                step.alike = fields[..=cell % row_length].to_vec();
            }
        }
        Some(Chain {
            steps: self.steps,
            cells: order.cells.clone(),
            row_length,
            width,
            constant,
        })
    }

    fn add_tests(&mut self, tests: &[Test]) -> Option<()> {
        let mut known: FxHashMap<(Node, Vec<u64>), Rc<Automaton>> = FxHashMap::default();
        let mut edges_left = MOST_EDGES_IN_ALL;
        for Test { cells, diagram } in tests {
            let domains: Vec<u64> =
                cells.iter().map(|&cell| self.domains[cell]).collect();
            let key = (diagram.root, domains);
            if !known.contains_key(&key) {
                let automaton = Automaton::of_test(
                    &self.diagrams,
                    key.0,
                    &key.1,
                    self.values.count(),
                )?;
                edges_left = edges_left.checked_sub(automaton.edges())?;
                known.insert(key.clone(), automaton.into());
            }
            self.runs.push(Run {
                cells: cells.clone(),
                automaton: known[&key].clone(),
                sum: None,
            });
        }
        Some(())
    }

    fn add_moves(&mut self, allotment: &Allotment, width: usize) {
        for step in &mut self.steps {
            step.flips = vec![0; (Bits([step.options]).highest() + 1) * width];
        }
        for &(step, fields) in &allotment.handovers {
            self.steps[step].handovers.push(fields);
        }
        for (index, run) in self.runs.iter().enumerate() {
            for (&cell, level) in run.cells.iter().zip(&run.automaton.levels) {
                let field = allotment.field_of(index, cell);
                let step = &mut self.steps[cell];
                // A level with one node does the same in every state.
                if let [allowed] = level.allowed[..] {
                    step.options &= allowed;
                    for (flips, &change) in
                        step.flips.chunks_mut(width).zip(&*level.changes)
                    {
                        field.flip(flips, change.into());
                    }
                } else {
                    let (allowed, changes) =
                        (level.allowed.clone(), level.changes.clone());
                    step.moves.push(Move { field, allowed, changes });
                }
            }
        }
    }

    fn add_gains(&mut self, allotment: &Allotment) {
        let for_each_cell = |sum: &Sum| vec![Gain::default(); sum.cells.len()];
        let mut gains: Vec<Vec<Gain>> = self.sums.iter().map(for_each_cell).collect();
        for (index, run) in self.runs.iter().enumerate() {
            let Some(sum) = run.sum else {
                continue;
            };
            for (cell, level) in run.cells.iter().zip(&run.automaton.levels) {
                let place = self.sums[sum].cells.partition_point(|other| other < cell);
                let field = allotment.field_of(index, *cell);
                gains[sum][place].include(field, level.allowed.len(), &level.gains);
            }
        }

        for (index, (sum, gains)) in self.sums.iter().zip(gains).enumerate() {
            let cells = sum.cells.iter();
            match sum.target {
                None => cells
                    .zip(gains)
                    .for_each(|(&cell, gain)| self.steps[cell].gain = gain),
                Some(target) => {
                    let field = allotment.of_counters[index - 1];
                    for (&cell, counter) in cells.zip(target.counters(field, gains)) {
                        self.steps[cell].counters.push(counter);
                    }
                }
            }
        }
    }
}
