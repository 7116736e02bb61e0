//! Times whole commands, each against a stated budget or a baseline in the same run, and prints the
//! tables of docs/performance.md. `cargo bench` runs it; it needs GNU time for the memory.

#[path = "../tests/support/simulate.rs"]
mod simulate;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use simulate::{Dice, has_white_edge, simulate};

const GRIDLANG: &str = env!("CARGO_BIN_EXE_gridlang");
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");

struct Cost {
    seconds: f64,
    megabytes: f64,
}

struct Bench<'a>(&'a Path);

impl Bench<'_> {
    /// The median time and the peak memory, with the output going to a file.
    fn of(&self, program: &str, arguments: &[&str]) -> Cost {
        let run = |command: &mut Command| {
            let output = File::create(self.0.join("output")).unwrap();
            let started = Instant::now();
            let status = command
                .args(arguments)
                .current_dir(self.0)
                .stdout(output)
                .stderr(Stdio::null())
                .status()
                .unwrap();
            assert!(status.success(), "{program} {arguments:?} failed");
            started.elapsed().as_secs_f64()
        };
        let first = run(Command::new("time").args(["-f", "%M", "-o", "memory", program]));
        let kilobytes: f64 = fs::read_to_string(self.0.join("memory"))
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        let runs = if first < 0.5 {
            11
        } else if first < 10.0 {
            3
        } else {
            1
        };
        let mut times: Vec<f64> =
            (0..runs).map(|_| run(&mut Command::new(program))).collect();
        times.sort_by(f64::total_cmp);
        Cost {
            seconds: times[runs / 2],
            megabytes: kilobytes / 1000.0,
        }
    }

    fn gridlang(&self, arguments: &[&str]) -> Cost {
        self.of(GRIDLANG, arguments)
    }

    fn script(&self, text: &str) -> Cost {
        fs::write(self.0.join("script.grid"), text).unwrap();
        self.gridlang(&["run", "script.grid"])
    }
}

fn row(job: &str, cost: &Cost, baseline: &str, seconds: f64) {
    println!(
        "| {job} | {:.3} s | {:.0} MB | {baseline} | {:.2} |",
        cost.seconds,
        cost.megabytes,
        cost.seconds / seconds
    );
}

fn budgets(bench: &Bench) {
    println!(
        "| Job | Time | Memory | Budget or baseline | Ratio |\n|---|---|---|---|---|"
    );
    let within = |job: &str, cost: Cost, seconds: f64| {
        row(job, &cost, &format!("{seconds} s"), seconds)
    };
    let example = |command: &str, name: &str| {
        bench.gridlang(&[command, &format!("{EXAMPLES}/{name}.grid")])
    };
    within(
        "The semi pan route, `semi-pan-route.grid`",
        example("check", "semi-pan-route"),
        0.05,
    );
    within(
        "The published counts, `counts.grid`",
        example("check", "counts"),
        15.0,
    );
    let archive = format!("{EXAMPLES}/struycken/archive.grid");
    within(
        "The audit, with its report",
        bench.gridlang(&["check", &archive, "--report", "audit.html"]),
        0.1,
    );
    within("The catalogue", example("run", "struycken/catalogue"), 0.1);

    let work: gridlang::Tiling =
        "4 7 40 40 22 23 ALEADUB 1 1 1 4 2 4 4 1 1 4 2 4 4 1 4 1"
            .parse()
            .unwrap();
    let scan = simulate(&work, 47.5, 0.0, &mut Dice::new(1));
    assert!(!has_white_edge(&work) && scan.corners[2][0] > 2800);
    fs::write(bench.0.join("scan.jpg"), scan.jpeg).unwrap();
    let (width, height) = image::image_dimensions(bench.0.join("scan.jpg")).unwrap();
    let job = format!(
        "Identify a JPEG of {:.1} megapixels",
        f64::from(width * height) / 1e6
    );
    within(
        &job,
        bench.gridlang(&["identify", "scan.jpg", "--with", &archive]),
        1.0,
    );

    for (side, test, seconds) in [
        (4, "search", 5.0),
        (5, "singles", 1.0),
        (10, "singles", 60.0),
    ] {
        let script = format!(
            "print puzzle(sudoku(box: {side}, method: random, seed: 1), seed: 1, solvable_by: {test})"
        );
        within(
            &format!("A {0} x {0} `{test}` puzzle", side * side),
            bench.script(&script),
            seconds,
        );
    }

    let printed = bench.script("print sudoku(box: 50)");
    fs::rename(bench.0.join("output"), bench.0.join("box-50.txt")).unwrap();
    let copy = bench.of("cat", &["box-50.txt"]).seconds;
    row(
        "`box: 50` printed to a file",
        &printed,
        &format!("`cat` of that file, {copy:.3} s"),
        copy,
    );

    let count = |threads| {
        bench.gridlang(&[
            "count",
            &format!("{EXAMPLES}/counts.grid"),
            "diagonal8",
            "--shard",
            "1/2",
            "--threads",
            threads,
        ])
    };
    let (one, two) = (count("1"), count("2"));
    row(
        "Half of the diagonal Latin squares of order 8, one thread",
        &one,
        &format!("two threads, {:.1} s", two.seconds),
        two.seconds,
    );
}

fn growth(bench: &Bench) {
    println!(
        "\n| Job | Time | Memory | Ten times the job | Memory | Ratio of times |\n|---|---|---|---|---|---|"
    );
    let compare = |job: &str, small: Cost, large: Cost| {
        let times = format!(
            "{:.3} s | {:.0} MB | {:.3} s | {:.0} MB",
            small.seconds, small.megabytes, large.seconds, large.megabytes
        );
        println!("| {job} | {times} | {:.1} |", large.seconds / small.seconds);
    };
    let scripts = |job: &str, sizes: [usize; 2], script: &dyn Fn(usize) -> String| {
        compare(
            job,
            bench.script(&script(sizes[0])),
            bench.script(&script(sizes[1])),
        )
    };
    scripts(
        "A script of 10,000 statements",
        [10_000, 100_000],
        &|size| (0..size).map(|n| format!("let v{n} = {n} + 1\n")).collect(),
    );
    scripts("A loop of 500,000 steps", [500_000, 5_000_000], &|size| {
        format!("for n in 1..{size} {{ let m = n * n }}")
    });
    let tiling = |copies| {
        format!(
            "emit tiling(copies: {copies}, elements: [0 21 22 25], choice: aleadub, seed: 1) to \"t.svg\""
        )
    };
    scripts(
        "A tiling of 2,592 squares a side, to SVG",
        [324, 1025],
        &tiling,
    );
    scripts(
        "A sudoku of 3,136 cells a side, printed",
        [56, 100],
        &|size| format!("print sudoku(box: {size})"),
    );
    scripts(
        "500,000 Latin squares, to CSV",
        [500_000, 5_000_000],
        &|size| {
            format!(
                "emit squares(order: 6, require: distinct(rows, columns)).take({size}) to \"l.csv\""
            )
        },
    );

    bench.script("emit [puzzle(sudoku(box: 3, method: random, seed: s), seed: s) for s in 1..1000] to \"made.sdm\"");
    let thousand = fs::read_to_string(bench.0.join("made.sdm")).unwrap();
    let solve = |thousands: usize| {
        fs::write(bench.0.join("many.sdm"), thousand.repeat(thousands)).unwrap();
        bench.gridlang(&["solve", "many.sdm"])
    };
    compare("`solve`, 1,000 lines", solve(1), solve(10));
    compare("`solve`, 100,000 lines", solve(100), solve(1000));
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    budgets(&Bench(folder.path()));
    growth(&Bench(folder.path()));
}
