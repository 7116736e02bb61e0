//! Reads pictures from text: `#` and `.`, or the `1` and `0` of a CSV file.

use super::Picture;
use crate::fault::{Fault, Result};
use crate::limits::{LIST_LENGTH, Limit, PICTURE_SIDE};
use crate::text::{Field, Header, Padding};
use crate::words::counted;

fn is_square(c: char) -> bool {
    matches!(c, '#' | '.' | '1' | '0')
}

/// The characters of a line that should each stand for a square.
fn marks(line: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    let is_csv = line.text.contains([',', ';']);
    line.words()
        .map(move |word| {
            if is_csv {
                word.without_decimals()
            } else {
                word
            }
        })
        .flat_map(Field::characters)
}

pub(super) fn is_row(line: Field) -> bool {
    marks(line).next().is_some()
        && marks(line).all(|mark| mark.text.starts_with(is_square))
}

/// Whether most of a line is single squares between separators, so that a word among them
/// is a mistake and does not make it a title.
fn is_damaged_row(line: Field) -> bool {
    let squares = line
        .words()
        .filter(|word| word.text.len() == 1 && word.text.starts_with(is_square))
        .count();
    squares >= 3 && 2 * squares > line.words().count()
}

fn is_title(line: Field) -> bool {
    let letters = line.text.chars().filter(|c| c.is_alphabetic()).count();
    let squares = line.text.matches(is_square).count();
    letters >= 3 && letters > squares && !is_damaged_row(line)
}

/// A row's squares, as a picture of height 1, and where it was written.
type Row<'a> = (Picture, Field<'a>);

fn rows<'a>(text: &'a str, most_rows: &Limit) -> Result<Vec<Row<'a>>> {
    let mut rows = Vec::new();
    let mut header = None;
    let mut uses_digits = None;
    let mut padding = Padding::default();
    for line in Field::whole(text).lines().filter(|line| !line.is_fence()) {
        if rows.is_empty() {
            if let Some(found) = Header::read(line)? {
                header = Some(found);
                continue;
            }
            if is_title(line) {
                continue;
            }
        }

        // The first square decides between `#.` and `10`; the two may not be mixed.
        let mut fits = |mark: &Field| {
            mark.text.starts_with(is_square)
                && *uses_digits.get_or_insert(mark.is_digits()) == mark.is_digits()
        };
        if let Some(stray) = marks(line).find(|mark| !fits(mark)) {
            let message =
                format!("{} is neither a black nor a white square", stray.quoted());
            let hint =
                "write `#` for black and `.` for white, or else 1 and 0 throughout";
            return Err(Fault::text(message, hint).at(stray.range(), "here"));
        }

        let squares: Vec<bool> =
            marks(line).map(|mark| matches!(mark.text, "#" | "1")).collect();
        let width = match &header {
            Some(header) if !squares.is_empty() && squares.len() != header.cells() => {
                return Err(uneven(line, squares.len(), header.cells()));
            }
            Some(header) => header.size[header.size.len() - 1],
            None => squares.len().max(1),
        };
        PICTURE_SIDE.admit(width)?;
        most_rows.admit(rows.len())?;
        if !squares.is_empty() {
            padding.check(line)?;
        }
        for row in squares.chunks(width) {
            rows.push((Picture::from_fn([1, width], |_, column| row[column]), line));
        }
    }
    Ok(rows)
}

fn uneven(line: Field, found: usize, wanted: usize) -> Fault {
    let message = format!(
        "this row has {}, but the others have {wanted}",
        counted(found, "square")
    );
    Fault::text(message, "make every row equally long")
        .at(line.trimmed().range(), "this row")
}

fn joined(rows: &[Row]) -> Result<Picture> {
    let Some(width) = crate::text::commonest(rows.iter().map(|(row, _)| row.size()[1]))
    else {
        let hint = "write a line for each row, with `#` for black and `.` for white";
        return Err(Fault::text("this text holds no picture", hint));
    };
    if let Some((row, line)) = rows.iter().find(|(row, _)| row.size()[1] != width) {
        return Err(uneven(*line, row.size()[1], width));
    }

    let height = PICTURE_SIDE.admit(rows.len())?;
    Ok(Picture::from_fn([height, width], |row, column| {
        rows[row].0.is_black(0, column)
    }))
}

pub fn read_picture(text: &str) -> Result<Picture> {
    joined(&rows(text, &PICTURE_SIDE)?)
}

/// Pictures that follow each other, each as high as it is wide.
pub(super) fn read_square_pictures(text: &str) -> Result<Vec<Picture>> {
    let rows = rows(text, &LIST_LENGTH)?;
    let mut rest = rows.as_slice();
    let mut pictures = Vec::new();
    while let Some((first, _)) = rest.first() {
        let (picture, later) = rest.split_at(first.size()[1].min(rest.len()));
        pictures.push(joined(picture)?);
        rest = later;
    }
    Ok(pictures)
}
