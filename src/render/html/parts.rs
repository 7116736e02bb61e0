//! Writes each kind of part as the element that HTML has for it.

use std::io;

use super::Writer;
use crate::base::styled::{Reference, Styled, Target};
use crate::render::figure::ContentsEntry;
use crate::render::{Anchor, Caption, Document, Figure, Sheet, Table, TableKind};

/// The columns of a catalogue that names none, where the screen is wide enough.
const USUAL_COLUMNS: usize = 3;
/// A screen has no room for more. The style sheet has a rule for each number up to this.
const MOST_COLUMNS: usize = 10;

impl Writer<'_> {
    pub(super) fn figure(&mut self, figure: &Figure) -> io::Result<()> {
        self.control.check()?;
        match figure {
            Figure::Words(text) => self.element("p", text),
            Figure::Heading(heading) => {
                self.level = heading.level;
                self.heading(heading.level, &heading.text, heading.target.as_ref())
            }
            Figure::Contents(entries) => self.contents(entries),
            Figure::List { items, first_number } => self.list(items, *first_number),
            Figure::Quotation(content) => self.inside("blockquote", content),
            Figure::Rule => writeln!(self.out, "<hr>"),
            Figure::PageBreak => writeln!(self.out, "<div class=page-break></div>"),
            Figure::Table(table) => self.table(table),
            Figure::Diagram(_) => self.plate(figure, &Caption::default()),
            Figure::Plate(content, caption) => self.plate(content, caption),
            Figure::Sheet(sheet) => self.catalogue(sheet),
            Figure::Document(document) => self.document(document),
        }
    }

    /// Writes a figure inside an element. `tag` may have attributes after its name.
    fn inside(&mut self, tag: &str, figure: &Figure) -> io::Result<()> {
        if let Figure::Words(text) = figure {
            return self.element(tag, text);
        }
        write!(self.out, "<{tag}>")?;
        self.figure(figure)?;
        writeln!(self.out, "</{}>", tag.split(' ').next().unwrap_or(tag))
    }

    fn heading(
        &mut self,
        level: usize,
        text: &Styled,
        target: Option<&Target>,
    ) -> io::Result<()> {
        let rank = (self.top_rank + level - 1).min(6);
        self.element(
            &format!("h{rank}{} class=level-{level}", self.id(target)),
            text,
        )
    }

    fn document(&mut self, document: &Document) -> io::Result<()> {
        if let Some(cover) = &document.cover {
            let (content, caption) = cover.parts();
            writeln!(self.out, "<div class=cover>")?;
            let title = cover.title().or(document.title.as_ref());
            self.described_plate(content, caption.unwrap_or(&Caption::default()), title)?;
            writeln!(self.out, "</div>")?;
        }

        let outer_rank = self.top_rank;
        let (title, subtitles) = (document.main_title(), document.subtitles());
        if title.is_some() || !subtitles.is_empty() {
            writeln!(self.out, "<header class=title>")?;
            if let Some(title) = title {
                self.element(&format!("h{}", outer_rank.min(6)), &title)?;
                self.top_rank += 1;
            }
            subtitles.iter().try_for_each(|line| self.element("p", line))?;
            writeln!(self.out, "</header>")?;
        }
        document.parts.iter().try_for_each(|part| self.figure(part))?;
        self.top_rank = outer_rank;
        Ok(())
    }

    fn contents(&mut self, entries: &[ContentsEntry]) -> io::Result<()> {
        let link = |entry: &ContentsEntry| {
            entry.text.clone().referring(Reference::Link(entry.target.clone()))
        };
        writeln!(self.out, "<nav class=contents role=doc-toc><ol>")?;
        for chapter in
            entries.chunk_by(|first, next| next.level > 1 && first.level <= next.level)
        {
            let own_lines = if chapter[0].level == 1 { 1 } else { 0 };
            let (own, sections) = chapter.split_at(own_lines);
            write!(self.out, "<li dir=auto>")?;
            own.iter().try_for_each(|entry| self.text(&link(entry)))?;
            if !sections.is_empty() {
                writeln!(self.out, "<ol>")?;
                sections
                    .iter()
                    .try_for_each(|entry| self.element("li", &link(entry)))?;
                write!(self.out, "</ol>")?;
            }
            writeln!(self.out, "</li>")?;
        }
        writeln!(self.out, "</ol></nav>")
    }

    fn list(&mut self, items: &[Figure], first_number: Option<u64>) -> io::Result<()> {
        match first_number {
            Some(first) => writeln!(self.out, "<ol start={first}>")?,
            None => writeln!(self.out, "<ul>")?,
        }
        items.iter().try_for_each(|item| self.inside("li", item))?;
        writeln!(
            self.out,
            "</{}>",
            if first_number.is_some() { "ol" } else { "ul" }
        )
    }

    fn catalogue(&mut self, sheet: &Sheet) -> io::Result<()> {
        if let Some(title) = &sheet.title {
            self.heading(self.level + 1, title, None)?;
        }
        let columns = sheet.columns.unwrap_or(USUAL_COLUMNS.min(sheet.figures.len()));
        let widths = sheet.figures.iter().filter_map(|figure| figure.parts().1?.width);
        let least = match widths.max_by_key(|width| width.ticks) {
            Some(width) => format!(" style=\"--least: {width}\""),
            None => String::new(),
        };
        let columns = columns.clamp(1, MOST_COLUMNS);
        writeln!(self.out, "<div class=sheet data-columns={columns}{least}>")?;
        sheet
            .figures
            .iter()
            .try_for_each(|figure| self.inside("div", figure))?;
        writeln!(self.out, "</div>")
    }

    fn plate(&mut self, content: &Figure, caption: &Caption) -> io::Result<()> {
        self.described_plate(content, caption, caption.title.as_ref())
    }

    /// `description` is what a reader gets who cannot see a diagram.
    fn described_plate(
        &mut self,
        content: &Figure,
        caption: &Caption,
        description: Option<&Styled>,
    ) -> io::Result<()> {
        let id = self.id(caption.name.clone().map(Target::Named).as_ref());
        let width = caption
            .width
            .map(|width| format!(" style=\"width: {width}\" class=sized"));
        writeln!(self.out, "<figure{id}{}>", width.unwrap_or_default())?;

        let own = caption.applied_to(&self.style);
        let outer = std::mem::replace(&mut self.style, own);
        match content {
            Figure::Diagram(diagram) => {
                self.diagram(diagram, description.or(caption.note.as_ref()))?
            }
            other => self.figure(other)?,
        }
        self.style = outer;

        if caption.texts().any(|text| !text.text.is_empty()) {
            write!(self.out, "<figcaption>")?;
            caption.title.iter().try_for_each(|title| self.element("p", title))?;
            caption
                .note
                .iter()
                .try_for_each(|note| self.element("p class=note", note))?;
            write!(self.out, "</figcaption>")?;
        }
        writeln!(self.out, "</figure>")
    }

    fn table(&mut self, table: &Table) -> io::Result<()> {
        let is_record = matches!(table.kind, TableKind::Record);
        let class_of = |column: usize| match table.alignments[column] {
            Anchor::Left => "",
            Anchor::Middle => " class=centred",
            Anchor::Right => " class=number",
        };
        // A wide table scrolls by itself, and the keyboard must reach it for that.
        let start = match is_record {
            true => "<div><table class=record>",
            false => "<div class=wide tabindex=0><table>",
        };
        writeln!(self.out, "{start}")?;
        if !table.headings().is_empty() {
            write!(self.out, "<thead><tr>")?;
            for (column, heading) in table.headings().iter().enumerate() {
                self.element(&format!("th scope=col{}", class_of(column)), heading)?;
            }
            writeln!(self.out, "</tr></thead>")?;
        }
        for row in &table.rows {
            write!(self.out, "<tr>")?;
            for (column, cell) in row.iter().enumerate() {
                let tag = if is_record && column == 0 {
                    "th scope=row"
                } else {
                    "td"
                };
                self.inside(&format!("{tag}{}", class_of(column)), cell)?;
            }
            writeln!(self.out, "</tr>")?;
        }
        writeln!(self.out, "</table></div>")
    }
}
