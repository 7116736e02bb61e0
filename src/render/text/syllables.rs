//! Where a word may be divided, by Liang's patterns as TeX has them. web/hyphens includes
//! this file too, so that the playground loads the patterns only when it needs them.

/// The fewest letters before a hyphen, and after it.
const BEFORE_HYPHEN: usize = 2;
const AFTER_HYPHEN: usize = 3;

/// Bit n is set if a hyphen may follow the first n bytes of the word. `language` is its two
/// letters. No bit is set for a language without patterns, or for a word of over 64 bytes.
pub fn divisions(word: &str, language: [u8; 2]) -> u64 {
    let Some(patterns) = hypher::Lang::from_iso(language).filter(|_| word.len() <= 64)
    else {
        return 0;
    };
    let mut divisions = 0;
    let mut start = 0;
    for syllable in hypher::hyphenate_bounded(word, patterns, BEFORE_HYPHEN, AFTER_HYPHEN)
    {
        divisions |= 1 << start;
        start += syllable.len();
    }
    divisions & !1
}
