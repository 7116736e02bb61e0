//! Values that are computed from `this` or from `cell(…)`, and so are not known yet.

use std::sync::Arc;

use super::{Meaning, Value};
use crate::diagnostic::{Diagnostic, Span};
use crate::fault::{Code, Result};
use crate::lattice::{
    Expression, Formula, Grid, Rule, Unknown, UnknownGrid, within_limit,
};

/// The spelling of what is never printed, or would be too long to read.
const UNSPELT: &str = "…";
const LONGEST_SPELLING: usize = 1_000_000;

impl Meaning {
    /// That of the outermost `this` on which it depends.
    pub fn level(&self) -> Option<usize> {
        match self {
            Self::Unknown(expression) => expression.level(),
            Self::UnknownGrid(grid) => grid.level,
            Self::Constraint(rules) => {
                rules.iter().filter_map(|(it, _)| it.level()).min()
            }
            _ => None,
        }
    }
}

impl Value {
    /// What depends on `this` cannot leave its `require`, and so needs no spelling.
    pub fn computed(meaning: Meaning, spell: impl FnOnce() -> String) -> Self {
        let spelling = meaning.level().is_none().then(spell);
        let spelling = spelling.filter(|spelling| spelling.len() <= LONGEST_SPELLING);
        Self::term(meaning, spelling.unwrap_or_else(|| UNSPELT.into()))
    }

    /// A number, which may turn out to be known.
    pub fn of_expression(number: Expression, spell: impl FnOnce() -> String) -> Self {
        match number.as_number() {
            Some(number) => Self::Integer(number),
            None => Self::computed(Meaning::Unknown(number), spell),
        }
    }

    pub fn of_unknown_cell(cell: &Expression) -> Self {
        Self::of_expression(cell.clone(), || UNSPELT.into())
    }

    /// A constraint, or true or false if that is known.
    pub fn of_test(
        test: Expression,
        place: &Span,
        spell: impl FnOnce() -> String,
    ) -> Self {
        if let Some(number) = test.as_number() {
            return (number != 0).into();
        }
        let rules = vec![(Arc::new(Rule::Holds(test)), place.clone())];
        Self::computed(Meaning::Constraint(rules), spell)
    }

    /// Whether it is a number or a grid that is not known yet.
    pub fn is_unknown(&self) -> bool {
        matches!(
            self.meaning(),
            Some(Meaning::Cell(_) | Meaning::Unknown(_) | Meaning::UnknownGrid(_))
        )
    }

    pub fn is_constraint(&self) -> bool {
        matches!(self.meaning(), Some(Meaning::Constraint(_)))
    }

    pub fn depends_on_this(&self) -> bool {
        self.extent().level.is_some()
    }

    /// A whole number, known or not.
    pub fn as_expression(&self) -> Option<Expression> {
        match (self.content(), self.meaning()) {
            (Self::Integer(number), _) => Some(Formula::Number(*number)),
            (_, Some(Meaning::Unknown(expression))) => Some(expression.clone()),
            (_, Some(Meaning::Cell(position))) => {
                Some(Formula::Leaf(Unknown::At(position.clone())))
            }
            _ => None,
        }
    }

    /// A constraint, or true or false.
    pub fn as_test(&self) -> Option<Result<Expression>> {
        match (self.content(), self.meaning()) {
            (Self::Truth(truth), _) => Some(Ok(Formula::Number(truth.holds.into()))),
            (_, Some(Meaning::Constraint(rules))) => {
                let tests = within_limit(rules.iter().map(|(rule, _)| rule.as_test()));
                Some(tests.and_then(Formula::all_in_turn))
            }
            _ => None,
        }
    }

    pub fn as_unknown_grid(&self) -> Option<&Arc<UnknownGrid>> {
        match self.meaning()? {
            Meaning::UnknownGrid(grid) => Some(grid),
            _ => None,
        }
    }

    /// A grid, known or not. It fails for one with blanks.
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
        match self.meaning() {
            Some(Meaning::Unknown(_)) => Self::Integer(1),
            Some(Meaning::UnknownGrid(grid)) => {
                Grid::new(grid.shape, vec![1; grid.cells.len()]).into()
            }
            _ => self.clone(),
        }
    }
}

impl From<UnknownGrid> for Value {
    fn from(grid: UnknownGrid) -> Self {
        Self::term(Meaning::UnknownGrid(Arc::new(grid)), UNSPELT.into())
    }
}

/// The error for something at `place` that depends on `this`, and may not.
pub fn needed_in_advance(what: &str, place: &Span) -> Diagnostic {
    let message =
        format!("{what} must be known before the search, but depends on `this`");
    let hint = "go through all the possibilities in a list builder, and choose among them \
                with `if … then … else`";
    Diagnostic::new(Code::WrongKind, message, hint).at(place, "here")
}
