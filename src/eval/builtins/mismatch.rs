//! The error for a value of the wrong kind.
//!
//! A hint must work. So each repair is paired with a sample of the value that it would
//! give, and is offered only if the parameter accepts that sample.

use super::convert::Expectation;
use super::file_name::is_file_name;
use super::from_cells::{picture_of, sudoku_of};
use super::nested::grid_of;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::Code;
use crate::base::length::Length;
use crate::base::words::counted;
use crate::drawing::{Content, Drawing, Ink, read_path};
use crate::eval::constants;
use crate::eval::number::Number;
use crate::eval::output::brief;
use crate::eval::value::{List, Meaning, Members, Value, values_of};
use crate::grid::{Expected, read_grid};
use crate::read::{TableOptions, read_table};
use crate::sudoku::{LocatedSudoku, read_sudoku, read_sudokus};
use crate::tiling::{Tiling, read_picture, read_tiling, read_tilings};

const MOST_OFFERED: usize = 2;

/// A larger value is not worth converting for the sake of a hint.
const LARGEST_TRIED: usize = 4_000_000;

/// An argument that a built-in does not take.
pub struct Mismatch<'a> {
    pub function: &'a str,
    /// The built-in's own hint, for when no repair fits.
    pub advice: Option<&'a str>,
    pub expected: Expectation,
    pub found: &'a Value,
    pub place: &'a Span,
    /// The whole call.
    pub call: &'a Span,
    /// The index of `found` in its list, if the item has no span and `place` is the
    /// list's.
    pub hidden_item: Option<usize>,
}

impl Mismatch<'_> {
    pub fn error(&self) -> Diagnostic {
        let subject = match self.hidden_item {
            Some(index) => format!("item {} of this list", index + 1),
            None => "this".into(),
        };
        let found = match self.found.content() {
            Value::Integer(_)
            | Value::Decimal(_)
            | Value::Term(_)
            | Value::UnknownNumber(_)
            | Value::Constraint(_)
                if !self.found.is_blank() && !self.found.depends_on_this() =>
            {
                format!("{} ({})", self.found.kind(), brief(self.found))
            }
            Value::List(list)
                if list.iter().take(1).any(|item| item.as_list().is_some()) =>
            {
                "a list of lists".into()
            }
            Value::List(list) => format!("a list of {}", counted(list.len(), "item")),
            other => other.kind().into(),
        };
        let wanted = (self.expected.wanted)();
        let message = format!(
            "`{}` needs {wanted}, but {subject} is {found}",
            self.function
        );
        let hint = Mismatch { found: &self.found.stand_in(), ..*self }.hint();
        Diagnostic::new(Code::WrongKind, message, hint).at(self.place, "here")
    }

    fn hint(&self) -> String {
        if self.found.is_blank() && self.hidden_item.is_some() {
            return format!(
                "leave the blanks out: `[x for x in {} if x != blank]`",
                self.place.quoted()
            );
        }
        if self.found.has_tiles()
            && self.found.kind() != "an image"
            && (self.expected.wanted)().contains("a picture")
        {
            return "drawings and tiles can be drawn and transformed, but have no \
                squares"
                .into();
        }
        let written = if self.hidden_item.is_some() {
            "…"
        } else {
            self.place.quoted()
        };
        let fallback = || match self.advice {
            Some(advice) => advice.into(),
            None => format!(
                "`gridlang doc {}` says what it takes, with an example",
                self.function
            ),
        };
        (self.expected.advice)(self.found)
            .or_else(|| repair_hint(self.found, written, self.expected))
            .or_else(|| self.one_at_a_time(written))
            .unwrap_or_else(fallback)
    }

    /// The hint for a list that is given where one of its items is wanted.
    fn one_at_a_time(&self, written: &str) -> Option<String> {
        let first = self.found.as_list()?.iter().next()?;
        if self.hidden_item.is_some() || !(self.expected.accepts)(&first) {
            return None;
        }
        // The fields of a declaration, an `emit` or a claim stand in no call to repeat.
        if !self.call.holds(self.place) || !self.call.text().ends_with(')') {
            return Some("it takes a single one here, so give only one of them".into());
        }
        let call = self.call_with("item").unwrap_or_else(|| "…".into());
        Some(format!(
            "it takes one at a time, so replace the call with \
             `[{call} for item in {written}]`"
        ))
    }

    /// The call's code with `name` instead of the argument. `None` if the call is too
    /// long to quote, or contains `name` already.
    fn call_with(&self, name: &str) -> Option<String> {
        let call = self.call.quoted();
        let offset = |at: usize| at.checked_sub(self.call.range.start);
        let before = call.get(..offset(self.place.range.start)?)?;
        let after = call.get(offset(self.place.range.end)?..)?;
        (!call.contains(name)).then(|| [before, name, after].concat())
    }
}

/// A hint on how to turn `found` into what is `expected`. `written` is the code that gave
/// `found`.
pub fn repair_hint(
    found: &Value,
    written: &str,
    expected: Expectation,
) -> Option<String> {
    let mut repairs = RepairHints { written, expected, offered: Vec::new() };
    let found = found.content();
    match found {
        Value::Collection(members) => repairs.of_collection(members),
        _ if expected.is_parsed_later => {}
        _ if found.extent().bytes > LARGEST_TRIED => {}
        Value::Integer(number) => repairs.of_whole_number(*number),
        Value::LargeInteger(_) if (expected.accepts)(&Value::Integer(1)) => {
            return Some("use a smaller number".into());
        }
        Value::Decimal(_) => repairs.of_decimal(),
        Value::Truth(_) => repairs.of_truth(),
        Value::Text(text) => repairs.of_text(text.as_str()),
        Value::Term(term) => repairs.of_term(&term.meaning, &term.spelling),
        Value::List(list) => repairs.of_list(found, list),
        _ => repairs.of_cells(found),
    }
    repairs.of_single_item(found);
    (!repairs.offered.is_empty()).then(|| repairs.offered.join("; or "))
}

struct RepairHints<'a> {
    written: &'a str,
    expected: Expectation,
    offered: Vec<String>,
}

fn list_of(items: impl IntoIterator<Item = Value>) -> Option<Value> {
    List::of(items).ok().map(Value::from)
}

impl RepairHints<'_> {
    /// Offers `code` as a replacement if the parameter accepts `result`, which is a
    /// sample of what `code` would give.
    fn offer(&mut self, purpose: &str, code: &str, result: Option<impl Into<Value>>) {
        let is_accepted =
            result.is_some_and(|result| (self.expected.accepts)(&result.into()));
        if is_accepted && self.offered.len() < MOST_OFFERED {
            self.offered.push(format!("{purpose}: `{code}`"));
        }
    }

    fn offer_call(
        &mut self,
        purpose: &str,
        function: &str,
        result: Option<impl Into<Value>>,
    ) {
        self.offer(purpose, &format!("{function}({})", self.written), result);
    }

    /// What was written, in brackets if an operator beside it could split it.
    fn as_operand(&self) -> String {
        let is_one_word =
            self.written.chars().all(|c| c.is_alphanumeric() || "_.…".contains(c));
        if is_one_word {
            self.written.into()
        } else {
            format!("({})", self.written)
        }
    }

    fn add_unit(&mut self) {
        let is_literal = self.written.chars().all(|c| c.is_ascii_digit() || c == '.');
        for (purpose, unit) in [("add a unit", "mm"), ("for a screen", "px")] {
            let code = if is_literal {
                format!("{}{unit}", self.written)
            } else {
                format!("{} * 1{unit}", self.as_operand())
            };
            self.offer(purpose, &code, Some(Length::ZERO));
        }
    }

    fn of_whole_number(&mut self, number: i128) {
        self.add_unit();
        let is_digits = |part: &str| part.trim().parse::<u64>().is_ok();
        let range = || List::range(1, number.clamp(3, 9)).ok();
        match self.written.split_once('-') {
            Some((first, last)) if is_digits(first) && is_digits(last) => {
                let code = format!("{}..{}", first.trim(), last.trim());
                self.offer("a range is written with two dots", &code, range());
            }
            _ if number > 1 => {
                let code = format!("1..{}", self.as_operand());
                self.offer("for the numbers up to it, write a range", &code, range());
            }
            _ => {}
        }
        let code = format!("\"{{{}}}\"", self.written);
        self.offer("make it text", &code, Value::text(String::new()).ok());
    }

    fn of_decimal(&mut self) {
        self.add_unit();
        // The sample must not be 0, which is also accepted as a length.
        self.offer_call("make it whole", "round", Some(Value::Integer(1)));
    }

    fn of_truth(&mut self) {
        let code = format!("if {} then 1 else 0", self.as_operand());
        self.offer("choose a number for it", &code, Some(Value::Integer(1)));
    }

    fn of_text(&mut self, text: &str) {
        let number = Number::read(text, None).ok().map(Value::from);
        if self.written == format!("\"{text}\"") {
            let word = constants::find(text).map(|word| word.value());
            let boolean = text.parse::<bool>().ok().map(Value::from);
            let length = Length::parse(text).map(Value::from);
            let bare = number.clone().filter(|_| {
                text.parse::<f64>().is_ok() && !text.contains(['+', 'e', 'E'])
            });
            let unquoted = bare.or(word).or(boolean).or(length);
            self.offer("leave out the quotes", text, unquoted);
        }
        if self.offered.is_empty() {
            self.offer_call("read it as a number", "number", number);
        }

        // The readers go from the most specific to the least, and the first to fit wins.
        let sudokus = |found: Vec<_>| {
            list_of(found.into_iter().map(|it: LocatedSudoku| it.sudoku.into()))
        };
        let readings = [
            (
                "tiling",
                read_tiling(text)
                    .ok()
                    .filter(|_| !text.contains('\n'))
                    .map(Value::from),
            ),
            (
                "tile",
                read_path(text)
                    .ok()
                    .filter(|path| !path.is_empty())
                    .and_then(|path| Drawing::tile(Content::Fill(path), Ink::Style).ok())
                    .map(Value::from),
            ),
            ("picture", read_picture(text).ok().map(Value::from)),
            (
                "sudoku",
                read_sudoku(text, None).ok().map(|found| found.sudoku.into()),
            ),
            (
                "grid",
                read_grid(text, Expected::Any, None).ok().map(Value::from),
            ),
            (
                "tilings",
                read_tilings(text)
                    .ok()
                    .and_then(|all| list_of(all.into_iter().map(Value::from))),
            ),
            ("sudokus", read_sudokus(text, None).ok().and_then(sudokus)),
            (
                "table",
                read_table(text, TableOptions::default())
                    .ok()
                    .filter(|table| !table.rows.is_empty())
                    .and_then(|_| list_of([Value::Record(Default::default())])),
            ),
        ];
        for (reader, reading) in readings {
            if self.offered.is_empty() {
                self.offer_call("read the text first", reader, reading);
            }
        }

        let takes_any_items = (self.expected.of_items)().is_none();
        let is_phrase = !text.contains('\n') && !is_file_name(text);
        if self.offered.is_empty() && takes_any_items && is_phrase {
            let code = format!("split({}, \"\")", self.written);
            let characters = list_of(Value::text(String::new()));
            self.offer("for its characters, split it", &code, characters);
        }
    }

    fn of_term(&mut self, meaning: &Meaning, spelling: &str) {
        if matches!(meaning, Meaning::Lines(_)) {
            let constraint = Value::constraint(Vec::new(), String::new);
            self.offer_call(
                "say what must hold on the lines",
                "distinct",
                Some(constraint),
            );
        }
        if self.written == spelling && constants::find(spelling).is_some() {
            let code = format!("\"{spelling}\"");
            self.offer("put it in quotes", &code, Value::text(spelling.into()).ok());
        }
    }

    fn of_list(&mut self, value: &Value, list: &List) {
        let first = list.iter().next();
        if first.as_ref().is_some_and(|first| first.as_list().is_some()) {
            let parts = list
                .iter()
                .map(|item| item.as_list().cloned())
                .collect::<Option<Vec<_>>>();
            let flat = parts
                .and_then(|parts| list_of(parts.iter().flat_map(|part| part.iter())));
            let inner =
                self.written.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            match inner.filter(|inner| list.len() == 1 && is_range(inner)) {
                Some(range) => self.offer("a range is a list already", range, flat),
                None => self.offer_call("take off a level of brackets", "flatten", flat),
            }
        }
        if self.offered.is_empty() {
            self.offer_call("make a grid of it", "grid", grid_of(value).ok());
            self.of_data(value);
        }
        if self.offered.is_empty() && list.len() == 1 {
            self.offer_call("take its only item", "first", first);
        }
    }

    fn of_collection(&mut self, members: &Members) {
        let member = members.member(&vec![1; members.collection.shape.cells()]);
        self.offer_call("take one member", "first", Some(member.clone()));
        if self.offered.is_empty() {
            self.offer_call("take its size", "count", Some(Value::Integer(1)));
        }
        if self.offered.is_empty() {
            let code = format!("[member for member in {}]", self.written);
            self.offer("list its members", &code, list_of([member]));
        }
    }

    fn of_cells(&mut self, value: &Value) {
        let Some(cells) = value.cells() else { return };
        if cells.size().iter().product::<usize>() <= LARGEST_TRIED {
            let values = list_of(values_of(cells).map(Value::of_cell));
            self.offer_call("take its cells as a list", "values", values);
        }
        if value.picture().is_some() {
            let any_tiling: Option<Tiling> = read_tiling("1 1 0 VERTIDUB").ok();
            self.offer_call(
                "a picture does not know its input, so find that",
                "recover",
                any_tiling,
            );
        }
        self.of_data(value);
    }

    /// Offers to convert nested lists or a grid to a picture or a sudoku.
    fn of_data(&mut self, value: &Value) {
        if self.offered.is_empty() {
            self.offer_call("make a picture of it", "picture", picture_of(value).ok());
        }
        if self.offered.is_empty() {
            self.offer_call("make a sudoku of it", "sudoku", sudoku_of(value, None).ok());
        }
    }

    /// Offers a list of one, but only if the parameter wants items of this kind. A
    /// function that takes any list would accept it too, and give a misleading result.
    fn of_single_item(&mut self, found: &Value) {
        let is_item =
            (self.expected.of_items)().is_some_and(|item| (item.accepts)(found));
        let is_whole = found.cells().is_some() || self.written.contains('-');
        if is_item && !is_whole {
            let code = format!("[{}]", self.written);
            self.offer(
                "for a list of one, add square brackets",
                &code,
                list_of([found.clone()]),
            );
        }
    }
}

/// Whether this code is a range and nothing more.
fn is_range(code: &str) -> bool {
    code.contains("..")
        && !code.contains(['[', ','])
        && !code.contains(" for ")
        && !code.contains(" if ")
}
