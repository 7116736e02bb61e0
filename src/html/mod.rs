//! The pieces of a self-contained page, for the audit report and the live preview.

use crate::base::fault::Result;
use crate::eval::Output;

/// In bytes of SVG. A browser chokes on a larger drawing.
const LARGEST_DRAWING: usize = 12_000_000;

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\0', " ")
}

/// `title` is plain text; `more_style` is CSS, and `body` is HTML.
pub fn page(title: &str, more_style: &str, body: &str) -> String {
    let title = escaped(title);
    let style = include_str!("page.css");
    format!(
        "<!doctype html>\n\
         <html lang=en>\n\
         <meta charset=utf-8>\n\
         <meta name=viewport content=\"width=device-width\">\n\
         <title>{title}</title>\n\
         <style>\n{style}{more_style}</style>\n\
         <h1>{title}</h1>\n\
         {body}</html>\n"
    )
}

pub fn drawing(output: &Output) -> Result<String> {
    let mut figures = String::new();
    for page in output.previews(LARGEST_DRAWING)? {
        if figures.len() > LARGEST_DRAWING {
            return Ok(figures + "<p>The other pages are too much to show here.</p>\n");
        }
        figures += &match page? {
            Some(svg) => format!("<figure>{svg}</figure>\n"),
            None => "<p>This drawing is too large to show here.</p>\n".into(),
        };
    }
    Ok(figures)
}
