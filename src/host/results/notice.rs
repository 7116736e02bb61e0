//! An error or a warning as HTML, which wraps to fit any window.

use crate::base::diagnostic::{Diagnostic, Label, Span};
use crate::base::words::parts_of_code;
use crate::render::html::escaped;

const MOST_LABELS: usize = 6;
/// The most characters that are shown of a span, and of the text on each side of it.
const CONTEXT: usize = 56;

pub fn notice(diagnostic: &Diagnostic) -> String {
    let severity = diagnostic.code.severity().word();
    let message = with_code(&diagnostic.message);
    let places: String = diagnostic.labels.iter().take(MOST_LABELS).map(place).collect();
    let hint = with_code(&diagnostic.hint);
    format!(
        "<section class=\"notice {severity}\">\
         <p class=message><span class=word>{severity}</span> {message}</p>\
         {places}<p><b>Help:</b> {hint}</p></section>\n"
    )
}

/// Sets what stands between backquotes as code.
fn with_code(text: &str) -> String {
    let set = |(part, is_code): (&str, bool)| match is_code {
        true => format!("<code>{}</code>", escaped(part)),
        false => escaped(part),
    };
    parts_of_code(text).into_iter().map(set).collect()
}

fn place(Label { span, remark }: &Label) -> String {
    let file = escaped(&span.source.name);
    let line = span.line();
    let remark = match remark.as_str() {
        "here" => String::new(),
        remark => format!(": {}", with_code(remark)),
    };
    format!(
        "<p class=place><span data-file=\"{file}\" data-line={line}>{file}, line {line}\
         </span>{remark}</p><pre>{}</pre>",
        excerpt(span)
    )
}

/// The line on which the span starts, with the span marked.
fn excerpt(span: &Span) -> String {
    let (_, line_start) = span.source.line_at(span.range.start);
    let line = span.source.text[line_start..].split('\n').next().unwrap_or_default();
    let start = line.floor_char_boundary(span.range.start - line_start);
    let end = line.floor_char_boundary(span.range.end - line_start);

    let before = escaped(&last_characters(line[..start].trim_start()));
    let marked = escaped(&first_characters(&line[start..end]));
    let after = escaped(&first_characters(&line[end..]));
    format!("{before}<mark>{marked}</mark>{after}")
}

fn first_characters(text: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into(),
    }
}

fn last_characters(text: &str) -> String {
    match text.char_indices().nth_back(CONTEXT) {
        Some((cut, last_cut)) => format!("…{}", &text[cut + last_cut.len_utf8()..]),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::diagnostic::Source;
    use crate::base::fault::Code;

    #[test]
    fn every_part_of_a_notice_stays_text() {
        let source = Source::new("\"><a>", "# é\n  <b> <i> <u>\n", Default::default());
        let error = Diagnostic::new(Code::Syntax, "`<q>` is odd", "a lone ` and <s>")
            .at(&Span::new(&source, 11..14), "<em>");
        let html = notice(&error);

        assert!(html.contains("<code>&lt;q&gt;</code> is odd"));
        assert!(html.contains("a lone ` and &lt;s&gt;"));
        assert!(html.contains("&quot;&gt;&lt;a&gt;, line 2</span>: &lt;em&gt;"));
        assert!(html.contains("<pre>&lt;b&gt; <mark>&lt;i&gt;</mark> &lt;u&gt;</pre>"));
    }
}
