//! The jobs that are measured, and their budgets.

use std::fs;
use std::process::Command;

use crate::drawing::{
    book_beside_typst, hexagons_beside_shapely, longer_book, longer_fold, more_hexagons,
    more_tiles, photographs_beside_typst,
};
use crate::harness::{Bench, Cost, print_row};
use crate::simulate::{Dice, has_white_edge, simulate};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");

/// Memory that should not grow at all still varies by this much between runs.
const MEMORY_NOISE: f64 = 1.25;

/// A row's name, and the function that measures and prints it.
pub type Row = (&'static str, fn(&mut Bench));

pub struct Table {
    pub header: &'static str,
    pub rows: &'static [Row],
}

pub const BUDGETS: Table = Table {
    header: "| Job | Time | Memory | Budget or baseline | Ratio |\n|---|---|---|---|---|",
    rows: &[
        ("semi-pan-route", semi_pan_route),
        ("counts", published_counts),
        ("large-counts", large_counts),
        ("audit", audit),
        ("catalogue", catalogue),
        ("identify", identify),
        ("relate", relate),
        ("puzzle-16", |bench| puzzle(bench, 4, "search", 5.0)),
        ("puzzle-25", |bench| puzzle(bench, 5, "singles", 1.0)),
        ("puzzle-100", |bench| puzzle(bench, 10, "singles", 60.0)),
        ("puzzle-book", puzzle_book),
        ("box-50", printing_beside_cat),
        ("threads", two_threads_beside_one),
        ("python", function_beside_python),
        ("typst", book_beside_typst),
        ("typst-photographs", photographs_beside_typst),
        ("shapely", hexagons_beside_shapely),
        ("start-up", start_up),
    ],
};

pub const GROWTH: Table = Table {
    header: "| Job | Time | Memory | Ten times the job | Memory | Ratio of times |\n\
             |---|---|---|---|---|---|",
    rows: &[
        ("growth-statements", more_statements),
        ("growth-loop", longer_loop),
        ("growth-tiling", larger_tiling),
        ("growth-tiles", more_tiles),
        ("growth-hexagons", more_hexagons),
        ("growth-fold", longer_fold),
        ("growth-book", longer_book),
        ("growth-sudoku", larger_sudoku),
        ("growth-csv", more_squares),
        ("growth-solve", more_puzzles),
        ("growth-empty-rows", more_empty_rows),
    ],
};

fn example(name: &str) -> String {
    format!("{EXAMPLES}/{name}.grid")
}

fn semi_pan_route(bench: &mut Bench) {
    let job = "The semi pan route, `semi-pan-route.grid`";
    let cost = bench.gridlang(&["check", &example("semi-pan-route")]);
    bench.within(job, cost, 0.05);
    bench.hold(job, cost.megabytes, 100.0, "MB");
}

fn published_counts(bench: &mut Bench) {
    let cost = bench.gridlang(&["check", &example("counts")]);
    bench.within("The published counts, `counts.grid`", cost, 15.0);
}

fn large_counts(bench: &mut Bench) {
    let cost = bench.gridlang(&["check", &example("large-counts")]);
    bench.within("The large counts, `large-counts.grid`", cost, 15.0);
}

fn audit(bench: &mut Bench) {
    let archive = example("struycken/archive");
    let cost = bench.gridlang(&["check", &archive, "--report", "audit.html"]);
    bench.within("The audit, with its report", cost, 0.1);
}

fn catalogue(bench: &mut Bench) {
    let cost = bench.gridlang(&["run", &example("struycken/catalogue")]);
    bench.within("The catalogue", cost, 0.1);
}

fn puzzle_book(bench: &mut Bench) {
    let cost = bench.gridlang(&["run", &example("puzzles/book")]);
    bench.within("The book of 60 puzzles", cost, 20.0);
}

fn identify(bench: &mut Bench) {
    let line = "4 7 40 40 22 23 ALEADUB 1 1 1 4 2 4 4 1 1 4 2 4 4 1 4 1";
    let work: gridlang::Tiling = line.parse().unwrap();
    let scan = simulate(&work, 47.5, 0.0, &mut Dice::new(1));
    assert!(!has_white_edge(&work) && scan.corners[2][0] > 2800);
    bench.write("scan.jpg", scan.jpeg);

    let (width, height) = image::image_dimensions(bench.path("scan.jpg")).unwrap();
    let megapixels = f64::from(width * height) / 1e6;
    let job = format!("Identify a JPEG of {megapixels:.1} megapixels");

    let archive = example("struycken/archive");
    let cost = bench.gridlang(&["identify", "scan.jpg", "--with", &archive]);
    bench.within(&job, cost, 1.0);
    bench.hold(&job, cost.megabytes, 300.0, "MB");
}

fn relate(bench: &mut Bench) {
    let dice = &mut Dice::new(1);
    for name in ["a.txt", "b.txt"] {
        let mut text = String::new();
        for _row in 0..1000 {
            for _column in 0..1000 {
                let is_black = dice.between(0.0, 1.0) < 0.5;
                text.push(if is_black { '#' } else { '.' });
            }
            text.push('\n');
        }
        bench.write(name, text);
    }

    let cost =
        bench.script(r#"print relate(picture(read("a.txt")), picture(read("b.txt")))"#);
    bench.within("`relate` on 1,000 × 1,000 random squares", cost, 2.0);
}

fn puzzle(bench: &mut Bench, box_side: usize, test: &str, seconds: f64) {
    let grid = format!("sudoku(box: {box_side}, method: random, seed: 1)");
    let cost = bench.script(&format!(
        "print puzzle({grid}, seed: 1, solvable_by: {test})"
    ));
    let side = box_side * box_side;
    bench.within(&format!("A {side} × {side} `{test}` puzzle"), cost, seconds);
}

fn printing_beside_cat(bench: &mut Bench) {
    let cost = bench.script("print sudoku(box: 50)");
    fs::rename(bench.path("output"), bench.path("box-50.txt")).unwrap();
    let copy = bench.measure("cat", &["box-50.txt"]);
    bench.beside(
        "`box: 50` printed to a file",
        cost,
        "`cat` of that file",
        copy,
        5.0,
    );
}

fn two_threads_beside_one(bench: &mut Bench) {
    const LEAST_GAIN: f64 = 1.8;
    /// Any other work on the machine spoils a try, so the best one counts.
    const MOST_TRIES: usize = 3;

    let script = example("counts");
    let count =
        |threads| bench.gridlang(&["count", &script, "magic5", "--threads", threads]);
    let gain = |[one, two]: [Cost; 2]| one.seconds / two.seconds;
    let mut best = [count("1"), count("2")];
    for _ in 1..MOST_TRIES {
        if gain(best) >= LEAST_GAIN {
            break;
        }
        let next = [count("1"), count("2")];
        if gain(next) > gain(best) {
            best = next;
        }
    }

    let [one, two] = best;
    let job = "The magic squares of order 5, one thread";
    let budget = format!(
        "two threads, {:.1} s; a ratio of at least {LEAST_GAIN}",
        two.seconds
    );
    print_row(job, one, &budget, two.seconds);
    if gain(best) < LEAST_GAIN {
        let shortfall =
            format!("a gain of {:.2}, and {LEAST_GAIN} is needed", gain(best));
        bench.blown.push(format!("Two threads: {shortfall}"));
    }
    bench.hold(job, one.megabytes.max(two.megabytes), 50.0, "MB");
}

const FUNCTION_IN_GRIDLANG: &str = "\
let f(r, c) = if (r + c) % 2 == 0 then (r * c + 3 * r) % 7 else (r - c) % 5
let g = grid([[f(r, c) for c in 1..1000] for r in 1..1000])
print g.at(1000, 999)
";

const FUNCTION_IN_PYTHON: &str = "\
def f(r, c):
    return (r * c + 3 * r) % 7 if (r + c) % 2 == 0 else (r - c) % 5
g = [[f(r, c) for c in range(1, 1001)] for r in range(1, 1001)]
print(g[1000 - 1][999 - 1])
";

fn function_beside_python(bench: &mut Bench) {
    let cost = bench.script(FUNCTION_IN_GRIDLANG);
    let printed = bench.read("output");

    // The `python3` on the PATH may be a shim, whose start would count against Python.
    let question = ["-c", "import sys; print(sys.executable)"];
    bench.seconds_for(Command::new("python3").args(question));
    let python = bench.read("output");

    bench.write("script.py", FUNCTION_IN_PYTHON);
    let baseline = bench.measure(python.trim_end(), &["script.py"]);
    assert_eq!(
        printed,
        bench.read("output"),
        "gridlang and Python disagree"
    );
    bench.beside(
        "A function over a million cells",
        cost,
        "CPython",
        baseline,
        1.0,
    );
}

/// What a release carries, such as its fonts, must cost nothing until it is used.
fn start_up(bench: &mut Bench) {
    /// Without fonts or a server, the command starts in 0.002 s more than `true`. They may
    /// add a millisecond.
    const MOST_SECONDS_MORE: f64 = 0.003;

    let job = "`gridlang eval 1`";
    let cost = bench.gridlang(&["eval", "1"]);
    let empty = bench.measure("true", &[]).seconds;
    let budget = format!("`true`, {empty:.4} s; at most {MOST_SECONDS_MORE} s more");
    print_row(job, cost, &budget, empty);
    bench.hold(
        job,
        cost.seconds - empty,
        MOST_SECONDS_MORE,
        "s more than `true`",
    );
}

fn more_statements(bench: &mut Bench) {
    bench.script_growth("A script of 10,000 statements", [10_000, 100_000], |size| {
        (0..size).map(|n| format!("let v{n} = {n} + 1\n")).collect()
    });
}

fn longer_loop(bench: &mut Bench) {
    bench.script_growth("A loop of 500,000 steps", [500_000, 5_000_000], |steps| {
        format!("for n in 1..{steps} {{ let m = n * n }}")
    });
}

fn larger_tiling(bench: &mut Bench) {
    let job = "A tiling of 2,592 squares a side, to SVG";
    bench.script_growth(job, [324, 1025], |copies| {
        format!(
            "emit tiling(copies: {copies}, elements: [0 21 22 25], choice: aleadub, \
             seed: 1) to \"t.svg\""
        )
    });
}

fn larger_sudoku(bench: &mut Bench) {
    let job = "A sudoku of 3,136 cells a side, printed";
    bench.script_growth(job, [56, 100], |side| format!("print sudoku(box: {side})"));
}

fn more_squares(bench: &mut Bench) {
    let job = "500,000 Latin squares, to CSV";
    bench.script_growth(job, [500_000, 5_000_000], |count| {
        let latin = "squares(order: 6, require: distinct(rows, columns))";
        format!("emit {latin}.take({count}) to \"l.csv\"")
    });
}

fn more_puzzles(bench: &mut Bench) {
    bench.script(
        "emit [puzzle(sudoku(box: 3, method: random, seed: s), seed: s) \
         for s in 1..1000] to \"made.sdm\"",
    );
    let puzzles = bench.read("made.sdm");
    let [thousand, ten_thousand, hundred_thousand, million] =
        [1, 10, 100, 1000].map(|copies| {
            bench.write("many.sdm", puzzles.repeat(copies));
            bench.gridlang(&["solve", "many.sdm"])
        });

    bench.growth("`solve`, 1,000 lines", thousand, ten_thousand);
    bench.growth("`solve`, 100,000 lines", hundred_thousand, million);
    bench.hold(
        "`solve`, a million lines",
        million.megabytes / thousand.megabytes,
        MEMORY_NOISE,
        "times the memory of a thousand",
    );
}

fn more_empty_rows(bench: &mut Bench) {
    let [small, large] = [100_000, 1_000_000].map(|rows| {
        let puzzle = "1,,,\n,,2,\n,3,,\n,,,4\n";
        bench.write("sheet.csv", ",,,\n".repeat(rows) + puzzle);
        bench.gridlang(&["solve", "sheet.csv"])
    });
    bench.growth("`solve`, a sheet with 100,000 empty rows", small, large);
}
