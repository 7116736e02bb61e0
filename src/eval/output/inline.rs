//! A value on one line, as a script would write it.

use std::io::{self, Write};

use super::parts::shown;
use super::writers::into_text;
use crate::eval::value::{List, Record, Value};
use crate::words::clipped;

/// As it would stand in a list: text has its quotes, and a grid is only named.
pub fn inline(value: &Value, out: &mut dyn Write) -> io::Result<()> {
    match shown(value) {
        Value::Integer(number) => write!(out, "{number}"),
        Value::Decimal(decimal) => write!(out, "{decimal}"),
        Value::Length(length) => write!(out, "{length}"),
        Value::Truth(truth) => write!(out, "{}", truth.holds),
        Value::Term(term) => write!(out, "{}", term.spelling),
        Value::Relation(relation) => write!(out, "{relation}"),
        Value::Text(text) => write!(out, "\"{}\"", escaped(text.as_str())),
        Value::List(list) => inline_list(list, out),
        Value::Record(record) => inline_record(record, out),
        other => write!(out, "{}", other.kind()),
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' => escaped.push_str("\\n"),
            '\\' | '"' | '{' | '}' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

fn inline_list(list: &List, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "[")?;
    for (index, item) in list.iter().enumerate() {
        if index > 0 {
            write!(out, ", ")?;
        }
        inline(&item, out)?;
    }
    write!(out, "]")
}

fn inline_record(record: &Record, out: &mut dyn Write) -> io::Result<()> {
    if record.names().is_empty() {
        return write!(out, "{{}}");
    }
    for (index, (name, value)) in record.fields().enumerate() {
        write!(out, "{} {name}: ", if index == 0 { "{" } else { "," })?;
        inline(value, out)?;
    }
    write!(out, " }}")
}

/// On one line, in full.
pub fn spelt(value: &Value) -> String {
    let words = into_text(usize::MAX, |out| inline(value, out));
    words.ok().flatten().unwrap_or_default()
}

/// A few words for a message.
pub fn brief(value: &Value) -> String {
    // More bytes than `clipped` keeps, so that the rest of a long value is never written.
    let mut start = [0; 400];
    let _ran_out_of_room = inline(value, &mut &mut start[..]);
    clipped(String::from_utf8_lossy(&start).trim_end_matches('\0'))
}
