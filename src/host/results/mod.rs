//! What a run shows in a browser, for `gridlang watch` and the playground alike.
//!
//! Each `print`, `emit` and verdict becomes one piece of HTML as soon as it is known.
//! `view.js` puts the pieces in their places in `view.html`.

mod notice;
mod status;

use std::path::Path;

use crate::base::control::Control;
use crate::base::diagnostic::Diagnostic;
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

pub struct Results<'a> {
    pub control: &'a Control,
    /// Is called with the index and the HTML of each result.
    show: &'a dyn Fn(usize, String),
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
    pub fn new(control: &'a Control, show: &'a dyn Fn(usize, String)) -> Self {
        Self {
            control,
            show,
            shown: 0,
            bytes: 0,
            is_cut_short: false,
            warnings: String::new(),
            tally: VerdictTally::default(),
        }
    }

    pub fn print(&mut self, output: &Output) -> Result<()> {
        self.add(|| {
            let value = &output.value;
            let picture = if value.picture().is_some() || value.has_tiles() {
                output.drawn_in_html()?
            } else {
                String::new()
            };
            let text = preformatted(output, Format::Text)?;
            Ok(format!("<section>{picture}{text}</section>"))
        })
    }

    pub fn emit(&mut self, path: &str, output: &Output) -> Result<()> {
        self.add(|| {
            let content = match Format::of_path(Path::new(path))? {
                Format::Html => output.as_html_fragment()?,
                format if format.is_drawn() => output.drawn_in_html()?,
                format => preformatted(output, format)?,
            };
            let name = escaped(path);
            Ok(format!(
                "<section class=file><header><h2>{name}</h2></header>{content}</section>"
            ))
        })
    }

    pub fn verdict(&mut self, verdict: &Verdict) -> Result<()> {
        self.tally.add(verdict);
        let control = self.control;
        self.add(|| {
            let entry = Entry::new(verdict, &verdict.span.source.name, control)?;
            let class = match entry.finding {
                Finding::Holds => "yes",
                Finding::Fails => "no",
                Finding::Untested => "open",
            };
            let (badge, label) = (entry.badge(), escaped(&entry.label));
            let parts = Value::of_figure(Figure::passage(entry.parts(None)), true.into());
            let parts = Output::new(parts, control).as_html_fragment()?;
            Ok(format!(
                "<section class={class}><h3><span class=word>{badge}</span> {label}</h3>\n{parts}</section>"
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
            self.pass_on(NOTHING_YET);
        } else if !self.warnings.is_empty() {
            self.pass_on("");
        }
        Conclusion { status, notices: String::new() }
    }

    /// Shows a result, unless the page is full.
    fn add(&mut self, html: impl FnOnce() -> Result<String>) -> Result<()> {
        if self.shown < MOST_RESULTS && self.bytes < LARGEST_PAGE {
            self.pass_on(&html()?);
        } else if !self.is_cut_short {
            self.is_cut_short = true;
            self.pass_on(CUT_SHORT);
        }
        Ok(())
    }

    fn pass_on(&mut self, html: &str) {
        let result = std::mem::take(&mut self.warnings) + html;
        self.bytes += result.len();
        (self.show)(self.shown, result);
        self.shown += 1;
    }
}

fn preformatted(output: &Output, format: Format) -> Result<String> {
    let (bytes, is_whole) = output.start(format, LONGEST_TEXT)?;
    let text = escaped(&String::from_utf8_lossy(&bytes));
    let rest = if is_whole { "" } else { CUT_SHORT };
    // A browser drops a line end that directly follows the tag.
    Ok(format!("<pre tabindex=0>\n{text}</pre>{rest}"))
}
