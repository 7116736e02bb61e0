//! Writes text with its emphases, links and footnotes.

use std::io;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Writer, escaped};
use crate::base::styled::{Reference, Stretch, Styled, Target, lines_of};

/// What cannot stand in an id as it is. Our own ids have a colon, so no name gives one.
const ESCAPED_IN_IDS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

fn id_of(target: &Target) -> String {
    match target {
        Target::Named(name) => utf8_percent_encode(name, ESCAPED_IN_IDS)
            .to_string()
            .replace('%', "~"),
        Target::Heading(index) => format!("section:{}", index + 1),
    }
}

impl Writer<'_> {
    /// The attribute that makes an element this target, with a space before it.
    pub(super) fn id(&self, target: Option<&Target>) -> String {
        let target = target.filter(|_| self.has_links);
        target.map(|it| format!(" id=\"{}\"", id_of(it))).unwrap_or_default()
    }

    /// Writes a text inside an element. `tag` may have attributes after its name.
    pub(super) fn element(&mut self, tag: &str, text: &Styled) -> io::Result<()> {
        write!(self.out, "<{tag} dir=auto>")?;
        self.text(text)?;
        writeln!(self.out, "</{}>", tag.split(' ').next().unwrap_or(tag))
    }

    pub(super) fn text(&mut self, text: &Styled) -> io::Result<()> {
        for run in text.stretches().chunk_by(|a, b| a.reference == b.reference) {
            let words: String =
                run.iter().map(|stretch| emphasised(text, stretch)).collect();
            let html = match &run[0].reference {
                Some(Reference::Address(address)) => {
                    self.link(&escaped(address), "", &words)
                }
                Some(Reference::Link(target)) => {
                    self.link(&format!("#{}", id_of(target)), "", &words)
                }
                Some(Reference::Mark(number, note)) => {
                    self.notes.push(note.clone());
                    let attributes = format!(" id=\"mark:{number}\" role=doc-noteref");
                    let link = self.link(
                        &format!("#note:{number}"),
                        &attributes,
                        &number.to_string(),
                    );
                    format!("<sup>{link}</sup>")
                }
                Some(Reference::Page(target)) => {
                    self.link(&format!("#{}", id_of(target)), " class=cited", &words)
                }
                Some(Reference::Footnote(_)) | None => words,
            };
            write!(self.out, "{html}")?;
        }
        Ok(())
    }

    /// All three are HTML already.
    fn link(&self, address: &str, attributes: &str, words: &str) -> String {
        match self.has_links {
            true => format!("<a href=\"{address}\"{attributes}>{words}</a>"),
            false => format!("<span class=link>{words}</span>"),
        }
    }

    pub(super) fn footnotes(&mut self) -> io::Result<()> {
        if self.notes.is_empty() {
            return Ok(());
        }
        writeln!(self.out, "<footer class=notes role=doc-endnotes><ol>")?;
        for (number, note) in (1..).zip(std::mem::take(&mut self.notes)) {
            let id = if self.has_links {
                format!(" id=\"note:{number}\"")
            } else {
                String::new()
            };
            write!(self.out, "<li{id} dir=auto>")?;
            self.text(&note)?;
            // The selector after the arrow keeps a phone from showing it as an emoji.
            let back = self.link(
                &format!("#mark:{number}"),
                " role=doc-backlink",
                "↩\u{fe0e}",
            );
            writeln!(self.out, " {back}</li>")?;
        }
        writeln!(self.out, "</ol></footer>")
    }
}

fn emphasised(text: &Styled, stretch: &Stretch) -> String {
    let as_html = |line: &str| {
        escaped(&line.replace(|c: char| c.is_control() && c != '\t', "")).to_string()
    };
    let lines: Vec<String> =
        lines_of(&text.text[stretch.range.clone()]).map(as_html).collect();
    let mut html = lines.join("<br>");
    let emphasis = stretch.emphasis;
    for (is_on, tag) in [
        (emphasis.mono, "code"),
        (emphasis.italic, "em"),
        (emphasis.bold, "strong"),
    ] {
        if is_on {
            html = format!("<{tag}>{html}</{tag}>");
        }
    }
    html
}
