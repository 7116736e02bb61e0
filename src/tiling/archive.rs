//! Reads archive lines: `SIZE COPIES ELEMENT… PRINCIPLE [INDEX…]`.

use super::picture_text::{is_row, read_square_pictures};
use super::recover::exact_tiling;
use super::{Principle, Recipe, Tiling};
use crate::fault::{Fault, Result};
use crate::text::Field;
use crate::words::counted;

const EXAMPLE: &str =
    "a line is the size, the copies, the elements and a principle: `2 10 21 40 VERTIDUB`";

pub fn read_tiling(text: &str) -> Result<Tiling> {
    let mut all = read_tilings(text)?;
    match all.len() {
        1 => Ok(all.remove(0)),
        many => {
            let message = format!("this text holds {many} tilings, not one");
            Err(Fault::text(message, "read them all with `tilings(…)`"))
        }
    }
}

/// Also reads the pictures that tilings are written as, so that what is written reads
/// back.
pub fn read_tilings(text: &str) -> Result<Vec<Tiling>> {
    let lines = || Field::whole(text).lines();
    let words = || lines().map(|line| line.without_comment().words().collect::<Vec<_>>());
    if !words().any(|words| has_principle(&words)) && lines().any(is_row) {
        return read_square_pictures(text)?.iter().map(exact_tiling).collect();
    }

    let mut inputs: Vec<Vec<Field>> = Vec::new();
    // Whether the last input has its principle, or a word that stands for it.
    let mut is_named = false;
    for words in words().filter(|words| !words.is_empty()) {
        let only_numbers = words.iter().all(|word| word.is_digits());
        let brings_name = !is_named && has_principle(&words);
        // An input may be wrapped over several lines.
        if let Some(input) = inputs.last_mut()
            && (only_numbers || brings_name)
        {
            input.extend(words);
            is_named |= brings_name;
        } else if only_numbers || looks_like_input(&words) {
            inputs.push(words);
            is_named = !only_numbers;
        }
    }

    if inputs.is_empty() {
        return Err(Fault::text("this text holds no archive line", EXAMPLE));
    }
    inputs.iter().map(|words| read_input(words)).collect()
}

/// Whether a line with words in it is an input, perhaps a damaged one, and not a title.
fn looks_like_input(words: &[Field]) -> bool {
    if words.len() > 2 && words[..2].iter().all(|word| word.is_digits()) {
        return true;
    }
    let numbers = words.iter().filter(|word| word.is_digits()).count();
    numbers > 2 && words.iter().any(|word| Principle::resembled_by(word.text).is_some())
}

fn has_principle(words: &[Field]) -> bool {
    words.iter().any(|word| Principle::spelt(word.text).is_some())
}

fn read_input(words: &[Field]) -> Result<Tiling> {
    let last = words[words.len() - 1];
    let is_principle = |word: &Field| Principle::spelt(word.text).is_some();
    let is_word = |word: &Field| word.text.starts_with(char::is_alphabetic);
    let Some(split) = words
        .iter()
        .position(is_principle)
        .or_else(|| words.iter().position(is_word))
    else {
        return Err(Fault::text("this line names no choice principle", EXAMPLE)
            .at(last.range(), "it ends here"));
    };

    let head = &words[..split];
    let name = words[split];
    let tail = &words[split + 1..];
    let principle = Principle::spelt(name.text)
        .ok_or_else(|| Principle::unknown(name.text).at(name.range(), "here"))?;

    let [size, copies, elements @ ..] = &numbers(head)?[..] else {
        return Err(Fault::text("the size and the copies are missing", EXAMPLE)
            .at(name.range(), "before this"));
    };
    if *size != elements.len() as i128 {
        let message = format!(
            "the size is {size}, but the line has {}",
            counted(elements.len(), "element")
        );
        let hint =
            "after the size and the copies, give as many elements as the size says";
        return Err(Fault::text(message, hint)
            .at(head[0].range(), "the size")
            .at(name.range(), "the elements end before this"));
    }

    let pattern = if tail.is_empty() && principle.is_fixed() {
        None
    } else {
        Some(numbers(tail)?)
    };
    let elements = elements.to_vec();
    let recipe = Recipe {
        size: None,
        copies: *copies,
        elements,
        principle,
        pattern,
        seed: None,
        weights: None,
    };
    Tiling::new(&recipe).map_err(|mut fault| {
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
        let fault = match word.text.parse() {
            Ok(number) => return Ok(number),
            Err(_) if word.is_digits() => Fault::overflow("this number"),
            Err(_) => Fault::text(format!("{} is not a number", word.quoted()), EXAMPLE),
        };
        Err(fault.at(word.range(), "here"))
    };
    words.iter().map(number).collect()
}
