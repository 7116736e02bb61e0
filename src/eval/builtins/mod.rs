//! The one table of built-ins. Argument checks, suggestions, `gridlang doc` and the
//! reference page all come from it, so a new built-in is one entry and one function in
//! one of these chapters.

mod call;
mod chance;
mod claims;
mod collections;
mod constraints;
mod convert;
mod definition;
mod documents;
mod drawings;
mod figures;
mod file_name;
mod fonts;
mod from_cells;
mod grid_source;
mod grids;
mod images;
mod lists;
mod markings;
mod mismatch;
mod nested;
mod numbers;
mod pictures;
mod points;
mod puzzles;
mod questions;
mod reading;
mod style;
mod sudokus;
mod text;
mod tilings;
mod totals;
mod transforms;
mod unknowns;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::constants::{CONSTANTS, Constant};
use super::signature::Parameter;
use super::value::{Members, Value};
use crate::base::diagnostic::Span;
use crate::base::words::closest;
use crate::grid::Shape;
pub(super) use call::{Argument, Call};
pub use claims::CLAIM;
pub(super) use claims::claim_fields;
use convert::{Expectation, FromValue, Items};
pub use definition::{Builtin, Form};
pub use style::STYLE;

pub struct Chapter {
    pub title: &'static str,
    pub builtins: Vec<Builtin>,
}

pub static CHAPTERS: LazyLock<Vec<Chapter>> = LazyLock::new(|| {
    let chapter = |title, builtins| Chapter { title, builtins };
    vec![
        chapter("Numbers", numbers::builtins()),
        chapter("Lists", lists::builtins()),
        chapter("Totals and tests", totals::builtins()),
        chapter("Chance", chance::builtins()),
        chapter("Text and files", text::builtins()),
        chapter("Tilings", tilings::builtins()),
        chapter("Pictures", pictures::builtins()),
        chapter("Drawings", drawings::builtins()),
        chapter("Images", images::builtins()),
        chapter("Transforms", transforms::builtins()),
        chapter("Sudoku", sudokus::builtins()),
        chapter("Puzzles", puzzles::builtins()),
        chapter("Grids", grids::builtins()),
        chapter("Lines, symmetries and constraints", constraints::builtins()),
        chapter("Collections", collections::builtins()),
        chapter("Audits", claims::builtins()),
        chapter("Plates", figures::builtins()),
        chapter("Documents", documents::builtins()),
    ]
});

pub fn all() -> impl Iterator<Item = &'static Builtin> {
    CHAPTERS.iter().flat_map(|chapter| &chapter.builtins)
}

pub fn find(name: &str) -> Option<&'static Builtin> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Builtin>> =
        LazyLock::new(|| all().map(|builtin| (builtin.name, builtin)).collect());
    BY_NAME.get(name).copied()
}

/// The shape of the members, if the value serves as a collection.
pub fn shape_of_members(value: &Value) -> Option<Shape> {
    Members::from_value(value).map(|members| members.collection.shape)
}

/// The hint for a `for` over `found`, which has no items. `place` is the code that gave
/// it.
pub fn hint_for_items(found: &Value, place: &Span) -> Option<String> {
    let expected = Expectation::of::<Items>();
    mismatch::repair_hint(&found.stand_in(), place.quoted(), expected)
}

/// The built-in that an unknown name most likely stands for: a synonym, or a near
/// spelling.
pub fn suggestion(typed: &str) -> Option<&'static str> {
    match typed {
        "len" | "length" | "size" => Some("count"),
        "filter" => Some("where"),
        "turn" => Some("rotate"),
        "sorted" | "order" => Some("sort"),
        "reversed" => Some("reverse"),
        "minimum" => Some("min"),
        "maximum" => Some("max"),
        "total" => Some("sum"),
        "int" | "float" => Some("number"),
        "translate" => Some("move"),
        "resize" | "zoom" => Some("scale"),
        "polygon" | "polyline" | "path" | "rect" | "rectangle" => Some("tile"),
        "crop" | "mask" => Some("clip"),
        "rand" => Some("random"),
        "perlin" => Some("noise"),
        "choice" | "choose" => Some("pick"),
        "alldifferent" | "all_different" => Some("distinct"),
        "load" | "open" => Some("read"),
        "catalog" => Some("catalogue"),
        _ => closest(typed, all().map(|builtin| builtin.name)),
    }
}

/// The parameters of all the forms of a built-in, or the fields of `emit` or `claim`.
pub fn parameters_of(owner: &str) -> impl Iterator<Item = &'static Parameter> {
    let forms = find(owner).into_iter().flat_map(|builtin| &builtin.forms);
    let statements = [&STYLE.signature, &*CLAIM].into_iter();
    let signatures = forms
        .map(|form| &form.signature)
        .chain(statements.filter(move |signature| signature.function == owner));
    signatures.flat_map(|signature| &signature.parameters)
}

/// The built-in words that the parameters chosen by `is_meant` accept. If they accept
/// every word, none is singled out.
pub fn words_taken(
    owner: &str,
    is_meant: impl Fn(&Parameter) -> bool,
) -> Vec<&'static Constant> {
    let is_taken = |word: &&Constant| {
        parameters_of(owner).any(|it| is_meant(it) && it.takes_word(word))
    };
    let taken: Vec<_> = CONSTANTS.iter().filter(is_taken).collect();
    if taken.len() < CONSTANTS.len() {
        taken
    } else {
        Vec::new()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_built_in_hides_another_of_its_name() {
        for builtin in super::all() {
            assert!(
                std::ptr::eq(super::find(builtin.name).unwrap(), builtin),
                "{}",
                builtin.name
            );
        }
    }
}
