//! Measures a command's time and memory, and holds them to a budget.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

const GRIDLANG: &str = env!("CARGO_BIN_EXE_gridlang");

/// Ten times the job should take ten times as long. The rest allows for noise, and for a
/// small job that fits a cache.
const MOST_TIME_GROWTH: f64 = 20.0;
const MOST_MEMORY_GROWTH: f64 = 10.0;

#[derive(Clone, Copy)]
pub struct Cost {
    /// The median of several runs.
    pub seconds: f64,
    /// The peak of one run.
    pub megabytes: f64,
}

impl Cost {
    fn cells(self) -> String {
        format!("{:.3} s | {:.0} MB", self.seconds, self.megabytes)
    }
}

pub struct Bench {
    /// Commands run here, and their standard output goes to the file `output`.
    folder: tempfile::TempDir,
    /// A line for each budget that was blown.
    pub blown: Vec<String>,
}

impl Bench {
    pub fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            blown: Vec::new(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn seconds_for(&self, command: &mut Command) -> f64 {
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

    pub fn measure(&self, program: &str, arguments: &[&str]) -> Cost {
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

    pub fn gridlang(&self, arguments: &[&str]) -> Cost {
        self.measure(GRIDLANG, arguments)
    }

    /// Runs gridlang once, untimed.
    pub fn prepare(&self, arguments: &[&str]) {
        self.seconds_for(Command::new(GRIDLANG).args(arguments));
    }

    pub fn script(&self, text: &str) -> Cost {
        self.write("script.grid", text);
        self.gridlang(&["run", "script.grid"])
    }

    /// Notes a blown budget if `amount`, which counts `unit`s, is above `most`.
    pub fn hold(&mut self, job: &str, amount: f64, most: f64, unit: &str) {
        if amount > most {
            self.blown
                .push(format!("{job}: {amount:.3} {unit}, and {most} is allowed"));
        }
    }

    /// A row with a budget in seconds.
    pub fn within(&mut self, job: &str, cost: Cost, seconds: f64) {
        print_row(job, cost, &format!("{seconds} s"), seconds);
        self.hold(job, cost.seconds, seconds, "s");
    }

    /// A row that may take `most` times as long as another program.
    pub fn beside(
        &mut self,
        job: &str,
        cost: Cost,
        peer: &str,
        baseline: Cost,
        most: f64,
    ) {
        let seconds = baseline.seconds;
        let budget = format!("{peer}, {seconds:.3} s; a ratio of at most {most}");
        print_row(job, cost, &budget, seconds);
        self.hold(job, cost.seconds / seconds, most, "times the baseline");
    }

    /// A row for a job, and for ten times that job.
    pub fn growth(&mut self, job: &str, small: Cost, large: Cost) {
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

    pub fn script_growth(
        &mut self,
        job: &str,
        sizes: [usize; 2],
        script: fn(usize) -> String,
    ) {
        let [small, large] = sizes.map(|size| self.script(&script(size)));
        self.growth(job, small, large);
    }
}

pub fn print_row(job: &str, cost: Cost, budget: &str, baseline_seconds: f64) {
    let ratio = cost.seconds / baseline_seconds;
    println!("| {job} | {} | {budget} | {ratio:.2} |", cost.cells());
}
