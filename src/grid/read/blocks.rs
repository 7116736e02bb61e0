//! Reads the cells of each block of rows as numbers.

use super::Expected;
use super::numbers::{CellKind, NumberAlphabet};
use super::rows::{NumberRows, RowPlace, Spelling};
use crate::base::fault::{Fault, Result, bail};
use crate::base::limits::STORED;
use crate::read::layout::{
    Alphabet, BlockReader, Context, Gap, Gatherer, Line, Row, Separator, Title,
    drop_labels, drop_size_line, may_be_thousands, read_blocks, two_readings,
};
use crate::read::{Field, Header};

/// The most digits in a 64-bit number. In a longer run, each digit must be a cell.
const MOST_DIGITS: usize = 19;

pub fn read_rows(text: &str, alphabet: NumberAlphabet) -> Result<NumberRows> {
    let alphabet = alphabet.suited_to(text);
    let mut reader = NumberBlocks {
        alphabet,
        rows: NumberRows::default(),
        doubtful_point: None,
        has_other_spelling: false,
        last_run: None,
    };
    read_blocks(text, &alphabet, &mut reader)?;

    match reader.doubtful_point {
        Some((fault, separator))
            if reader.has_other_spelling || separator == Separator::Semicolon =>
        {
            Err(fault)
        }
        _ => Ok(reader.rows),
    }
}

struct NumberBlocks<'a> {
    alphabet: NumberAlphabet<'a>,
    rows: NumberRows,
    /// The fault for the first number like `2.000`. Such a number is read as 2 only if
    /// all the numbers end so, and no semicolon separates them.
    doubtful_point: Option<(Fault, Separator)>,
    has_other_spelling: bool,
    /// The length of the line before, if that is a title which could be a run of cells.
    last_run: Option<usize>,
}

impl BlockReader for NumberBlocks<'_> {
    fn inspect<'a>(&mut self, mut line: Line<'a>, so_far: &Gatherer) -> Result<Line<'a>> {
        let run_above = self.last_run.take();
        match &mut line {
            // A row of dashes is no ruled line if a dash is the word for a blank.
            Line::Rule(rule)
                if rule.words().any(|it| self.alphabet.is_named_blank(it.text)) =>
            {
                return self.inspect(Line::Row(Row::of_line(*rule)), so_far);
            }
            // Dashes that stand apart may be blanks.
            Line::Rule(rule)
                if rule.words().all(|it| it.text == "-") && !rule.text.contains('|') =>
            {
                self.rows.doubtful_titles.push((rule.range(), rule.words().count()));
            }
            Line::Title(title) => {
                self.last_run = title.length_as_run();
                if self.last_run.is_some() && self.last_run == run_above {
                    let hint = "write each cell as a number, or start a remark with `#`";
                    let fault =
                        two_readings("this line", ["a title", "a row of letters"], hint);
                    return Err(fault.at(title.line.range(), "this line"));
                }
                self.note_title(title, so_far.gap == 0 && !so_far.rows.is_empty());
            }
            Line::Row(row)
                if self.alphabet.are_letters()
                    && row.len() == 1
                    && !row.cell(0).is_digits() =>
            {
                row.unpack(|_| true);
            }
            _ => {}
        }
        Ok(line)
    }

    /// A lone row ends no block, as it may state the size of the next one.
    fn ends_at(&self, _: Gap, so_far: &Gatherer) -> bool {
        so_far.rows.len() > 1
    }

    fn whole_block(&self, rows: &[Row]) -> Option<usize> {
        self.rows.header.is_some().then_some(rows.len())
    }

    fn take_block(&mut self, mut block: Vec<Row>, context: &mut Context) -> Result<()> {
        let Some(gap_above) = block.first().map(|row| row.gap_above) else {
            return Ok(());
        };
        if !self.alphabet.keeps_empty_fields() {
            drop_size_line(&mut block, &self.alphabet, *context);
            if !self.alphabet.are_letters() || self.has_plain_labels(&block) {
                self.drop_labels(&mut block, *context)?;
            }
        }
        if let Some(first) = block.first_mut() {
            first.gap_above = gap_above;
        }
        context.advance();
        block.into_iter().try_for_each(|row| self.store(row))
    }

    fn take_header(&mut self, header: Header, place: Field) -> Result<()> {
        if self.rows.header.is_none()
            && self.rows.kinds.iter().all(|&kind| kind == CellKind::Empty)
        {
            self.rows = NumberRows::default();
        }
        let is_another = match &self.rows.header {
            Some((earlier, _)) => earlier.size != header.size,
            None => !self.rows.places.is_empty(),
        };
        if is_another {
            bail!(BadText, "these cells are not laid out as the ones before them";
                hint: "keep grids of one shape in each file"; at(place.range(), "here"));
        }
        self.rows.header = Some((header, place.range()));
        Ok(())
    }
}

impl NumberBlocks<'_> {
    fn note_title(&mut self, title: &Title, follows_rows: bool) {
        let place = title.line.trimmed().range();
        match title.numbered_name() {
            Some(name) => self.rows.names_a_plane |= name.eq_ignore_ascii_case("plane"),
            None if title.is_doubtful || follows_rows && title.words > 1 => {
                self.rows.doubtful_titles.push((place, title.words));
            }
            None => self
                .rows
                .doubtful_titles
                .extend(title.length_as_run().map(|it| (place, it))),
        }
    }

    /// Whether a block of letters plainly has labels: a word that is no letter, or an
    /// empty corner before `A`. Letters that only count up are more often a row of the
    /// square.
    fn has_plain_labels(&self, block: &[Row]) -> bool {
        let has_empty_corner = block.first().is_some_and(|row| {
            row.filled_columns().next() == Some(1)
                && row.cell(1).text.eq_ignore_ascii_case("a")
        });
        let mut first_words = block.iter().filter_map(|row| row.words().next());
        has_empty_corner || first_words.any(|word| !self.alphabet.is_cell(word.text))
    }

    /// Drops the labels, but refuses a heading whose empty corner may be a blank cell.
    fn drop_labels(&self, block: &mut Vec<Row>, context: Context) -> Result<()> {
        let height = block.len();
        let corner = block.first().filter(|row| {
            let has_empty_corner = row.filled_columns().next() == Some(1);
            has_empty_corner && row.words().all(Field::is_digits)
        });
        let heading = corner.map(Row::place);

        drop_labels(block, &self.alphabet, context);
        let has_blanks = block.iter().any(|row| row.words().count() < row.len());
        match heading {
            Some(place) if block.len() < height && has_blanks => {
                let readings = ["the numbers of the columns", "cells after a blank"];
                let hint =
                    "take the labels out, or keep them as cells with `blank: \"\"`";
                Err(two_readings("this row", readings, hint).at(place, "here"))
            }
            _ => Ok(()),
        }
    }

    fn store(&mut self, mut row: Row) -> Result<()> {
        refuse_decimal_commas(&row)?;
        refuse_split_thousands(&row)?;
        if self.alphabet.wanted == Expected::Any {
            refuse_groups(&row)?;
        }
        let is_run = |cell: Field| cell.is_digits() && cell.text.len() > MOST_DIGITS;
        let may_be_packed = |cell: Field| {
            self.alphabet.wanted != Expected::Any || cell.text.starts_with('0')
        };
        if row.len() == 1 && is_run(row.cell(0)) && may_be_packed(row.cell(0)) {
            row.unpack(|_| true);
        }

        STORED.admit(self.rows.numbers.len() + row.len())?;
        for cell in row.cells() {
            let (kind, number) = self.alphabet.read(cell)?;
            self.rows.numbers.push(number);
            self.rows.kinds.push(kind);
            if kind == CellKind::Number {
                self.note_spelling(cell, row.separator);
            } else {
                self.rows.spelling = Spelling::Mixed;
            }
        }
        self.rows.places.push(RowPlace {
            line: row.place(),
            length: row.len(),
            gap_above: row.gap_above,
            is_aligned: matches!(row.separator, Separator::Tab | Separator::Bar),
        });
        Ok(())
    }

    fn note_spelling(&mut self, number: Field, separator: Separator) {
        self.rows.spelling = self.rows.spelling.with(number);
        if self.doubtful_point.is_none() && may_be_thousands(number.text) {
            let whole = number.text.trim_end_matches(".000");
            let readings = [whole, &format!("{whole}000")];
            let hint = "write whole numbers without points in them";
            let fault = two_readings(&number.quoted(), readings, hint);
            self.doubtful_point = Some((fault.at(number.range(), "here"), separator));
        }
        self.has_other_spelling |= !number.text.ends_with(".000");
    }
}

/// Where semicolons or tabs separate the cells, `1,5` may be one and a half.
fn refuse_decimal_commas(row: &Row) -> Result<()> {
    let line = row.line().text;
    let precedes_digit =
        |(at, _): (usize, &str)| line[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let has_others =
        row.separator != Separator::Markup && line.trim().contains([';', '\t']);
    if has_others && line.match_indices(',').any(precedes_digit) {
        let readings = ["part of a number", "a separator"];
        let hint = "write whole numbers without commas in them";
        let fault = two_readings("a comma in this row", readings, hint);
        return Err(fault.at(row.place(), "this row"));
    }
    Ok(())
}

/// Each cell with the next, and what stands between them.
fn neighbours(row: &Row) -> impl Iterator<Item = (Field<'_>, &str, Field<'_>)> {
    let line = row.line();
    row.cells().zip(row.cells().skip(1)).map(move |(first, second)| {
        let between = first.range().end - line.start..second.start - line.start;
        (first, &line.text[between], second)
    })
}

/// In `1,000,25` or `1 000 25`, a separator may lie within a number.
fn refuse_split_thousands(row: &Row) -> Result<()> {
    let is_split = |&(first, between, second): &(Field, &str, Field)| {
        let is_group = second.text.len() == 3 && second.text.starts_with('0');
        let is_tight =
            between.chars().count() == 1 && !between.contains([';', '\t', '|']);
        is_group
            && second.is_digits()
            && is_tight
            && first.is_digits()
            && first.text.len() < 3
    };
    let Some((first, _, second)) = neighbours(row).find(is_split) else {
        return Ok(());
    };
    let hint = "write each number without commas or spaces in it";
    let fault = two_readings("this", ["one number", "two"], hint);
    Err(fault.at(first.start..second.range().end, "here"))
}

/// With no shape to go by, `1 2; 3 4` may be two rows.
fn refuse_groups(row: &Row) -> Result<()> {
    let is_delimited = matches!(row.separator, Separator::Comma | Separator::Semicolon);
    let gaps = neighbours(row).filter(|(_, between, _)| !between.contains([',', ';']));
    if !is_delimited || gaps.count() == 0 || row.words().count() < row.len() {
        return Ok(());
    }
    let hint = "put each row on a line of its own, with one kind of separator";
    let fault = two_readings("this line", ["one row", "several"], hint);
    Err(fault.at(row.place(), "this line"))
}
