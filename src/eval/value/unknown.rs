//! Values that are computed from `this` or from `cell(…)`, and so are not known yet.

use std::sync::Arc;

use super::{List, Record, Value};
use crate::base::diagnostic::Span;
use crate::base::fault::Result;
use crate::grid::{
    Dependence, Expression, Formula, Grid, Position, Rule, Unknown, UnknownGrid,
    within_limit,
};

/// The spelling of what is never printed, or would be too long to read.
pub const UNSPELT: &str = "…";
const LONGEST_SPELLING: usize = 1_000_000;

pub struct UnknownNumber {
    pub expression: Expression,
    /// The text that `print` shows.
    pub spelling: String,
}

impl UnknownNumber {
    /// The position of the cell, if the number is a plain `cell(…)`.
    pub fn position(&self) -> Option<&Position> {
        match &self.expression {
            Formula::Leaf(Unknown::At(position)) => Some(position),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct PlacedRule {
    pub rule: Arc<Rule>,
    /// Its text in the script.
    pub written: Span,
    /// The part of that to blame if it does not fit a grid.
    pub blame: Span,
}

impl PlacedRule {
    pub fn new(rule: Rule, place: &Span) -> Self {
        Self {
            rule: Arc::new(rule),
            written: place.clone(),
            blame: place.clone(),
        }
    }
}

/// A test whose outcome depends on the grid that it is applied to.
pub struct Constraint {
    /// All the rules must hold.
    pub rules: Vec<PlacedRule>,
    /// The text that `print` shows.
    pub spelling: String,
    dependence: Dependence,
}

/// What depends on `this` cannot leave its `require`, and so needs no spelling.
fn spelling(dependence: Dependence, spell: impl FnOnce() -> String) -> String {
    let spelling = dependence.level().is_none().then(spell);
    let spelling = spelling.filter(|spelling| spelling.len() <= LONGEST_SPELLING);
    spelling.unwrap_or_else(|| UNSPELT.into())
}

impl Value {
    /// An unknown number, or a plain one if the expression is constant.
    pub fn of_expression(expression: Expression, spell: impl FnOnce() -> String) -> Self {
        if let Some(number) = expression.as_number() {
            return Self::Integer(number);
        }
        let spelling = spelling(expression.dependence(), spell);
        Self::UnknownNumber(Arc::new(UnknownNumber { expression, spelling }))
    }

    pub fn of_unknown_cell(cell: &Expression) -> Self {
        Self::of_expression(cell.clone(), || UNSPELT.into())
    }

    pub fn constraint(rules: Vec<PlacedRule>, spell: impl FnOnce() -> String) -> Self {
        let of_rules = rules.iter().map(|placed| placed.rule.dependence());
        let dependence = of_rules.fold(Dependence::NONE, Dependence::joined);
        let spelling = spelling(dependence, spell);
        Self::Constraint(Arc::new(Constraint { rules, spelling, dependence }))
    }

    /// A constraint, or true or false if the test is constant.
    pub fn of_test(
        test: Expression,
        place: &Span,
        spell: impl FnOnce() -> String,
    ) -> Self {
        if let Some(number) = test.as_number() {
            return (number != 0).into();
        }
        Self::constraint(vec![PlacedRule::new(Rule::Holds(test), place)], spell)
    }

    /// The unknown cells that the value or any part of it depends on. The kinds that give
    /// `NONE` are built only from known values.
    #[inline]
    pub fn dependence(&self) -> Dependence {
        let at_least_on_cell = |own: Dependence| own.joined(Dependence::ON_CELL);
        match self {
            Self::UnknownNumber(number) => {
                at_least_on_cell(number.expression.dependence())
            }
            Self::UnknownGrid(grid) => at_least_on_cell(grid.dependence),
            Self::Constraint(constraint) => constraint.dependence,
            Self::List(list) => list.extent.dependence,
            Self::Record(record) => record.extent.dependence,
            Self::Plate(plate) => plate.content.dependence(),
            Self::Integer(_)
            | Self::LargeInteger(_)
            | Self::Decimal(_)
            | Self::Length(_)
            | Self::Truth(_)
            | Self::Text(_)
            | Self::Term(_)
            | Self::Tiling(_)
            | Self::Drawing(_)
            | Self::Picture(_)
            | Self::Sudoku(_)
            | Self::Grid(_)
            | Self::Collection(_)
            | Self::Relation(_)
            | Self::Figure(_) => Dependence::NONE,
        }
    }

    pub fn depends_on_this(&self) -> bool {
        self.dependence().level().is_some()
    }

    /// Whether it is a number or a grid that is not known yet.
    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::UnknownNumber(_) | Self::UnknownGrid(_))
    }

    pub fn as_constraint(&self) -> Option<&Constraint> {
        match self.content() {
            Self::Constraint(constraint) => Some(constraint),
            _ => None,
        }
    }

    pub fn is_constraint(&self) -> bool {
        self.as_constraint().is_some()
    }

    /// The formula for a whole number, known or not. `None` for any other kind.
    pub fn as_expression(&self) -> Option<Expression> {
        match self.content() {
            Self::Integer(number) => Some(Formula::Number(*number)),
            Self::UnknownNumber(number) => Some(number.expression.clone()),
            _ => None,
        }
    }

    /// The formula for a constraint, or for true or false. `None` for any other kind.
    pub fn as_test(&self) -> Option<Result<Expression>> {
        match self.content() {
            Self::Truth(truth) => Some(Ok(Formula::Number(truth.holds.into()))),
            Self::Constraint(constraint) => {
                let tests = constraint.rules.iter().map(|placed| placed.rule.as_test());
                Some(within_limit(tests).and_then(Formula::all_in_turn))
            }
            _ => None,
        }
    }

    pub fn as_unknown_grid(&self) -> Option<&Arc<UnknownGrid>> {
        match self {
            Self::UnknownGrid(grid) => Some(grid),
            _ => None,
        }
    }

    /// A grid, known or not, as a grid of formulas. Fails if it has blanks.
    pub fn to_unknown_grid(&self) -> Option<Result<Arc<UnknownGrid>>> {
        if let Some(grid) = self.as_unknown_grid() {
            return Some(Ok(grid.clone()));
        }
        Some(
            self.to_grid()?
                .and_then(|grid| UnknownGrid::known(&grid))
                .map(Arc::new),
        )
    }

    /// A known value of the same kind, with which to work out a hint.
    pub fn stand_in(&self) -> Self {
        match self {
            Self::UnknownNumber(_) => Self::Integer(1),
            Self::UnknownGrid(grid) => {
                Grid::new(grid.shape, vec![1; grid.cells.len()]).into()
            }
            _ => self.clone(),
        }
    }

    /// A copy of the value that is defined only on the grids where `proviso` holds.
    pub fn provided(&self, proviso: &Expression, place: &Span) -> Result<Self> {
        let proviso_alone = || Formula::TRUE.provided(proviso.clone());
        match self {
            Self::Constraint(constraint) => {
                let first = PlacedRule::new(Rule::Holds(proviso_alone()?), place);
                let rules = [&[first], &constraint.rules[..]].concat();
                Ok(Self::constraint(rules, || constraint.spelling.clone()))
            }
            Self::Truth(truth) => {
                let test =
                    Formula::Number(truth.holds.into()).provided(proviso.clone())?;
                Ok(Self::of_test(test, place, || truth.holds.to_string()))
            }
            other => other.with_proviso_on_numbers(proviso),
        }
    }

    /// Puts the proviso on the numbers in a value. Constraints in a list or a record are
    /// left as they are, because each may be used by itself.
    fn with_proviso_on_numbers(&self, proviso: &Expression) -> Result<Self> {
        let provided = |number: &Expression| number.clone().provided(proviso.clone());
        Ok(match self {
            Self::Integer(number) => {
                Self::of_expression(provided(&Formula::Number(*number))?, || {
                    number.to_string()
                })
            }
            _ if !self.has_unknown() => self.clone(),
            Self::UnknownNumber(number) => {
                Self::of_expression(provided(&number.expression)?, || {
                    number.spelling.clone()
                })
            }
            Self::UnknownGrid(grid) => {
                UnknownGrid::new(grid.shape, grid.cells.iter().map(provided))?.into()
            }
            Self::List(list) => {
                let mut items = List::default();
                for item in list.iter() {
                    items.push(item.with_proviso_on_numbers(proviso)?)?;
                }
                items.into()
            }
            Self::Record(record) => {
                let fields = record.fields();
                let values = fields.map(|(_, it)| it.with_proviso_on_numbers(proviso));
                Record::new(record.names().clone(), values.collect::<Result<_>>()?)?
                    .into()
            }
            _ => self.clone(),
        })
    }
}
