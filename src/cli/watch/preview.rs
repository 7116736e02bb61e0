//! The world as a script sees it in a preview: whatever it shows becomes part of a page.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::watched::Watched;
use crate::cli::html;
use crate::control::Control;
use crate::diagnostic::Diagnostic;
use crate::eval::{Format, Host, Output, Verdict};
use crate::fault::Result;
use crate::files;

const LONGEST_TEXT: usize = 300_000;
const LARGEST_PAGE: usize = 40_000_000;

pub struct Preview<'a> {
    watched: &'a Watched,
    control: &'a Control,
    body: String,
}

impl<'a> Preview<'a> {
    pub fn new(watched: &'a Watched, control: &'a Control) -> Self {
        Self { watched, control, body: String::new() }
    }

    pub fn into_body(self) -> String {
        match self.body.len() {
            0 => "<p class=status>The script shows nothing yet: add <code>print</code>, <code>emit</code> or <code>check</code>.</p>".into(),
            LARGEST_PAGE.. => self.body + "<p class=status>The rest is too much to show here.</p>",
            _ => self.body,
        }
    }

    fn add(&mut self, card: impl FnOnce() -> Result<String>) -> Result<()> {
        if self.body.len() < LARGEST_PAGE {
            self.body += &card()?;
        }
        Ok(())
    }
}

fn text(output: &Output, format: Format) -> Result<String> {
    let text = output.to_text(format, LONGEST_TEXT)?;
    Ok(
        text.map_or("<p>This is too long to show here.</p>".into(), |text| {
            format!("<pre>{}</pre>", html::escaped(&text))
        }),
    )
}

impl Host for Preview<'_> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        self.watched.add(path);
        Ok(Box::new(File::open(path)?))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        files::identity(path)
    }

    fn print(&mut self, output: &Output) -> Result<()> {
        let drawing = || {
            if output.value.picture().is_some() {
                html::drawing(output)
            } else {
                Ok(String::new())
            }
        };
        self.add(|| {
            Ok(format!(
                "<section>{}{}</section>\n",
                drawing()?,
                text(output, Format::Text)?
            ))
        })
    }

    fn emit(&mut self, path: &str, output: &Output) -> Result<()> {
        self.add(|| {
            let content = match Format::of_path(Path::new(path))? {
                Format::Svg | Format::Png => html::drawing(output)?,
                format => text(output, format)?,
            };
            Ok(format!(
                "<section><h2>{}</h2>{content}</section>\n",
                html::escaped(path)
            ))
        })
    }

    fn verdict(&mut self, verdict: Verdict) -> Result<()> {
        let control = self.control;
        self.add(|| html::verdict(&verdict, control))
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.body += &html::notice("warning", &warning);
    }
}
