//! The report as one self-contained page. Only diagrams are drawn; all text is HTML, so
//! that it fits any screen.

use super::{COLOPHON_HEADING, ENTRIES_HEADING, Entry, Item, OuterText, Report};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::eval::{Finding, Output, Value};
use crate::render::html::{self, escaped};
use crate::render::{Caption, Figure, Styled, Table};

pub(super) fn page(
    report: &Report,
    outer: &OuterText,
    control: &Control,
) -> Result<String> {
    let mut body = format!("<p class=summary>{}</p>\n", escaped(&outer.summary));
    if report.tally.total() > 0 {
        body += &format!("<p class=key>{}</p>\n{}", outer.key, overview(report));
    }

    if !report.starts_with_heading() {
        body += &format!("<h2 class=chapter>{ENTRIES_HEADING}</h2>\n");
    }
    for item in &report.items {
        body += &match item {
            Item::Remark(figure) => of_figure(figure, control)?,
            Item::Entry(entry) => section(entry, control)?,
        };
    }

    body += &format!(
        "<h2 class=chapter>{COLOPHON_HEADING}</h2>\n<p>{}</p>\n",
        outer.colophon
    );
    body += "<dl class=files>\n";
    for (path, digest) in &outer.files {
        body += &format!("<dt>{}</dt><dd><code>{digest}</code></dd>\n", escaped(path));
    }
    body += "</dl>\n";
    let main = format!("<main>\n{body}</main>\n");
    Ok(html::page(&outer.title.on_one_line(), "", &main))
}

fn class_of(entry: &Entry) -> &'static str {
    match entry.finding {
        Finding::Holds => "yes",
        Finding::Fails => "no",
        Finding::Untested => "open",
    }
}

fn overview(report: &Report) -> String {
    let mut table = String::from(
        "<table class=verdicts>\n<thead><tr><th>Entry<th>Verdict<th>Statement</thead>\n",
    );
    for entry in report.entries() {
        let (class, number) = (class_of(entry), entry.number);
        table += &format!(
            "<tr class={class}><td>{number}<td><span class=word>{}</span>\
             <td><a href=\"#entry-{number}\">{}</a>{}\n",
            entry.badge(),
            escaped(&entry.label),
            claim_fields(entry),
        );
    }
    table + "</table>\n"
}

fn claim_fields(entry: &Entry) -> String {
    let line = |(name, text): &(&str, Styled)| {
        format!(
            "<p class=proviso><b>{}:</b> {}</p>",
            super::capitalised(name),
            of_text(text)
        )
    };
    entry.claim_fields.iter().map(line).collect()
}

pub fn section(entry: &Entry, control: &Control) -> Result<String> {
    let mut exhibits = String::new();
    for exhibit in &entry.exhibits {
        exhibits += "<div class=exhibit>\n";
        for panel in &exhibit.panels {
            exhibits += &of_figure(panel, control)?;
        }
        exhibits += "</div>\n";
        if let Some(legend) = &exhibit.legend {
            exhibits += &format!("<p class=legend>{legend}</p>\n");
        }
    }

    let (class, number) = (class_of(entry), entry.number);
    Ok(format!(
        "<section class={class} id=entry-{number}>\n\
         <h3><span class=word>{}</span> {}</h3>\n\
         <p>{}</p>\n\
         {}{exhibits}<p class=place>Entry {number}. {}</p>\n\
         </section>\n",
        entry.badge(),
        escaped(&entry.label),
        escaped(&entry.detail),
        claim_fields(entry),
        escaped(&entry.place),
    ))
}

fn of_text(styled: &Styled) -> String {
    let mut html = String::new();
    for (range, emphasis) in styled.stretches() {
        let mut part = escaped(&styled.text[range]).replace('\n', "<br>");
        for (is_on, tag) in [
            (emphasis.mono, "code"),
            (emphasis.italic, "i"),
            (emphasis.bold, "b"),
        ] {
            if is_on {
                part = format!("<{tag}>{part}</{tag}>");
            }
        }
        html += &part;
    }
    html
}

fn of_figure(figure: &Figure, control: &Control) -> Result<String> {
    let all = |figures: &[Figure]| -> Result<String> {
        figures.iter().map(|figure| of_figure(figure, control)).collect()
    };
    let subheading = |title: &Option<Styled>| {
        title
            .as_ref()
            .map(|title| format!("<h3>{}</h3>\n", of_text(title)))
            .unwrap_or_default()
    };
    Ok(match figure {
        Figure::Words(text) => format!("<p>{}</p>\n", of_text(text)),
        Figure::Heading(text) => format!("<h2 class=chapter>{}</h2>\n", of_text(text)),
        Figure::PageBreak => "<div class=page-break></div>\n".into(),
        Figure::Diagram(_) => drawn(figure.clone(), control)?,
        Figure::Plate(content, caption) => plate(content, caption, control)?,
        Figure::Table(table) => of_table(table, control)?,
        Figure::Sheet(sheet) => {
            format!(
                "{}<div class=sheet>\n{}</div>\n",
                subheading(&sheet.title),
                all(&sheet.figures)?
            )
        }
        Figure::Document { parts, title } => subheading(title) + &all(parts)?,
        Figure::Linked(_, content) => of_figure(content, control)?,
    })
}

fn drawn(figure: Figure, control: &Control) -> Result<String> {
    Output::new(Value::of_figure(figure, true.into()), control).drawn_in_html()
}

fn plate(content: &Figure, caption: &Caption, control: &Control) -> Result<String> {
    let content = match content {
        Figure::Diagram(_) => {
            let wordless = Caption { title: None, note: None, ..caption.clone() };
            drawn(Figure::Plate(content.clone().into(), wordless), control)?
        }
        other => of_figure(other, control)?,
    };
    let title = caption.title.as_ref().map(of_text).unwrap_or_default();
    let note = caption.note.as_ref().map(of_text).unwrap_or_default();
    Ok(format!(
        "<figure class=plate>{content}<figcaption>{title}<p \
         class=note>{note}</p></figcaption></figure>\n"
    ))
}

fn of_table(table: &Table, control: &Control) -> Result<String> {
    let class = |has_numbers: bool| if has_numbers { " class=number" } else { "" };
    let mut html = String::from("<div class=wide><table>\n<thead><tr>");
    for column in &table.columns {
        html += &format!(
            "<th{}>{}",
            class(column.has_numbers),
            of_text(&column.heading)
        );
    }
    html += "</thead>\n";

    for row in &table.rows {
        html += "<tr>";
        for (cell, column) in row.iter().zip(&table.columns) {
            html += &format!(
                "<td{}>{}",
                class(column.has_numbers),
                of_figure(cell, control)?
            );
        }
    }
    Ok(html + "</table></div>\n")
}
