//! Random grids in random dresses. Each must come back equal or be refused, and never
//! come back different.

mod dress;

use dress::{Dress, Table};
use gridlang::Script;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const ROUNDS: usize = 700;

pub struct Dice(ChaCha8Rng);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn shuffled(&mut self, count: usize) -> Vec<usize> {
        let mut left: Vec<usize> = (0..count).collect();
        (0..count).map(|_| left.swap_remove(self.below(left.len()))).collect()
    }
}

/// What a reader makes of a text, as it prints. `None` if it refuses.
fn read(reader: &str, text: &str) -> Option<String> {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    let escaped = escaped.replace('{', "\\{").replace('}', "\\}");
    match Script::new(format!("print {reader}(\"{escaped}\")")).run() {
        Ok(report) => Some(report.printed().into()),
        Err(error) => {
            assert!(error.to_string().contains("-text"), "{error}\n{text}");
            None
        }
    }
}

/// The cells of a printed value, row by row.
fn cells_of(printed: &str, reader: &str) -> Vec<Vec<String>> {
    let rows = printed.lines().filter(|line| !line.is_empty());
    let cells = |row: &str| match reader {
        "picture" => row.chars().map(|mark| u8::from(mark == '#').to_string()).collect(),
        _ => row.split_whitespace().map(String::from).collect(),
    };
    rows.map(cells).collect()
}

/// Asserts that nothing is misread, and that at least nine in ten are read.
fn try_dresses(
    reader: &str,
    blanks: &[&str],
    mut make: impl FnMut(&mut Dice) -> Vec<Table>,
) {
    let dice = &mut Dice::new(1);
    let mut refused = Vec::new();
    for _ in 0..ROUNDS {
        let tables = make(dice);
        let text = Dress::random(dice, blanks).write(&tables);
        match read(reader, &text) {
            Some(printed) => {
                assert_eq!(cells_of(&printed, reader), tables.concat(), "{text}")
            }
            None => refused.push(text),
        }
    }
    assert!(
        refused.len() < ROUNDS / 10,
        "{}:\n{}",
        refused.len(),
        refused[..6].join("\n====\n")
    );
}

fn table(sides: [usize; 2], mut cell: impl FnMut(usize, usize) -> String) -> Table {
    (0..sides[0])
        .map(|row| (0..sides[1]).map(|column| cell(row, column)).collect())
        .collect()
}

fn latin(dice: &mut Dice, order: usize, lowest: usize) -> Table {
    let [rows, columns] = [(); 2].map(|()| dice.shuffled(order));
    table([order; 2], |row, column| {
        ((rows[row] + columns[column]) % order + lowest).to_string()
    })
}

fn any_numbers(dice: &mut Dice, sides: [usize; 2]) -> Table {
    let range = dice.pick(&[10, 100, 2000]);
    table(sides, |_, _| (dice.below(range) as i64 - 4).to_string())
}

fn with_blanks(dice: &mut Dice, mut table: Table, one_in: usize) -> Table {
    for cell in table.iter_mut().flatten().filter(|_| dice.one_in(one_in)) {
        *cell = ".".into();
    }
    table
}

#[test]
fn sudokus_come_back() {
    try_dresses("sudokus", &[".", "0", "", "-", "-1", "_", "x"], |dice| {
        let [height, width] =
            dice.pick(&[[2, 3], [3, 3], [3, 3], [3, 3], [3, 4], [4, 4]]);
        let side = height * width;
        let puzzles = (0..dice.pick(&[1, 1, 2])).map(|_| {
            let values = dice.shuffled(side);
            let full = table([side; 2], |row, column| {
                let place = (row % height * width + row / height + column) % side;
                (values[place] + 1).to_string()
            });
            with_blanks(dice, full, 2)
        });
        puzzles.collect()
    });
}

#[test]
fn a_square_comes_back() {
    try_dresses("square", &[".", "_", ""], |dice| {
        let order = 3 + dice.below(7);
        let lowest = dice.below(2);
        vec![match dice.below(3) {
            0 => latin(dice, order, lowest),
            1 => any_numbers(dice, [order; 2]),
            _ => {
                let full = any_numbers(dice, [order; 2]);
                with_blanks(dice, full, 6)
            }
        }]
    });
}

#[test]
fn squares_come_back() {
    try_dresses("squares", &["."], |dice| {
        let order = 3 + dice.below(7);
        let lowest = dice.below(2);
        (0..1 + dice.below(5)).map(|_| latin(dice, order, lowest)).collect()
    });
}

#[test]
fn a_cube_comes_back() {
    try_dresses("cube", &["."], |dice| {
        let order = 3 + dice.below(3);
        (0..order).map(|_| any_numbers(dice, [order; 2])).collect()
    });
}

#[test]
fn a_picture_comes_back() {
    try_dresses("picture", &["."], |dice| {
        let sides = [3 + dice.below(10), 3 + dice.below(10)];
        vec![table(sides, |_, _| dice.below(2).to_string())]
    });
}

/// A lost cell or a word in place of one must never go unnoticed.
#[test]
fn damaged_squares_are_refused() {
    let dice = &mut Dice::new(2);
    for _ in 0..ROUNDS {
        let order = 3 + dice.below(5);
        let mut tables: Vec<Table> = (0..3).map(|_| latin(dice, order, 1)).collect();
        let damaged = &mut tables[dice.below(3)];
        let [row, column] = [(); 2].map(|()| dice.below(order));
        match dice.below(3) {
            0 => drop(damaged.remove(row)),
            1 => drop(damaged[row].remove(column)),
            _ => {
                damaged[row][column] = dice.pick(&["NaN", "l", "1O", "two", "2.5"]).into()
            }
        }
        let text = Dress::random(dice, &["."]).write(&tables);
        assert_eq!(read("squares", &text), None, "{text}");
    }
}
