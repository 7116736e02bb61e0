//! Breaks a paragraph into lines, where Unicode's rules allow (UAX 14).

use std::ops::Range;

use unicode_linebreak::linebreaks;
use unicode_segmentation::UnicodeSegmentation;

use super::shaping::Paragraph;

/// A tolerance in ems, so that a rounding error does not break a line that just fits.
const SLACK: f64 = 1e-6;
const MOST_TRIES: usize = 24;

impl Paragraph {
    /// The lines at a width of `room` ems, without the spaces at their ends.
    ///
    /// If the last line is shorter than the share `shortest_end` of the longest, it would
    /// look like a stray, and the lines are narrowed until it is not.
    pub(super) fn break_lines(&self, room: f64, shortest_end: f64) -> Vec<Range<usize>> {
        let whole = self.trimmed(0..self.text.len());
        if self.width(&whole) <= room + SLACK {
            return vec![whole];
        }

        let ends = self.possible_ends(room);
        let mut lines = self.fill(&ends, room);
        for _ in 0..MOST_TRIES {
            let longest = lines.iter().map(|line| self.width(line)).fold(0.0, f64::max);
            if lines
                .last()
                .is_none_or(|last| self.width(last) >= shortest_end * longest)
            {
                break;
            }
            let narrower = self.fill(&ends, longest - 2.0 * SLACK);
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
            self.width(&self.trimmed(0..self.text.len())),
        ]
    }

    /// The stretches between the places where a line may end.
    fn words(&self) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        linebreaks(&self.text)
            .map(move |(end, _)| std::mem::replace(&mut start, end)..end)
    }

    /// The bytes at which a line may end: after each word, and also between the letters
    /// of a word that is too long for any line.
    fn possible_ends(&self, room: f64) -> Vec<usize> {
        let mut ends = Vec::new();
        for word in self.words() {
            let letters = self.trimmed(word.clone());
            if self.width(&letters) > room + SLACK {
                let starts = self.text[letters].grapheme_indices(true).skip(1);
                ends.extend(starts.map(|(start, _)| word.start + start));
            }
            ends.push(word.end);
        }
        ends
    }

    /// Breaks lines greedily, with as much on each as fits.
    fn fill(&self, ends: &[usize], room: f64) -> Vec<Range<usize>> {
        let mut lines = Vec::new();
        let mut line = 0..0;
        for &end in ends {
            let longer = self.trimmed(line.start..end);
            if self.width(&longer) > room + SLACK && !line.is_empty() {
                lines.push(self.trimmed(line.clone()));
                line.start = line.end;
            }
            line.end = end;
        }
        lines.push(self.trimmed(line));
        lines
    }

    fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        range.start..range.start + self.text[range].trim_end_matches(' ').len()
    }

    pub(super) fn width(&self, range: &Range<usize>) -> f64 {
        self.width_before[range.end] - self.width_before[range.start]
    }
}
