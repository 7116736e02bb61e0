//! Makes a puzzle whose clues lie on given cells.
//!
//! It starts from a random grid, and climbs towards fewer solutions: a few clues are drawn
//! anew, and the change is kept unless it makes the puzzle much looser.

use super::singles::Board;
use super::solver::solutions;
use super::{Boxes, Method, Sudoku, construct};
use crate::base::chance::{Chance, Seed};
use crate::base::control::{Control, Goal};
use crate::base::fault::{Code, Fault, Result, bail};
use crate::base::limits::PUZZLE_SIDE;
use crate::base::words::counted;

/// The fewest clues that a side allows with its usual boxes, where that has been proved.
/// The 17 is by McGuire, Tugemann and Civario.
const FEWEST_CLUES: [([usize; 2], usize); 3] = [([2, 2], 4), ([2, 3], 8), ([3, 3], 17)];

/// Up to this side, solutions are quick enough to count by the thousand.
const LARGEST_COUNTED: usize = 9;
const MOST_COUNTED: usize = 1000;
/// A change of clues is kept even if it adds solutions, up to a random share of those
/// there were. That share is at most this many tenths.
const SLACK: usize = 20;
/// After this many changes without a new best, the climb starts from another grid.
const PATIENCE: usize = 4000;
/// The work of all climbs together, in about the time to find one solution of a 9 × 9.
const MOST_WORK: usize = 15_000_000;
/// The work to start the solver for a 9 × 9. It grows with the square of the cells.
const WORK_TO_START: usize = 10;

/// `is_clue` has an entry for each cell.
pub fn shaped(
    boxes: Boxes,
    is_clue: &[bool],
    seed: Seed,
    control: &Control,
) -> Result<Sudoku> {
    PUZZLE_SIDE.admit(boxes.side())?;
    if let Some(fault) = obstacle(boxes, is_clue) {
        return Err(fault);
    }

    let _meter = control.meter(Goal::Any);
    let mut climber = Climber {
        clue_cells: (0..is_clue.len()).filter(|&cell| is_clue[cell]).collect(),
        most_counted: if boxes.side() <= LARGEST_COUNTED {
            MOST_COUNTED
        } else {
            2
        },
        chance: Chance::new(seed),
        work: 0,
        control,
    };
    while climber.work < MOST_WORK {
        let seed = Seed::from(climber.chance.below(u32::MAX as usize) as u64);
        let mut start = construct(boxes, Method::Random, None, Some(seed))?;
        for (cell, &is_clue) in start.cells.iter_mut().zip(is_clue) {
            *cell *= u16::from(is_clue);
        }
        if let Some(puzzle) = climber.climb(start)? {
            return Ok(puzzle);
        }
    }
    bail!(NoAnswer,
        "no puzzle with one solution was found for this shape, and there may be none";
        hint: "add a few black squares, above all in the emptiest rows, columns and \
            boxes, or try another seed")
}

/// A plain reason why these clues cannot leave one solution.
fn obstacle(boxes: Boxes, is_clue: &[bool]) -> Option<Fault> {
    let side = boxes.side();
    let refusal = |reason: String, hint: &str| {
        let message = format!("no puzzle has this shape: {reason}");
        Some(Fault::new(Code::NoAnswer, message, hint))
    };

    let directions = [
        ("rows", "band", 0, boxes.height),
        ("columns", "stack", side, boxes.width),
    ];
    for (lines, group, first_unit, in_a_group) in directions {
        let is_empty =
            |&line: &usize| boxes.cells_of(first_unit + line).all(|cell| !is_clue[cell]);
        let empty: Vec<usize> = (0..side).filter(is_empty).collect();
        // With boxes one line thick, the groups themselves can change places.
        let can_swap = |pair: &&[usize]| {
            in_a_group == 1 || pair[0] / in_a_group == pair[1] / in_a_group
        };
        if let Some(&[a, b]) = empty.windows(2).find(can_swap) {
            let place = if in_a_group > 1 {
                format!(" and in one {group} of boxes")
            } else {
                String::new()
            };
            let reason = format!(
                "{lines} {} and {} are both empty{place}, so any solution could swap them",
                a + 1,
                b + 1,
            );
            return refusal(reason, "put a black square in one of them");
        }
    }

    let usual = [boxes.height.min(boxes.width), boxes.height.max(boxes.width)];
    let proved = FEWEST_CLUES.iter().find(|&&(size, _)| size == usual);
    // Two values that no clue shows could be swapped.
    let fewest = proved.map_or(side - 1, |&(_, fewest)| fewest);
    let clues = is_clue.iter().filter(|&&is_clue| is_clue).count();
    if clues >= fewest {
        return None;
    }
    let reason = format!(
        "it has {}, and a sudoku of this size needs at least {fewest} clues",
        counted(clues, "black square"),
    );
    refusal(reason, "add black squares")
}

/// How far a puzzle is from having one solution. Less is nearer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Looseness {
    /// Counted only so far.
    solutions: usize,
    /// The candidates that singles leave. They decide among puzzles with too many solutions
    /// to count, and are otherwise 0.
    candidates: usize,
}

struct Climber<'a> {
    clue_cells: Vec<usize>,
    most_counted: usize,
    chance: Chance,
    work: usize,
    control: &'a Control,
}

impl Climber<'_> {
    /// The start must have a solution, and so then has every puzzle on the way.
    fn climb(&mut self, mut puzzle: Sudoku) -> Result<Option<Sudoku>> {
        let solutions = self.count(&puzzle, self.most_counted)?;
        let mut now = self.looseness(&puzzle, solutions);
        let mut best = now;
        let mut since_best = 0;
        while now.solutions > 1 {
            if since_best > PATIENCE || self.work >= MOST_WORK {
                return Ok(None);
            }
            since_best += 1;

            let changed = self.changed(&puzzle)?;
            if changed != puzzle
                && let Some(looseness) = self.if_acceptable(&changed, now)?
            {
                puzzle = changed;
                now = looseness;
            }
            if now < best {
                best = now;
                since_best = 0;
            }
        }
        Ok(Some(puzzle))
    }

    fn count(&mut self, puzzle: &Sudoku, most: usize) -> Result<usize> {
        self.control.check()?;
        let found = solutions(puzzle, most, self.control)?.len();
        let scale = match puzzle.cells.len() {
            81 => 1,
            cells => cells.saturating_pow(2) / 300 + 4,
        };
        self.work = self
            .work
            .saturating_add((WORK_TO_START + found).saturating_mul(scale));
        Ok(found)
    }

    fn looseness(&self, puzzle: &Sudoku, solutions: usize) -> Looseness {
        let candidates = if solutions < self.most_counted {
            0
        } else {
            open_candidates(puzzle)
        };
        Looseness { solutions, candidates }
    }

    /// Counting stops as soon as the change is seen to be too much worse.
    fn if_acceptable(
        &mut self,
        puzzle: &Sudoku,
        now: Looseness,
    ) -> Result<Option<Looseness>> {
        let slack = self.chance.below(SLACK + 1);
        if now.solutions >= self.most_counted {
            if open_candidates(puzzle) > now.candidates + slack / 6 {
                return Ok(None);
            }
            let solutions = self.count(puzzle, self.most_counted)?;
            return Ok(Some(self.looseness(puzzle, solutions)));
        }

        let too_many =
            (now.solutions + now.solutions * slack / 10 + 1).min(self.most_counted);
        let solutions = self.count(puzzle, too_many)?;
        Ok((solutions < too_many).then(|| self.looseness(puzzle, solutions)))
    }

    /// Draws a few clues anew, each among the values that leave a solution.
    fn changed(&mut self, puzzle: &Sudoku) -> Result<Sudoku> {
        // Mostly one or two, but where clues are dense it takes more to change any.
        let mut count = 1;
        while count < self.clue_cells.len() && self.chance.below(2) == 0 {
            count += 1 + count / 2;
        }
        self.chance.shuffle(&mut self.clue_cells);
        let cells: Vec<usize> = self.clue_cells.iter().copied().take(count).collect();

        let mut changed = puzzle.clone();
        for &cell in &cells {
            changed.cells[cell] = 0;
        }
        for &cell in &cells {
            let mut options = changed.options_for(cell);
            self.chance.shuffle(&mut options);
            // The old value comes last, and one of the values must do.
            options.sort_by_key(|&value| value == puzzle.cells[cell]);
            for (tried, &value) in (1..).zip(&options) {
                changed.cells[cell] = value;
                if tried == options.len() || self.count(&changed, 1)? > 0 {
                    break;
                }
            }
        }
        self.work += puzzle.cells.len() / 2;
        Ok(changed)
    }
}

fn open_candidates(puzzle: &Sudoku) -> usize {
    let mut board = Board::new(puzzle);
    board.fill_singles();
    (0..puzzle.cells.len())
        .map(|cell| board.candidate_count(cell) as usize)
        .sum()
}
