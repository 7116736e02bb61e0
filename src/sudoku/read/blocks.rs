//! Makes a sudoku of each block of rows. A block ends as soon as it makes a grid, so that
//! few lines are held.

use super::cells::{SMALLEST_SIDE, cells, unpack_if_compact};
use super::pending::Pending;
use super::{LocatedSudoku, arrange, symbols};
use crate::base::fault::{Fault, Result};
use crate::read::layout::{BlockReader, Context, Gap, Gatherer, Line, Row};
use crate::read::{Field, Header};
use crate::sudoku::Boxes;

/// Reads blocks of rows. A fault takes its block's place in `found`, and reading goes on.
#[derive(Default)]
pub struct SudokuBlocks {
    pub boxes: Option<Boxes>,
    header: Option<Header>,
    pub pending: Pending,
    /// Whether there has been a puzzle on one line.
    pub is_in_list: bool,
    pub found: Vec<Result<LocatedSudoku>>,
}

impl BlockReader for SudokuBlocks {
    fn inspect<'a>(&mut self, mut line: Line<'a>, so_far: &Gatherer) -> Result<Line<'a>> {
        match &mut line {
            Line::Rule(rule) => self.pending.note_rule(*rule, so_far.rows.len()),
            Line::Row(row) => {
                unpack_if_compact(row);
                if !self.pending.note_row(row, so_far.rows.is_empty()) {
                    return Ok(Line::Remark);
                }
            }
            _ => {}
        }
        Ok(line)
    }

    /// An empty line may stand between bands or rows too, so it ends only a whole grid.
    fn ends_at(&self, parting: Gap, so_far: &Gatherer) -> bool {
        if parting == Gap::Title {
            return self.pending.written > 0;
        }
        let Some(least_side) = self.pending.least_side(&so_far.rows) else {
            return false;
        };
        let rows = self.pending.with_dashed_rows(so_far.rows.clone());
        let boxes = self.boxes.or_else(|| arrange::ruled_boxes(&rows));
        match arrange::grids(rows, boxes, so_far.context).as_deref() {
            Ok([cells]) if cells.len().isqrt() >= least_side => {
                symbols::interpret(cells.clone(), boxes).is_ok()
            }
            _ => false,
        }
    }

    fn whole_block(&self, rows: &[Row]) -> Option<usize> {
        self.pending.whole_grid(rows)
    }

    fn take_block(&mut self, rows: Vec<Row>, context: &mut Context) -> Result<()> {
        let rows = std::mem::take(&mut self.pending).with_dashed_rows(rows);
        let is_blank_grid =
            rows.len() > 1 && rows.iter().all(|row| row.len() == rows.len());
        if rows.iter().all(Row::is_empty) && !is_blank_grid {
            return Ok(());
        }
        // Among puzzles of one line each, a few stray lines are each a mistake.
        let are_strays = self.is_in_list && (2..SMALLEST_SIDE).contains(&rows.len());
        let strays = are_strays.then(|| rows.clone());
        let boxes = self.boxes.or_else(|| arrange::ruled_boxes(&rows));
        match (arrange::grids(rows, boxes, *context), strays) {
            (Ok(grids), _) => {
                for cells in grids {
                    self.record(symbols::interpret(cells, boxes), context);
                }
            }
            (Err(_), Some(strays)) => {
                for row in strays.chunks(1).filter(|row| !row[0].is_empty()) {
                    self.record(Err(arrange::misshapen(row)), context);
                }
            }
            (Err(fault), None) => self.record(Err(fault), context),
        }
        Ok(())
    }

    fn take_header(&mut self, header: Header, _: Field) -> Result<()> {
        self.header = Some(header);
        Ok(())
    }
}

impl SudokuBlocks {
    /// The row as a whole sudoku, if a header names as many cells as it has.
    pub fn under_header(&self, row: &Row) -> Option<Result<LocatedSudoku>> {
        let header = self.header.as_ref().filter(|it| it.cells() == row.len())?;
        let stated = header.boxes.map(|[height, width]| {
            Boxes::new(height as i128, width as i128)
                .map_err(|fault| Fault::text(&fault.message, "correct the field `box`"))
        });
        Some(stated.transpose().and_then(|stated| {
            symbols::interpret(cells(row.cells(), row.len())?, self.boxes.or(stated))
        }))
    }

    pub fn record(&mut self, sudoku: Result<LocatedSudoku>, context: &mut Context) {
        context.advance();
        self.found.push(sudoku);
    }
}
