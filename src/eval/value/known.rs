//! The proof that a value has no unknown in it.
//!
//! Equality, order, hashing and text take only a `Known`, and only this file can make
//! one. So none of them can mistake the name of a cell for its value.

use super::{List, Value};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::{Fault, Result, fault};

/// A value or a list with no unknown in it, at any depth.
///
/// A constraint on sets of lines alone, such as `distinct(rows)`, names no cell, and
/// counts as known.
pub struct Known<'a, T = Value>(&'a T);

impl<T> Clone for Known<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Known<'_, T> {}

impl<'a, T> Known<'a, T> {
    pub fn get(self) -> &'a T {
        self.0
    }
}

impl Value {
    pub fn as_known(&self) -> Option<Known<'_>> {
        self.dependence().is_none().then_some(Known(self))
    }

    pub fn has_unknown(&self) -> bool {
        self.as_known().is_none()
    }

    pub fn known(&self) -> Result<Known<'_>> {
        self.as_known()
            .ok_or_else(|| not_known("this", self.depends_on_this()))
    }
}

impl List {
    pub fn known(&self) -> Result<Known<'_, Self>> {
        let dependence = self.extent.dependence;
        if dependence.is_none() {
            return Ok(Known(self));
        }
        Err(not_known("this list", dependence.level().is_some()))
    }
}

fn not_known(what: &str, depends_on_this: bool) -> Fault {
    let source = if depends_on_this { "this" } else { "cell" };
    fault!(WrongKind, "{what} must be known before the search, but depends on `{source}`";
        hint: "go through all the possibilities in a list builder, and choose among them \
            with `if … then … else`")
}

/// The error for a value at `place` that must be known, but has an unknown in it.
pub fn needed_in_advance(what: &str, value: &Value, place: &Span) -> Diagnostic {
    Diagnostic::from(not_known(what, value.depends_on_this())).at(place, "here")
}
