//! Reads archive lines: `SIZE COPIES ELEMENT… PRINCIPLE [INDEX…]`.

use crate::base::fault::{Fault, Result, bail};
use crate::base::limits::LIST_LENGTH;
use crate::base::words::counted;
use crate::read::Field;
use crate::read::layout::{
    Alphabet, Line, Row, counts_up, each_line, may_be_thousands, whole_number,
};
use crate::read::wrapping::is_json;
use crate::tiling::{Element, GivenPattern, Principle, Recipe, Tiling};

const EXAMPLE: &str =
    "a line is the size, the copies, the elements and a principle: `2 10 21 40 VERTIDUB`";

/// Whether a choice principle is named outside the remarks.
pub fn names_a_principle(text: &str) -> bool {
    Field::whole(text).lines().any(|line| {
        let line = if is_json(line.text) {
            line
        } else {
            line.without_remark()
        };
        line.split(|c| !c.is_alphabetic()).any(|word| is_principle(&word))
    })
}

pub fn only_one(mut tilings: Vec<Tiling>) -> Result<Tiling> {
    if tilings.len() != 1 {
        bail!(BadText, "this text holds {} tilings, not one", tilings.len();
            hint: "read them all with `tilings(…)`");
    }
    Ok(tilings.remove(0))
}

pub fn read_archive_lines(text: &str) -> Result<Vec<Tiling>> {
    let mut rows = Vec::new();
    each_line(text, &ArchiveAlphabet, |line| {
        if let Line::Row(row) = line
            && row.line().text.contains(char::is_alphanumeric)
        {
            LIST_LENGTH.admit(rows.len() + 1)?;
            rows.push(row);
        }
        Ok(())
    })?;

    let inputs = inputs_in(&rows);
    if inputs.is_empty() {
        return Err(Fault::text("this text holds no archive line", EXAMPLE));
    }
    let plain: Result<_> = inputs.iter().map(|words| read_labelled(words)).collect();
    if plain.is_err() && counts_up(inputs.iter().map(|words| words[0]), Some(1)) {
        let numbered: Result<_> =
            inputs.iter().map(|words| read_labelled(&words[1..])).collect();
        return numbered.or(plain);
    }
    plain
}

fn is_year(word: &str) -> bool {
    word.parse().is_ok_and(|year: u32| (1900..2100).contains(&year))
}

struct ArchiveAlphabet;

impl Alphabet for ArchiveAlphabet {
    fn is_cell(&self, word: &str) -> bool {
        Field::whole(word).is_digits() && !is_year(word)
    }

    /// Whether the words are an input, perhaps a damaged one, and not a title. A title's
    /// numbers are few, or are years.
    fn claims(&self, words: &[Field]) -> bool {
        let words = without_punctuation(words.to_vec());
        let is_small = |word: &&Field| {
            whole_number(word.text).is_some_and(|it| (0..100).contains(&it))
        };
        let numbers = words.iter().filter(is_small).count();
        let starts_like_one =
            words.len() > 2 && words[..2].iter().all(|word| word.is_digits());
        let has_name =
            words.iter().any(|word| Principle::resembled_by(word.text).is_some());
        let is_mostly_numbers = 2 * numbers >= words.len();
        let has_principle = words.iter().any(is_principle);
        let is_whole = has_principle && numbers > 1 && 2 * numbers + 1 >= words.len();
        // The end of a wrapped input may be only its principle.
        let is_end = has_principle && numbers + 1 == words.len();
        let is_damaged = numbers > 2 && (has_name || is_mostly_numbers);
        starts_like_one || is_whole || is_end || is_damaged
    }

    fn shortest_row(&self) -> usize {
        4
    }

    fn is_square(&self) -> bool {
        false
    }
}

/// The words of each input, which may be wrapped over several rows.
fn inputs_in(rows: &[Row]) -> Vec<Vec<Field<'_>>> {
    let mut inputs: Vec<Vec<Field>> = Vec::new();
    // Whether the last input has its principle, or a word that stands for it.
    let mut is_named = false;
    for row in rows {
        let words = without_punctuation(without_note(row));
        let only_numbers = words.iter().all(|word| word.is_digits());
        let brings_name = !is_named && words.iter().any(is_principle);
        let is_between_inputs = is_named || inputs.is_empty();
        match inputs.last_mut() {
            // A row may have been nothing but a label or a note.
            _ if words.is_empty() => {}
            _ if is_between_inputs && words.len() == 1 && is_year(words[0].text) => {}
            Some(input) if only_numbers || brings_name => {
                input.extend(words);
                is_named |= brings_name;
            }
            // A name alone heads the inputs that follow it.
            _ if words.len() == 1 && !only_numbers => {}
            _ => {
                inputs.push(words);
                is_named = !only_numbers;
            }
        }
    }
    inputs
}

/// The words of a row, without a note in brackets at its end.
fn without_note(row: &Row) -> Vec<Field<'_>> {
    let line = row.line().trimmed();
    let note = line.text.strip_suffix(')').and_then(|text| text.rfind(" ("));
    let end = note.map_or(usize::MAX, |at| line.start + at);
    let words: Vec<Field> = row.words().take_while(|word| word.start < end).collect();
    if words.is_empty() {
        row.words().collect()
    } else {
        words
    }
}

/// The words of a row that may have been quoted in a sentence, or have ended one.
fn without_punctuation(mut words: Vec<Field<'_>>) -> Vec<Field<'_>> {
    // Straight quotes part words, so a full stop after one stands alone.
    words.pop_if(|word| word.text == ".");
    let count = words.len();
    for (index, word) in words.iter_mut().enumerate() {
        let may_end_sentence = index > 0 && index + 1 == count;
        let is_quote = |c| "“”„‘’«»".contains(c);
        let is_closing = |c| is_quote(c) || c == '.' && may_end_sentence;
        let bare = word.text.trim_start_matches(is_quote).trim_end_matches(is_closing);
        // A mark by itself may be a ditto or an ellipsis, which must not pass unseen.
        if !bare.is_empty() {
            *word = word.part(bare);
        }
    }
    words
}

fn is_principle(word: &Field) -> bool {
    Principle::spelt(word.text).is_some()
}

/// Reads an input, and skips any label before it, such as `L3` or `No. 9:`.
fn read_labelled(words: &[Field]) -> Result<Tiling> {
    let is_name = |word: &Field| {
        let is_bullet = matches!(word.text, "-" | "*" | "•");
        is_bullet
            || word.text.ends_with(':')
            || word.text.starts_with(char::is_alphabetic)
    };
    let head = &words[..words.iter().position(is_principle).unwrap_or(0)];
    let label = &head[..head.iter().rposition(is_name).map_or(0, |last| last + 1)];
    let holds_data =
        label.windows(2).any(|pair| pair.iter().all(|word| word.is_digits()));
    read_input(&words[if holds_data { 0 } else { label.len() }..])
}

fn read_input(words: &[Field]) -> Result<Tiling> {
    let end = words.last().map_or(0..0, |last| last.range());
    let is_word = |word: &Field| word.text.starts_with(char::is_alphabetic);
    let Some(split) = words
        .iter()
        .position(is_principle)
        .or_else(|| words.iter().position(is_word))
    else {
        bail!(BadText, "this line names no choice principle";
            hint: "{EXAMPLE}"; at(end, "it ends here"));
    };

    let head = &words[..split];
    let name = words[split];
    let tail = &words[split + 1..];
    let principle = Principle::spelt(name.text)
        .ok_or_else(|| Principle::unknown(name.text).at(name.range(), "here"))?;

    let [size, copies, elements @ ..] = &numbers(head)?[..] else {
        bail!(BadText, "the size and the copies are missing";
            hint: "{EXAMPLE}"; at(name.range(), "before this"));
    };
    if *size != elements.len() as i128 {
        bail!(BadText,
            "the size is {size}, but the line has {}", counted(elements.len(), "element");
            hint: "after the size and the copies, give as many elements as the size says";
            at(head[0].range(), "the size");
            at(name.range(), "the elements end before this"));
    }

    let pattern = if tail.is_empty() && principle.is_fixed() {
        None
    } else {
        Some(GivenPattern::flat(numbers(tail)?))
    };
    let tiling = Element::from_codes(elements).and_then(|elements| {
        Tiling::new(Recipe {
            size: None,
            copies: [*copies; 2],
            elements,
            principle,
            pattern,
            seed: None,
            weights: None,
        })
    });
    tiling.map_err(|mut fault| {
        let blamed = match (fault.0.field.take(), fault.item) {
            (Some("elements"), Some(item)) => head[2 + item],
            (Some("pattern"), item) => *tail.get(item.unwrap_or(0)).unwrap_or(&name),
            (Some("copies"), _) => head[1],
            _ => head[0],
        };
        fault.at(blamed.range(), "here")
    })
}

fn numbers(words: &[Field]) -> Result<Vec<i128>> {
    let number = |word: &Field| {
        // A spreadsheet may write 21 as `21.00`.
        let with_decimals =
            || whole_number(word.text).filter(|_| !may_be_thousands(word.text));
        let fault =
            match word.text.parse().ok().or_else(|| with_decimals().map(i128::from)) {
                Some(number) => return Ok(number),
                None if word.is_digits() => Fault::overflow("this number"),
                None => {
                    Fault::text(format!("{} is not a number", word.quoted()), EXAMPLE)
                }
            };
        Err(fault.at(word.range(), "here"))
    };
    words.iter().map(number).collect()
}
