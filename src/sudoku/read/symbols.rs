//! Decides what the zeros and letters of one grid mean, and checks its values.

use super::Located;
use super::line::{Cell, Symbol};
use crate::fault::{Code, Fault, Result};
use crate::limits::BOX;
use crate::sudoku::{Boxes, Sudoku};

pub fn interpret(cells: Vec<Cell>, boxes: Option<Boxes>) -> Result<Located> {
    let side = BOX.admit(cells.len().isqrt())?;
    let boxes = boxes.unwrap_or_else(|| Boxes::for_side(side));
    if boxes.side() != side || side * side != cells.len() {
        let message = format!(
            "this grid has {} cells, but its box of {} x {} needs {}",
            cells.len(),
            boxes.height,
            boxes.width,
            boxes.side().pow(2)
        );
        return Err(Fault::text(message, "correct `box:`, or leave it out")
            .at(cells[0].1.clone(), "it starts here"));
    }
    let (from_zero, first_letter) = numbering(&cells, side)?;
    let mut values = Vec::with_capacity(cells.len());
    for (symbol, place) in &cells {
        let value = match *symbol {
            Symbol::Blank => 0,
            Symbol::Number(number) => number.saturating_add(from_zero.into()),
            Symbol::Letter(letter) => letter + first_letter,
        };
        if usize::from(value) > side {
            let what = if matches!(symbol, Symbol::Letter(_)) {
                "letter"
            } else {
                "number"
            };
            let message =
                format!("this {what} does not belong in a {side} x {side} sudoku");
            return Err(Fault::text(
                message,
                format!("use 1 to {side}, or `.` for a blank"),
            )
            .at(place.clone(), "here"));
        }
        values.push(value);
    }
    Ok(Located {
        sudoku: Sudoku { boxes, cells: values },
        places: cells
            .iter()
            .map(|(_, place)| place.start as u32..place.end as u32)
            .collect(),
    })
}

/// Whether 0 is the lowest value rather than a blank, and the value of A.
fn numbering(cells: &[Cell], side: usize) -> Result<(bool, u16)> {
    let has =
        |wanted: &dyn Fn(Symbol) -> bool| cells.iter().any(|&(symbol, _)| wanted(symbol));
    if side < 10 {
        return Ok((false, 10));
    }
    let is_zero = |symbol: Symbol| symbol == Symbol::Number(0);
    let (has_zero, has_blank) = (has(&is_zero), has(&|symbol| symbol == Symbol::Blank));
    let letter = cells.iter().find(|(symbol, _)| matches!(symbol, Symbol::Letter(_)));
    let ambiguous = |message: &str, hint: &str| {
        let place = letter
            .or_else(|| cells.iter().find(|(symbol, _)| is_zero(*symbol)))
            .unwrap_or(&cells[0]);
        Err(Fault::new(Code::AmbiguousText, message, hint)
            .at(place.1.clone(), "what does this stand for?"))
    };
    let numbers = format!(
        "write the values as numbers from 1 to {side}, between spaces, with `.` for a blank"
    );
    if letter.is_none() {
        return match has_zero && has_blank {
            true => ambiguous(
                "this grid has both zeros and other blanks, so 0 may be a value",
                &numbers,
            ),
            false => Ok((false, 10)),
        };
    }
    if !has(&|symbol| matches!(symbol, Symbol::Number(1..)))
        && has(
            &|symbol| matches!(symbol, Symbol::Letter(letter) if usize::from(letter) + 10 > side),
        )
    {
        return Ok((false, 1));
    }
    let has_highest = has(&|symbol| symbol == Symbol::Letter(side as u16 - 10));
    let zeros_repeat = cells
        .chunks(side)
        .any(|row| row.iter().filter(|(symbol, _)| is_zero(*symbol)).count() > 1);
    let last = |count: usize| char::from(b'A' + (count as u8).min(25));
    let forms = format!(
        "0-9A-{} or 1-9A-{}",
        last(side.saturating_sub(11)),
        last(side - 10)
    );
    match (has_zero, has_highest) {
        (true, true) if has_blank => {
            ambiguous(&format!("this grid mixes the symbols of {forms}"), &numbers)
        }
        (_, true) => Ok((false, 10)),
        (true, false) if zeros_repeat && !has_blank => Ok((false, 10)),
        (true, false) => Ok((true, 11)),
        (false, false) => {
            let message = format!(
                "it cannot be told whether this grid uses {forms}: it has neither 0 nor {}",
                last(side - 10)
            );
            ambiguous(&message, &numbers)
        }
    }
}
