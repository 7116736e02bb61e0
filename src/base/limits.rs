//! Size limits. Each is checked before the memory is taken; docs/limits.md lists them.

use crate::base::fault::{Fault, Result, fault};
use crate::base::words::grouped;

pub struct Limit {
    pub name: &'static str,
    /// The largest amount allowed. It is a `u64` so that 32-bit targets have the same.
    pub most: u64,
    pub unit: &'static str,
    remedy: &'static str,
}

impl Limit {
    /// The same limit, for a place where its usual remedy does not apply.
    pub fn with_remedy(&self, remedy: &'static str) -> Self {
        Self { remedy, ..*self }
    }

    /// Returns the amount as a `usize`, or fails if it is past the limit.
    pub fn admit(&self, amount: impl TryInto<u64>) -> Result<usize> {
        let amount = self.admit_wide(amount)?;
        usize::try_from(amount).map_err(|_| self.exceeded())
    }

    /// Like `admit`, for an amount that need not fit a `usize`.
    pub fn admit_wide(&self, amount: impl TryInto<u64>) -> Result<u64> {
        match amount.try_into() {
            Ok(amount) if amount <= self.most => Ok(amount),
            _ => Err(self.exceeded()),
        }
    }

    /// The largest amount that `admit` accepts.
    pub fn most_usize(&self) -> usize {
        usize::try_from(self.most).unwrap_or(usize::MAX)
    }

    pub fn exceeded(&self) -> Fault {
        let Self { name, unit, remedy, .. } = *self;
        let most = grouped(u128::from(self.most));
        fault!(Limit, "this is past the limit on {name}: {most} {unit}";
            hint: "{remedy}")
    }
}

/// Declares each limit as `CONSTANT: name, most, unit, remedy;`, and lists them all for
/// the test of the docs.
macro_rules! limits {
    ($($id:ident: $name:literal, $most:expr, $unit:literal, $remedy:literal;)*) => {
        $(
            pub const $id: Limit =
                Limit { name: $name, most: $most, unit: $unit, remedy: $remedy };
        )*
        #[cfg(test)]
        const ALL: &[Limit] = &[$($id),*];
    };
}

limits! {
    SCRIPT_SIZE: "script size", 4_000_000, "bytes",
        "move the data to a file of its own, and `read` it";
    NESTING: "nesting", 200, "levels",
        "give the inner parts names with `let`, and nest less deeply";
    CHAIN: "chain length", 2_000, "operations",
        "split it into steps with `let`";
    TEXT_LENGTH: "text length", 300_000_000, "bytes",
        "split the text into smaller parts";
    DIGITS: "whole numbers", 100_000, "digits",
        "work with smaller numbers, or with their remainders";
    LINE_LENGTH: "line length", 16_000_000, "bytes",
        "put each row or puzzle on a line of its own";
    LIST_LENGTH: "list length", 10_000_000, "items",
        "use a shorter list or range";
    LIST_SIZE: "list size", 1_000_000_000, "bytes",
        "handle the items one at a time with `for`";
    LOOP_STEPS: "loop steps", 30_000_000, "steps",
        "loop over less, or call fewer functions; `count` and `where` need no loop";
    CALL_DEPTH: "call depth", 10_000, "nested operations, through all the calls",
        "work out the inner results first, and give them names with `let`";
    PICTURE_SIDE: "picture side", 32_768, "squares",
        "use fewer copies or fewer elements";
    TILING_SIZE: "tiling size", 4_096, "elements",
        "use fewer elements, and more copies";
    PATTERN_SIZE: "pattern size", 16_777_216, "entries",
        "use a smaller pattern, and more copies";
    DRAWING_SEGMENTS: "a drawing", 5_000_000, "lines and curves",
        "use fewer or simpler parts, or a wider `spacing`";
    DRAWING_REACH: "the extent of a drawing", 100_000, "units either side of zero",
        "use smaller coordinates; `emit` gives a drawing its size on the page";
    CUT_SIDES: "merging a drawing", 12_000_000, "straight pieces, with curves flattened",
        "use fewer parts, or let fewer of them cross each other";
    RELATE_WORK: "`relate`", 1_000_000, "squares in a picture that does not repeat",
        "use `differences`, which tries no shifts";
    BOX: "box size", 16_384, "cells (box 128)",
        "use a smaller box";
    PUZZLE_SIDE: "puzzle side", 256, "cells (box 16)",
        "use a smaller box for a random grid, or to make or solve a puzzle";
    GRADED_VALUES: "values in a graded puzzle", 256, "values",
        "use fewer `values:`; `unique` and `puzzle` without a level need no grading";
    SOLVER_MEMORY: "the sudoku solver's memory", 2_000_000_000, "bytes",
        "give the puzzle more clues, or use a smaller box; `sudoku(box: …)` makes a \
         full grid without a search";
    ORDER: "order", 16_384, "cells in a search (squares of order 128, cubes of order 25)",
        "use a smaller order";
    VALUES: "values", 16_384, "different values",
        "use fewer values";
    VALUE_SIZE: "the size of a value", 1_000_000_000_000, "either side of zero",
        "use smaller values";
    LINE_CELLS: "constraints", 20_000_000, "cells on all lines together",
        "use smaller blocks, or fewer sets of lines";
    FORMULA_SIZE: "a formula", 5_000_000, "cells, numbers and operations",
        "use a smaller grid, or say it with `distinct` or `sum` on sets of lines";
    FORMULA_DEPTH: "the depth of a formula", 1_000, "operations, one inside another",
        "gather the parts in a list, for `sum`, `all` or `any`";
    STORED: "stored members", 100_000_000, "cells in all",
        "narrow the collection with `where` or `take`; `count` and `emit` store nothing";
    SHEET: "plates on a sheet", 10_000, "plates",
        "choose some with `take`";
    DOCUMENT_PARTS: "the parts of a document", 200_000, "paragraphs, headings and figures",
        "split it over several files";
    DRAWN_TEXT: "drawn text", 1_000_000, "bytes",
        "write it to a .txt file instead";
    ALL_DRAWN_TEXT: "all the text of a drawing", 12_000_000, "bytes",
        "split it over several files";
    DRAWN_CELLS: "a drawn table", 300_000, "cells",
        "choose some rows with `take`, or write it to a .csv file";
    PAGES: "pages", 20_000, "in one drawing",
        "put more on a page, or split it over several files";
    FONT_FILE: "font file size", 200_000_000, "bytes",
        "choose a smaller font file";
    IMAGE_FILE: "image file size", 500_000_000, "bytes",
        "save the image smaller, or as JPEG";
    HIDDEN_CORNERS: "the polygons of `hide`", 1_000, "corners",
        "a rough outline is enough";
    SCAN_SIDE: "the side of a scan", 1_000_000, "pixels",
        "crop the image to the picture";
    SPREADSHEET_SIZE: "spreadsheet size", 300_000_000, "bytes when unpacked",
        "save the sheet as CSV";
    SPREADSHEET_CELLS: "spreadsheet cells", 10_000_000, "cells, empty ones included",
        "delete any stray cell far from the data (Ctrl-End finds it), or save as CSV";
    JOINED_RULES: "joined constraints", 100_000, "in one `and`",
        "put the constraints in a list";
    PDF_POINTS: "a PDF's outlines", 50_000_000, "points and letters",
        "write a .png or an .svg, or put less in each file";
    PDF_PAGE: "the side of a PDF's page", 14_400, "pt (508 cm), the most that Acrobat opens",
        "give a smaller `width` or `height`, spread it over pages with `page: a4`, or \
         write an .svg";
    IMAGE_PIXELS: "image pixels", 150_000_000, "pixels",
        "use a smaller image, or a lower `dpi`; SVG has no such limit";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_docs_state_every_limit() {
        let page = include_str!("../../docs/limits.md");
        for limit in ALL {
            let row = format!(
                "| {} | {} {} |",
                limit.name,
                grouped(limit.most as u128),
                limit.unit
            );
            assert!(page.contains(&row), "docs/limits.md lacks: {row}");
        }
    }
}
