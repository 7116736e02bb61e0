//! The built-in words, such as `rows` and `aleadub`.

use super::value::{Meaning, Value};
use crate::grid::{Axis, Family, Lines, Symmetry};
use crate::puzzle::{Level, SolvableBy};
use crate::render::{PaperSize, Typeface, View};
use crate::sudoku::Method;
use crate::tiling::Principle;

pub struct Constant {
    pub name: &'static str,
    pub meaning: Meaning,
    pub summary: &'static str,
}

const fn word(name: &'static str, meaning: Meaning, summary: &'static str) -> Constant {
    Constant { name, meaning, summary }
}

pub static CONSTANTS: &[Constant] = &[
    word(
        "black",
        Meaning::Shade(true),
        "The colour of an inked square. It is equal to 1.",
    ),
    word(
        "white",
        Meaning::Shade(false),
        "The colour of a bare square. It is equal to 0.",
    ),
    word(
        "blank",
        Meaning::Blank,
        "An empty cell. It is equal to no number.",
    ),
    word(
        "vertidub",
        Meaning::Principle(Principle::Vertidub),
        "Every row of the pattern is 1 … n.",
    ),
    word(
        "sercydub",
        Meaning::Principle(Principle::Sercydub),
        "Row 1 is 1 … n, and each next row moves one to the right.",
    ),
    word(
        "serbidub",
        Meaning::Principle(Principle::Serbidub),
        "A given pattern; with a seed, each row is a new permutation. Also printed \
         `serbidud`.",
    ),
    word(
        "ratiodub",
        Meaning::Principle(Principle::Ratiodub),
        "A given pattern; with a seed, a shuffle with fixed counts. Also printed \
         `ratiosub`.",
    ),
    word(
        "aleadub",
        Meaning::Principle(Principle::Aleadub),
        "A given pattern; with a seed, each entry is drawn alone. Also printed \
         `aledub`.",
    ),
    word(
        "metcalf",
        Meaning::Method(Method::Metcalf),
        "`mirrored` for a square box with an even side, and otherwise `shifted`.",
    ),
    word(
        "shifted",
        Meaning::Method(Method::Shifted),
        "Each row is the first one, shifted.",
    ),
    word(
        "mirrored",
        Meaning::Method(Method::Mirrored),
        "Rows come in reversed pairs; the box must be even.",
    ),
    word(
        "random",
        Meaning::Method(Method::Random),
        "A grid without regularity, from a seed.",
    ),
    word(
        "none",
        Meaning::Symmetry(Symmetry::None),
        "No symmetry: a puzzle's clues may lie anywhere.",
    ),
    word(
        "rotate180",
        Meaning::Symmetry(Symmetry::Rotate180),
        "A half turn.",
    ),
    word(
        "rotate90",
        Meaning::Symmetry(Symmetry::Rotate90),
        "The quarter turns.",
    ),
    word(
        "mirror_both",
        Meaning::Symmetry(Symmetry::MirrorBoth),
        "The reflections left-right and top-bottom.",
    ),
    word(
        "left_right",
        Meaning::Symmetry(Symmetry::LeftRight),
        "The reflection left-right.",
    ),
    word(
        "diagonal",
        Meaning::Symmetry(Symmetry::Diagonal),
        "The reflection in the diagonal from the top left.",
    ),
    word(
        "full",
        Meaning::Symmetry(Symmetry::Full),
        "All 8 turns and reflections of a square.",
    ),
    word(
        "search",
        Meaning::SolvableBy(SolvableBy::Search),
        "The puzzle has exactly one solution.",
    ),
    word(
        "singles",
        Meaning::SolvableBy(SolvableBy::Singles),
        "Naked and hidden singles finish the puzzle.",
    ),
    word(
        "easy",
        Meaning::Level(Level::Easy),
        "The level of a puzzle that naked and hidden singles finish.",
    ),
    word(
        "medium",
        Meaning::Level(Level::Medium),
        "It also takes locked candidates, pairs or triples.",
    ),
    word(
        "hard",
        Meaning::Level(Level::Hard),
        "It also takes quads, fish, an XY-wing or an XYZ-wing.",
    ),
    word(
        "fiendish",
        Meaning::Level(Level::Fiendish),
        "It has one solution, and those techniques are not enough.",
    ),
    word(
        "rows",
        Meaning::Lines(Lines::Along(Axis::Rows)),
        "The lines along the last coordinate: the column changes.",
    ),
    word(
        "columns",
        Meaning::Lines(Lines::Along(Axis::Columns)),
        "The lines along the second-last coordinate: the row changes.",
    ),
    word(
        "pillars",
        Meaning::Lines(Lines::Along(Axis::Pillars)),
        "The lines along the third-last coordinate: the plane changes.",
    ),
    word(
        "diagonals",
        Meaning::Lines(Lines::Diagonals { wrapped: false, family: None }),
        "The 2 main diagonals of a square, or of each of a cube's 3n planes.",
    ),
    word(
        "pandiagonals",
        Meaning::Lines(Lines::Diagonals { wrapped: true, family: None }),
        "All 2n wrapped diagonals of a square, or of each of a cube's 3n planes.",
    ),
    word(
        "space_diagonals",
        Meaning::Lines(Lines::Triagonals { wrapped: false }),
        "The main diagonals through all the sides: 4 in a cube.",
    ),
    word(
        "pantriagonals",
        Meaning::Lines(Lines::Triagonals { wrapped: true }),
        "All 4n² wrapped diagonals through a cube.",
    ),
    word(
        "neighbors",
        Meaning::Lines(Lines::Neighbors),
        "Each pair of cells that share a side, without wrapping.",
    ),
    word(
        "cells",
        Meaning::Lines(Lines::Cells),
        "All the cells, as one line.",
    ),
    word(
        "values",
        Meaning::Values,
        "For `permuting`: any value may take the place of any other.",
    ),
    word(
        "horizontal",
        Meaning::Family(Family::Horizontal),
        "The planes that hold rows and columns.",
    ),
    word(
        "front",
        Meaning::Family(Family::Front),
        "The planes that hold rows and pillars.",
    ),
    word(
        "side",
        Meaning::Family(Family::Side),
        "The planes that hold columns and pillars.",
    ),
    word(
        "center",
        Meaning::Symmetry(Symmetry::Center),
        "The reflection through the middle point.",
    ),
    word(
        "planes",
        Meaning::View(View::Planes),
        "A cube's planes, side by side.",
    ),
    word(
        "isometric",
        Meaning::View(View::Isometric),
        "A cube's planes, lifted apart and seen from a corner.",
    ),
    word("a3", Meaning::PaperSize(PaperSize::A3), "297 × 420 mm."),
    word("a4", Meaning::PaperSize(PaperSize::A4), "210 × 297 mm."),
    word("a5", Meaning::PaperSize(PaperSize::A5), "148 × 210 mm."),
    word(
        "letter",
        Meaning::PaperSize(PaperSize::Letter),
        "8.5 × 11 inches.",
    ),
    word(
        "serif",
        Meaning::Typeface(Typeface::Serif),
        "Libertinus Serif, a book face.",
    ),
    word("sans", Meaning::Typeface(Typeface::Sans), "DejaVu Sans."),
    word(
        "page_break",
        Meaning::PageBreak,
        "In a document, what follows starts a new page.",
    ),
    word(
        "contents",
        Meaning::Contents,
        "In a document, its headings of levels 1 and 2, with their pages, as links.",
    ),
];

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    CONSTANTS.iter().map(|constant| constant.name)
}

/// A principle may be spelt as in the archive: in any letter case, misprints included.
pub fn find(name: &str) -> Option<&'static Constant> {
    let principle =
        Principle::spelt(name).map(|principle| principle.name().to_lowercase());
    let name = principle.as_deref().unwrap_or(name);
    CONSTANTS.iter().find(|constant| constant.name == name)
}

impl Constant {
    pub fn value(&self) -> Value {
        Value::term(self.meaning.clone(), self.name.into())
    }
}

pub fn shade(is_black: bool) -> Value {
    let spelling = if is_black { "black" } else { "white" };
    Value::term(Meaning::Shade(is_black), spelling.into())
}
