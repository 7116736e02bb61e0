//! The command line.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use clap::builder::PossibleValue;
use clap::{Args, ColorChoice, FromArgMatches, Parser, Subcommand, ValueEnum};

use super::shard_dir::parse_shard;
use crate::base::control::Control;
use crate::base::method::Method;
use crate::eval::Setting;
use crate::search::Shard;

/// clap's id for the option `--set`.
const SETTINGS: &str = "settings";

const OVERVIEW: &str = "\
Examples:
  gridlang run examples/tour.grid          Run a script, and write its drawings
  gridlang watch my.grid                   See it in a browser while you edit
  gridlang eval 'sudoku(box: 3)'           Print one value
  gridlang doc rotate                      Look up a built-in

Exit status: 0 success; 1 a check failed; 2 bad script, input or usage; \
3 a limit was reached.";

/// Sudokus, element tilings, and constrained squares and cubes, from short scripts
#[derive(Parser)]
#[command(name = "gridlang", version, after_help = OVERVIEW)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub options: Options,
}

impl Arguments {
    pub fn parse_with(command: clap::Command) -> Result<Self, clap::Error> {
        let matches = with_separate_settings(command).try_get_matches()?;
        let mut arguments = Self::from_arg_matches(&matches)?;

        if let Some((_, after_command)) = matches.subcommand() {
            let later = after_command.get_many(SETTINGS).unwrap_or_default();
            arguments.options.settings.extend(later.cloned());
        }
        Ok(arguments)
    }
}

/// Gives each command a `--set` of its own. As a global option, the settings after the
/// command would replace those before it.
fn with_separate_settings(command: clap::Command) -> clap::Command {
    let command = command.mut_arg(SETTINGS, |option| option.global(false));
    let option = command.get_arguments().find(|option| option.get_id() == SETTINGS);
    let option = option.cloned();
    command.mut_subcommands(|subcommand| subcommand.args(option.clone()))
}

/// The part of a command's help that shows it in use.
fn examples(lines: &[&str]) -> String {
    let heading = if lines.len() == 1 {
        "Example"
    } else {
        "Examples"
    };
    format!("{heading}:\n  {}", lines.join("\n  "))
}

#[derive(Args, Clone)]
#[command(next_help_heading = "General options")]
pub struct Options {
    /// Give a `param` another value; text needs its own quotes: --set 'title="Nine"'
    #[arg(long = "set", global = true, value_name = "NAME=EXPR", value_parser = setting)]
    pub settings: Vec<Setting>,
    /// The folder that `emit` writes to [default: the current one]
    #[arg(long, global = true, value_name = "FOLDER")]
    pub out_dir: Option<PathBuf>,
    /// How many threads search [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Stop after this long, say how far the search came, and exit with 3
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<f64>,
    /// Stop before the run takes more memory than this, and exit with 3
    #[arg(long, global = true, value_name = "GB", value_parser = gigabytes)]
    #[arg(default_value = "2.5")]
    pub memory_limit: f64,
    /// Say how each long count is done, and what the other methods would take
    #[arg(long, global = true)]
    pub explain: bool,
    /// Count by this method, to check one against another [default: the quickest]
    #[arg(long, global = true, value_name = "NAME")]
    pub method: Option<Method>,
    /// When to use colour; NO_COLOR turns it off too
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// Show only results, warnings and errors
    #[arg(long, short, global = true)]
    pub quiet: bool,
    /// How errors are written: for people, one to a line, or as JSON lines
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    pub message_format: MessageFormat,
}

impl Options {
    /// A fresh control for one run.
    pub fn control(&self) -> Arc<Control> {
        let threads = self.threads.and_then(|threads| NonZero::new(threads.into()));
        let control = Control::with_threads(threads)
            .timed_by(system_clock)
            .counting_by(self.method);
        Arc::new(if self.explain {
            control.explaining()
        } else {
            control
        })
    }
}

impl ValueEnum for Method {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

fn gigabytes(text: &str) -> Result<f64, &'static str> {
    let amount = text.parse().ok().filter(|amount| (0.01..=1e6).contains(amount));
    amount.ok_or("give a number of gigabytes, from 0.01 up, as in 8")
}

fn system_clock() -> f64 {
    static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_READING.elapsed().as_secs_f64()
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    Human,
    Short,
    Json,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a script
    #[command(after_help = examples(&[
        "gridlang run poster.grid --set seed=7 --out-dir posters",
    ]))]
    Run {
        /// The script; - is standard input
        file: PathBuf,
    },
    /// Run only the checks and claims of scripts; nothing is printed or emitted
    #[command(after_help = examples(&[
        "gridlang check examples/struycken/archive.grid --report audit.html",
    ]))]
    Check(Check),
    /// Print the value of an expression, or write it to a file
    #[command(after_help = examples(&[
        "gridlang eval 'sudoku(box: 3)'",
        "gridlang eval 'tiling(\"2 14 25 26 SERCYDUB\")' -o work.svg",
    ]))]
    Eval {
        #[arg(allow_hyphen_values = true)]
        expression: String,
        /// Write this file, in the format of its extension
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Bring in the names of a script
        #[arg(long, value_name = "FILE.grid")]
        with: Option<PathBuf>,
    },
    /// Print the size of a script's collection, and nothing else
    #[command(after_help = examples(&[
        "gridlang count examples/counts.grid latin6",
        "gridlang count examples/counts.grid latin6 --shard 2/8",
    ]))]
    Count(Count),
    /// Find the input line behind a scanned picture, and the squares that deviate
    #[command(after_help = examples(&[
        "gridlang identify page.jpg --with examples/struycken/archive.grid",
    ]))]
    Identify(Identify),
    /// Solve a file of sudokus: for each, a line with its solution, `none` or
    /// `multiple`
    #[command(after_help = examples(&["gridlang solve puzzles.sdm > solutions.txt"]))]
    Solve {
        /// The puzzles, as text or as a spreadsheet; - is standard input
        file: PathBuf,
        /// After each solution, print the puzzle's level: easy, medium, hard or fiendish
        #[arg(long)]
        level: bool,
    },
    /// Show a script in a browser, and again each time that it is saved; writes no files
    #[command(after_help = examples(&["gridlang watch my.grid"]))]
    Watch {
        file: PathBuf,
        /// The port on 127.0.0.1 [default: 4743, or else any free one]
        #[arg(long)]
        port: Option<u16>,
    },
    /// Be an editor's language server, on standard input and output; the editor starts this
    #[command(after_help = examples(&["gridlang lsp"]))]
    Lsp {
        /// Changes nothing; many editors pass it
        #[arg(long)]
        stdio: bool,
    },
    /// Tidy the layout of scripts
    #[command(after_help = examples(&["gridlang fmt --check examples/*.grid"]))]
    Fmt {
        /// The scripts; - formats standard input to standard output
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Change nothing, and exit with 1 if a script is not tidy
        #[arg(long)]
        check: bool,
    },
    /// Look up a built-in, or list them all
    #[command(after_help = examples(&[
        "gridlang doc puzzle",
        "gridlang doc elements",
        "gridlang doc emit",
    ]))]
    Doc {
        name: Option<String>,
        /// Print the whole reference as Markdown
        #[arg(long, conflicts_with = "name")]
        markdown: bool,
    },
    /// Print the completions for a shell
    #[command(after_help = examples(&[
        "gridlang completions bash \
         > ~/.local/share/bash-completion/completions/gridlang",
    ]))]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(after_help = examples(&["gridlang man > gridlang.1 && man ./gridlang.1"]))]
    Man,
}

#[derive(Args)]
pub struct Check {
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// Let a refuted claim fail too
    #[arg(long)]
    pub strict: bool,
    /// Print the verdicts as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Write a report with each verdict and its pictures, as .html or .pdf
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

#[derive(Args)]
pub struct Count {
    pub file: PathBuf,
    /// The name of the collection
    pub name: String,
    /// Count only part I of N, from 1; the parts add up exactly
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<Shard>,
    /// Keep the shard's count here, and reuse it; without --shard, add up those kept
    #[arg(long, value_name = "FOLDER")]
    pub shard_dir: Option<PathBuf>,
}

#[derive(Args)]
pub struct Identify {
    /// A photograph or a scan: PNG, JPEG, TIFF or WebP
    pub image: PathBuf,
    /// Name the closest of this script's works
    #[arg(long, value_name = "FILE.grid")]
    pub with: Option<PathBuf>,
    /// The number of squares along a side
    #[arg(long, value_name = "N")]
    pub squares: Option<i128>,
    /// The picture's corners in pixels, clockwise from the top left
    #[arg(long, value_name = "X,Y,X,Y,X,Y,X,Y", value_parser = corners)]
    pub corners: Option<[[i128; 2]; 4]>,
    /// Draw the grid, the doubtful squares and the deviations on the photograph
    #[arg(long, value_name = "FILE.png")]
    pub overlay: Option<PathBuf>,
}

fn setting(text: &str) -> Result<Setting, String> {
    let (name, value) = text
        .split_once('=')
        .ok_or("write a name, `=` and a value, as in seed=7")?;
    Ok(Setting { name: name.trim().into(), value: value.into() })
}

fn seconds(text: &str) -> Result<f64, String> {
    match text.parse() {
        Ok(seconds) if seconds > 0.0 => Ok(seconds),
        _ => Err("give a number of seconds above 0, such as 60".into()),
    }
}

fn shard(text: &str) -> Result<Shard, String> {
    parse_shard(text, "/").ok_or("write I/N with I from 1 to N, as in 2/8".into())
}

fn corners(text: &str) -> Result<[[i128; 2]; 4], String> {
    let parts = text.split([',', ' ', ';', '[', ']']).filter(|part| !part.is_empty());
    let numbers: Result<Vec<i128>, _> = parts.map(str::parse).collect();
    match numbers.as_deref() {
        Ok(&[a, b, c, d, e, f, g, h]) => Ok([[a, b], [c, d], [e, f], [g, h]]),
        _ => Err("give eight whole numbers: x and y for each corner".into()),
    }
}
