//! What a value looks like when it is drawn.

use std::sync::Arc;

use super::output::append_text;
use super::value::{Members, Value};
use crate::control::Control;
use crate::fault::Result;
use crate::limits::{DRAWN_TEXT, SHEET};
use crate::render::{Caption, Diagram, Figure};
use crate::tiling::{Colouring, Picture};
use crate::words::differ;

impl Value {
    pub fn figure(&self, control: &Control) -> Result<Figure> {
        Ok(match self {
            Self::Tiling(tiling) => Figure::Diagram(Diagram::Picture {
                squares: tiling.picture().clone(),
                colouring: Some(Colouring::of(tiling)),
                differences: None,
            }),
            Self::Picture(picture) => Figure::Diagram(Diagram::Picture {
                squares: picture.clone(),
                colouring: None,
                differences: None,
            }),
            Self::Sudoku(sudoku) => Figure::Diagram(Diagram::Sudoku {
                grid: sudoku.grid.clone(),
                puzzle: sudoku.puzzle.clone(),
            }),
            Self::Grid(grid) => Figure::Diagram(Diagram::Grid(grid.clone())),
            Self::Plate(plate) => Figure::Plate(
                plate.content.figure(control)?.into(),
                plate.caption.clone(),
            ),
            Self::Drawing(drawing) => drawing.figure.clone(),
            _ if self.has_drawing() => Figure::Sheet {
                figures: self.figures(control)?,
                title: None,
                columns: None,
            },
            _ => {
                let mut text = String::new();
                append_text(self, &mut text, &DRAWN_TEXT, control)?;
                Figure::Words(text)
            }
        })
    }

    /// Whether it is more than words and numbers.
    pub fn has_drawing(&self) -> bool {
        match self {
            Self::List(list) => list.iter().any(|item| item.has_drawing()),
            Self::Tiling(_)
            | Self::Picture(_)
            | Self::Sudoku(_)
            | Self::Grid(_)
            | Self::Collection(_)
            | Self::Plate(_)
            | Self::Drawing(_) => true,
            _ => false,
        }
    }

    /// A figure for each item or member.
    pub fn figures(&self, control: &Control) -> Result<Vec<Figure>> {
        match self {
            Self::List(list) => {
                SHEET.admit(list.len())?;
                list.iter().map(|item| item.figure(control)).collect()
            }
            Self::Collection(members) => numbered_plates(members, control),
            single => Ok(vec![single.figure(control)?]),
        }
    }
}

fn numbered_plates(members: &Members, control: &Control) -> Result<Vec<Figure>> {
    let mut plates = Vec::new();
    members.collection.visit(SHEET.most_usize(), control, &mut |cells| {
        let number = SHEET.admit(plates.len() + 1)?;
        let caption = Caption {
            title: Some(number.to_string()),
            ..Caption::default()
        };
        plates.push(Figure::Plate(
            members.member(cells).figure(control)?.into(),
            caption,
        ));
        Ok(true)
    })?;
    Ok(plates)
}

/// Two pictures of one size, side by side.
pub fn comparison(
    pictures: [Arc<Picture>; 2],
    titles: [Option<String>; 2],
) -> Result<Figure> {
    let differences = Arc::new(pictures[0].differences(&pictures[1])?);
    let side = |(squares, title)| {
        let differences = Some(differences.clone());
        let diagram = Diagram::Picture { squares, colouring: None, differences };
        Figure::Plate(
            Figure::Diagram(diagram).into(),
            Caption { title, ..Caption::default() },
        )
    };
    let both = Figure::Sheet {
        figures: pictures.into_iter().zip(titles).map(side).collect(),
        title: None,
        columns: Some(2),
    };

    let legend = match differences.black_count() {
        0 => "No square differs.".into(),
        count => format!(
            "{}, marked dark orange where black and light orange where white.",
            differ(count, "square")
        ),
    };
    Ok(Figure::Plate(
        both.into(),
        Caption { note: Some(legend), ..Caption::default() },
    ))
}
