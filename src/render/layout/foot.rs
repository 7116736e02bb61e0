//! The footnotes at the foot of a page, and those that go on to the next.

use std::collections::VecDeque;

use crate::render::panel::Panel;
use crate::render::point::DOWN;

pub struct Foot {
    /// What parts the notes from the text, with the space above it.
    rule: Panel,
    /// The lines on this page.
    lines: Vec<Panel>,
    lines_height: f64,
    /// The lines that this page has had no room for so far.
    overflow: VecDeque<Panel>,
}

impl Foot {
    pub fn new(rule: Panel) -> Self {
        Self {
            rule,
            lines: Vec::new(),
            lines_height: 0.0,
            overflow: VecDeque::new(),
        }
    }

    /// The height that the foot would have with further lines of this height.
    pub fn height_with(&self, further: f64) -> f64 {
        match self.lines_height + further {
            0.0 => 0.0,
            lines => self.rule.size[DOWN] + lines,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.overflow.is_empty()
    }

    /// Takes in the notes of a block, as far as the foot then stays within `room`.
    pub fn add(&mut self, block: &Panel, room: f64) {
        self.overflow.extend(block.notes().flatten().cloned());
        self.fill(room);
    }

    /// Gives this page's foot. The next starts with the overflow, as far as that stays
    /// within `room`, and with one line of it in any case.
    pub fn turn_page(&mut self, room: f64) -> Option<Panel> {
        let lines = std::mem::take(&mut self.lines);
        self.lines_height = 0.0;
        let one_line = self.overflow.front().map_or(0.0, |line| line.size[DOWN]);
        self.fill(room.max(self.height_with(one_line)));
        let has_notes = !lines.is_empty();
        has_notes.then(|| {
            Panel::lined_up([self.rule.clone()].into_iter().chain(lines), DOWN, 0.0)
        })
    }

    fn fill(&mut self, room: f64) {
        while self
            .overflow
            .front()
            .is_some_and(|it| self.height_with(it.size[DOWN]) <= room)
        {
            self.lines_height += self.overflow[0].size[DOWN];
            self.lines.extend(self.overflow.pop_front());
        }
    }
}
