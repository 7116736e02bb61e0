//! The language of a text, and where its words may be hyphenated.

use std::ops::Range;
use std::sync::Arc;

#[cfg(not(all(feature = "playground", target_family = "wasm")))]
use super::syllables::divisions;
use crate::base::bits::Bits;
use crate::base::fault::{Result, bail};
use crate::base::words::clipped;

/// A word with fewer letters is never divided.
const SHORTEST_WORD: usize = 6;

#[cfg(all(feature = "playground", target_family = "wasm"))]
pub static DIVISION_SUPPLIER: std::sync::OnceLock<fn(&str, u8, u8) -> u64> =
    std::sync::OnceLock::new();

/// The playground is lent the patterns.
#[cfg(all(feature = "playground", target_family = "wasm"))]
fn divisions(word: &str, [first, second]: [u8; 2]) -> u64 {
    DIVISION_SUPPLIER
        .get()
        .map_or(0, |supply| supply(word, first, second))
}

#[derive(Clone)]
pub struct Language {
    /// A tag of BCP 47, such as "nl" or "en-GB".
    pub code: Arc<str>,
    /// The two letters by which the patterns for hyphenation are chosen.
    patterns: Option<[u8; 2]>,
}

impl Language {
    pub fn parse(code: &str) -> Result<Self> {
        let mut subtags = code.split('-');
        let first = subtags.next().unwrap_or_default().to_ascii_lowercase();
        let is_language = (2..=3).contains(&first.len())
            && first.bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_subtag = |subtag: &str| {
            (1..=8).contains(&subtag.len())
                && subtag.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        if !is_language || !subtags.all(is_subtag) {
            bail!(BadValue, "\"{}\" is not the code of a language", clipped(code);
                hint: "use its two letters, such as \"nl\" for Dutch, or \"en-GB\" with \
                    a country";
                in_field("language"));
        }
        let patterns = first.as_bytes().try_into().ok();
        Ok(Self { code: code.into(), patterns })
    }

    /// For a text that may quote other languages, and whose words must stay whole.
    pub fn without_hyphens(code: &str) -> Self {
        Self { code: code.into(), patterns: None }
    }

    /// The bytes of a text at which a word may be divided, ascending.
    pub(super) fn hyphenation_points(&self, text: &str) -> Vec<usize> {
        let Some(patterns) = self.patterns else {
            return Vec::new();
        };
        let within = |word: Range<usize>| {
            let start = word.start;
            Bits([divisions(&text[word], patterns)])
                .iter()
                .map(move |byte| start + byte)
        };
        plain_words(text).flat_map(within).collect()
    }
}

/// The runs of letters that are worth dividing. A hyphen in an address, a code or an
/// abbreviation would be taken for a part of it.
fn plain_words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_code =
        |token: &str| token.contains(|c: char| "/@_".contains(c) || c.is_ascii_digit());
    let is_plain = |word: &&str| {
        word.chars().count() >= SHORTEST_WORD
            && !word.chars().skip(1).any(char::is_uppercase)
    };
    let tokens = text.split(' ').filter(move |token| !is_code(token));
    let words = tokens.flat_map(|token| token.split(|c: char| !c.is_alphabetic()));
    words.filter(is_plain).map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    })
}
