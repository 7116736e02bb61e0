//! Breaks a paragraph into lines, where Unicode's rules allow (UAX 14), and at hyphens.

use std::ops::Range;

use unicode_linebreak::linebreaks;
use unicode_segmentation::UnicodeSegmentation;

use super::Language;
use super::shaping::Paragraph;
use crate::base::styled::Reference;

// In ems.
/// A tolerance, so that a rounding error does not break a line that just fits.
const SLACK: f64 = 1e-6;
/// The room that a hyphen is given.
const HYPHEN: f64 = 0.4;
/// The hyphenation zone: a word is divided only if the line would fall short by more.
const ZONE: f64 = 2.2;

const MOST_TRIES: usize = 24;
const MOST_HYPHENS_IN_A_ROW: usize = 2;

/// The bytes of one line, without the spaces at its end.
#[derive(PartialEq)]
pub struct BrokenLine {
    pub range: Range<usize>,
    pub is_hyphenated: bool,
}

/// The bytes at which a line may end, ascending.
struct Opportunities {
    plain: Vec<usize>,
    with_hyphen: Vec<usize>,
}

impl Paragraph {
    /// The lines at a width of `room` ems.
    ///
    /// If the last line is shorter than the share `shortest_end` of the longest, it would
    /// look like a stray, and the lines are narrowed until it is not.
    pub(super) fn break_lines(
        &self,
        room: f64,
        shortest_end: f64,
        language: Option<&Language>,
    ) -> Vec<BrokenLine> {
        let whole = self.whole_line(0..self.styled.text.len());
        if self.width(&whole.range) <= room + SLACK {
            return vec![whole];
        }

        let opportunities = self.opportunities(room, language);
        let width = |line: &BrokenLine| self.width(&line.range);
        let mut lines = self.fill(&opportunities, room);
        for _ in 0..MOST_TRIES {
            let longest = lines.iter().map(width).fold(0.0, f64::max);
            if lines.last().is_none_or(|last| width(last) >= shortest_end * longest) {
                break;
            }
            let narrower = self.fill(&opportunities, longest - 2.0 * SLACK);
            if narrower.len() > lines.len() || narrower == lines {
                break;
            }
            lines = narrower;
        }
        lines
    }

    /// The width of the longest word, and of the whole on one line.
    pub(super) fn widths(&self) -> [f64; 2] {
        let words = self.words().map(|word| self.width(&self.trimmed(word)));
        [
            words.fold(0.0, f64::max),
            self.width(&self.trimmed(0..self.styled.text.len())),
        ]
    }

    /// The stretches between the places where a line may end. A note's mark stays with
    /// the word before it.
    fn words(&self) -> impl Iterator<Item = Range<usize>> {
        let is_before_mark = |end: usize| {
            let next = self.styled.markup_in(&(end..end + 1));
            next.iter()
                .any(|it| matches!(it.reference, Some(Reference::Mark(..))))
        };
        let mut start = 0;
        linebreaks(&self.styled.text)
            .filter(move |&(end, _)| !is_before_mark(end))
            .map(move |(end, _)| std::mem::replace(&mut start, end)..end)
    }

    /// A line may end after each word and each syllable, and also between the letters of
    /// a word that is too long for any line.
    fn opportunities(&self, room: f64, language: Option<&Language>) -> Opportunities {
        let text = &self.styled.text;
        let mut with_hyphen =
            language.map_or(Vec::new(), |it| it.hyphenation_points(text));
        with_hyphen.retain(|&point| {
            // The width of a ligature is counted only at its end.
            let is_in_ligature = self.width(&(point - 1..point)) == 0.0;
            !is_in_ligature && !self.styled.emphasis_at(point).mono
        });

        let mut plain = Vec::new();
        for word in self.words() {
            let letters = self.trimmed(word.clone());
            if !self.can_be_fitted(&letters, &with_hyphen, room) {
                let starts = text[letters].grapheme_indices(true).skip(1);
                plain.extend(starts.map(|(start, _)| word.start + start));
            }
            plain.push(word.end);
        }
        Opportunities { plain, with_hyphen }
    }

    /// Whether a word fits a line, or else each of its syllables does.
    fn can_be_fitted(&self, word: &Range<usize>, points: &[usize], room: f64) -> bool {
        let ends = inside(word, points).iter().chain([&word.end]);
        let starts = [&word.start].into_iter().chain(inside(word, points));
        self.width(word) <= room + SLACK
            || starts
                .zip(ends)
                .all(|(&start, &end)| self.width(&(start..end)) + HYPHEN <= room)
    }

    /// Breaks lines greedily, with as much on each as fits.
    fn fill(&self, opportunities: &Opportunities, room: f64) -> Vec<BrokenLine> {
        let mut lines: Vec<BrokenLine> = Vec::new();
        let mut line = 0..0;
        for &end in &opportunities.plain {
            while self.width(&self.trimmed(line.start..end)) > room + SLACK {
                let fits =
                    |&&point: &&usize| self.width(&(line.start..point)) + HYPHEN <= room;
                let points = inside(&(line.end..end), &opportunities.with_hyphen);
                let point = points.iter().take_while(fits).last().filter(|_| {
                    line.is_empty() || self.is_worth_a_hyphen(&line, end, &lines, room)
                });
                if let Some(&point) = point {
                    lines.push(BrokenLine {
                        range: line.start..point,
                        is_hyphenated: true,
                    });
                    line = point..point;
                } else if line.is_empty() {
                    break;
                } else {
                    lines.push(self.whole_line(line.clone()));
                    line.start = line.end;
                }
            }
            line.end = end;
        }
        lines.push(self.whole_line(line));
        lines
    }

    /// Whether to divide the word that follows `line` and ends at `word_end`.
    fn is_worth_a_hyphen(
        &self,
        line: &Range<usize>,
        word_end: usize,
        earlier: &[BrokenLine],
        room: f64,
    ) -> bool {
        let in_a_row = earlier.iter().rev().take(MOST_HYPHENS_IN_A_ROW);
        let in_a_row = in_a_row.filter(|line| line.is_hyphenated).count();
        let is_last_word = word_end == self.styled.text.len();
        room - self.width(line) > ZONE
            && in_a_row < MOST_HYPHENS_IN_A_ROW
            && !is_last_word
    }

    fn whole_line(&self, range: Range<usize>) -> BrokenLine {
        BrokenLine { range: self.trimmed(range), is_hyphenated: false }
    }

    fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        range.start..range.start + self.styled.text[range].trim_end_matches(' ').len()
    }

    pub(super) fn width(&self, range: &Range<usize>) -> f64 {
        self.width_before[range.end] - self.width_before[range.start]
    }
}

/// Those of the ascending points that lie strictly inside a range.
fn inside<'a>(range: &Range<usize>, points: &'a [usize]) -> &'a [usize] {
    let first = points.partition_point(|&point| point <= range.start);
    let end = points.partition_point(|&point| point < range.end);
    &points[first..end.max(first)]
}
