//! The host of a script in the preview: whatever it shows becomes part of a page.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::watched::Watched;
use crate::control::Control;
use crate::diagnostic::Diagnostic;
use crate::eval::{Format, Host, Inputs, Output, Verdict};
use crate::fault::Result;
use crate::files;
use crate::html;
use crate::report::Entry;
use crate::report::html::section;

// In bytes. A browser grows slow beyond these.
const LONGEST_TEXT: usize = 300_000;
const LARGEST_PAGE: usize = 40_000_000;

const NOTHING_YET: &str = "<p class=status>The script shows nothing yet: \
    add <code>print</code>, <code>emit</code> or <code>check</code>.</p>";
const CUT_SHORT: &str = "<p class=status>The rest is too much to show here.</p>";

pub struct Preview<'a> {
    watched: &'a Watched,
    control: &'a Control,
    body: String,
    verdicts: usize,
}

impl<'a> Preview<'a> {
    pub fn new(watched: &'a Watched, control: &'a Control) -> Self {
        Self { watched, control, body: String::new(), verdicts: 0 }
    }

    pub fn into_body(self) -> String {
        match self.body.len() {
            0 => NOTHING_YET.into(),
            LARGEST_PAGE.. => self.body + CUT_SHORT,
            _ => self.body,
        }
    }

    fn is_full(&self) -> bool {
        self.body.len() >= LARGEST_PAGE
    }
}

fn preformatted(output: &Output, format: Format) -> Result<String> {
    Ok(match output.to_text(format, LONGEST_TEXT)? {
        Some(text) => format!("<pre>{}</pre>", html::escaped(&text)),
        None => "<p>This is too long to show here.</p>".into(),
    })
}

impl Inputs for Preview<'_> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        self.watched.add(path);
        Ok(Box::new(File::open(path)?))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        files::identity(path)
    }
}

impl Host for Preview<'_> {
    fn print(&mut self, output: &Output) -> Result<()> {
        if self.is_full() {
            return Ok(());
        }
        let drawing =
            if output.value.picture().is_some() || output.value.tiles().is_some() {
                html::drawing(output)?
            } else {
                String::new()
            };
        let text = preformatted(output, Format::Text)?;
        self.body += &format!("<section>{drawing}{text}</section>\n");
        Ok(())
    }

    fn emit(&mut self, path: &str, output: &Output) -> Result<()> {
        if self.is_full() {
            return Ok(());
        }
        let content = match Format::of_path(Path::new(path))? {
            format if format.is_drawn() => html::drawing(output)?,
            format => preformatted(output, format)?,
        };
        let name = html::escaped(path);
        self.body += &format!("<section><h2>{name}</h2>{content}</section>\n");
        Ok(())
    }

    fn verdict(&mut self, verdict: Verdict) -> Result<()> {
        if !self.is_full() {
            self.verdicts += 1;
            let entry =
                Entry::new(self.verdicts, &verdict, verdict.exhibits(self.control));
            self.body += &section(&entry, self.control)?;
        }
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.body += &html::notice("warning", &warning);
    }
}
