//! Writes the cells of a picture, a sudoku, a square or a cube as text, CSV or JSON.

use std::io::{self, Write};

use crate::lattice::{Grid, Shape};
use crate::sudoku::Sudoku;
use crate::tiling::Picture;

#[derive(Clone, Copy)]
pub enum Cells<'a> {
    Picture(&'a Picture),
    Sudoku(&'a Sudoku),
    Grid(&'a Grid),
    /// A member of a collection, which has no blanks.
    Member(Shape, &'a [i64]),
}

/// Output leaves in pieces of about this size.
const PIECE: usize = 1 << 17;

impl Cells<'_> {
    /// The number of planes, if any, of rows and of columns.
    pub fn size(self) -> Vec<usize> {
        match self {
            Self::Picture(picture) => picture.size().to_vec(),
            Self::Sudoku(sudoku) => vec![sudoku.side(); 2],
            Self::Grid(&Grid { shape, .. }) | Self::Member(shape, _) => {
                shape.sides().to_vec()
            }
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

    /// `None` is a blank. In a picture, black is 1 and white is 0.
    pub fn cell(self, row: usize, column: usize) -> Option<i64> {
        match self {
            Self::Picture(picture) => Some(picture.is_black(row, column).into()),
            Self::Sudoku(sudoku) => {
                Some(sudoku.cells[row * sudoku.side() + column].into())
                    .filter(|&value| value != 0)
            }
            Self::Grid(grid) => grid.cell(row * grid.shape.width() + column),
            Self::Member(shape, cells) => Some(cells[row * shape.width() + column]),
        }
    }

    fn push_row(self, row: usize, separator: &str, blank: &str, line: &mut Vec<u8>) {
        for column in 0..self.rows()[1] {
            line.extend_from_slice(if column > 0 {
                separator.as_bytes()
            } else {
                b""
            });
            match self.cell(row, column) {
                Some(value) => push_number(value, 0, line),
                None => line.extend_from_slice(blank.as_bytes()),
            }
        }
    }

    /// Builds the output row by row, and writes it in large pieces.
    fn by_rows(
        self,
        out: &mut dyn Write,
        mut push: impl FnMut(usize, &mut Vec<u8>),
    ) -> io::Result<()> {
        let [rows, length] = self.rows();
        let mut piece = Vec::with_capacity((4 * rows * length).min(PIECE));
        for row in 0..rows {
            push(row, &mut piece);
            if piece.len() >= PIECE || row + 1 == rows {
                out.write_all(&piece)?;
                piece.clear();
            }
        }
        Ok(())
    }

    pub fn write_text(self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Picture(picture) => self.by_rows(out, |row, text| {
                text.extend((0..picture.size()[1]).map(|column| {
                    if picture.is_black(row, column) {
                        b'#'
                    } else {
                        b'.'
                    }
                }));
                text.push(b'\n');
            }),
            Self::Sudoku(sudoku) => {
                // Each value is spelt once, with its space; a cell is then one store of eight bytes.
                let (side, width) = (sudoku.side(), digits(sudoku.side() as i64) + 1);
                let spell = |value: usize| {
                    let spelt = format!(
                        "{:>1$}        ",
                        if value == 0 {
                            ".".into()
                        } else {
                            value.to_string()
                        },
                        width - 1
                    );
                    std::array::from_fn(|index| spelt.as_bytes()[index])
                };
                let spellings: Vec<[u8; 8]> = (0..=side).map(spell).collect();
                let mut line = vec![0; side * width + 8];
                self.by_rows(out, |row, text| {
                    for (column, &value) in
                        sudoku.cells[row * side..][..side].iter().enumerate()
                    {
                        line[column * width..][..8]
                            .copy_from_slice(&spellings[usize::from(value)]);
                    }
                    line[side * width - 1] = b'\n';
                    text.extend_from_slice(&line[..side * width]);
                })
            }
            Self::Grid(grid) => Self::Member(grid.shape, grid.numbers()?).write_text(out),
            Self::Member(shape, cells) => {
                let order = shape.width();
                let width = cells.iter().map(|&value| digits(value)).max().unwrap_or(1);
                self.by_rows(out, |row, text| {
                    text.extend((row > 0 && row % order == 0).then_some(b'\n'));
                    for (column, &value) in
                        cells[row * order..][..order].iter().enumerate()
                    {
                        push_number(value, width + usize::from(column > 0), text);
                    }
                    text.push(b'\n');
                })
            }
        }
    }

    /// A blank is an empty field, except in grids so small that a row of those would not show.
    pub fn write_csv(self, out: &mut dyn Write) -> io::Result<()> {
        self.write_rows(",", if self.rows()[1] < 3 { "0" } else { "" }, out)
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
        self.by_rows(out, |row, text| {
            self.push_row(row, separator, blank, text);
            text.extend_from_slice(if row + 1 < self.rows()[0] {
                separator.as_bytes()
            } else {
                b"\n"
            });
        })
    }

    /// The cells as nested arrays.
    pub fn write_json(self, out: &mut dyn Write) -> io::Result<()> {
        let ([rows, length], is_cube) = (self.rows(), self.size().len() == 3);
        self.by_rows(out, |row, text| {
            text.push(if row == 0 { b'[' } else { b',' });
            text.extend_from_slice(if is_cube && row % length == 0 {
                b"[["
            } else {
                b"["
            });
            self.push_row(row, ",", "null", text);
            text.extend_from_slice(if is_cube && (row + 1) % length == 0 {
                b"]]"
            } else {
                b"]"
            });
            text.extend((row + 1 == rows).then_some(b']'));
        })
    }
}

/// Digits run together only while each value is a single one.
pub fn compact_separator(sudoku: &Sudoku) -> &'static str {
    if (4..=9).contains(&sudoku.side()) {
        ""
    } else {
        " "
    }
}

/// A sudoku's one-line form, without a line end.
pub fn one_line(sudoku: &Sudoku) -> String {
    let (separator, mut line) = (
        compact_separator(sudoku),
        String::with_capacity(sudoku.cells.len()),
    );
    for &value in &sudoku.cells {
        line.push_str(if line.is_empty() { "" } else { separator });
        match value {
            0 => line.push('.'),
            1..=9 => line.push(char::from(b'0' + value as u8)),
            _ => line.push_str(itoa::Buffer::new().format(value)),
        }
    }
    line
}

pub fn digits(value: i64) -> usize {
    value.unsigned_abs().checked_ilog10().unwrap_or(0) as usize
        + 1
        + usize::from(value < 0)
}

/// Right-aligned in `width` characters.
#[inline]
fn push_number(value: i64, width: usize, text: &mut Vec<u8>) {
    if (0..10).contains(&value) && width <= 2 {
        text.extend((width == 2).then_some(b' '));
        return text.push(b'0' + value as u8);
    }
    text.extend(std::iter::repeat_n(
        b' ',
        width.saturating_sub(digits(value)),
    ));
    text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}
