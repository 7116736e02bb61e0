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

    let Numbering { added_to_numbers, value_of_a } = numbering(&cells, side)?;
    let mut values = Vec::with_capacity(cells.len());
    for (symbol, place) in &cells {
        let value = match *symbol {
            Symbol::Blank => 0,
            Symbol::Number(number) => number.saturating_add(added_to_numbers),
            Symbol::Letter(letter) => letter + value_of_a,
        };
        if usize::from(value) > side {
            let what = if matches!(symbol, Symbol::Letter(_)) {
                "letter"
            } else {
                "number"
            };
            let message =
                format!("this {what} does not belong in a {side} x {side} sudoku");
            let hint = format!("use 1 to {side}, or `.` for a blank");
            return Err(Fault::text(message, hint).at(place.clone(), "here"));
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

/// How a grid's symbols stand for its values.
struct Numbering {
    added_to_numbers: u16,
    value_of_a: u16,
}

/// 1 to 9 and then letters, with 0 for a blank.
const FROM_ONE: Numbering = Numbering { added_to_numbers: 0, value_of_a: 10 };
/// 0 to 9 and then letters.
const FROM_ZERO: Numbering = Numbering { added_to_numbers: 1, value_of_a: 11 };
/// Letters alone.
const FROM_A: Numbering = Numbering { added_to_numbers: 0, value_of_a: 1 };

fn numbering(cells: &[Cell], side: usize) -> Result<Numbering> {
    let has =
        |wanted: &dyn Fn(Symbol) -> bool| cells.iter().any(|&(symbol, _)| wanted(symbol));
    if side < 10 {
        return Ok(FROM_ONE);
    }

    let is_zero = |symbol: Symbol| symbol == Symbol::Number(0);
    let has_zero = has(&is_zero);
    let has_blank = has(&|symbol| symbol == Symbol::Blank);
    let letter = cells.iter().find(|(symbol, _)| matches!(symbol, Symbol::Letter(_)));
    let ambiguous = |message: &str| {
        let (_, place) = letter
            .or_else(|| cells.iter().find(|(symbol, _)| is_zero(*symbol)))
            .unwrap_or(&cells[0]);
        let hint = format!(
            "write the values as numbers from 1 to {side}, between spaces, \
             with `.` for a blank"
        );
        let fault = Fault::new(Code::AmbiguousText, message, hint);
        Err(fault.at(place.clone(), "what does this stand for?"))
    };

    if letter.is_none() {
        if has_zero && has_blank {
            return ambiguous(
                "this grid has both zeros and other blanks, so 0 may be a value",
            );
        }
        return Ok(FROM_ONE);
    }

    let has_number = has(&|symbol| matches!(symbol, Symbol::Number(1..)));
    let has_late_letter = has(&|symbol| match symbol {
        Symbol::Letter(letter) => usize::from(letter) + 10 > side,
        _ => false,
    });
    if has_late_letter && !has_number {
        return Ok(FROM_A);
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
            ambiguous(&format!("this grid mixes the symbols of {forms}"))
        }
        (_, true) => Ok(FROM_ONE),
        (true, false) if zeros_repeat && !has_blank => Ok(FROM_ONE),
        (true, false) => Ok(FROM_ZERO),
        (false, false) => {
            let message = format!(
                "it cannot be told whether this grid uses {forms}: \
                 it has neither 0 nor {}",
                last(side - 10)
            );
            ambiguous(&message)
        }
    }
}
