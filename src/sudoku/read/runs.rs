//! Reads puzzles that are written as one run of characters, among other text on a line.

use super::cells::{Cell, LONGEST_ROW, Symbol, cells};
use crate::base::fault::{Result, bail};
use crate::base::words::counted;
use crate::read::{Field, is_space};

/// The puzzles on a line, or none if it has no run. A full grid beside a puzzle is its
/// solution. Shorter words are names, ratings or the rest of a web address.
pub fn puzzles(line: Field) -> Result<Vec<Vec<Cell>>> {
    if line.text.len() <= LONGEST_ROW {
        return Ok(Vec::new());
    }
    let is_address = line.text.contains("://");
    let ends_run = |c: char| {
        let ends_path = is_address && matches!(c, '?' | '#');
        is_space(c)
            || c.is_control()
            || ends_path
            || !c.is_ascii_alphanumeric() && c != '.' && ",;:|\"'=&/[]{}()<>".contains(c)
    };
    let mut grids: Vec<Vec<Cell>> = Vec::new();
    for run in line.split(ends_run).filter(is_run) {
        match grids_in(run) {
            Ok(found) => grids.extend(found),
            // A long number after a puzzle is no puzzle if it has hardly a blank.
            Err(_)
                if !grids.is_empty()
                    && run.text.matches(['.', '0']).count() * 4 < run.text.len() => {}
            Err(fault) => return Err(fault),
        }
    }

    let is_puzzle =
        |grid: &Vec<Cell>| grid.iter().any(|(symbol, _)| is_blank(*symbol, grid.len()));
    if grids.iter().any(is_puzzle) {
        grids.retain(is_puzzle);
    }
    Ok(grids)
}

/// Whether a symbol is a blank. Above 9 × 9, a zero or a letter may be a value.
fn is_blank(symbol: Symbol, cells: usize) -> bool {
    symbol == Symbol::Blank
        || cells <= 81 && matches!(symbol, Symbol::Number(0) | Symbol::Letter(..))
}

fn is_run(word: &Field) -> bool {
    if word.text.len() <= LONGEST_ROW {
        return false;
    }
    let is_cell_like = |c: &char| !c.is_lowercase() || *c == 'x';
    let has_digits = || word.text.matches(|c: char| c.is_ascii_digit()).count() > 16;
    word.text.chars().filter(is_cell_like).count() > LONGEST_ROW
        || word.text.len() == 81 && has_digits()
}

fn grids_in(run: Field) -> Result<Vec<Vec<Cell>>> {
    let characters = without_moves(run);
    let tail = characters
        .get(81)
        .map_or("", |first| &run.text[first.start - run.start..]);
    let (taken, each) = match characters.len() {
        length @ (36 | 49 | 64 | 81 | 100 | 144 | 225 | 256 | 400 | 625) => {
            (length, length)
        }
        // What touches the 81st character may be the solution, or a rating.
        162 => (162, 81),
        _ if is_rating(tail) => (81, 81),
        length => {
            let cells = counted(length, "cell");
            bail!(BadText, "this line has {cells}, which is no whole puzzle";
                hint: "a 9 × 9 puzzle on one line has 81; put a space before anything \
                    that follows it";
                at(run.range(), "here"));
        }
    };
    let grids = characters[..taken].chunks(each);
    grids.map(|grid| cells(grid.iter().copied(), each)).collect()
}

/// HoDoKu marks the digits that a player has placed with `+`. They are no clues.
fn without_moves(run: Field<'_>) -> Vec<Field<'_>> {
    let mut cells = Vec::with_capacity(run.text.len());
    let mut characters = run.characters();
    while let Some(mut next) = characters.next() {
        if next.text == "+"
            && let Some(placed) = characters.next()
            && placed.is_digits()
        {
            next = placed.part(&placed.text[..0]);
        }
        cells.push(next);
    }
    cells
}

/// Whether a text is a rating of difficulty, such as `7.2`, or the `ED` of `ED=9.0`.
fn is_rating(text: &str) -> bool {
    let is_name = text.len() > 1 && text.chars().all(|c| c.is_ascii_uppercase());
    let has_inner_point =
        text.contains('.') && !text.starts_with('.') && !text.ends_with('.');
    is_name || has_inner_point && text.parse::<f32>().is_ok_and(|rating| rating < 13.0)
}
