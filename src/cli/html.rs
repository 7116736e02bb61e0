//! The pieces of a self-contained page, for the audit report and the live preview.

use super::message;
use crate::control::Control;
use crate::diagnostic::Diagnostic;
use crate::eval::{Format, Output, Value, Verdict};
use crate::fault::Result;

/// A browser chokes on a larger drawing.
const LARGEST_DRAWING: usize = 12_000_000;

pub fn escaped(text: &str) -> String {
    [
        ('&', "&amp;"),
        ('<', "&lt;"),
        ('>', "&gt;"),
        ('"', "&quot;"),
        ('\0', " "),
    ]
    .iter()
    .fold(text.to_owned(), |text, (sign, name)| {
        text.replace(*sign, name)
    })
}

pub fn page(title: &str, body: &str, script: &str) -> String {
    let (title, style) = (escaped(title), include_str!("page.css"));
    format!(
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n<main>\n{body}</main>\n{script}</html>\n"
    )
}

pub fn drawing(output: &Output) -> Result<String> {
    let svg = output.to_text(Format::Svg, LARGEST_DRAWING)?;
    Ok(svg.map_or(
        "<p>This drawing is too large to show here.</p>\n".into(),
        |svg| format!("<figure>{svg}</figure>\n"),
    ))
}

pub fn verdict(verdict: &Verdict, control: &Control) -> Result<String> {
    let (span, word) = (&verdict.span, verdict.word());
    let draw = |figure| {
        drawing(&Output {
            value: Value::drawing(figure, verdict.holds.into()),
            style: Default::default(),
            control,
        })
    };
    let figures = verdict
        .figures(control)
        .into_iter()
        .map(draw)
        .collect::<Result<String>>()?;
    Ok(format!(
        "<section class={}>\n<h2><span class=word>{word}</span> {}</h2>\n<p>{}</p>\n{figures}<p class=place>{}, line {}</p>\n</section>\n",
        if verdict.holds { "yes" } else { "no" },
        escaped(&verdict.label),
        escaped(&verdict.detail),
        escaped(&span.source.name),
        span.line(),
    ))
}

pub fn notice(class: &str, diagnostic: &Diagnostic) -> String {
    format!(
        "<section class={class}><pre>{}</pre></section>\n",
        escaped(&message::for_people(diagnostic, false))
    )
}
