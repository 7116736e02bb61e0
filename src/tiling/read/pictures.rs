//! Reads pictures from text: `#` and `.`, or the `1` and `0` of a CSV file, with `?` for
//! a doubtful square.

use std::collections::HashSet;
use std::ops::Range;

use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::limits::{LIST_LENGTH, PICTURE_SIDE};
use crate::base::words::counted;
use crate::read::layout::{
    Alphabet, BlockReader, Context, Gap, Gatherer, Line, Row, Separator, Title,
    drop_labels, drop_size_line, read_blocks, two_readings, whole_number,
};
use crate::read::{Field, Header, commonest};
use crate::tiling::Picture;

fn is_square(c: char) -> bool {
    matches!(c, '#' | '.' | '1' | '0' | '?')
}

/// Turns `1.0` into `1` and `0.0` into `0`, as some programs write whole numbers so.
fn without_decimals(word: &str) -> &str {
    let is_decimal = word.get(1..).is_some_and(|rest| rest.starts_with(['.', 'e', 'E']));
    if !is_decimal {
        return word;
    }
    match whole_number(word) {
        Some(0) => "0",
        Some(1) if word.starts_with('1') => "1",
        _ => word,
    }
}

struct PictureAlphabet;

impl Alphabet for PictureAlphabet {
    fn is_cell(&self, word: &str) -> bool {
        without_decimals(word).chars().all(is_square)
    }

    fn is_square(&self) -> bool {
        false
    }
}

/// Whether a line is a row of a picture.
pub(super) fn is_row(line: Field) -> bool {
    line.words().next().is_some()
        && line.words().all(|word| PictureAlphabet.is_cell(word.text))
}

/// A row's squares, as a picture of height 1.
struct PictureRow {
    squares: Picture,
    line: Range<usize>,
    /// Whether a picture starts here, after a title or by a stated shape.
    opens_picture: bool,
}

impl PictureRow {
    fn width(&self) -> usize {
        self.squares.size()[1]
    }
}

#[derive(Default)]
struct PictureReader {
    rows: Vec<PictureRow>,
    header: Option<Header>,
    /// The first square decides between `#.` and `10`; the two may not be mixed.
    uses_digits: Option<bool>,
    /// The titles that could also be rows with words in them, and their lengths.
    doubtful_titles: Vec<(Range<usize>, usize)>,
}

impl PictureReader {
    fn read(text: &str) -> Result<Vec<PictureRow>> {
        let mut reader = Self::default();
        read_blocks(text, &PictureAlphabet, &mut reader)?;

        let width = reader.rows.first().map(PictureRow::width);
        if let Some((place, _)) =
            reader.doubtful_titles.iter().find(|(_, words)| Some(*words) == width)
        {
            let hint = "mend its squares, or take the line out";
            let fault =
                two_readings("this line", ["a title", "a row with words in it"], hint);
            return Err(fault.at(place.clone(), "this line"));
        }
        Ok(reader.rows)
    }

    /// Records a title that may be a row in other marks, such as `XX.` or `C A T`.
    fn note_doubt(&mut self, title: &Title) {
        let line = title.line.trimmed();
        let has_only_marks = line.words().all(|word| word.text.chars().count() == 1);
        let is_remark = line.text.starts_with("# ") && title.words == 2;
        let letters: HashSet<char> =
            line.text.chars().filter(|&c| !is_square(c)).collect();
        if title.words == 1 && letters.len() < 3 || title.length_as_run().is_some() {
            self.doubtful_titles.push((line.range(), line.text.chars().count()));
        } else if !is_remark
            && (title.is_doubtful || has_only_marks && title.columns().is_none())
        {
            self.doubtful_titles.push((line.range(), title.words));
        }
    }

    fn store(&mut self, row: &Row, opens_picture: bool) -> Result<()> {
        let mut squares = Vec::new();
        for word in row.cells() {
            // This is a `null` of JSON.
            if word.text.is_empty()
                && self.header.is_some()
                && row.separator == Separator::Markup
            {
                squares.push(None);
            }
            let has_decimals = row.len() > 1 && without_decimals(word.text) != word.text;
            let word = if has_decimals {
                word.part(&word.text[..1])
            } else {
                word
            };
            for mark in word.characters() {
                squares.push(self.colour(mark)?);
            }
        }

        let width = match &self.header {
            _ if squares.is_empty() => return Ok(()),
            Some(header) if squares.len() != header.cells() => {
                return Err(uneven(row.place(), squares.len(), header.cells()));
            }
            Some(header) => header.size[1],
            None => squares.len(),
        };
        PICTURE_SIDE.admit(width)?;
        LIST_LENGTH.admit(self.rows.len())?;
        for (index, chunk) in squares.chunks(width).enumerate() {
            self.rows.push(PictureRow {
                squares: Picture::from_colours([1, width], |_, column| chunk[column]),
                line: row.place(),
                opens_picture: opens_picture && index == 0,
            });
        }
        Ok(())
    }

    fn colour(&mut self, mark: Field) -> Result<Option<bool>> {
        if mark.text == "?" {
            return Ok(None);
        }
        let is_digit = mark.is_digits();
        if mark.text.starts_with(is_square)
            && *self.uses_digits.get_or_insert(is_digit) == is_digit
        {
            return Ok(Some(matches!(mark.text, "#" | "1")));
        }
        bail!(BadText, "{} is neither a black nor a white square", mark.quoted();
            hint: "write `#` for black and `.` for white, or else 1 and 0 throughout";
            at(mark.range(), "here"))
    }
}

impl BlockReader for PictureReader {
    fn inspect<'a>(&mut self, line: Line<'a>, so_far: &Gatherer) -> Result<Line<'a>> {
        match &line {
            // Among rows, a line of dashes may be white squares.
            Line::Rule(rule)
                if !so_far.rows.is_empty()
                    && rule.text.trim_matches(['-', ' ']).is_empty() =>
            {
                self.doubtful_titles
                    .push((rule.range(), rule.text.matches('-').count()));
            }
            Line::Title(title) => self.note_doubt(title),
            _ => {}
        }
        Ok(line)
    }

    fn ends_at(&self, parting: Gap, _: &Gatherer) -> bool {
        parting == Gap::Title
    }

    fn whole_block(&self, rows: &[Row]) -> Option<usize> {
        self.header.is_some().then_some(rows.len())
    }

    fn take_block(&mut self, mut rows: Vec<Row>, context: &mut Context) -> Result<()> {
        drop_size_line(&mut rows, &PictureAlphabet, *context);
        drop_labels(&mut rows, &PictureAlphabet, *context);
        rows.retain(|row| !row.is_empty() || self.header.is_some());

        for (index, row) in rows.iter().enumerate() {
            // Empty fields may pad a table, but only in the same places in every row.
            let is_delimited = matches!(
                row.separator,
                Separator::Comma | Separator::Semicolon | Separator::Markup
            );
            let mut pairs = row.filled_columns().zip(rows[0].filled_columns());
            let has_one_separator = row.separator == rows[0].separator;
            if (is_delimited || row.len() == rows[0].len() && has_one_separator)
                && pairs.any(|(a, b)| a != b)
            {
                bail!(BadText,
                    "this row and the first have their empty cells in different places";
                    hint: "fill in every cell"; at(row.place(), "this row"));
            }
            self.store(row, index == 0)?;
        }
        Ok(())
    }

    fn take_header(&mut self, header: Header, place: Field) -> Result<()> {
        if header.size.len() != 2 {
            bail!(BadText, "a picture has two sides, and this has not";
                hint: "read it with `grid`, and take a `plane` of that";
                at(place.range(), "here"));
        }
        self.header = Some(header);
        Ok(())
    }
}

fn uneven(line: Range<usize>, found: usize, wanted: usize) -> Fault {
    let found = counted(found, "square");
    fault!(BadText, "this row has {found}, but the others have {wanted}";
        hint: "make every row equally long"; at(line, "this row"))
}

fn joined(rows: &[PictureRow]) -> Result<Picture> {
    let Some(width) = commonest(rows.iter().map(PictureRow::width)) else {
        bail!(BadText, "this text holds no picture";
            hint: "write a line for each row, with `#` for black and `.` for white");
    };
    if let Some(row) = rows.iter().find(|row| row.width() != width) {
        return Err(uneven(row.line.clone(), row.width(), width));
    }
    if let Some(row) = rows[1..].iter().find(|row| row.opens_picture) {
        bail!(BadText, "another picture starts before this one has ended";
            hint: "keep one picture in a text, with any title above it";
            at(row.line.clone(), "here"));
    }

    let height = PICTURE_SIDE.admit(rows.len())?;
    Ok(Picture::from_colours([height, width], |row, column| {
        rows[row].squares.colour(0, column)
    }))
}

pub fn read_rows(text: &str) -> Result<Picture> {
    joined(&PictureReader::read(text)?)
}

/// Pictures that follow each other, each as high as it is wide.
pub(super) fn read_square_pictures(text: &str) -> Result<Vec<Picture>> {
    let rows = PictureReader::read(text)?;
    let mut rest = rows.as_slice();
    let mut pictures = Vec::new();
    while let Some(first) = rest.first() {
        let (picture, later) = rest.split_at(first.width().min(rest.len()));
        pictures.push(joined(picture)?);
        rest = later;
    }
    Ok(pictures)
}
