//! Reads pictures from text: `#` and `.`, or the `1` and `0` of a CSV file.

use super::Picture;
use crate::fault::{Fault, Result};
use crate::limits::PICTURE_SIDE;
use crate::text::{Field, Header};
use crate::words::counted;

fn is_square(c: char) -> bool {
    matches!(c, '#' | '.' | '1' | '0')
}

fn marks(line: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    line.words().flat_map(Field::characters)
}

pub(super) fn is_row(line: Field) -> bool {
    marks(line).next().is_some() && marks(line).all(|mark| mark.text.starts_with(is_square))
}

/// A row's squares, as a picture of height 1, and where it was written.
type Row<'a> = (Picture, Field<'a>);

fn rows(text: &str) -> Result<Vec<Row<'_>>> {
    let (mut rows, mut header) = (Vec::new(), None);
    for line in Field::whole(text).lines() {
        if rows.is_empty() {
            header = Header::read(line)?.or(header);
            let letters = line.text.chars().filter(|c| c.is_alphabetic()).count();
            if letters >= 3 && 3 * letters >= marks(line).count() || Header::read(line)?.is_some() {
                continue;
            }
        }
        if let Some(stray) = marks(line).find(|mark| !mark.text.starts_with(is_square)) {
            let message = format!("{} is neither a black nor a white square", stray.quoted());
            return Err(Fault::text(message, "write `#` for black and `.` for white")
                .at(stray.range(), "here"));
        }
        let squares: Vec<bool> =
            line.text.chars().filter(|&c| is_square(c)).map(|c| matches!(c, '#' | '1')).collect();
        let width = match &header {
            Some(header) if !squares.is_empty() && squares.len() != header.cells() => {
                return Err(uneven(line, squares.len(), header.cells()));
            }
            Some(header) => header.size[header.size.len() - 1],
            None => squares.len().max(1),
        };
        PICTURE_SIDE.admit(width)?;
        rows.extend(
            squares
                .chunks(width)
                .map(|row| (Picture::from_fn([1, width], |_, column| row[column]), line)),
        );
    }
    Ok(rows)
}

fn uneven(line: Field, found: usize, wanted: usize) -> Fault {
    let message =
        format!("this row has {}, but the others have {wanted}", counted(found, "square"));
    Fault::text(message, "make every row equally long").at(line.trimmed().range(), "this row")
}

fn joined(rows: &[Row]) -> Result<Picture> {
    let Some(width) = crate::text::commonest(rows.iter().map(|(row, _)| row.size()[1])) else {
        return Err(Fault::text(
            "this text holds no picture",
            "write a line for each row, with `#` for black and `.` for white",
        ));
    };
    if let Some((row, line)) = rows.iter().find(|(row, _)| row.size()[1] != width) {
        return Err(uneven(*line, row.size()[1], width));
    }
    Ok(Picture::from_fn([PICTURE_SIDE.admit(rows.len())?, width], |row, column| {
        rows[row].0.is_black(0, column)
    }))
}

pub fn read_picture(text: &str) -> Result<Picture> {
    joined(&rows(text)?)
}

/// Pictures that follow each other, each as high as it is wide.
pub(super) fn read_square_pictures(text: &str) -> Result<Vec<Picture>> {
    let rows = rows(text)?;
    let (mut rest, mut pictures) = (rows.as_slice(), Vec::new());
    while let Some((first, _)) = rest.first() {
        let (picture, later) = rest.split_at(first.size()[1].min(rest.len()));
        pictures.push(joined(picture)?);
        rest = later;
    }
    Ok(pictures)
}
