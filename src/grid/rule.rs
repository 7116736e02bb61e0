//! Constraints as a script states them, and what they ask of one grid.
//!
//! A rule may hold an expression, and an expression may ask whether a rule is met, so
//! both are defined here.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::comparison::Comparison;
use super::constraint::{Condition, Test};
use super::formula::{Formula, Leaf, Node, Operation, within_limit};
use super::line::Line;
use super::{Grid, Lines, Pairing, Position, Shape};
use crate::base::fault::{Result, bail};

#[derive(Clone, Debug)]
pub enum Operand {
    Number(i128),
    Cell(Position),
}

/// A constraint as a script states it, for grids of any shape.
#[derive(Clone, Debug)]
pub enum Rule {
    Distinct(Lines),
    Sum(Expression, Lines),
    Complementary {
        image: Pairing,
        on: Lines,
        total: Option<Expression>,
    },
    FirstAscending(Lines),
    Compare(Position, Comparison, Operand),
    Matches(Arc<Grid>),
    Holds(Expression),
}

/// A formula as a script states it, before it is applied to the cells of one grid.
pub type Expression = Formula<Unknown>;

#[derive(Clone, Debug)]
pub enum Unknown {
    /// A cell of `this`. One search may be declared within the constraints of another,
    /// and `level` tells them apart: the outermost has 1.
    Sought { level: usize, cell: usize },
    /// A cell of whichever grid the constraint is applied to.
    At(Position),
    /// Whether that grid meets a rule.
    Meets(Arc<Rule>),
}

// The lowest and the highest rank in a formula tell what it depends on. A cell of `this`
// has its level for a rank, and the other leaves rank above all levels.
const RANK_OF_CELL: usize = usize::MAX - 1;
const RANK_OF_RULE: usize = usize::MAX;

impl Leaf for Unknown {
    fn ranks(&self) -> [usize; 2] {
        match self {
            Self::Sought { level, .. } => [*level; 2],
            Self::At(_) => [RANK_OF_CELL; 2],
            Self::Meets(rule) => [rule.dependence().lowest_rank, RANK_OF_RULE],
        }
    }
}

/// Which unknown cells something is computed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dependence {
    lowest_rank: usize,
}

impl Dependence {
    pub const NONE: Self = Self { lowest_rank: RANK_OF_RULE };
    pub const ON_CELL: Self = Self { lowest_rank: RANK_OF_CELL };

    pub fn joined(self, other: Self) -> Self {
        Self {
            lowest_rank: self.lowest_rank.min(other.lowest_rank),
        }
    }

    pub fn is_none(self) -> bool {
        self == Self::NONE
    }

    /// The level of the outermost `this` that the value depends on, if there is one.
    pub fn level(self) -> Option<usize> {
        (self.lowest_rank < RANK_OF_CELL).then_some(self.lowest_rank)
    }
}

impl Default for Dependence {
    fn default() -> Self {
        Self::NONE
    }
}

impl Expression {
    pub fn dependence(&self) -> Dependence {
        self.ranks().map_or(Dependence::NONE, |[lowest_rank, _]| Dependence {
            lowest_rank,
        })
    }

    /// Whether every leaf is a cell of a `this` whose level is at most `level`.
    pub fn is_within_level(&self, level: usize) -> bool {
        self.ranks().is_none_or(|[_, highest]| highest <= level)
    }

    /// Gathers the address of each node of the expression, and of the rules inside it.
    pub fn gather_nodes(&self, nodes: &mut FxHashSet<*const Node<Unknown>>) {
        match self {
            Self::Node(node) if nodes.insert(Arc::as_ptr(node)) => {
                node.operands.iter().for_each(|operand| operand.gather_nodes(nodes));
            }
            Self::Leaf(Unknown::Meets(rule)) => {
                rule.expression()
                    .into_iter()
                    .for_each(|part| part.gather_nodes(nodes));
            }
            Self::Node(_) | Self::Leaf(_) | Self::Number(_) => {}
        }
    }

    /// The expression as a formula on the cells of a model, in normal form. Its provisos
    /// are left out. `range` is the model's lowest and highest value.
    pub fn on_cells(&self, shape: Shape, range: [i64; 2]) -> Result<Formula> {
        let [_, value] = self.split_provisos()?;
        on_model(shape, range, |grid| grid.applied(&value))
    }
}

/// Builds a formula on the cells of a model, for which `this` also stands.
fn on_model(
    shape: Shape,
    range: [i64; 2],
    build: impl FnOnce(&SymbolicGrid<usize>) -> Result<Formula>,
) -> Result<Formula> {
    let formula = build(&SymbolicGrid {
        shape,
        cell: &Formula::Leaf,
        sought: &|_, cell| Formula::Leaf(cell),
        sum_of_ends: &|| Ok(Formula::Number(i128::from(range[0]) + i128::from(range[1]))),
    })?;
    let formula = formula.with_steps()?.normalised();
    formula.check_range(range)?;
    Ok(formula)
}

/// The grid that a rule is applied to, with its cells as formulas.
pub(super) struct SymbolicGrid<'a, L> {
    pub shape: Shape,
    pub cell: &'a dyn Fn(usize) -> Formula<L>,
    /// The formula for a cell of `this`, given its level and its index.
    pub sought: &'a dyn Fn(usize, usize) -> Formula<L>,
    /// The lowest value plus the highest: the default total of complementary pairs.
    pub sum_of_ends: &'a dyn Fn() -> Result<Formula<L>>,
}

impl Rule {
    /// The unknown cells that the rule depends on. A rule on lines alone depends on none.
    pub fn dependence(&self) -> Dependence {
        match self {
            Self::Compare(..) => Dependence::ON_CELL,
            _ => self.expression().map_or(Dependence::NONE, Expression::dependence),
        }
    }

    /// The total or the test that a script has computed for the rule, if any.
    pub fn expression(&self) -> Option<&Expression> {
        match self {
            Self::Sum(expression, _) | Self::Holds(expression) => Some(expression),
            Self::Complementary { total, .. } => total.as_ref(),
            Self::Distinct(_)
            | Self::FirstAscending(_)
            | Self::Compare(..)
            | Self::Matches(_) => None,
        }
    }

    /// An expression that is true where the rule holds, for use in a larger one.
    pub fn as_test(self: &Arc<Self>) -> Result<Expression> {
        if let Self::Holds(test) = &**self {
            return Ok(test.clone());
        }
        let test = Formula::Leaf(Unknown::Meets(self.clone()));
        // A leaf would hide the provisos of a total, so they are shown beside it.
        match self.expression().filter(|total| total.has_provisos()) {
            Some(total) => test.provided(total.is_defined()?),
            None => Ok(test),
        }
    }

    /// The conditions that the rule puts on a model's grids, for which `this` also
    /// stands. `range` is the model's lowest and highest value.
    pub fn conditions(&self, shape: Shape, range: [i64; 2]) -> Result<Vec<Condition>> {
        let sum_of_ends = i128::from(range[0]) + i128::from(range[1]);
        let total = self.expression().map_or(Some(sum_of_ends), Formula::as_number);
        if let Some(total) = total
            && !matches!(self, Self::Holds(_))
        {
            return self.plain_conditions(shape, total);
        }

        let test = on_model(shape, range, |grid| self.test_on(grid))?;
        let parts = test.operands_of(Operation::All);
        // Most provisos hold for all the values, and would only burden the search.
        let may_fail = |part: &&Formula| part.bounds(range) != [1, 1];
        Ok(parts.iter().filter(may_fail).map(Condition::of_formula).collect())
    }

    /// A formula for whether the grid meets the rule. It is false where a proviso fails.
    pub(super) fn test_on<L: Leaf>(&self, grid: &SymbolicGrid<L>) -> Result<Formula<L>> {
        let Some(expression) = self.expression() else {
            let total = match self {
                Self::Complementary { .. } => (grid.sum_of_ends)()?,
                _ => Formula::Number(0),
            };
            return self.test_on_lines(grid, total);
        };

        let [proviso, computed] = expression.split_provisos()?;
        let computed = grid.applied(&computed)?;
        let test = match self {
            Self::Holds(_) => computed,
            _ => self.test_on_lines(grid, computed)?,
        };
        Formula::new(Operation::All, vec![grid.applied(&proviso)?, test])
    }

    /// The rule's `plain_conditions` as one formula, with each sum equal to `total`.
    fn test_on_lines<L: Leaf>(
        &self,
        grid: &SymbolicGrid<L>,
        total: Formula<L>,
    ) -> Result<Formula<L>> {
        let test_for = |condition: &Condition| {
            let cells = condition.cells.iter().map(|&cell| Ok((grid.cell)(cell)));
            let cells = within_limit(cells)?;
            match condition.test {
                Test::Distinct => Formula::new(Operation::Distinct, cells),
                Test::Sum(_) => Formula::new(Operation::Sum, cells)?
                    .compared(Comparison::EQUAL, total.clone()),
                Test::Chain(comparison) => {
                    let link = |pair: &[Formula<L>]| {
                        pair[0].clone().compared(comparison, pair[1].clone())
                    };
                    let links = within_limit(cells.windows(2).map(link))?;
                    Formula::new(Operation::All, links)
                }
                Test::Against(comparison, number) => {
                    cells[0].clone().compared(comparison, Formula::Number(number))
                }
                Test::Holds(ref test) => test.substituted(&|&cell| Ok((grid.cell)(cell))),
            }
        };
        let conditions = self.plain_conditions(grid.shape, 0)?;
        let tests = within_limit(conditions.iter().map(test_for))?;
        Formula::new(Operation::All, tests)
    }

    /// The conditions of any rule but `Holds`, with each sum equal to `total`.
    fn plain_conditions(&self, shape: Shape, total: i128) -> Result<Vec<Condition>> {
        let on_each = |lines: &Lines, test: Test| -> Result<Vec<Condition>> {
            let on_line = |line| Condition::on_line(test.clone(), line);
            Ok(lines.of(shape)?.into_iter().map(on_line).collect())
        };

        match self {
            Self::Distinct(lines) => on_each(lines, Test::Distinct),
            Self::Sum(_, lines) => on_each(lines, Test::Sum(total)),
            Self::FirstAscending(lines) => {
                let all = on_each(lines, Test::Chain(Comparison::LESS))?;
                Ok(all.into_iter().take(1).collect())
            }
            Self::Complementary { image, on, .. } => Ok(complementary_pairs(
                &image.partners(shape)?,
                &on.of(shape)?,
                total,
            )),
            Self::Compare(position, comparison, Operand::Cell(other)) => {
                let cells = [shape.locate(position)?, shape.locate(other)?];
                Ok(vec![Condition::on_pair(Test::Chain(*comparison), cells)])
            }
            Self::Compare(position, comparison, Operand::Number(number)) => {
                let cell = shape.locate(position)?;
                Ok(vec![Condition::against(cell, *comparison, *number, shape)])
            }
            Self::Matches(grid) => filled_cells(grid, shape),
            Self::Holds(_) => Ok(Vec::new()),
        }
    }
}

impl<L: Leaf> SymbolicGrid<'_, L> {
    fn applied(&self, expression: &Expression) -> Result<Formula<L>> {
        expression.substituted(&|unknown| match unknown {
            Unknown::Sought { level, cell } => Ok((self.sought)(*level, *cell)),
            Unknown::At(position) => Ok((self.cell)(self.shape.locate(position)?)),
            Unknown::Meets(rule) => rule.test_on(self),
        })
    }
}

fn filled_cells(grid: &Grid, shape: Shape) -> Result<Vec<Condition>> {
    if grid.shape != shape {
        bail!(BadValue, "{} cannot match {}", shape.singular(), grid.shape.singular();
            hint: "give `matches` a grid of shape {:?}", shape.sides());
    }
    let given = |(cell, value): (usize, Option<i64>)| {
        let number = value?.into();
        Some(Condition::against(cell, Comparison::EQUAL, number, shape))
    };
    Ok(grid.values().enumerate().filter_map(given).collect())
}

/// A sum for each cell on the lines and its image. A pair is listed once, even if both
/// its cells are on the lines.
fn complementary_pairs(image: &[usize], lines: &[Line], total: i128) -> Vec<Condition> {
    let mut firsts: Vec<usize> = lines
        .iter()
        .flat_map(|line| &line.cells)
        .map(|&cell| cell.min(image[cell]))
        .collect();
    firsts.sort_unstable();
    firsts.dedup();

    firsts
        .into_iter()
        .map(|cell| Condition::on_pair(Test::Sum(total), [cell, image[cell]]))
        .collect()
}
