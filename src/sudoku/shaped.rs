//! Makes a puzzle whose clues lie on given cells.
//!
//! The method is hill climbing with restarts, from a random grid towards fewer solutions.
//! A step redraws a few clues, and is kept unless it adds too many solutions.

use super::solver::solutions;
use super::{Boxes, Method, Sudoku, construct};
use crate::base::chance::{Chance, Seed};
use crate::base::control::Control;
use crate::base::fault::{Code, Fault, Result, bail};
use crate::base::limits::PUZZLE_SIDE;
use crate::base::progress::Goal;
use crate::base::words::counted;
use crate::puzzle::{Board, DistinctLines};

/// For a size of box, the fewest clues that can give one solution, where that is proved.
/// The 17 is by McGuire, Tugemann and Civario.
const FEWEST_CLUES: [([usize; 2], usize); 3] = [([2, 2], 4), ([2, 3], 8), ([3, 3], 17)];

/// Up to this side, solutions are quick enough to count by the thousand.
const LARGEST_COUNTED: usize = 9;
const MOST_COUNTED: usize = 1000;
/// A step may add solutions, up to a random share of those there were. This is the
/// largest such share, in tenths.
const SLACK: usize = 20;
/// After this many changes without a new best, the climb starts from another grid.
const PATIENCE: usize = 4000;
/// The limit on the work of all climbs. A unit is about one solution of a 9 × 9.
const MOST_WORK: usize = 15_000_000;
/// The work to start the solver for a 9 × 9. It grows as the cell count squared.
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
    let mut climber = HillClimber {
        lines: boxes.lines(),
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
        let start =
            construct(boxes, Method::Random, None, Some(seed))?.with_clues(is_clue);
        if let Some(puzzle) = climber.climb(start)? {
            return Ok(puzzle);
        }
    }
    bail!(NoAnswer,
        "no puzzle with one solution was found for this shape, and there may be none";
        hint: "add a few black squares, above all in the emptiest rows, columns and \
            boxes, or try another seed")
}

/// A simple proof that clues on these cells cannot give one solution, if there is one.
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
struct Ambiguity {
    /// The number of solutions, capped at `most_counted`.
    solutions: usize,
    /// The number of candidates that singles leave. It ranks the puzzles whose count of
    /// solutions is capped, and is 0 for the others.
    candidates: usize,
}

struct HillClimber<'a> {
    lines: DistinctLines,
    clue_cells: Vec<usize>,
    most_counted: usize,
    chance: Chance,
    work: usize,
    control: &'a Control,
}

impl HillClimber<'_> {
    /// Climbs to a puzzle with one solution, or gives up. `puzzle` must be solvable.
    fn climb(&mut self, mut puzzle: Sudoku) -> Result<Option<Sudoku>> {
        let solutions = self.count(&puzzle, self.most_counted)?;
        let mut now = self.ambiguity(&puzzle, solutions);
        let mut best = now;
        let mut since_best = 0;
        while now.solutions > 1 {
            if since_best > PATIENCE || self.work >= MOST_WORK {
                return Ok(None);
            }
            since_best += 1;

            let changed = self.changed(&puzzle)?;
            if changed != puzzle
                && let Some(ambiguity) = self.if_acceptable(&changed, now)?
            {
                puzzle = changed;
                now = ambiguity;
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

    fn ambiguity(&self, puzzle: &Sudoku, solutions: usize) -> Ambiguity {
        let candidates = if solutions < self.most_counted {
            0
        } else {
            open_candidates(&self.lines, puzzle)
        };
        Ambiguity { solutions, candidates }
    }

    /// The puzzle's ambiguity, unless it exceeds `now` by more than a random slack.
    fn if_acceptable(
        &mut self,
        puzzle: &Sudoku,
        now: Ambiguity,
    ) -> Result<Option<Ambiguity>> {
        let slack = self.chance.below(SLACK + 1);
        if now.solutions >= self.most_counted {
            if open_candidates(&self.lines, puzzle) > now.candidates + slack / 6 {
                return Ok(None);
            }
            let solutions = self.count(puzzle, self.most_counted)?;
            return Ok(Some(self.ambiguity(puzzle, solutions)));
        }

        let too_many =
            (now.solutions + now.solutions * slack / 10 + 1).min(self.most_counted);
        let solutions = self.count(puzzle, too_many)?;
        Ok((solutions < too_many).then(|| self.ambiguity(puzzle, solutions)))
    }

    /// Draws a few clues anew, each among the values that leave a solution.
    fn changed(&mut self, puzzle: &Sudoku) -> Result<Sudoku> {
        // Most steps redraw one or two clues. Dense clues can change only in larger sets.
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
            // The old value is tried last. Some value must fit, so the last needs no
            // test.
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

fn open_candidates(lines: &DistinctLines, puzzle: &Sudoku) -> usize {
    let mut board = Board::new(lines, &puzzle.cells);
    board.fill_singles();
    (0..puzzle.cells.len()).map(|cell| board.candidate_count(cell)).sum()
}
