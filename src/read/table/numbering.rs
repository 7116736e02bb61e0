//! The numbers of a table's rows, as a spreadsheet or an editor shows them.

use crate::base::fault::{Fault, Result, fault};
use crate::read::SheetNotes;
use crate::read::fields::{Field, is_space};

#[derive(Clone, Copy)]
pub struct Numbering<'a> {
    /// The first line of this text is row 1, unless `sheet` numbers the rows.
    pub text: Field<'a>,
    pub sheet: Option<&'a SheetNotes>,
}

impl<'a> Numbering<'a> {
    pub fn row_at(self, place: usize) -> usize {
        match self.sheet {
            Some(sheet) => sheet.row_at(place),
            None => self.text.lines().take_while(|line| line.start <= place).count(),
        }
    }

    /// The text from a row on. It is an error if that row is empty.
    pub fn text_from(self, row: usize) -> Result<Field<'a>> {
        let start = match self.sheet {
            Some(sheet) => sheet.start_of_row(row),
            None => self.text.lines().nth(row.wrapping_sub(1)).map(|line| line.start),
        };
        let rest =
            start.map(|it| self.text.part(&self.text.text[it - self.text.start..]));
        let has_words =
            |line: Field| line.text.contains(|c| !is_space(c) && !",;|\"".contains(c));
        rest.filter(|rest| rest.lines().next().is_some_and(has_words))
            .ok_or_else(|| {
                fault!(BadValue, "there is no header in row {row}";
                    hint: "give the number that a spreadsheet or an editor shows beside \
                        it")
            })
    }

    /// The refusal of a text in which either of two rows could be the header.
    pub fn unclear_header(self, rows: [Field; 2]) -> Fault {
        let [first, second] = rows.map(|row| self.row_at(row.start));
        fault!(AmbiguousText,
            "the header may be row {first}, or row {second} under a title";
            hint: "say which, in `table`: `header: {first}`, or `header: {second}`";
            at(rows[0].range(), "this"); at(rows[1].range(), "or this"))
    }
}
