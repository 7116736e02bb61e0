//! What a value looks like when it is drawn.

use std::sync::Arc;

use super::number::Number;
use super::output::{is_block, printed};
use super::value::{List, Meaning, Members, Origin, PictureValue, Record, Table, Value};
use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::base::fault::{Result, bail};
use crate::base::limits::{DOCUMENT_PARTS, DRAWN_CELLS, DRAWN_TEXT, SHEET};
use crate::base::words::differ;
use crate::drawing::Drawing;
use crate::render::{self, Anchor, Caption, Diagram, Figure, Sheet, Styled, TableKind};
use crate::tiling::Picture;

impl Value {
    pub fn figure(&self, control: &Control) -> Result<Figure> {
        control.check()?;
        if let Self::List(list) = self
            && let Some(table) = Table::of(list)
        {
            return table_figure(&table, list.len(), control);
        }
        if let Self::Plate(plate) = self {
            return Ok(captioned(plate.content.figure(control)?, &plate.caption));
        }
        if let Some(tiling) = self.as_tiling().filter(|tiling| tiling.has_tiles()) {
            return Ok(Figure::Diagram(Diagram::Drawing(
                tiling.drawing_of_tiles()?.into(),
            )));
        }
        if let Some(PictureValue { squares, colouring, .. }) = self.picture_value() {
            return Ok(Figure::Diagram(Diagram::Picture {
                squares,
                colouring,
                differences: None,
            }));
        }
        Ok(match self {
            Self::Sudoku(sudoku) => Figure::Diagram(Diagram::Sudoku {
                grid: sudoku.grid.clone(),
                puzzle: sudoku.puzzle.clone(),
            }),
            Self::Grid(grid) => Figure::Diagram(Diagram::Grid(grid.clone())),
            Self::Drawing(drawing) => Figure::Diagram(Diagram::Drawing(drawing.clone())),
            Self::Figure(value) => value.figure.clone(),
            Self::Record(record) if !record.names().is_empty() => {
                record_figure(record, control)?
            }
            Self::List(list) if list.iter().any(|item| is_markdown(&item)) => {
                Figure::passage(self.clone().parts(control)?)
            }
            _ if matches!(self.meaning(), Some(Meaning::PageBreak)) => Figure::PageBreak,
            _ if matches!(self.meaning(), Some(Meaning::Contents)) => {
                Figure::Contents([].into())
            }
            _ if is_block(self) || self.has_drawing() => Figure::Sheet(Sheet {
                figures: self.figures(control)?,
                ..Sheet::default()
            }),
            _ => Figure::Words(printed(self, &DRAWN_TEXT, control)?),
        })
    }

    /// Whether `to_drawing` takes it.
    pub fn is_diagram(&self) -> bool {
        self.has_tiles() || self.cells().is_some()
    }

    /// A value that is a drawing already, in the colours of its plate.
    pub fn inked_drawing(&self) -> Result<Drawing> {
        match self {
            Self::Drawing(drawing) => Ok(Drawing::clone(drawing)),
            plate => plate.to_drawing(None, &Control::default()),
        }
    }

    /// A diagram as a drawing, in the colours of its plate. `ink` comes before those.
    pub fn to_drawing(&self, ink: Option<Colour>, control: &Control) -> Result<Drawing> {
        let mut caption =
            self.as_plate().map(|plate| plate.caption.clone()).unwrap_or_default();
        caption.colours.ink = ink.or(caption.colours.ink);
        let Figure::Diagram(diagram) = self.content().figure(control)? else {
            bail!(WrongKind, "{} cannot be part of a drawing", self.kind();
                hint: "make a drawing of each of its pictures");
        };
        diagram.as_drawing(&caption, control)
    }

    /// Whether the value is, or is a list that holds, something drawn as a picture.
    pub fn has_drawing(&self) -> bool {
        match self {
            Self::List(list) => list.iter().any(|item| item.has_drawing()),
            Self::Tiling(_)
            | Self::Drawing(_)
            | Self::Picture(_)
            | Self::Sudoku(_)
            | Self::Grid(_)
            | Self::Collection(_)
            | Self::Plate(_)
            | Self::Figure(_) => true,
            _ => false,
        }
    }

    /// The figures that the value adds to a document.
    pub fn parts(self, control: &Control) -> Result<Vec<Figure>> {
        let mut parts = Vec::new();
        add_parts(&List::of([self])?.into(), &mut parts, control)?;
        Ok(parts)
    }

    /// A figure for each item or member.
    pub fn figures(&self, control: &Control) -> Result<Arc<[Figure]>> {
        match self {
            Self::List(list) => {
                SHEET.admit(list.len())?;
                list.iter().map(|item| item.figure(control)).collect()
            }
            Self::Collection(members) => Ok(numbered_plates(members, control)?.into()),
            single => Ok([single.figure(control)?].into()),
        }
    }
}

fn numbered_plates(members: &Members, control: &Control) -> Result<Vec<Figure>> {
    let mut plates = Vec::new();
    members.collection.visit(SHEET.most_usize(), control, &mut |cells| {
        let number = SHEET.admit(plates.len() + 1)?;
        let caption = Caption {
            title: Some(number.to_string().into()),
            ..Caption::default()
        };
        plates.push(Figure::plate(
            members.member(cells).figure(control)?,
            caption,
        ));
        Ok(true)
    })?;
    Ok(plates)
}

/// A plate of some content. Its note replaces that of a comparison, and its headings
/// those of a table.
fn captioned(mut content: Figure, caption: &Caption) -> Figure {
    match (&mut content, &caption.headings) {
        (Figure::Plate(_, inner), _) if caption.note.is_some() => inner.note = None,
        (Figure::Table(table), Some(headings)) => {
            let table = Arc::make_mut(table);
            match &mut table.kind {
                TableKind::Rows(own) => *own = headings.to_vec(),
                TableKind::Record if headings.is_empty() => {
                    table.rows.iter_mut().for_each(|row| drop(row.remove(0)));
                    table.alignments.pop();
                    table.kind = TableKind::Rows(Vec::new());
                }
                TableKind::Record => {
                    for (row, name) in table.rows.iter_mut().zip(headings.iter()) {
                        row[0] = Figure::Words(name.clone());
                    }
                }
            }
        }
        _ => {}
    }
    Figure::plate(content, caption.clone())
}

fn table_figure(table: &Table, row_count: usize, control: &Control) -> Result<Figure> {
    DRAWN_CELLS.admit(row_count.saturating_mul(table.names.len()))?;
    // A column of numbers lines up on the right.
    let mut alignments = vec![Anchor::Right; table.names.len()];
    let mut rows = Vec::with_capacity(row_count);
    let mut bytes = 0;
    for values in table.drawn_rows() {
        let values = values?;
        let mut cells = Vec::with_capacity(values.len());
        for (alignment, value) in alignments.iter_mut().zip(&values) {
            if !is_number_or_empty(value) {
                *alignment = Anchor::Left;
            }
            let cell = cell_figure(value, control)?;
            if let Figure::Words(words) = &cell {
                bytes = DRAWN_TEXT.admit(bytes + words.text.len())?;
            }
            cells.push(cell);
        }
        rows.push(cells);
    }
    let kind = TableKind::Rows(table.headings().into_iter().map(Styled::from).collect());
    Ok(Figure::Table(Arc::new(render::Table {
        kind,
        alignments,
        rows,
    })))
}

fn record_figure(record: &Record, control: &Control) -> Result<Figure> {
    let row = |(name, (_, value)): (String, (&str, &Value))| {
        Ok(vec![
            Figure::Words(name.into()),
            cell_figure(&record.drawn(value)?, control)?,
        ])
    };
    let rows = record
        .headings()
        .into_iter()
        .zip(record.fields())
        .map(row)
        .collect::<Result<_>>()?;
    Ok(Figure::Table(render::Table::record(rows).into()))
}

/// A list of texts, such as a work's owners, has a line for each.
fn cell_figure(value: &Value, control: &Control) -> Result<Figure> {
    let is_plain_text =
        |item: Value| matches!(item, Value::Text(_)) && !is_markdown(&item);
    match value {
        _ if value.is_blank() => Ok(Figure::Words(Styled::default())),
        Value::List(list) if list.iter().all(is_plain_text) => {
            let lines = list.iter().map(|item| printed(&item, &DRAWN_TEXT, control));
            let words = Styled::on_lines(lines.collect::<Result<Vec<_>>>()?);
            DRAWN_TEXT.admit(words.text.len())?;
            Ok(Figure::Words(words))
        }
        _ => value.figure(control),
    }
}

/// The fields of a table that was read are all text, and may spell numbers.
fn is_number_or_empty(value: &Value) -> bool {
    match value.as_text() {
        Some(text) => text.is_empty() || Number::is_spelt_by(text),
        None => value.as_number().is_some() || value.is_blank(),
    }
}

/// Adds a list's items to the parts of a document. An inner list that is empty or holds
/// prose is flattened, so that a function can give a whole chapter.
pub fn add_parts(
    list: &Arc<List>,
    parts: &mut Vec<Figure>,
    control: &Control,
) -> Result<()> {
    for item in list.iter() {
        match &item {
            Value::List(inner) if inner.len() == 0 || is_prose(&item) => {
                add_parts(inner, parts, control)?
            }
            other => parts.push(other.figure(control)?),
        }
        DOCUMENT_PARTS.admit(parts.len())?;
    }
    Ok(())
}

fn is_prose(value: &Value) -> bool {
    match value {
        Value::Text(_) | Value::Record(_) => true,
        Value::Figure(it) => {
            matches!(it.figure, Figure::Heading(_)) || is_markdown(value)
        }
        Value::List(list) => {
            Table::of(list).is_none() && list.iter().any(|item| is_prose(&item))
        }
        other => matches!(
            other.meaning(),
            Some(Meaning::PageBreak | Meaning::Contents)
        ),
    }
}

/// Whether only `markdown` can have made the value.
fn is_markdown(value: &Value) -> bool {
    match value {
        Value::Text(text) => matches!(text.origin, Origin::Paragraph),
        Value::Figure(it) => matches!(
            it.figure,
            Figure::List { .. } | Figure::Quotation(_) | Figure::Rule | Figure::Table(_)
        ),
        _ => false,
    }
}

/// A plate of a picture, with the squares marked that are black in `differences`.
pub fn marked_plate(
    squares: Arc<Picture>,
    differences: Arc<Picture>,
    caption: Caption,
) -> Figure {
    let differences = Some(differences);
    let diagram = Diagram::Picture { squares, colouring: None, differences };
    Figure::plate(Figure::Diagram(diagram), caption)
}

/// Two pictures of one size, side by side.
pub fn comparison(
    pictures: [PictureValue; 2],
    titles: [Option<Styled>; 2],
) -> Result<Figure> {
    let differences = Arc::new(pictures[0].squares.differences(&pictures[1].squares)?);
    let has_doubt = pictures.iter().any(|it| it.squares.doubtful().is_some());
    let side = |(PictureValue { squares, .. }, title)| {
        let caption = Caption { title, ..Caption::default() };
        marked_plate(squares, differences.clone(), caption)
    };
    let both = Figure::Sheet(Sheet {
        figures: pictures.into_iter().zip(titles).map(side).collect(),
        columns: Some(2),
        ..Sheet::default()
    });

    let mut legend = match differences.black_count() {
        0 => "No square differs.".into(),
        count => format!("{}, marked in orange.", differ(count, "square")),
    };
    if has_doubt {
        legend += " Grey squares are doubtful, and are not compared.";
    }
    Ok(Figure::plate(
        both,
        Caption { note: Some(legend.into()), ..Caption::default() },
    ))
}
