//! Times whole commands, each against a stated budget or a baseline in the same run, and
//! prints the tables of docs/performance.md. It fails at the end if a budget is blown.
//!
//! `cargo bench` runs every row, and `cargo bench --bench budgets -- NAME…` those whose
//! names contain a NAME. It needs GNU time, for the memory, typst, and python3 with
//! shapely.

mod drawing;
mod harness;
mod rows;
#[allow(dead_code)]
#[path = "../../tests/suite/support/simulate.rs"]
mod simulate;

use std::process::ExitCode;

use harness::Bench;
use rows::{BUDGETS, GROWTH, Row, Table};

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

    let mut bench = Bench::new();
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
