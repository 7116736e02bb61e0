//! Built-ins that set puzzles, and grade them.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::call::{Call, Outcome};
use super::convert::{FromValue, from_value};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::sudokus::{BoxSize, Riddle, solution_of};
use crate::base::chance::Seed;
use crate::base::fault::{Result, bail};
use crate::base::limits::PUZZLE_SIDE;
use crate::eval::value::{
    FieldNames, List, Meaning, Members, Record, SudokuValue, Value,
};
use crate::grid::{Grid, Symmetry};
use crate::puzzle::{self, Difficulty, Entry, Level, Recipe, SolvableBy, Step};
use crate::search::Counting;
use crate::sudoku::{self, Boxes, Sudoku};
use crate::tiling::Picture;

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("puzzle")
            .form(
                [
                    Positional("source"),
                    Named("seed"),
                    Named("symmetry"),
                    Named("solvable_by"),
                    Named("level"),
                    Named("min_clues"),
                    Named("box"),
                ],
                puzzle,
            )
            .summary(
                "A puzzle with one solution: a full sudoku, or the member of a \
                 collection that `pick` gives. From a picture, it is a sudoku with clues \
                 on the black squares. `symmetry` defaults to `rotate180`. Without a \
                 `level`, `solvable_by` defaults to `search`, and to `singles` for a sudoku \
                 above 16 × 16.",
            )
            .example(
                "puzzle(sudoku(box: 3, method: random, seed: 1), seed: 1, level: medium)",
            ),
        Builtin::new("level")
            .form([Positional("sudoku")], level)
            .summary(
                "`easy`, `medium`, `hard` or `fiendish`, by the techniques that the \
                 puzzle takes. It is a sudoku, or a collection that has one member.",
            )
            .example(r#"level(sudoku("1.....2..3.....4"))"#),
        Builtin::new("steps")
            .form([Positional("sudoku")], steps)
            .summary(
                "A table of the whole solution of a sudoku, or of a collection that has \
                 one member, with the simplest step first. Its fields \
                 are `technique`, `placed`, `removed` and `why`.",
            )
            .example(r#"steps(sudoku("1.....2..3.....4")).first().why"#),
    ]
}

/// What a puzzle is made from.
enum PuzzleSource {
    Solution(Arc<SudokuValue>),
    Picture(Arc<Picture>),
    Collection(Arc<Members>),
}

from_value!(
    PuzzleSource,
    "a sudoku, a picture or a collection",
    |value| {
        match value.content() {
            Value::Collection(members) => Some(Self::Collection(members.clone())),
            other => FromValue::from_value(other)
                .map(Self::Picture)
                .or_else(|| FromValue::from_value(other).map(Self::Solution)),
        }
    }
);

impl PuzzleSource {
    /// Refuses the first of the given fields that means nothing for this source.
    fn check_fields(&self, fields: &[(&'static str, bool)]) -> Result<()> {
        let (taken, noun, why): (&[&str], _, _) = match self {
            Self::Solution(_) => (
                &["symmetry", "solvable_by", "level", "min_clues"],
                "a sudoku",
                "the sudoku has its own boxes",
            ),
            Self::Picture(_) => (
                &["box"],
                "a picture",
                "the picture sets the clues, and other seeds give other levels",
            ),
            Self::Collection(_) => (
                &["symmetry", "solvable_by", "level", "min_clues"],
                "a collection",
                "state its boxes with `distinct(boxes(…))`",
            ),
        };
        for (field, is_given) in fields {
            if *is_given && !taken.contains(field) {
                bail!(BadValue, "a puzzle that is made from {noun} takes no `{field}`";
                    hint: "leave it out: {why}"; in_field(field));
            }
        }
        Ok(())
    }
}

#[allow(clippy::too_many_arguments, reason = "each is a field of the built-in")]
fn puzzle(
    call: &mut Call,
    source: PuzzleSource,
    seed: Seed,
    symmetry: Option<Symmetry>,
    solvable_by: Option<SolvableBy>,
    level: Option<Level>,
    min_clues: Option<usize>,
    size: Option<BoxSize>,
) -> Outcome {
    source.check_fields(&[
        ("symmetry", symmetry.is_some()),
        ("solvable_by", solvable_by.is_some()),
        ("level", level.is_some()),
        ("min_clues", min_clues.is_some()),
        ("box", size.is_some()),
    ])?;
    let recipe = |cells: usize| -> Result<Recipe> {
        Ok(Recipe {
            symmetry: symmetry.unwrap_or_default(),
            difficulty: difficulty(level, solvable_by)?,
            min_clues: checked_min_clues(min_clues, cells)?,
        })
    };

    match source {
        PuzzleSource::Solution(solution) => {
            let recipe = recipe(solution.grid.cells.len())?;
            Ok(sudoku::puzzle(&solution.grid, seed, recipe, call.control)?.into())
        }
        PuzzleSource::Picture(picture) => {
            picture.require_certain("a puzzle")?;
            Ok(from_picture(call, &picture, seed, size)?.into())
        }
        PuzzleSource::Collection(members) => {
            let collection = &members.collection;
            let recipe = recipe(collection.shape.cells())?;
            match puzzle::set_from(collection, seed, recipe, call.control)? {
                Some(mut puzzle) => {
                    puzzle.is_variant = true;
                    Ok(puzzle.into())
                }
                None => Err(members.no_members(call.span, call.control)?.into()),
            }
        }
    }
}

fn difficulty(
    level: Option<Level>,
    test: Option<SolvableBy>,
) -> Result<Option<Difficulty>> {
    if level.is_some() && test.is_some() {
        bail!(BadValue, "a level already says how the puzzle can be solved";
            hint: "leave this field out; the level `easy` is the one that singles finish";
            in_field("solvable_by"));
    }
    Ok(level.map(Difficulty::Exactly).or(test.map(Difficulty::AtMost)))
}

fn checked_min_clues(min_clues: Option<usize>, cells: usize) -> Result<usize> {
    let clues = min_clues.unwrap_or(0);
    if clues > cells {
        bail!(BadValue, "that is more clues than the grid's {cells} cells";
            hint: "ask for fewer"; in_field("min_clues"));
    }
    Ok(clues)
}

fn from_picture(
    call: &Call,
    picture: &Picture,
    seed: Seed,
    size: Option<BoxSize>,
) -> Outcome<Sudoku> {
    let [side, width] = picture.size();
    if side != width {
        bail!(BadValue, "a sudoku is square, but this picture is {side} × {width}";
            hint: "give it as many rows as columns"; in_field("source"));
    }
    PUZZLE_SIDE.admit(side).map_err(|fault| fault.in_field("source"))?;

    let boxes = size.map_or(Ok(Boxes::for_side(side)), BoxSize::checked)?;
    if boxes.side() != side {
        bail!(BadValue,
            "this box makes a side of {}, but the picture's is {side}", boxes.side();
            hint: "the height and the width of a box must multiply to the side";
            in_field("box"));
    }
    let is_clue: Vec<bool> = (0..side * side)
        .map(|cell| picture.is_black(cell / side, cell % side))
        .collect();
    Ok(sudoku::shaped(boxes, &is_clue, seed, call.control)
        .map_err(|fault| fault.in_field("source"))?)
}

/// Refuses a collection that has not exactly one member.
fn require_one_member(call: &Call, members: &Members) -> Outcome<()> {
    match members.collection.count(Counting::up_to(2), call.control)?.to_u8() {
        Some(0) => Err(members.no_members(call.span, call.control)?.into()),
        Some(1) => Ok(()),
        _ => {
            bail!(NoAnswer, "this collection has more than one member, so it is no puzzle yet";
            hint: "add its clues, with `.where(matches(…))`; `take(2)` shows two members")
        }
    }
}

fn level(call: &mut Call, riddle: Riddle) -> Outcome {
    let level = match &riddle {
        Riddle::Sudoku(sudoku) => {
            solution_of(call, sudoku)?;
            sudoku::level(&sudoku.grid, call.control)?
        }
        Riddle::Collection(members) => {
            require_one_member(call, members)?;
            let rules = puzzle::rules_of(&members.collection)?;
            puzzle::level(&rules, &rules.givens, call.control)?
        }
    };
    Ok(Value::term(Meaning::Level(level), level.name().into()))
}

fn steps(call: &mut Call, riddle: Riddle) -> Outcome<List> {
    let steps = match &riddle {
        Riddle::Sudoku(sudoku) => {
            let solution = solution_of(call, sudoku)?.cells;
            let rules = sudoku.grid.boxes.rules();
            puzzle::steps(&rules, &sudoku.grid.cells, &solution, call.control)?
        }
        Riddle::Collection(members) => {
            require_one_member(call, members)?;
            let rules = puzzle::rules_of(&members.collection)?;
            let member = members.collection.find(None, call.control)?;
            let solution = rules.filled(member.iter().flat_map(Grid::values).flatten());
            puzzle::steps(&rules, &rules.givens, &solution, call.control)?
        }
    };
    let names: FieldNames =
        ["technique", "placed", "removed", "why"].map(String::from).into();
    let mut table = List::default();
    for step in steps {
        table.push(record_of(step, &names)?.into())?;
    }
    Ok(table)
}

fn record_of(step: Step, names: &FieldNames) -> Result<Record> {
    let list_of = |entries: &[Entry]| -> Result<Value> {
        let items = entries.iter().map(|entry| {
            let position = entry.position.iter().map(|&at| Value::from(at + 1));
            Ok(List::of(position.chain([Value::Integer(entry.number.into())]))?.into())
        });
        Ok(List::of(items.collect::<Result<Vec<Value>>>()?)?.into())
    };
    let values = vec![
        Value::text(step.technique.into())?,
        list_of(&step.placed)?,
        list_of(&step.removed)?,
        Value::text(step.why)?,
    ];
    let mut record = Record::new(names.clone(), values)?;
    record.wording = Some(entries_in_words);
    Ok(record)
}

/// The words for a field of a step, if it is one of the two lists of entries.
fn entries_in_words(field: &Value) -> Option<String> {
    let entry_of = |item: Value| {
        let numbers = item.as_list()?.iter().map(|it| i128::from_value(&it));
        let numbers: Vec<i128> = numbers.collect::<Option<_>>()?;
        let (&number, position) = numbers.split_last()?;
        let position = position.iter().map(|&at| at as usize - 1).collect();
        Some(Entry { position, number: number as i64 })
    };
    let entries: Vec<Entry> =
        field.as_list()?.iter().map(entry_of).collect::<Option<_>>()?;
    Some(puzzle::in_words(&entries))
}
