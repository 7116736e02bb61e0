//! Turns Markdown into the parts of a document. pulldown-cmark parses it.

use std::ops::Range;
use std::sync::Arc;
use std::vec::IntoIter;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Alignment, CowStr, Event, LinkType, Options, Parser, Tag};

use super::value::{List, Plate, Value};
use crate::base::control::Control;
use crate::base::fault::{Result, bail, fault};
use crate::base::limits::{ALL_DRAWN_TEXT, DOCUMENT_PARTS, DRAWN_CELLS, NESTING};
use crate::base::styled::{Emphasis, Reference, Styled, Target};
use crate::base::words::clipped;
use crate::drawing::Drawing;
use crate::read::composed;
use crate::render::{Anchor, Caption, Figure, Heading, Table, TableKind};

/// A link may lead to an address of these kinds, or to a file beside the page. Any other
/// could run code in a browser, and so stays plain text.
const SAFE_SCHEMES: [&str; 4] = ["http", "https", "mailto", "tel"];

pub struct Markdown {
    pub parts: Vec<Value>,
    /// The labels of the footnotes that nothing refers to.
    pub unused_notes: Vec<String>,
}

/// Reads the image at a path.
type ImageLoader<'a> = &'a mut dyn FnMut(&str) -> Result<Drawing>;

pub fn read_markdown(text: &str, load_image: ImageLoader) -> Result<Markdown> {
    ALL_DRAWN_TEXT.admit(text.len())?;
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES;
    let mut events = Parser::new_ext(text, options)
        .into_offset_iter()
        .collect::<Vec<_>>()
        .into_iter();
    let mut definitions = Vec::new();
    let nodes = tree(&mut events, 0, &mut definitions)?;

    let mut reader = Reader {
        source: text,
        load_image,
        notes: Notes::default(),
        is_in_note: true,
        bytes_of_notes: 0,
    };
    for (label, node) in &definitions {
        let text = reader.note_text(&node.children)?;
        if reader.notes.insert(label.to_uppercase(), (text, false)).is_some() {
            bail!(BadText, "the footnote [^{}] is written twice", clipped(label);
                hint: "give each note a label of its own"; at(node.place.clone(), "again here"));
        }
    }
    reader.is_in_note = false;

    let parts = reader.blocks(&nodes)?;
    let labels = definitions.iter().map(|(label, _)| label);
    let unused = labels.filter(|label| !reader.notes[&label.to_uppercase()].1);
    Ok(Markdown {
        parts,
        unused_notes: unused.map(|label| clipped(label)).collect(),
    })
}

/// An event, with all that lies between it and its end.
struct Node<'a> {
    event: Event<'a>,
    place: Range<usize>,
    children: Vec<Node<'a>>,
}

/// Takes the nodes up to the next unmatched end. Footnotes are set aside, with their labels.
fn tree<'a>(
    events: &mut IntoIter<(Event<'a>, Range<usize>)>,
    depth: usize,
    definitions: &mut Vec<(CowStr<'a>, Node<'a>)>,
) -> Result<Vec<Node<'a>>> {
    let mut nodes = Vec::new();
    while let Some((event, place)) =
        events.next().filter(|(event, _)| !matches!(event, Event::End(_)))
    {
        let children = match event {
            Event::Start(_) => {
                admit_depth(depth + 1, place.start)?;
                tree(events, depth + 1, definitions)?
            }
            _ => Vec::new(),
        };
        let node = Node { event, place, children };
        match &node.event {
            Event::Start(Tag::FootnoteDefinition(label)) => {
                definitions.push((label.clone(), node))
            }
            _ => nodes.push(node),
        }
    }
    Ok(nodes)
}

/// Refuses a node that lies too deep. `start` is where it begins in the text.
fn admit_depth(depth: usize, start: usize) -> Result<usize> {
    // A level of the text can be two levels of the value that is made of it.
    NESTING
        .with_remedy("nest lists, quotations and emphasis less deeply")
        .admit(2 * depth)
        .map_err(|fault| fault.at(start..start, "from here"))
}

impl Node<'_> {
    fn is_inline(&self) -> bool {
        match &self.event {
            Event::Start(tag) => {
                matches!(
                    tag,
                    Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }
                )
            }
            other => !matches!(other, Event::Rule),
        }
    }

    /// The image that this is, perhaps with a link or an emphasis round it.
    fn as_image(&self) -> Option<&Self> {
        match (&self.event, &self.children[..]) {
            (Event::Start(Tag::Image { .. }), _) => Some(self),
            (_, [only]) if self.is_inline() => only.as_image(),
            _ => None,
        }
    }
}

/// For each label in capitals, the note, and whether anything has referred to it.
type Notes = rustc_hash::FxHashMap<String, (Styled, bool)>;

struct Reader<'a> {
    source: &'a str,
    load_image: ImageLoader<'a>,
    notes: Notes,
    is_in_note: bool,
    /// A long note that is cited many times would otherwise fill the memory.
    bytes_of_notes: usize,
}

impl Reader<'_> {
    /// Text that stands outside a paragraph, as in a tight list, makes one.
    fn blocks(&mut self, nodes: &[Node]) -> Result<Vec<Value>> {
        let is_text = |node: &Node| node.is_inline() && node.as_image().is_none();
        let mut parts = Vec::new();
        for run in nodes.chunk_by(|a, b| is_text(a) && is_text(b)) {
            if is_text(&run[0]) {
                let text = trimmed(self.text(run)?);
                parts.extend(
                    (!text.text.is_empty())
                        .then(|| Value::paragraph(text))
                        .transpose()?,
                );
            } else {
                self.add_block(run[0].as_image().unwrap_or(&run[0]), &mut parts)?;
            }
            DOCUMENT_PARTS.admit(parts.len())?;
        }
        Ok(parts)
    }

    fn add_block(&mut self, node: &Node, parts: &mut Vec<Value>) -> Result<()> {
        let Event::Start(tag) = &node.event else {
            parts.push(Value::of_figure(Figure::Rule, Value::text("---".into())?));
            return Ok(());
        };
        let part = match tag {
            Tag::Heading { level, .. } => {
                let (text, target) = parted_from_name(self.text(&node.children)?);
                let level = (*level as usize).min(Heading::DEEPEST);
                Value::heading(Heading { text, level, target })?
            }
            Tag::CodeBlock(_) | Tag::HtmlBlock => {
                let mut text = self.text(&node.children)?;
                text.text.truncate(text.text.trim_end().len());
                let mono = matches!(tag, Tag::CodeBlock(_));
                Value::paragraph(text.emphasised(Emphasis { mono, ..Emphasis::PLAIN }))?
            }
            Tag::BlockQuote(_) => {
                let (figure, shows) = self.passage(node)?;
                Value::of_figure(Figure::Quotation(figure.into()), shows)
            }
            Tag::List(first_number) => {
                let (items, shows) = self.passages(&node.children)?;
                Value::of_figure(
                    Figure::List { items: items.into(), first_number: *first_number },
                    shows,
                )
            }
            Tag::Table(alignments) => self.table(alignments, &node.children)?,
            Tag::Image { dest_url, title, .. } => self.image(dest_url, title, node)?,
            _ => {
                parts.extend(self.blocks(&node.children)?);
                return Ok(());
            }
        };
        parts.push(part);
        Ok(())
    }

    /// The blocks inside a node as one figure, and as the value that stands for it in text.
    fn passage(&mut self, node: &Node) -> Result<(Figure, Value)> {
        let shows = match <[Value; 1]>::try_from(self.blocks(&node.children)?) {
            Ok([only]) => only,
            Err(parts) if parts.is_empty() => Value::text(String::new())?,
            Err(parts) => List::of(parts)?.into(),
        };
        let control = &Control::default();
        let figure = match &shows {
            Value::List(_) => Figure::passage(shows.figures(control)?.to_vec()),
            only => only.figure(control)?,
        };
        Ok((figure, shows))
    }

    fn passages(&mut self, nodes: &[Node]) -> Result<(Vec<Figure>, Value)> {
        let (figures, shows): (_, Vec<Value>) =
            nodes.iter().map(|node| self.passage(node)).collect::<Result<_>>()?;
        Ok((figures, List::of(shows)?.into()))
    }

    /// The first of the `rows` is the header.
    fn table(&mut self, alignments: &[Alignment], rows: &[Node]) -> Result<Value> {
        DRAWN_CELLS.admit(rows.len() * alignments.len())?;
        let cells = rows.iter().take(1).flat_map(|header| &header.children);
        let mut headings: Vec<Styled> =
            cells.map(|cell| self.text(&cell.children)).collect::<Result<_>>()?;
        let mut shows = vec![
            List::of(
                headings
                    .iter()
                    .cloned()
                    .map(Value::styled)
                    .collect::<Result<Vec<_>>>()?,
            )?
            .into(),
        ];
        if headings.iter().all(|heading| heading.text.is_empty()) {
            headings.clear();
        }

        let side = |alignment: &Alignment| match alignment {
            Alignment::None | Alignment::Left => Anchor::Left,
            Alignment::Center => Anchor::Middle,
            Alignment::Right => Anchor::Right,
        };
        let alignments: Vec<Anchor> = alignments.iter().map(side).collect();
        let mut table = Table {
            kind: TableKind::Rows(headings),
            alignments,
            rows: Vec::new(),
        };
        for row in rows.iter().skip(1) {
            self.refuse_further_cells(row)?;
            let (mut cells, row) = self.passages(&row.children)?;
            cells.resize(table.alignments.len(), Figure::Words(Styled::default()));
            table.rows.push(cells);
            shows.push(row);
        }
        Ok(Value::of_figure(
            Figure::Table(table.into()),
            List::of(shows)?.into(),
        ))
    }

    /// The parser drops the cells that a row has beyond those of the header.
    fn refuse_further_cells(&self, row: &Node) -> Result<()> {
        let end_of_cells = row.children.last().map_or(row.place.end, |it| it.place.end);
        let rest = self.source.get(end_of_cells..row.place.end).unwrap_or_default();
        if rest.chars().any(|it| it != '|' && !it.is_whitespace()) {
            let place = end_of_cells..end_of_cells + rest.trim_end().len();
            bail!(BadText, "this row has more cells than the table's header";
                hint: "add a column to the header, or write \\| for a bar inside a cell";
                at(place, "this has no column"));
        }
        Ok(())
    }

    /// A plate that has the image's description for its title, and its title for a note.
    fn image(&mut self, address: &str, note: &str, node: &Node) -> Result<Value> {
        let place = node.place.clone();
        if scheme_of(address).is_some_and(|scheme| scheme.len() > 1)
            || address.starts_with("//")
        {
            bail!(BadText, "this image is on the web, and nothing is fetched";
                hint: "save it in the script's folder, and give the name of that file";
                at(place, "here"));
        }
        let path = percent_decode_str(address).decode_utf8_lossy();
        let image =
            (self.load_image)(&path).map_err(|fault| fault.at(place, "this image"))?;

        let unless_empty = |text: Styled| Some(text).filter(|it| !it.text.is_empty());
        let title = unless_empty(self.text(&node.children)?);
        let caption = Caption {
            title,
            note: unless_empty(note.into()),
            ..Caption::default()
        };
        Ok(Value::Plate(Arc::new(Plate {
            content: image.into(),
            caption,
            origin: None,
        })))
    }

    fn text(&mut self, nodes: &[Node]) -> Result<Styled> {
        nodes.iter().map(|node| self.inline(node)).collect()
    }

    fn inline(&mut self, node: &Node) -> Result<Styled> {
        Ok(match &node.event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                (**text).into()
            }
            Event::Code(code) => Styled::from(&**code).emphasised(Emphasis::MONO),
            Event::SoftBreak => " ".into(),
            Event::HardBreak => "\n".into(),
            Event::FootnoteReference(label) => self.mark(label, node)?,
            Event::Start(Tag::Emphasis) => {
                self.text(&node.children)?.emphasised(Emphasis::ITALIC)
            }
            Event::Start(Tag::Strong) => {
                self.text(&node.children)?.emphasised(Emphasis::BOLD)
            }
            Event::Start(Tag::Link { link_type: LinkType::Email, dest_url, .. }) => {
                link(self.text(&node.children)?, &format!("mailto:{dest_url}"))
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                link(self.text(&node.children)?, dest_url)
            }
            Event::Start(Tag::Image { .. }) => {
                bail!(BadText, "an image cannot stand in a heading, a footnote, or among \
                    emphasised or linked words";
                    hint: "give it a paragraph of its own"; at(node.place.clone(), "here"))
            }
            _ => self.text(&node.children)?,
        })
    }

    fn mark(&mut self, label: &str, node: &Node) -> Result<Styled> {
        let place = node.place.clone();
        if self.is_in_note {
            bail!(BadText, "a footnote cannot have a footnote";
                hint: "make one note of the two"; at(place, "here"));
        }
        let (note, is_used) =
            self.notes.get_mut(&label.to_uppercase()).ok_or_else(|| {
                fault!(BadText, "the footnote [^{}] is not written", clipped(label);
                hint: "spell its label alike in both places"; at(place, "here"))
            })?;
        *is_used = true;
        self.bytes_of_notes =
            ALL_DRAWN_TEXT.admit(self.bytes_of_notes + note.text.len())?;
        Ok(Styled::footnote(note.clone()))
    }

    /// In a note, each paragraph, each item of a list and each row of a table starts a line.
    fn note_text(&mut self, nodes: &[Node]) -> Result<Styled> {
        let mut lines = Vec::new();
        for run in nodes.chunk_by(|a, b| a.is_inline() && b.is_inline()) {
            let block = &run[0];
            match &block.event {
                _ if block.is_inline() => lines.push(trimmed(self.text(run)?)),
                Event::Start(Tag::List(first_number)) => {
                    for (index, item) in block.children.iter().enumerate() {
                        let marker = Figure::marker_of_item(*first_number, index);
                        let parts = [marker, self.note_text(&item.children)?];
                        lines.push(Styled::joined(parts, " "));
                    }
                }
                Event::Start(Tag::TableHead | Tag::TableRow) => {
                    self.refuse_further_cells(block)?;
                    let cells =
                        block.children.iter().map(|cell| self.text(&cell.children));
                    lines.push(Styled::joined(cells.collect::<Result<Vec<_>>>()?, " | "));
                }
                _ => lines.push(self.note_text(&block.children)?),
            }
        }
        Ok(Styled::on_lines(lines))
    }
}

/// A heading's words, and the name that `{#name}` gives it at their end. Any other braces
/// are part of the words.
fn parted_from_name(heading: Styled) -> (Styled, Option<Target>) {
    let braced = heading.text.strip_suffix('}').and_then(|it| it.rsplit_once("{#"));
    let Some((words, name)) = braced else {
        return (heading, None);
    };
    let is_plain = heading.markup_in(&(words.len()..heading.text.len())).is_empty();
    let name = name.trim_end();
    if !is_plain || name.is_empty() || name.contains([' ', '\t', '}']) {
        return (heading, None);
    }
    let target = Target::Named(composed(name).into());
    (heading.part(0..words.trim_end().len()), Some(target))
}

fn trimmed(text: Styled) -> Styled {
    // The words that stand in for a footnote start with a space, which must stay.
    let start = text.text.len() - text.text.trim_start().len();
    let start = start.min(text.markup.first().map_or(start, |first| first.range.start));
    text.part(start..text.text.trim_end().len().max(start))
}

fn link(words: Styled, address: &str) -> Styled {
    if let Some(name) = address.strip_prefix('#') {
        let name = percent_decode_str(name).decode_utf8_lossy();
        let name = composed(&name);
        return match words.text.is_empty() {
            _ if name.is_empty() => words,
            true => Styled::page_of(&name),
            false => words.referring(Reference::Link(Target::Named(name.into()))),
        };
    }
    let words = if words.text.is_empty() {
        address.into()
    } else {
        words
    };
    let is_safe =
        |scheme: &str| SAFE_SCHEMES.iter().any(|it| it.eq_ignore_ascii_case(scheme));
    match scheme_of(address).is_none_or(is_safe) && !address.is_empty() {
        true => words.referring(Reference::Address(address.into())),
        false => words,
    }
}

/// What stands before a colon in the first part of an address.
fn scheme_of(address: &str) -> Option<&str> {
    let first_part = address.split(['/', '?', '#']).next()?;
    Some(first_part.split_once(':')?.0)
}
