//! Writes a figure as a web page that holds all that it needs, and no script.
//!
//! Only diagrams are drawn. All else is HTML, so that it fits any screen.

mod diagrams;
mod parts;
mod text;

use std::io::{self, Write};
use std::sync::Arc;

use super::references::Targets;
use super::svg::Images;
use super::text::Typeface;
use super::{Figure, Style, Styled};
use crate::base::control::Control;

/// What a document shares with the pages of the preview and the playground.
const SHARED_STYLE: &str = include_str!("page.css");
const DOCUMENT_STYLE: &str = include_str!("document.css");

pub fn escaped(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(text).replace('\0', " ")
}

/// The start of a page. `title` is plain text, and `style` is CSS.
pub fn head(title: &str, language: Option<&str>, style: &str) -> String {
    let title = escaped(title);
    let language = language.map(|code| format!(" lang=\"{code}\"")).unwrap_or_default();
    format!(
        "<!doctype html>\n\
         <html{language}>\n\
         <meta charset=utf-8>\n\
         <meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n\
         <style>\n{SHARED_STYLE}{style}</style>\n"
    )
}

pub fn write(
    figure: &Figure,
    style: &Style,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    let title = figure.title().or_else(|| first_heading(figure));
    let title = title.map(Styled::on_one_line).unwrap_or_default();
    let language = style.language.as_ref().map(|language| &*language.code);
    write!(
        out,
        "{}",
        head(
            &title,
            language,
            &(DOCUMENT_STYLE.to_owned() + &own_style(style))
        )
    )?;
    if let Some(author) =
        figure.as_document().and_then(|document| document.author.as_ref())
    {
        writeln!(
            out,
            "<meta name=author content=\"{}\">",
            escaped(&author.on_one_line())
        )?;
    }
    writeln!(out, "<main>")?;
    Writer::new(style, control, out, true).whole(figure)?;
    writeln!(out, "</main>\n</html>")
}

/// Writes a figure for a page that shows others too. It has no links and no targets, as
/// their names could clash.
pub fn write_fragment(
    figure: &Figure,
    style: &Style,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    Writer::new(style, control, out, false).whole(figure)
}

fn first_heading(figure: &Figure) -> Option<&Styled> {
    figure.as_document()?.parts.iter().find_map(|part| match part {
        Figure::Heading(heading) => Some(&heading.text),
        _ => None,
    })
}

/// The script's font and colours, as CSS. With colours of its own a page has no dark mode.
fn own_style(style: &Style) -> String {
    let mut css = String::new();
    if let Some(fonts) = style
        .font
        .as_ref()
        .filter(|it| !matches!(it.first(), Typeface::Serif))
    {
        css += &format!(
            "body {{ font-family: {}; }}\n",
            fonts.description().families
        );
    }
    let has_colours = style.colours.paper.or(style.colours.ink).is_some();
    if has_colours && style.paper().alpha > 0 {
        let (ground, text) = (style.paper(), style.ink());
        let (quiet, rule) = (style.tint(0.75), style.tint(0.3));
        css += &format!(
            ":root {{ --ground: {ground}; --text: {text}; --link: {text}; \
             --quiet: {quiet}; --rule: {rule}; }}\n"
        );
    }
    css
}

struct Writer<'a> {
    style: Style,
    control: &'a Control,
    out: &'a mut dyn Write,
    has_links: bool,
    /// The rank of the element for a heading of level 1: 2 under a title.
    top_rank: usize,
    /// The level of the latest heading.
    level: usize,
    /// The footnotes so far, which come at the end.
    notes: Vec<Arc<Styled>>,
    images: Images,
}

impl<'a> Writer<'a> {
    fn new(
        style: &Style,
        control: &'a Control,
        out: &'a mut dyn Write,
        has_links: bool,
    ) -> Self {
        Self {
            style: style.clone(),
            control,
            out,
            has_links,
            top_rank: if has_links { 1 } else { 3 },
            level: 0,
            notes: Vec::new(),
            images: Images::for_a_screen(),
        }
    }

    fn whole(mut self, figure: &Figure) -> io::Result<()> {
        let targets = Targets::of(figure)?;
        self.figure(&targets.resolved(figure, &|target| targets.title_of(target))?)?;
        self.footnotes()
    }
}
