//! Times whole commands, each against a stated budget or a baseline in the same run, and
//! prints the tables of docs/performance.md. It fails at the end if a budget is blown.
//!
//! `cargo bench` runs every row, and `cargo bench --bench budgets -- NAME…` those whose
//! names contain a NAME. It needs GNU time, for the memory, and python3.

#[path = "../tests/support/simulate.rs"]
mod simulate;

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use simulate::{Dice, has_white_edge, simulate};

const GRIDLANG: &str = env!("CARGO_BIN_EXE_gridlang");
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");

/// Ten times the job should take ten times as long. The rest allows for noise, and for a
/// small job that fits a cache.
const MOST_TIME_GROWTH: f64 = 20.0;
const MOST_MEMORY_GROWTH: f64 = 10.0;
/// Memory that should not grow at all still varies by this much between runs.
const MEMORY_NOISE: f64 = 1.25;

/// A row's name, and the function that measures and prints it.
type Row = (&'static str, fn(&mut Bench));

struct Table {
    header: &'static str,
    rows: &'static [Row],
}

const BUDGETS: Table = Table {
    header: "| Job | Time | Memory | Budget or baseline | Ratio |\n|---|---|---|---|---|",
    rows: &[
        ("semi-pan-route", semi_pan_route),
        ("counts", published_counts),
        ("audit", audit),
        ("catalogue", catalogue),
        ("identify", identify),
        ("puzzle-16", |bench| puzzle(bench, 4, "search", 5.0)),
        ("puzzle-25", |bench| puzzle(bench, 5, "singles", 1.0)),
        ("puzzle-100", |bench| puzzle(bench, 10, "singles", 60.0)),
        ("box-50", printing_beside_cat),
        ("threads", two_threads_beside_one),
        ("python", function_beside_python),
    ],
};

const GROWTH: Table = Table {
    header: "| Job | Time | Memory | Ten times the job | Memory | Ratio of times |\n\
             |---|---|---|---|---|---|",
    rows: &[
        ("growth-statements", more_statements),
        ("growth-loop", longer_loop),
        ("growth-tiling", larger_tiling),
        ("growth-sudoku", larger_sudoku),
        ("growth-csv", more_squares),
        ("growth-solve", more_puzzles),
    ],
};

fn main() -> ExitCode {
    // Cargo adds `--bench` to the arguments.
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let names: Vec<&str> =
        BUDGETS.rows.iter().chain(GROWTH.rows).map(|row| row.0).collect();
    for part in &wanted {
        if !names.iter().any(|name| name.contains(part)) {
            eprintln!(
                "No row is called {part}. The rows are {}.",
                names.join(", ")
            );
            return ExitCode::FAILURE;
        }
    }

    let mut bench = Bench {
        folder: tempfile::tempdir().unwrap(),
        blown: Vec::new(),
    };
    for table in [BUDGETS, GROWTH] {
        print_table(&table, &wanted, &mut bench);
    }

    for budget in &bench.blown {
        eprintln!("Over budget: {budget}");
    }
    if bench.blown.is_empty() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

fn print_table(table: &Table, wanted: &[String], bench: &mut Bench) {
    let is_wanted =
        |row: &&Row| wanted.is_empty() || wanted.iter().any(|part| row.0.contains(part));
    let rows: Vec<&Row> = table.rows.iter().filter(is_wanted).collect();
    if rows.is_empty() {
        return;
    }

    println!("{}", table.header);
    for (_, measure) in rows {
        measure(bench);
    }
    println!();
}

#[derive(Clone, Copy)]
struct Cost {
    /// The median of several runs.
    seconds: f64,
    /// The peak of one run.
    megabytes: f64,
}

impl Cost {
    fn cells(self) -> String {
        format!("{:.3} s | {:.0} MB", self.seconds, self.megabytes)
    }
}

struct Bench {
    /// Commands run here, and their standard output goes to the file `output`.
    folder: tempfile::TempDir,
    /// A line for each budget that was blown.
    blown: Vec<String>,
}

impl Bench {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn seconds_for(&self, command: &mut Command) -> f64 {
        let output = File::create(self.path("output")).unwrap();
        command
            .current_dir(self.folder.path())
            .stdout(output)
            .stderr(Stdio::null());

        let started = Instant::now();
        let status = command.status().unwrap();
        let seconds = started.elapsed().as_secs_f64();
        assert!(status.success(), "{command:?} failed");
        seconds
    }

    fn measure(&self, program: &str, arguments: &[&str]) -> Cost {
        let mut under_time = Command::new("time");
        under_time.args(["-f", "%M", "-o", "memory", program]).args(arguments);
        let first = self.seconds_for(&mut under_time);
        let kilobytes: f64 = self.read("memory").trim().parse().unwrap();

        let runs = match first {
            ..0.5 => 11,
            ..10.0 => 3,
            _ => 1,
        };
        let mut times: Vec<f64> = (0..runs)
            .map(|_| self.seconds_for(Command::new(program).args(arguments)))
            .collect();
        times.sort_by(f64::total_cmp);
        Cost {
            seconds: times[runs / 2],
            megabytes: kilobytes / 1000.0,
        }
    }

    fn gridlang(&self, arguments: &[&str]) -> Cost {
        self.measure(GRIDLANG, arguments)
    }

    fn script(&self, text: &str) -> Cost {
        self.write("script.grid", text);
        self.gridlang(&["run", "script.grid"])
    }

    /// Notes a blown budget if `amount`, which counts `unit`s, is above `most`.
    fn hold(&mut self, job: &str, amount: f64, most: f64, unit: &str) {
        if amount > most {
            self.blown
                .push(format!("{job}: {amount:.3} {unit}, and {most} is allowed"));
        }
    }

    /// A row with a budget in seconds.
    fn within(&mut self, job: &str, cost: Cost, seconds: f64) {
        print_row(job, cost, &format!("{seconds} s"), seconds);
        self.hold(job, cost.seconds, seconds, "s");
    }

    /// A row that may take `most` times as long as another program.
    fn beside(&mut self, job: &str, cost: Cost, peer: &str, baseline: Cost, most: f64) {
        let seconds = baseline.seconds;
        let budget = format!("{peer}, {seconds:.3} s; a ratio of at most {most}");
        print_row(job, cost, &budget, seconds);
        self.hold(job, cost.seconds / seconds, most, "times the baseline");
    }

    /// A row for a job, and for ten times that job.
    fn growth(&mut self, job: &str, small: Cost, large: Cost) {
        let time = large.seconds / small.seconds;
        let memory = large.megabytes / small.megabytes;
        println!(
            "| {job} | {} | {} | {time:.1} |",
            small.cells(),
            large.cells()
        );
        self.hold(job, time, MOST_TIME_GROWTH, "times the time");
        self.hold(job, memory, MOST_MEMORY_GROWTH, "times the memory");
    }

    fn script_growth(
        &mut self,
        job: &str,
        sizes: [usize; 2],
        script: fn(usize) -> String,
    ) {
        let [small, large] = sizes.map(|size| self.script(&script(size)));
        self.growth(job, small, large);
    }
}

fn print_row(job: &str, cost: Cost, budget: &str, baseline_seconds: f64) {
    let ratio = cost.seconds / baseline_seconds;
    println!("| {job} | {} | {budget} | {ratio:.2} |", cost.cells());
}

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

fn audit(bench: &mut Bench) {
    let archive = example("struycken/archive");
    let cost = bench.gridlang(&["check", &archive, "--report", "audit.html"]);
    bench.within("The audit, with its report", cost, 0.1);
}

fn catalogue(bench: &mut Bench) {
    let cost = bench.gridlang(&["run", &example("struycken/catalogue")]);
    bench.within("The catalogue", cost, 0.1);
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

fn puzzle(bench: &mut Bench, box_side: usize, test: &str, seconds: f64) {
    let grid = format!("sudoku(box: {box_side}, method: random, seed: 1)");
    let cost = bench.script(&format!(
        "print puzzle({grid}, seed: 1, solvable_by: {test})"
    ));
    let side = box_side * box_side;
    bench.within(&format!("A {side} x {side} `{test}` puzzle"), cost, seconds);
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
    let count = |threads| {
        let half = [
            "count",
            &script,
            "diagonal8",
            "--shard",
            "1/2",
            "--threads",
            threads,
        ];
        bench.gridlang(&half)
    };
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
    let job = "Half of the diagonal Latin squares of order 8, one thread";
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
