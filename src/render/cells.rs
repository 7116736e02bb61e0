//! Writes the cells of a picture, a sudoku or a grid as text, CSV or JSON.

use std::io::{self, Write};

use crate::grid::{Grid, Shape};
use crate::sudoku::Sudoku;
use crate::tiling::Picture;

/// A picture, a sudoku or a grid, seen as rows of cells, plane after plane.
#[derive(Clone, Copy)]
pub enum Cells<'a> {
    Picture(&'a Picture),
    Sudoku(&'a Sudoku),
    Grid(&'a Grid),
    /// A member of a collection, which has no blanks.
    Member(Shape, &'a [i64]),
}

/// Output is written in chunks of about this many bytes, so that a large grid takes few
/// writes and little memory.
const CHUNK: usize = 1 << 17;

impl Cells<'_> {
    /// The length of each side.
    pub fn size(self) -> Vec<usize> {
        match self.shape() {
            Some(shape) => shape.sides().to_vec(),
            None => self.rows().to_vec(),
        }
    }

    /// `None` for a picture or a sudoku, which always has two sides.
    fn shape(self) -> Option<Shape> {
        match self {
            Self::Picture(_) | Self::Sudoku(_) => None,
            Self::Grid(&Grid { shape, .. }) | Self::Member(shape, _) => Some(shape),
        }
    }

    /// The number of rows in all planes together, and their length.
    fn rows(self) -> [usize; 2] {
        match self {
            Self::Picture(picture) => picture.size(),
            Self::Sudoku(sudoku) => [sudoku.side(); 2],
            Self::Grid(&Grid { shape, .. }) | Self::Member(shape, _) => {
                [shape.planes() * shape.height(), shape.width()]
            }
        }
    }

    /// `row` counts through all the planes. A blank is `None`. In a picture, black is 1,
    /// white is 0, and a doubtful square is a blank.
    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> Option<i64> {
        match self {
            Self::Picture(picture) => picture.colour(row, column).map(i64::from),
            Self::Sudoku(sudoku) => match sudoku.cells[row * sudoku.side() + column] {
                0 => None,
                value => Some(value.into()),
            },
            Self::Grid(grid) => grid.cell(row * grid.shape.width() + column),
            Self::Member(shape, cells) => Some(cells[row * shape.width() + column]),
        }
    }

    /// Numbers are aligned, and a blank is a point. One empty line separates planes, two
    /// separate stacks of planes, and so on.
    pub fn write_text(self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Picture(picture) => self.write_picture(picture, out),
            Self::Sudoku(sudoku) => self.write_sudoku(sudoku, out),
            Self::Grid(grid) => {
                self.write_aligned(grid.shape, |cell| grid.cell(cell), out)
            }
            Self::Member(shape, cells) => {
                self.write_aligned(shape, |cell| Some(cells[cell]), out)
            }
        }
    }

    fn write_picture(self, picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
        let [_, width] = picture.size();
        self.by_rows(out, |row, text| {
            let mark = |column| match picture.colour(row, column) {
                Some(true) => b'#',
                Some(false) => b'.',
                None => b'?',
            };
            text.extend((0..width).map(mark));
            text.push(b'\n');
        })
    }

    /// Sudokus can be very large, so each value is spelt once, padded with spaces to
    /// eight bytes. Writing a cell is then one store, which the next partly overwrites.
    fn write_sudoku(self, sudoku: &Sudoku, out: &mut dyn Write) -> io::Result<()> {
        const STORE: usize = 8;
        let side = sudoku.side();
        let width = digits(side as i64);
        let spell = |value: usize| {
            let mut spelt = Vec::new();
            push_cell((value != 0).then_some(value as i64), width, &mut spelt);
            std::array::from_fn(|index| spelt.get(index).copied().unwrap_or(b' '))
        };
        let spellings: Vec<[u8; STORE]> = (0..=side).map(spell).collect();

        let pitch = width + 1;
        let mut line = vec![0; side * pitch + STORE];
        self.by_rows(out, |row, text| {
            let values = &sudoku.cells[row * side..][..side];
            for (column, &value) in values.iter().enumerate() {
                let spelt = &spellings[usize::from(value)];
                line[column * pitch..][..STORE].copy_from_slice(spelt);
            }
            line[side * pitch - 1] = b'\n';
            text.extend_from_slice(&line[..side * pitch]);
        })
    }

    fn write_aligned(
        self,
        shape: Shape,
        value: impl Fn(usize) -> Option<i64>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let width = (0..shape.cells()).filter_map(&value).map(digits).max().unwrap_or(1);
        self.by_rows(out, |row, text| {
            if shape.dimensions() > 2 {
                self.push_plane_break(shape, row, text);
            }
            let start = row * shape.width();
            push_cell(value(start), width, text);
            for cell in start + 1..start + shape.width() {
                push_cell(value(cell), width + 1, text);
            }
            text.push(b'\n');
        })
    }

    /// Adds the empty lines that come before a row, if it starts a plane. A lone plane
    /// has no empty line to show its third side, so it gets a label.
    fn push_plane_break(self, shape: Shape, row: usize, text: &mut Vec<u8>) {
        if row > 0 {
            text.extend(std::iter::repeat_n(
                b'\n',
                blocks_opened(shape.sides(), row),
            ));
        } else if shape.dimensions() == 3 && shape.planes() == 1 && !self.is_full_cube() {
            text.extend_from_slice(b"Plane 1\n");
        }
    }

    fn is_full_cube(self) -> bool {
        match self {
            Self::Picture(_) | Self::Sudoku(_) => false,
            Self::Grid(grid) => grid.shape.is_cube() && !grid.has_blanks(),
            Self::Member(shape, _) => shape.is_cube(),
        }
    }

    /// Planes are separated as in text, except in a cube without blanks. Its released CSV
    /// form has no empty lines, and the length of a row tells where a plane starts.
    pub fn write_csv(self, out: &mut dyn Write) -> io::Result<()> {
        let blank = self.csv_blank();
        let with_breaks = self.shape().filter(|_| !self.is_full_cube());
        self.by_rows(out, |row, text| {
            if let Some(shape) = with_breaks {
                self.push_plane_break(shape, row, text);
            }
            self.push_row(row, ",", blank, text);
            text.push(b'\n');
        })
    }

    /// The field for a blank. It is empty wherever that reads back as a blank.
    fn csv_blank(self) -> &'static str {
        match self {
            Self::Picture(_) => "?",
            // In a sudoku this small, a row of empty fields would not show.
            Self::Sudoku(sudoku) if sudoku.side() < 3 => "0",
            // A whole row or column of empty fields could be read as padding, and an
            // empty first field as the corner of a table with labels.
            Self::Grid(grid) if grid.cell(0).is_none() => ".",
            Self::Grid(grid) if grid.has_blanks() && self.has_blank_line() => ".",
            _ => "",
        }
    }

    /// Whether a row is all blank, or a column is so in every plane.
    fn has_blank_line(self) -> bool {
        let [rows, columns] = self.rows();
        let is_blank = |row, column| self.cell(row, column).is_none();
        (0..rows).any(|row| (0..columns).all(|column| is_blank(row, column)))
            || (0..columns).any(|column| (0..rows).all(|row| is_blank(row, column)))
    }

    /// Every row on a line of its own, with a separator between the cells.
    pub fn write_rows(
        self,
        separator: &str,
        blank: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.by_rows(out, |row, text| {
            self.push_row(row, separator, blank, text);
            text.push(b'\n');
        })
    }

    /// All the cells on one line.
    pub fn write_line(
        self,
        separator: &str,
        blank: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let [rows, _] = self.rows();
        self.by_rows(out, |row, text| {
            self.push_row(row, separator, blank, text);
            let end = if row + 1 < rows { separator } else { "\n" };
            text.extend_from_slice(end.as_bytes());
        })
    }

    /// The cells as arrays, nested once for each side. A blank is `null`.
    pub fn write_json(self, out: &mut dyn Write) -> io::Result<()> {
        let sides = self.size();
        let mut opened = blocks_opened(&sides, 0);
        self.by_rows(out, |row, text| {
            if row > 0 {
                text.push(b',');
            }
            text.extend(std::iter::repeat_n(b'[', 1 + opened));
            self.push_row(row, ",", "null", text);

            // As many blocks end with this row as start with the next.
            opened = blocks_opened(&sides, row + 1);
            text.extend(std::iter::repeat_n(b']', 1 + opened));
        })
    }

    fn push_row(&self, row: usize, separator: &str, blank: &str, text: &mut Vec<u8>) {
        let [_, length] = self.rows();
        for column in 0..length {
            if column > 0 {
                text.extend_from_slice(separator.as_bytes());
            }
            match self.cell(row, column) {
                Some(value) => push_number(value, 0, text),
                None => text.extend_from_slice(blank.as_bytes()),
            }
        }
    }

    /// Builds the output row by row, and writes it in large chunks.
    fn by_rows(
        self,
        out: &mut dyn Write,
        mut push: impl FnMut(usize, &mut Vec<u8>),
    ) -> io::Result<()> {
        let [rows, length] = self.rows();
        let mut chunk = Vec::with_capacity((4 * rows * length).min(CHUNK));
        for row in 0..rows {
            push(row, &mut chunk);
            if chunk.len() >= CHUNK || row + 1 == rows {
                out.write_all(&chunk)?;
                chunk.clear();
            }
        }
        Ok(())
    }
}

/// How many nested blocks of rows start at this row: a plane, a stack of planes, and so
/// on up to the whole grid.
fn blocks_opened(sides: &[usize], row: usize) -> usize {
    let mut rows_in_block = 1;
    let mut opened = 0;
    for side in sides.iter().rev().skip(1) {
        rows_in_block *= side;
        if !row.is_multiple_of(rows_in_block) {
            break;
        }
        opened += 1;
    }
    opened
}

/// The separator in a sudoku's one-line form. Sides 4 to 9 need none.
pub fn compact_separator(sudoku: &Sudoku) -> &'static str {
    if (4..=9).contains(&sudoku.side()) {
        ""
    } else {
        " "
    }
}

/// A sudoku's one-line form, without a line end.
pub fn one_line(sudoku: &Sudoku) -> String {
    let separator = compact_separator(sudoku);
    let mut line = String::with_capacity(sudoku.cells.len());
    for &value in &sudoku.cells {
        if !line.is_empty() {
            line.push_str(separator);
        }
        match value {
            0 => line.push('.'),
            1..=9 => line.push(char::from(b'0' + value as u8)),
            _ => line.push_str(itoa::Buffer::new().format(value)),
        }
    }
    line
}

/// The number of characters in a number, with its sign.
pub fn digits(value: i64) -> usize {
    let magnitude = value.unsigned_abs().checked_ilog10().unwrap_or(0) as usize;
    magnitude + 1 + usize::from(value < 0)
}

/// A number, or a point for a blank, right-aligned in `width` characters.
#[inline]
fn push_cell(value: Option<i64>, width: usize, text: &mut Vec<u8>) {
    match value {
        Some(value) => push_number(value, width, text),
        None => {
            text.extend(std::iter::repeat_n(b' ', width - 1));
            text.push(b'.');
        }
    }
}

/// Adds a number, right-aligned in `width` characters.
#[inline]
fn push_number(value: i64, width: usize, text: &mut Vec<u8>) {
    // Most cells of most output are single digits, which need no conversion.
    if (0..10).contains(&value) && width <= 2 {
        if width == 2 {
            text.push(b' ');
        }
        text.push(b'0' + value as u8);
        return;
    }

    let padding = width.saturating_sub(digits(value));
    text.extend(std::iter::repeat_n(b' ', padding));
    text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Text, CSV and JSON of a grid in which 0 stands for a blank.
    fn forms(sides: &[usize], cells: &[i64]) -> [String; 3] {
        let values = cells.iter().map(|&value| (value != 0).then_some(value));
        let grid = Grid::with_blanks(Shape::new(sides).unwrap(), values);
        [Cells::write_text, Cells::write_csv, Cells::write_json].map(|write| {
            let mut bytes = Vec::new();
            write(Cells::Grid(&grid), &mut bytes).unwrap();
            String::from_utf8(bytes).unwrap()
        })
    }

    #[test]
    fn one_side_is_a_row() {
        assert_eq!(forms(&[3], &[1, 2, 3]), ["1 2 3\n", "1,2,3\n", "[1,2,3]"]);
    }

    #[test]
    fn blanks_are_points_empty_fields_and_nulls() {
        assert_eq!(
            forms(&[2, 3], &[1, 0, -3, 0, 5, 6]),
            [
                " 1  . -3\n .  5  6\n",
                "1,,-3\n,5,6\n",
                "[[1,null,-3],[null,5,6]]"
            ]
        );
        assert_eq!(forms(&[2, 2], &[1, 0, 2, 0])[1], "1,.\n2,.\n");
    }

    #[test]
    fn each_higher_side_adds_an_empty_line() {
        let [text, _, json] = forms(&[2, 2, 1, 2], &[1, 2, 3, 4, 5, 6, 7, 8]);
        assert_eq!(text, "1 2\n\n3 4\n\n\n5 6\n\n7 8\n");
        assert_eq!(json, "[[[[1,2]],[[3,4]]],[[[5,6]],[[7,8]]]]");
    }

    #[test]
    fn only_a_full_cube_has_no_breaks_in_csv() {
        assert_eq!(forms(&[2, 2, 2], &[1; 8])[1], "1,1\n".repeat(4));
        assert_eq!(forms(&[2, 1, 2], &[1; 4])[1], "1,1\n\n1,1\n");
    }
}
