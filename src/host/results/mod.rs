//! What a run shows in a browser, for `gridlang watch` and the playground alike.
//!
//! Each `print`, `emit` and verdict becomes one piece of HTML as soon as it is known.
//! It has a *key*, which is the same in each run, so that it keeps its place on the page
//! whatever comes and goes above it. `view.js` puts the pieces in their places in `view.html`.

mod notice;
mod status;

use std::hash::BuildHasher;
use std::path::Path;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::base::control::Control;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::Result;
use crate::eval::{Finding, Format, Output, Value, Verdict};
use crate::host::report::{Entry, VerdictTally};
use crate::render::Figure;
use crate::render::html::escaped;
use notice::notice;
pub use status::Status;

// A browser grows slow beyond these limits. The first two are in bytes.
const LONGEST_TEXT: usize = 300_000;
const LARGEST_PAGE: usize = 40_000_000;
const MOST_RESULTS: usize = 3_000;

const NOTHING_YET: &str = "<p class=aside>The script shows nothing yet: \
    add <code>print</code>, <code>emit</code> or <code>check</code>.</p>";
const CUT_SHORT: &str = "<p class=aside>The rest is too much to show here.</p>";

/// A result's kind, and what tells it from others of that kind.
type Name<'a> = [&'a str; 2];

pub struct Results<'a> {
    pub control: &'a Control,
    /// Is called with the key and the HTML of each result.
    show: &'a dyn Fn(String, String),
    /// How many results have had each name, by its hash.
    occurrences: FxHashMap<u64, usize>,
    shown: usize,
    bytes: usize,
    is_cut_short: bool,
    /// Warnings as HTML, held back until the next result. So a script that fails before
    /// its first result displaces none of the results of an earlier run.
    warnings: String,
    pub tally: VerdictTally,
}

/// How a run ended.
pub struct Conclusion {
    pub status: Status,
    /// The errors as HTML; empty if there are none.
    pub notices: String,
}

impl<'a> Results<'a> {
    pub fn new(control: &'a Control, show: &'a dyn Fn(String, String)) -> Self {
        Self {
            control,
            show,
            occurrences: FxHashMap::default(),
            shown: 0,
            bytes: 0,
            is_cut_short: false,
            warnings: String::new(),
            tally: VerdictTally::default(),
        }
    }

    pub fn print(&mut self, output: &Output, place: &Span) -> Result<()> {
        self.add(["print", place.text()], || {
            let value = &output.value;
            let picture = if value.picture().is_some() || value.has_tiles() {
                output.drawn_in_html()?
            } else {
                String::new()
            };
            let text = preformatted(output, Format::Text)?;
            let pixels = pixels_of(value);
            Ok(format!("<section{pixels}>{picture}{text}</section>"))
        })
    }

    pub fn emit(&mut self, path: &str, output: &Output) -> Result<()> {
        self.add(["emit", path], || {
            let content = match Format::of_path(Path::new(path))? {
                Format::Html => output.as_html_fragment()?,
                format if format.is_drawn() => output.drawn_in_html()?,
                format => preformatted(output, format)?,
            };
            let name = escaped(path);
            let pixels = pixels_of(&output.value);
            let header = format!("<header><h2>{name}</h2></header>");
            Ok(format!(
                "<section class=file{pixels}>{header}{content}</section>"
            ))
        })
    }

    pub fn verdict(&mut self, verdict: &Verdict) -> Result<()> {
        self.tally.add(verdict);
        let control = self.control;
        self.add(["verdict", &verdict.label], || {
            let entry = Entry::new(verdict, &verdict.span.source.name, control)?;
            let class = match entry.finding {
                Finding::Holds => "yes",
                Finding::Fails if verdict.is_claim => "no",
                Finding::Fails => "no failed",
                Finding::Untested => "open",
            };
            let (badge, label) = (entry.badge(), escaped(&entry.label));
            let parts = Value::of_figure(Figure::passage(entry.parts(None)), true.into());
            let parts = Output::new(parts, control).as_html_fragment()?;
            Ok(format!(
                "<section class=\"{class}\"><h3><span class=word>{badge}</span> {label}</h3>\n{parts}</section>"
            ))
        })
    }

    pub fn warn(&mut self, warning: &Diagnostic) {
        if self.warnings.len() < LONGEST_TEXT {
            self.warnings += &notice(warning);
        }
    }

    /// Ends the results of a run. `errors` is empty if the run succeeded.
    pub fn conclude(mut self, errors: &[Diagnostic]) -> Conclusion {
        let status = Status::after(errors.len(), &self.tally);
        if !errors.is_empty() {
            let notices = errors.iter().map(notice).chain([self.warnings]).collect();
            return Conclusion { status, notices };
        }

        if self.shown == 0 {
            self.pass_on(["aside", "nothing"], NOTHING_YET);
        } else if !self.warnings.is_empty() {
            self.pass_on(["aside", "warnings"], "");
        }
        Conclusion { status, notices: String::new() }
    }

    /// Shows a result, unless the page is full.
    fn add(&mut self, name: Name, html: impl FnOnce() -> Result<String>) -> Result<()> {
        if self.shown < MOST_RESULTS && self.bytes < LARGEST_PAGE {
            self.pass_on(name, &html()?);
        } else if !self.is_cut_short {
            self.is_cut_short = true;
            self.pass_on(["aside", "cut short"], CUT_SHORT);
        }
        Ok(())
    }

    fn pass_on(&mut self, name: Name, html: &str) {
        let result = std::mem::take(&mut self.warnings) + html;
        self.bytes += result.len();
        let hash = FxBuildHasher.hash_one(name);
        let occurrence = self.occurrences.entry(hash).or_default();
        *occurrence += 1;
        (self.show)(format!("{hash:x}-{occurrence}"), result);
        self.shown += 1;
    }
}

/// For a photograph, an attribute with its width and height, so that a point can tell its pixel.
fn pixels_of(value: &Value) -> String {
    let image = value.as_drawing().and_then(|drawing| drawing.as_image());
    match image.and_then(|image| image.photograph) {
        Some([rows, columns]) => format!(" data-pixels=\"{columns} {rows}\""),
        None => String::new(),
    }
}

fn preformatted(output: &Output, format: Format) -> Result<String> {
    let (bytes, is_whole) = output.start(format, LONGEST_TEXT)?;
    let text = escaped(&String::from_utf8_lossy(&bytes));
    let rest = if is_whole { "" } else { CUT_SHORT };
    // A browser drops a line end that directly follows the tag.
    Ok(format!("<pre tabindex=0>\n{text}</pre>{rest}"))
}
