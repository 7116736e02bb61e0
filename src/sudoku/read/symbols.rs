//! Decides what the zeros and letters of one grid mean, and checks its values.

use super::LocatedSudoku;
use super::cells::{Cell, Symbol};
use crate::base::fault::{Code, Fault, Result, bail};
use crate::base::limits::BOX;
use crate::read::layout::two_readings;
use crate::sudoku::{Boxes, Sudoku};

pub fn interpret(mut cells: Vec<Cell>, boxes: Option<Boxes>) -> Result<LocatedSudoku> {
    let side = BOX.admit(cells.len().isqrt())?;
    let boxes = boxes.unwrap_or_else(|| Boxes::for_side(side));
    if boxes.side() != side || side * side != cells.len() {
        bail!(BadText, "this grid has {} cells, but its box of {} × {} needs {}",
            cells.len(), boxes.height, boxes.width, boxes.side().pow(2);
            hint: "correct `box:`, or leave it out";
            at(cells[0].1.clone(), "it starts here"));
    }

    settle_x(&mut cells, side)?;
    let SymbolValues { added_to_numbers, value_of_a } = symbol_values(&cells, side)?;
    let mut values = Vec::with_capacity(cells.len());
    for (symbol, place) in &cells {
        let value = match *symbol {
            Symbol::Blank => 0,
            Symbol::Number(number) => number.saturating_add(added_to_numbers),
            Symbol::Letter(letter, _) => u16::from(letter) + value_of_a,
        };
        if usize::from(value) > side {
            let what = if matches!(symbol, Symbol::Letter(..)) {
                "letter"
            } else {
                "number"
            };
            bail!(BadText, "this {what} does not belong in a {side} × {side} sudoku";
                hint: "use 1 to {side}, or `.` for a blank"; at(place.clone(), "here"));
        }
        values.push(value);
    }
    Ok(LocatedSudoku {
        sudoku: Sudoku { boxes, cells: values },
        places: cells
            .iter()
            .map(|(_, place)| place.start as u32..place.end as u32)
            .collect(),
    })
}

/// X is a blank, except in a grid so large that its letters go as far as X. There it is a
/// value if it has the case of the other letters.
fn settle_x(cells: &mut [Cell], side: usize) -> Result<()> {
    const X: u8 = b'X' - b'A';
    let symbols = || cells.iter().map(|&(symbol, _)| symbol);
    if !symbols().any(|symbol| matches!(symbol, Symbol::Letter(X, _))) {
        return Ok(());
    }

    let has_numbers = symbols().any(|symbol| matches!(symbol, Symbol::Number(1..)));
    let value_of_x = usize::from(X) + if has_numbers { 10 } else { 1 };
    let x_as_value = symbols().find_map(|symbol| match symbol {
        Symbol::Letter(letter, case) if letter != X && value_of_x <= side => {
            Some(Symbol::Letter(X, case))
        }
        _ => None,
    });
    for (symbol, _) in cells.iter_mut() {
        if matches!(symbol, Symbol::Letter(X, _)) && Some(*symbol) != x_as_value {
            *symbol = Symbol::Blank;
        }
    }

    let is_x = |cell: &&Cell| Some(cell.0) == x_as_value;
    let has_blanks = cells
        .iter()
        .any(|cell| matches!(cell.0, Symbol::Blank | Symbol::Number(0)));
    match cells.chunks(side).find_map(|row| row.iter().filter(is_x).nth(1)) {
        Some((_, place)) if !has_blanks => {
            let fault =
                two_readings("X", ["a blank", "a value"], "write `.` for a blank");
            Err(fault.at(place.clone(), "it comes twice in this row"))
        }
        _ => Ok(()),
    }
}

/// In a grid without letters 0 is a blank. Fails if 0 could as well be the lowest value.
fn require_counting_from_one(cells: &[Cell], side: usize) -> Result<()> {
    let is_zero = |cell: &&Cell| cell.0 == Symbol::Number(0);
    let has = |wanted: Symbol| cells.iter().any(|cell| cell.0 == wanted);
    let Some((_, place)) = cells.iter().find(is_zero) else {
        return Ok(());
    };
    if side < 4 || has(Symbol::Number(side as u16)) && (side < 10 || !has(Symbol::Blank))
    {
        return Ok(());
    }

    let has_one_to_a_row =
        cells.chunks(side).all(|row| row.iter().filter(is_zero).count() == 1);
    if !has(Symbol::Blank) && !has_one_to_a_row {
        return Ok(());
    }
    let hint =
        format!("write the values as numbers from 1 to {side}, with `.` for a blank");
    let fault = two_readings("0", ["a blank", "the lowest value"], &hint);
    Err(fault.at(place.clone(), "here"))
}

/// How a grid's symbols stand for its values.
struct SymbolValues {
    added_to_numbers: u16,
    value_of_a: u16,
}

/// 1 to 9 and then letters, with 0 for a blank.
const FROM_ONE: SymbolValues = SymbolValues { added_to_numbers: 0, value_of_a: 10 };
/// 0 to 9 and then letters.
const FROM_ZERO: SymbolValues = SymbolValues { added_to_numbers: 1, value_of_a: 11 };
/// Letters alone.
const FROM_A: SymbolValues = SymbolValues { added_to_numbers: 0, value_of_a: 1 };

fn symbol_values(cells: &[Cell], side: usize) -> Result<SymbolValues> {
    let has =
        |wanted: &dyn Fn(Symbol) -> bool| cells.iter().any(|&(symbol, _)| wanted(symbol));
    let Some((_, place)) =
        cells.iter().find(|(symbol, _)| matches!(symbol, Symbol::Letter(..)))
    else {
        return require_counting_from_one(cells, side).map(|()| FROM_ONE);
    };
    let has_number = has(&|symbol| matches!(symbol, Symbol::Number(1..)));
    if side < 10 {
        return Ok(if has_number { FROM_ONE } else { FROM_A });
    }

    let is_zero = |symbol: Symbol| symbol == Symbol::Number(0);
    let has_zero = has(&is_zero);
    let has_blank = has(&|symbol| symbol == Symbol::Blank);
    let ambiguous = |message: &str| {
        let hint = format!(
            "write the values as numbers from 1 to {side}, between spaces, \
             with `.` for a blank"
        );
        let fault = Fault::new(Code::AmbiguousText, message, hint);
        Err(fault.at(place.clone(), "what does this stand for?"))
    };

    let has_late_letter = has(&|symbol| match symbol {
        Symbol::Letter(letter, _) => usize::from(letter) + 10 > side,
        _ => false,
    });
    if has_late_letter && !has_number {
        return Ok(FROM_A);
    }

    let has_highest = has(&|symbol| match symbol {
        Symbol::Letter(letter, _) => usize::from(letter) + 10 == side,
        _ => false,
    });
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
