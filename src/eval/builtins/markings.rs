//! The fields of `plate` that draw a puzzle's rules.

use std::sync::Arc;

use super::convert::{AnyGrid, FromValue, from_value};
use crate::base::fault::{Fault, Result, bail};
use crate::eval::output::spelt;
use crate::eval::value::{Value, shape_of};
use crate::grid::{Grid, Lines, Position, Shape};
use crate::render::{Cage, Markings};

/// A map with a value for each region, or a set of lines that are the regions.
pub enum Regions {
    Map(AnyGrid),
    Lines(Lines),
}

from_value!(
    Regions,
    "a grid with a number for each region, or a set of lines such as `boxes(3, 3)`",
    |value| {
        AnyGrid::from_value(value)
            .map(Self::Map)
            .or_else(|| Lines::from_value(value).map(Self::Lines))
    }
);

/// One set of lines, or a list of them.
pub struct ShadedLines(Vec<Lines>);

impl FromValue for ShadedLines {
    fn wanted() -> String {
        "a set of lines, such as `diagonals`, or a list of them".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        Lines::from_value(value)
            .map(|lines| vec![lines])
            .or_else(|| Vec::from_value(value))
            .map(Self)
    }

    fn advice(found: &Value) -> Option<String> {
        Vec::<Position>::from_value(found)?;
        Some("make a line of the cells: `line(…)`".into())
    }
}

pub struct GivenCage {
    cells: Vec<Position>,
    total: String,
    /// Set if the total is a whole number, which the cells must then add up to.
    sum: Option<i128>,
}

impl FromValue for GivenCage {
    fn wanted() -> String {
        "a cage, such as `{ cells: [[1, 1], [1, 2]], total: 7 }`".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        let record = value.as_record()?;
        let total = record.get("total")?;
        let number = total.as_number().map(|_| spelt(total));
        Some(Self {
            cells: Vec::from_value(record.get("cells")?)?,
            total: total.as_text().map(String::from).or(number)?,
            sum: i128::from_value(total),
        })
    }

    fn advice(found: &Value) -> Option<String> {
        let record = found.as_record()?;
        let is_missing = |field: &&str| record.get(field).is_none();
        Some(match ["cells", "total"].into_iter().find(is_missing) {
            Some(field) => format!("give it a field called {field}"),
            None => "write each of its cells as a row and a column in square brackets, \
                     and its total as a number or as text"
                .into(),
        })
    }
}

/// The marking fields of a `plate` call, not yet checked.
pub struct GivenMarkings {
    pub regions: Option<Regions>,
    pub cages: Option<Vec<GivenCage>>,
    pub shade: Option<ShadedLines>,
    pub clues: Option<AnyGrid>,
}

impl GivenMarkings {
    /// Checks each field against the grid that it is to be drawn on.
    pub fn on(self, content: &Value) -> Result<Markings> {
        fn field<T, M>(
            name: &'static str,
            given: Option<T>,
            content: &Value,
            read: impl Fn(T, Shape) -> Result<M>,
        ) -> Result<Option<M>> {
            let marking = given.map(|given| read(given, flat_shape(content)?));
            marking.transpose().map_err(|fault| fault.in_field(name))
        }

        Ok(Markings {
            regions: field("regions", self.regions, content, regions)?,
            cages: field("cages", self.cages, content, |given, shape| {
                cages(given, content, shape)
            })?,
            shaded: field("shade", self.shade, content, shaded)?,
            clues: field("clues", self.clues, content, |puzzle, shape| {
                clues(&puzzle, content, shape)
            })?,
        })
    }
}

fn flat_shape(content: &Value) -> Result<Shape> {
    let has_numbers = matches!(content.content(), Value::Sudoku(_) | Value::Grid(_));
    match content.cells().filter(|_| has_numbers).map(shape_of).transpose()? {
        Some(shape) if shape.dimensions() <= 2 => Ok(shape),
        _ => bail!(BadValue, "this can only be drawn on one sudoku or flat grid";
            hint: "make a plate of each grid, or of each plane"),
    }
}

/// The values of a grid that must have this shape.
fn values_of(grid: &AnyGrid, shape: Shape) -> Result<Vec<Option<i64>>> {
    let grid = grid.to_grid()?;
    if grid.shape != shape {
        bail!(BadValue,
            "this is {}, but the plate shows {}", grid.shape.singular(), shape.singular();
            hint: "give both the same size");
    }
    Ok(grid.values().collect())
}

fn regions(regions: Regions, shape: Shape) -> Result<Arc<[Option<i64>]>> {
    let lines = match regions {
        Regions::Map(map) => return Ok(values_of(&map, shape)?.into()),
        Regions::Lines(lines) => lines.of(shape)?,
    };
    let mut map = vec![None; shape.cells()];
    for (region, line) in (0..).zip(lines) {
        for cell in line.cells {
            if map[cell].replace(region).is_some() {
                bail!(BadValue, "these lines overlap, at cell {}", shape.name_of(cell);
                    hint: "regions must not overlap; other lines can be shaded");
            }
        }
    }
    // The cells on none of the lines are drawn too, as one more region.
    Ok(map.into_iter().map(|region| region.or(Some(-1))).collect())
}

fn cages(given: Vec<GivenCage>, content: &Value, shape: Shape) -> Result<Arc<[Cage]>> {
    let shown = content.to_grid().transpose()?;
    let mut is_caged = vec![false; shape.cells()];
    let mut cage = |GivenCage { cells, total, sum }| {
        let mut cells =
            cells.iter().map(|it| shape.locate(it)).collect::<Result<Vec<_>>>()?;
        cells.sort_unstable();
        if cells.is_empty() {
            return Err(Fault::value("this cage has no cells", "list at least one"));
        }
        for &cell in &cells {
            if std::mem::replace(&mut is_caged[cell], true) {
                bail!(BadValue, "cell {} is in a cage already", shape.name_of(cell);
                    hint: "put each cell in one cage at most");
            }
        }
        if let (Some(grid), Some(sum)) = (&shown, sum) {
            check_sum(grid, &cells, sum)?;
        }
        Ok(Cage { cells, total, sum })
    };
    let items = given.into_iter().enumerate();
    items
        .map(|(item, given)| cage(given).map_err(|fault| fault.in_item(item)))
        .collect()
}

/// Checks that a cage adds up to its total. A cage with a blank cell passes.
fn check_sum(grid: &Grid, cells: &[usize], total: i128) -> Result<()> {
    let sum: Option<i128> =
        cells.iter().map(|&cell| grid.cell(cell).map(i128::from)).sum();
    if let Some(sum) = sum.filter(|&sum| sum != total) {
        bail!(BadValue, "this cage is marked {total}, but its cells add up to {sum}";
            hint: "a cage is only drawn, so require its sum in the collection too; write \
                a total that is no sum in quotes");
    }
    Ok(())
}

fn shaded(ShadedLines(sets): ShadedLines, shape: Shape) -> Result<Arc<[bool]>> {
    let mut is_shaded = vec![false; shape.cells()];
    for lines in sets {
        for cell in lines.of(shape)?.into_iter().flat_map(|line| line.cells) {
            is_shaded[cell] = true;
        }
    }
    Ok(is_shaded.into())
}

fn clues(puzzle: &AnyGrid, content: &Value, shape: Shape) -> Result<Arc<[bool]>> {
    let given = values_of(puzzle, shape)?;
    let shown = content.to_grid().transpose()?;
    let differs = |&cell: &usize| {
        given[cell].is_some()
            && shown.as_ref().is_some_and(|grid| grid.cell(cell) != given[cell])
    };
    if let Some(cell) = (0..shape.cells()).find(differs) {
        bail!(BadValue,
            "the clue in cell {} is not what the plate shows there", shape.name_of(cell);
            hint: "the plate shows the solution, and this field takes its puzzle");
    }
    Ok(given.iter().map(Option::is_some).collect())
}
