//! Makes a grid from nested lists.

use std::sync::Arc;

use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::limits::FORMULA_SIZE;
use crate::base::words::{counted, position};
use crate::eval::value::{List, Meaning, Value, values_of};
use crate::grid::{Expression, Grid, Shape, UnknownGrid};

/// Makes a grid of nested lists. They may hold grids: three squares of order 3 are a
/// cube.
pub fn grid_of(data: &Value) -> Result<Arc<Grid>> {
    if let Some(grid) = data.to_grid() {
        return grid;
    }
    let shape = Shape::new(&sides_of(data))?;
    let mut gatherer = CellGatherer {
        numbers: Vec::with_capacity(shape.cells()),
        blanks: Vec::new(),
        path: Vec::new(),
    };
    if let Err(fault) = gatherer.add(data, shape.sides()) {
        return Err(gatherer
            .path
            .first()
            .map_or(fault.clone(), |&item| fault.in_item(item)));
    }

    let CellGatherer { numbers, blanks, .. } = gatherer;
    if blanks.is_empty() {
        return Ok(Grid::new(shape, numbers).into());
    }
    let mut values: Vec<Option<i64>> = numbers.into_iter().map(Some).collect();
    for cell in blanks {
        values[cell] = None;
    }
    Ok(Grid::with_blanks(shape, values).into())
}

/// As `grid_of`, where cells may be unknown. The shape is checked on a stand-in.
pub fn unknown_grid_of(data: &Value) -> Result<UnknownGrid> {
    let mut unknowns = Vec::new();
    let stand_in = grid_of(&with_stand_ins(data, &mut unknowns)?)?;
    UnknownGrid::new(stand_in.shape, unknowns.into_iter().map(Ok))
}

/// The data with each unknown replaced by a known value. The cells' expressions are
/// appended to `cells` in reading order.
fn with_stand_ins(data: &Value, cells: &mut Vec<Expression>) -> Result<Value> {
    if let Some(list) = data.as_list() {
        let items = list.iter().map(|item| with_stand_ins(&item, cells));
        return Ok(List::of(items.collect::<Result<Vec<_>>>()?)?.into());
    }

    if let Some(grid) = data.to_unknown_grid() {
        cells.extend_from_slice(&grid?.cells);
    } else if let Some(number) = data.as_expression() {
        cells.push(number);
        return Ok(Value::Integer(0));
    } else if let Some(Meaning::Shade(is_black)) = data.meaning() {
        cells.push(Expression::Number((*is_black).into()));
    } else if data.is_blank() {
        bail!(BadValue, "a grid with unknown cells has no blanks";
            hint: "put a number in every cell");
    }
    FORMULA_SIZE.admit(cells.len())?;
    Ok(data.stand_in())
}

/// The sides of the grid, judged by the first item on each level.
fn sides_of(data: &Value) -> Vec<usize> {
    let Some(list) = data.as_list() else {
        return data.cells().map(|cells| cells.size()).unwrap_or_default();
    };
    let inner = list.iter().next().map(|first| sides_of(&first));
    [vec![list.len()], inner.unwrap_or_default()].concat()
}

/// Gathers cells in reading order.
struct CellGatherer {
    numbers: Vec<i64>,
    /// The indices of the cells that are blank.
    blanks: Vec<usize>,
    /// The indices that lead to the current item, or after an error to the wrong one.
    path: Vec<usize>,
}

impl CellGatherer {
    fn add(&mut self, value: &Value, sides: &[usize]) -> Result<()> {
        let Some((&length, inner_sides)) = sides.split_first() else {
            let cell = self.cell(value)?;
            self.push(cell);
            return Ok(());
        };
        match (value.as_list(), value.cells()) {
            (Some(list), _) if list.len() == length => self.add_items(list, inner_sides),
            (_, Some(cells)) if cells.size() == sides => {
                values_of(cells).for_each(|cell| self.push(cell));
                Ok(())
            }
            _ => Err(self.uneven(value, sides)),
        }
    }

    fn add_items(&mut self, list: &List, sides: &[usize]) -> Result<()> {
        for index in 0..list.len() {
            if sides.is_empty()
                && let Some(number) = list.whole_number(index)
                && let Ok(number) = i64::try_from(number)
            {
                self.numbers.push(number);
                continue;
            }
            self.path.push(index);
            self.add(&list.item(index), sides)?;
            self.path.pop();
        }
        Ok(())
    }

    fn push(&mut self, cell: Option<i64>) {
        if cell.is_none() {
            self.blanks.push(self.numbers.len());
        }
        self.numbers.push(cell.unwrap_or(0));
    }

    fn cell(&self, value: &Value) -> Result<Option<i64>> {
        let hint = match (value.content(), value.meaning()) {
            (Value::Integer(number), _) => {
                return i64::try_from(*number)
                    .map(Some)
                    .map_err(|_| Grid::too_large(&self.path));
            }
            (Value::LargeInteger(_), _) => return Err(Grid::too_large(&self.path)),
            (_, Some(Meaning::Blank)) => return Ok(None),
            (_, Some(Meaning::Shade(is_black))) => return Ok(Some((*is_black).into())),
            (Value::Decimal(_), _) => "make it whole with `round(…)` or `floor(…)`",
            (Value::Truth(_) | Value::Constraint(_), _) => {
                "choose a number for it: `if … then 1 else 0`"
            }
            (Value::Text(_), _) => "read it with `number(…)`",
            (Value::List(_), _) => "nest all the lists equally deeply",
            _ => "give a whole number, or `blank` for an empty cell",
        };
        bail!(WrongKind, "a cell holds a whole number, but {} is {}",
            position(&self.path), value.kind();
            hint: "{hint}")
    }

    fn uneven(&self, value: &Value, sides: &[usize]) -> Fault {
        let found = match (value.as_list(), value.cells()) {
            (Some(list), _) => format!("has {}", counted(list.len(), "item")),
            (_, Some(cells)) => format!("has the shape {:?}", cells.size()),
            _ => format!("is {}", value.kind()),
        };
        let item = match self.path[..] {
            [index] => (index + 1).to_string(),
            _ => position(&self.path),
        };
        fault!(BadValue,
            "item {item} {found}, but the first has {}", counted(sides[0], "item");
            hint: "make the lists on each level equally long")
    }
}
