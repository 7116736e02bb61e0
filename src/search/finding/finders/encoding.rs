//! States constraints as clauses.
//!
//! A cell, and each part of a formula, has a literal for each number that it may be, and
//! exactly one of those is true (the direct encoding). A function that returns `Option`
//! gives `None` once the clauses have outgrown their allowance.

use std::collections::BTreeMap;

use batsat::{Lit, Solver, SolverInterface, lbool};
use rustc_hash::FxHashMap;

use super::cuts::Connection;
use super::ladders::{Ladders, suits_ladders};
use crate::base::sat::{SatCallbacks, at_most_one, clauses_for_at_most_one};
use crate::grid::formula::{Formula, Operation};

/// The numbers that a formula may come to, ascending, each with the literal that says that it does.
pub type Cases = Vec<(i128, Lit)>;

pub struct Encoder<'a, 'c> {
    solver: &'a mut Solver<SatCallbacks<'c>>,
    cells: Vec<Cases>,
    /// A literal that is always true.
    pub(super) always: Lit,
    pub(super) ladders: Ladders,
    parts: FxHashMap<Formula, Cases>,
    clauses_left: usize,
    /// The constraints of `connected`, which get their clauses only as they are needed.
    pub connections: Vec<Connection>,
}

impl<'a, 'c> Encoder<'a, 'c> {
    /// States that each cell has one of its numbers.
    pub fn new(
        solver: &'a mut Solver<SatCallbacks<'c>>,
        cells: Vec<Cases>,
        most_clauses: usize,
    ) -> Option<Self> {
        let always = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![always]);
        let parts = FxHashMap::default();
        let mut encoder = Self {
            solver,
            cells: Vec::new(),
            always,
            parts,
            ladders: Ladders::default(),
            clauses_left: most_clauses,
            connections: Vec::new(),
        };
        for cases in &cells {
            encoder.at_most_one(&literals(cases))?;
            encoder.clause(literals(cases));
        }
        encoder.cells = cells;
        Some(encoder)
    }

    pub(super) fn spend(&mut self, clauses: usize) -> Option<()> {
        self.clauses_left = self.clauses_left.checked_sub(clauses)?;
        Some(())
    }

    pub(super) fn clause(&mut self, mut literals: Vec<Lit>) {
        self.solver.add_clause_reuse(&mut literals);
    }

    pub(super) fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// A new literal that the solver tries first with this truth.
    pub(super) fn leaning(&mut self, truth: bool) -> Lit {
        Lit::new(self.solver.new_var(lbool::new(truth), true), true)
    }

    /// A new literal that others decide, so that the solver need not guess it.
    pub(super) fn derived(&mut self) -> Lit {
        Lit::new(self.solver.new_var(lbool::UNDEF, false), true)
    }

    fn at_most_one(&mut self, literals: &[Lit]) -> Option<()> {
        self.spend(clauses_for_at_most_one(literals.len()))?;
        at_most_one(self.solver, literals);
        Some(())
    }

    /// States that a test is true.
    pub fn require(&mut self, test: &Formula) -> Option<()> {
        if let Some((shape, cells)) = test.as_connected() {
            let is_in = cells
                .iter()
                .map(|cell| self.is_not_zero(cell))
                .collect::<Option<Vec<_>>>()?;
            self.clause(is_in.clone());
            self.connections.push(Connection { shape, is_in });
            return Some(());
        }
        match test.parts() {
            Some((Operation::Distinct, terms)) => self.require_distinct(terms),
            Some((Operation::Compare(comparison), [left, Formula::Number(right)])) => {
                self.require_of(left, &|left| comparison.accepts(left.cmp(right)))
            }
            Some((Operation::Any, _)) => {
                let holds = self.implying(test)?;
                self.clause(vec![holds]);
                Some(())
            }
            _ => self.require_of(test, &|truth| truth != 0),
        }
    }

    /// A literal that can be true only if a test is. Half the clauses of an equivalence are
    /// enough where nothing negates the test.
    fn implying(&mut self, test: &Formula) -> Option<Lit> {
        if test.only_cell().is_some() {
            return self.is_not_zero(test);
        }
        let (operation, parts) = match test.parts() {
            Some((operation @ (Operation::All | Operation::Any), tests)) => (
                operation,
                tests
                    .iter()
                    .map(|test| self.implying(test))
                    .collect::<Option<Vec<_>>>()?,
            ),
            _ => match test
                .as_bounded_sum()
                .filter(|(sum, comparison, _)| suits_ladders(sum, *comparison))
            {
                Some((sum, comparison, bound)) => {
                    (Operation::All, self.bounds_on(&sum, comparison, bound)?)
                }
                None => return self.is_not_zero(test),
            },
        };
        self.spend(parts.len())?;
        let holds = self.leaning(true);
        if operation == Operation::Any {
            self.clause([parts, vec![!holds]].concat());
        } else {
            parts.into_iter().for_each(|part| self.clause(vec![!holds, part]));
        }
        Some(holds)
    }

    fn is_not_zero(&mut self, formula: &Formula) -> Option<Lit> {
        let zero = self.cases(formula)?.into_iter().find(|&(number, _)| number == 0);
        Some(zero.map_or(self.always, |(_, is_zero)| !is_zero))
    }

    /// States that a formula's number passes a test. The outermost addition of a sum gets
    /// no literals of its own: each half only needs a support in the other.
    fn require_of(
        &mut self,
        formula: &Formula,
        passes: &dyn Fn(i128) -> bool,
    ) -> Option<()> {
        let Some((Operation::Sum, terms)) = formula.parts() else {
            let mut cases = self.cases(formula)?;
            cases.retain(|&(number, _)| passes(number));
            self.clause(literals(&cases));
            return Some(());
        };

        let (first, second) = terms.split_at(terms.len() / 2);
        let first = self.joined(Operation::Sum, first)?;
        let second = self.joined(Operation::Sum, second)?;
        self.spend(first.len() * second.len() / 4)?;
        for (own, others) in [(&first, &second), (&second, &first)] {
            for &(number, literal) in own {
                let supports = others.iter().filter(|(other, _)| passes(number + other));
                self.clause(supports.map(|&(_, it)| it).chain([!literal]).collect());
            }
        }
        Some(())
    }

    fn require_distinct(&mut self, terms: &[Formula]) -> Option<()> {
        let mut places: BTreeMap<i128, Vec<Lit>> = BTreeMap::new();
        for term in terms {
            for (number, literal) in self.cases(term)? {
                places.entry(number).or_default().push(literal);
            }
        }
        if places.len() < terms.len() {
            self.clause(Vec::new());
        }

        let needs_every_number = places.len() == terms.len();
        for literals in places.into_values() {
            self.at_most_one(&literals)?;
            if needs_every_number {
                self.clause(literals);
            }
        }
        Some(())
    }

    pub(super) fn cases(&mut self, formula: &Formula) -> Option<Cases> {
        let node = match formula {
            Formula::Number(number) => return Some(vec![(*number, self.always)]),
            Formula::Leaf(cell) => return Some(self.cells[*cell].clone()),
            Formula::Node(node) => node,
        };
        if let Some(cases) = self.parts.get(formula) {
            return Some(cases.clone());
        }

        let cases = match (formula.only_cell(), node.operation, &node.operands[..]) {
            (Some(cell), ..) => {
                let of_cell = self.cells[cell].clone();
                self.mapped(&of_cell, |number| formula.value(&|_| number as i64))?
            }
            (_, Operation::If, [test, then, otherwise]) => {
                self.conditional(test, then, otherwise)?
            }
            (_, Operation::Element, [index, items @ ..]) => self.element(index, items)?,
            (_, Operation::Steps, steps) => self.last_of_steps(steps)?,
            (_, Operation::Connected(_), _) => return None,
            (_, Operation::Distinct, terms) => self.are_distinct(terms)?,
            (_, operation, [operand]) => {
                let operand = self.cases(operand)?;
                self.mapped(&operand, |number| applied(operation, &[number]))?
            }
            (_, operation, operands) => self.joined(operation, operands)?,
        };
        self.parts.insert(formula.clone(), cases.clone());
        Some(cases)
    }

    /// Applies an operation in a balanced tree of pairs.
    fn joined(&mut self, operation: Operation, operands: &[Formula]) -> Option<Cases> {
        if let [operand] = operands {
            return self.cases(operand);
        }
        let (left, right) = operands.split_at(operands.len() / 2);
        let left = self.joined(operation, left)?;
        let right = self.joined(operation, right)?;
        self.paired(&left, &right, |left, right| {
            applied(operation, &[left, right])
        })
    }

    fn conditional(
        &mut self,
        test: &Formula,
        then: &Formula,
        otherwise: &Formula,
    ) -> Option<Cases> {
        let [test, then, otherwise] =
            [self.cases(test)?, self.cases(then)?, self.cases(otherwise)?];
        let then = self.paired(&test, &then, |truth, number| truth * number)?;
        let otherwise =
            self.paired(&test, &otherwise, |truth, number| (1 - truth) * number)?;
        self.paired(&then, &otherwise, |a, b| a + b)
    }

    fn element(&mut self, index: &Formula, items: &[Formula]) -> Option<Cases> {
        let mut causes: BTreeMap<i128, Vec<[Lit; 2]>> = BTreeMap::new();
        for (index, if_index) in self.cases(index)? {
            let item = usize::try_from(index).ok().and_then(|index| items.get(index));
            let item = self.cases(item.unwrap_or(&Formula::Number(0)))?;
            self.spend(3 * item.len())?;
            for (number, if_number) in item {
                causes.entry(number).or_default().push([if_index, if_number]);
            }
        }
        self.caused_by(&causes)
    }

    /// Each step becomes a further cell.
    fn last_of_steps(&mut self, steps: &[Formula]) -> Option<Cases> {
        let mut stand_ins = Vec::new();
        for step in steps {
            let cases = self.cases(&step.normalised_after(&stand_ins, &Formula::Leaf))?;
            cases
                .iter()
                .all(|&(number, _)| i64::try_from(number).is_ok())
                .then_some(())?;
            stand_ins.push(Formula::Leaf(self.cells.len()));
            self.cells.push(cases);
        }
        self.cells.last().cloned()
    }

    fn are_distinct(&mut self, terms: &[Formula]) -> Option<Cases> {
        let terms: Vec<Cases> =
            terms.iter().map(|it| self.cases(it)).collect::<Option<_>>()?;
        let mut so_far = vec![(1, self.always)];
        for (index, term) in terms.iter().enumerate() {
            for earlier in &terms[..index] {
                let differs = self.paired(term, earlier, |a, b| (a != b).into())?;
                so_far = self.paired(&so_far, &differs, i128::min)?;
            }
        }
        Some(so_far)
    }

    /// The cases of a function of one operand.
    fn mapped(
        &mut self,
        operand: &Cases,
        function: impl Fn(i128) -> i128,
    ) -> Option<Cases> {
        self.spend(operand.len())?;
        let mut causes: BTreeMap<i128, Vec<Lit>> = BTreeMap::new();
        for &(number, literal) in operand {
            causes.entry(function(number)).or_default().push(literal);
        }
        let case = |(result, causes)| (result, self.any_of(causes));
        Some(causes.into_iter().map(case).collect())
    }

    fn any_of(&mut self, mut literals: Vec<Lit>) -> Lit {
        if let [only] = literals[..] {
            return only;
        }
        let any = self.fresh();
        for &literal in &literals {
            self.clause(vec![!literal, any]);
        }
        literals.push(!any);
        self.clause(literals);
        any
    }

    /// The cases of a function of two operands.
    fn paired(
        &mut self,
        left: &Cases,
        right: &Cases,
        function: impl Fn(i128, i128) -> i128,
    ) -> Option<Cases> {
        if let [(only, _)] = left[..] {
            return self.mapped(right, |right| function(only, right));
        }
        if let [(only, _)] = right[..] {
            return self.mapped(left, |left| function(left, only));
        }

        self.spend(3 * left.len() * right.len())?;
        let mut causes: BTreeMap<i128, Vec<[Lit; 2]>> = BTreeMap::new();
        for &(a, if_a) in left {
            for &(b, if_b) in right {
                causes.entry(function(a, b)).or_default().push([if_a, if_b]);
            }
        }
        self.caused_by(&causes)
    }

    /// The cases of a result. Of all the pairs of literals, exactly one must be true.
    fn caused_by(&mut self, causes: &BTreeMap<i128, Vec<[Lit; 2]>>) -> Option<Cases> {
        let mut cases = Cases::new();
        for (&number, pairs) in causes {
            let result = self.fresh();
            for &[if_a, if_b] in pairs {
                self.clause(vec![!if_a, !if_b, result]);
            }
            for side in [0, 1] {
                self.clause(
                    pairs.iter().map(|pair| pair[side]).chain([!result]).collect(),
                );
            }
            cases.push((number, result));
        }
        // Where each result has one cause, the clauses so far allow no second result.
        if causes.values().any(|pairs| pairs.len() > 1) {
            self.at_most_one(&literals(&cases))?;
        }
        self.clause(literals(&cases));
        Some(cases)
    }
}

fn applied(operation: Operation, operands: &[i128]) -> i128 {
    operation.apply(operands.iter().copied()).unwrap_or_default()
}

fn literals(cases: &Cases) -> Vec<Lit> {
    cases.iter().map(|&(_, literal)| literal).collect()
}
