//! A collection as a script sees it, and what to say when it is empty.

use super::Value;
use crate::base::control::Control;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::{Code, Result};
use crate::grid::Grid;
use crate::search::{Collection, Conflict};
use crate::sudoku::{Boxes, Sudoku};

/// A message points at no more constraints than this.
const MOST_PLACES: usize = 20;

#[derive(Clone)]
pub struct Members {
    pub collection: Collection,
    /// Set if the members are sudokus.
    pub boxes: Option<Boxes>,
}

impl Members {
    /// Another collection of the same kind, so that sudokus stay sudokus.
    pub fn replaced(&self, collection: Collection) -> Self {
        Self { collection, boxes: self.boxes }
    }

    pub fn member(&self, cells: &[i64]) -> Value {
        let Some(boxes) = self.boxes else {
            return Grid::new(self.collection.shape, cells.to_vec()).into();
        };
        let cells = cells.iter().map(|&value| value as u16).collect();
        Sudoku { boxes, cells }.into()
    }

    /// A note on why there are no members, if a short search finds the conflict. It
    /// points at the constraints that are to blame, or else at `place`.
    pub fn note_on_emptiness(
        &self,
        place: Option<&Span>,
        control: &Control,
    ) -> Result<Option<Diagnostic>> {
        let Some(conflict) = self.collection.conflict(control)? else {
            return Ok(None);
        };
        let opening = format!("there are no such {}s", self.collection.shape.noun());
        let note = explained(Code::NoMembers, &opening, &conflict);
        Ok(Some(match place {
            Some(place) if note.labels.is_empty() => note.at(place, "here"),
            _ => note,
        }))
    }

    /// The error for a call at `place` that needs a member, where there is none.
    pub fn no_members(&self, place: &Span, control: &Control) -> Result<Diagnostic> {
        let opening = "this collection is empty";
        let mut error = match self.collection.conflict(control)? {
            Some(conflict) => explained(Code::NoAnswer, opening, &conflict),
            None => Diagnostic::new(
                Code::NoAnswer,
                opening,
                "loosen a constraint, or check `values:`",
            ),
        };
        let causes = std::mem::take(&mut error.labels);
        error = error.at(place, "here");
        error.labels.extend(causes);
        Ok(error)
    }
}

fn explained(code: Code, opening: &str, conflict: &Conflict) -> Diagnostic {
    let Conflict { places, reason, has_sums } = conflict;
    let reason = reason.clone().unwrap_or_else(|| match places.len() {
        0 => "its constraints contradict each other".into(),
        1 => "this constraint cannot be met".into(),
        count => format!("these {count} constraints cannot all be met"),
    });
    let hint = match places.len() {
        _ if *has_sums => {
            "loosen a constraint, or check the totals against `values:`, which defaults \
             to 0 up to one less than the longest side"
        }
        0 | 1 => "loosen it, or check `values:`",
        _ => "loosen one of them, or check `values:`",
    };

    let mut diagnostic = Diagnostic::new(code, format!("{opening}: {reason}"), hint);
    for (index, place) in places.iter().take(MOST_PLACES).enumerate() {
        diagnostic = diagnostic.at(place, if index == 0 { "this" } else { "and this" });
    }
    diagnostic
}
