//! The one table of built-ins. Argument checks, suggestions, `gridlang doc` and the reference page
//! all come from it, so a new built-in is one entry in one of these chapters.

mod collections;
mod constraints;
mod drawing;
mod grids;
mod lists;
mod pictures;
mod solutions;
mod sudokus;
mod transforms;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::call::{Call, Outcome};
use super::signature::Signature;
use crate::words::closest;
pub use drawing::STYLE_FIELDS;
pub(super) use drawing::{STYLE, read_style};

pub struct Builtin {
    pub name: &'static str,
    /// See `Signature`.
    pub parameters: &'static str,
    pub summary: &'static str,
    /// An expression. A test runs it.
    pub example: &'static str,
    pub(super) run: fn(&mut Call) -> Outcome,
}

pub const CHAPTERS: [(&str, &[Builtin]); 8] = [
    ("Lists and text", lists::BUILTINS),
    ("Tilings and pictures", pictures::BUILTINS),
    ("Transforms", transforms::BUILTINS),
    ("Sudoku", sudokus::BUILTINS),
    ("Squares and cubes", grids::BUILTINS),
    ("Lines, moves and constraints", constraints::BUILTINS),
    ("Collections", collections::BUILTINS),
    ("Drawing", drawing::BUILTINS),
];

pub fn all() -> impl Iterator<Item = &'static Builtin> {
    CHAPTERS.iter().flat_map(|(_, builtins)| builtins.iter())
}

pub(super) fn find(name: &str) -> Option<(&'static Builtin, &'static Signature)> {
    static BY_NAME: LazyLock<FxHashMap<&str, (&Builtin, Signature)>> =
        LazyLock::new(|| {
            all()
                .map(|builtin| {
                    (builtin.name, (builtin, Signature::new(builtin.parameters)))
                })
                .collect()
        });
    BY_NAME.get(name).map(|(builtin, signature)| (*builtin, signature))
}

/// The function that someone who typed this is most likely after.
pub fn suggestion(typed: &str) -> Option<&'static str> {
    match typed {
        "len" | "length" | "size" => Some("count"),
        "filter" => Some("where"),
        "turn" => Some("rotate"),
        "alldifferent" | "all_different" => Some("distinct"),
        "load" | "open" => Some("read"),
        "catalog" => Some("catalogue"),
        _ => closest(typed, all().map(|builtin| builtin.name)),
    }
}
