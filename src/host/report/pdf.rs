//! The report as a document of A4 pages.

use std::sync::Arc;

use super::{
    COLOPHON_HEADING, ENTRIES_HEADING, Entry, Item, OuterText, Report, capitalised,
};
use crate::base::control::Control;
use crate::base::length::Length;
use crate::eval::{Output, Value};
use crate::render::{
    Caption, Column, Emphasis, Figure, Link, Sheet, Style, Styled, Table,
};

/// A row has room for two pictures and a close-up of each.
const PANELS_IN_A_ROW: usize = 4;

pub(super) fn document<'a>(
    report: &Report,
    outer: &OuterText,
    control: &'a Control,
) -> Output<'a> {
    let words = |text: &str| Figure::Words(text.into());
    let mut parts = vec![Figure::Words(emphasised(&outer.summary, Emphasis::BOLD))];
    if report.tally.total() > 0 {
        parts.extend([words(&outer.key), overview(report)]);
    }

    if !report.starts_with_heading() {
        parts.push(Figure::Heading(ENTRIES_HEADING.into()));
    }
    for item in &report.items {
        match item {
            Item::Remark(figure) => parts.push(figure.clone()),
            Item::Entry(entry) => add_entry(entry, &mut parts),
        }
    }

    parts.extend([
        Figure::Heading(COLOPHON_HEADING.into()),
        words(&outer.colophon),
    ]);
    for (path, digest) in &outer.files {
        let lines = [path.as_str().into(), emphasised(digest, Emphasis::MONO)];
        parts.push(Figure::Words(Styled::on_lines(lines)));
    }

    let document = Figure::Document {
        parts: parts.into(),
        title: Some(outer.title.clone()),
    };
    let style = Style {
        page_numbers: Some(true),
        text_size: Length::parse("9.5pt"),
        ..Style::default()
    };
    Output::styled(Value::of_figure(document, true.into()), style, control)
}

fn emphasised(text: &str, emphasis: Emphasis) -> Styled {
    Styled::from(text).emphasised(emphasis)
}

/// The first line, and under it a line for each proviso.
fn with_claim_fields(first: &str, entry: &Entry) -> Styled {
    let line = |(name, text): &(&str, Styled)| {
        let mut line = emphasised(&format!("{}: ", capitalised(name)), Emphasis::ITALIC);
        line.append(&text.text, &text.emphases);
        line
    };
    Styled::on_lines(
        [first.into()].into_iter().chain(entry.claim_fields.iter().map(line)),
    )
}

fn overview(report: &Report) -> Figure {
    let row = |entry: &Entry| {
        let cells = [
            entry.number.to_string().into(),
            emphasised(&entry.badge(), Emphasis::BOLD),
            with_claim_fields(&entry.label, entry),
        ];
        cells
            .map(|text| {
                Figure::Linked(Link::To(entry.number), Figure::Words(text).into())
            })
            .to_vec()
    };
    let columns = ["Entry", "Verdict", "Statement"].map(|heading| Column {
        heading: heading.into(),
        has_numbers: heading == "Entry",
    });
    Figure::Table(Arc::new(Table {
        columns: columns.into(),
        rows: report.entries().map(row).collect(),
    }))
}

fn add_entry(entry: &Entry, parts: &mut Vec<Figure>) {
    let heading = format!("{}. {}: {}", entry.number, entry.badge(), entry.label);
    let place = emphasised(&format!("Stated in {}.", entry.place), Emphasis::ITALIC);
    let text = [
        emphasised(&heading, Emphasis::BOLD),
        with_claim_fields(&entry.detail, entry),
        place,
    ];

    let mut all = vec![Figure::Words(Styled::on_lines(text))];
    for exhibit in &entry.exhibits {
        let sheet = Sheet {
            figures: exhibit.panels.clone().into(),
            columns: Some(PANELS_IN_A_ROW),
            ..Sheet::default()
        };
        let caption = Caption {
            note: exhibit.legend.map(Styled::from),
            ..Caption::default()
        };
        all.push(Figure::Plate(Figure::Sheet(sheet).into(), caption));
    }
    let whole = Figure::Document { parts: all.into(), title: None };
    parts.push(Figure::Linked(Link::Target(entry.number), whole.into()));
}
