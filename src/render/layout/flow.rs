//! Places blocks one below the other, from the top of a page down, and goes on to a new
//! page when one is full.

use super::foot::Foot;
use crate::base::fault::{Fault, Result};
use crate::render::panel::{LandmarkKind, Panel};
use crate::render::point::{ACROSS, DOWN, Point};

/// A tolerance in pixels, so that a rounding error does not cause a page break.
pub const SLACK: f64 = 1e-3;
/// A block goes to the next page unless its footnotes fit beside it, or at least enough
/// of them to fill this share of the page.
const LEAST_OF_LONG_NOTES: f64 = 0.25;
/// Each note starts on the page of its mark, unless that takes more than this share of it.
const MOST_FOR_STARTS: f64 = 0.75;
/// The rest of a long note takes at most this share of a page before any text is placed.
const MOST_FOR_OVERFLOW: f64 = 0.5;

/// What is never split over two pages: a line of text, or a row of plates or of a table.
struct Block {
    drawing: Panel,
    /// The space is dropped at the top of a page.
    space_above: f64,
    keeps_with_next: bool,
    /// The table header that goes above the block if it opens a page.
    header: Option<Panel>,
}

/// The contents of a page, without the margins.
#[derive(Default)]
pub struct FilledPage {
    pub blocks: Vec<(Point, Panel)>,
    /// The height that the blocks take.
    pub used: f64,
}

#[derive(Default)]
pub struct Flow {
    /// The room on each page.
    area: Point,
    /// Whether everything must go on one page, so that plates shrink to fit it.
    pub is_one_page: bool,
    /// A table header, repeated on each page that the next blocks reach.
    pub header: Option<Panel>,
    /// The height that diagrams leave free for a caption that is still to come.
    pub kept_free: f64,
    /// While this is set, each block keeps with the next.
    pub keeps_together: bool,
    /// If there is none, footnotes are left to the flow that this one is placed in.
    pub foot: Option<Foot>,
    /// How far the next blocks stand in from the left, and from the right.
    pub indent: [f64; 2],
    /// The landmarks that the next block gets.
    pub next_landmarks: Vec<LandmarkKind>,
    /// What stands beside the next block, such as a list's bullet, and how far from the left.
    pub next_markers: Vec<(f64, Panel)>,
    full_pages: Vec<FilledPage>,
    page: FilledPage,
    /// The last block, and those that must share its page. They are not placed yet.
    waiting: Vec<Block>,
    next_space: f64,
    is_space_fixed: bool,
    /// The number of page breaks before the next block.
    pending_breaks: usize,
}

impl Flow {
    pub fn new(area: Point) -> Self {
        Self { area, ..Self::default() }
    }

    pub fn endless(width: f64) -> Self {
        Self::new([width, f64::INFINITY])
    }

    pub fn width(&self) -> f64 {
        self.area[ACROSS] - self.indent[0] - self.indent[1]
    }

    pub fn height(&self) -> f64 {
        self.area[DOWN]
    }

    pub fn is_endless(&self) -> bool {
        self.height().is_infinite()
    }

    /// Asks for at least `space` before the next block.
    pub fn space(&mut self, space: f64) {
        if !self.is_space_fixed {
            self.next_space = self.next_space.max(space);
        }
    }

    /// Keeps the next block on the same page as the last, exactly `space` below it.
    pub fn attach(&mut self, space: f64) {
        self.keep_with_next();
        self.exact_space(space);
    }

    /// Like `attach`, unless the last block has fixed the space below it.
    pub fn attach_within(&mut self, space: f64) {
        if !self.is_space_fixed {
            self.attach(space);
        }
    }

    /// Puts exactly `space` before the next block, whatever that asks for.
    pub fn exact_space(&mut self, space: f64) {
        self.next_space = space;
        self.is_space_fixed = true;
    }

    pub fn keep_with_next(&mut self) {
        if let Some(last) = self.waiting.last_mut() {
            last.keeps_with_next = true;
        }
    }

    /// Two breaks in a row leave a page empty. A break at the start or end does nothing.
    pub fn break_page(&mut self) {
        self.place_waiting();
        if !self.is_endless() && !self.page.blocks.is_empty() {
            self.pending_breaks += 1;
        }
    }

    /// `too_tall` words the error for a block that no page can hold.
    pub fn push(
        &mut self,
        drawing: Panel,
        too_tall: impl FnOnce() -> Fault,
    ) -> Result<()> {
        let header_height = self.header.as_ref().map_or(0.0, |header| header.size[DOWN]);
        if drawing.size[DOWN] + header_height > self.height() + SLACK {
            return Err(too_tall());
        }

        self.place_what_is_free();
        let drawing = self.next_landmarks.drain(..).fold(drawing, Panel::marked);
        let markers = std::mem::take(&mut self.next_markers);
        self.waiting.push(Block {
            drawing: self.indented(drawing, markers),
            space_above: std::mem::take(&mut self.next_space),
            keeps_with_next: self.keeps_together,
            header: self.header.clone().map(|header| self.indented(header, Vec::new())),
        });
        self.is_space_fixed = false;
        Ok(())
    }

    fn indented(&self, drawing: Panel, markers: Vec<(f64, Panel)>) -> Panel {
        if self.indent[0] == 0.0 && markers.is_empty() {
            return drawing;
        }
        let size = [self.area[ACROSS], drawing.size[DOWN]];
        let markers = markers.into_iter().map(|(left, marker)| ([left, 0.0], marker));
        Panel::placed(
            size,
            markers.chain([([self.indent[0], 0.0], drawing)]).collect(),
        )
    }

    /// The height that the next block could have on this page.
    pub fn room_left(&mut self) -> f64 {
        self.place_what_is_free();
        if self.pending_breaks > 0 || self.page.blocks.is_empty() {
            return self.room_on_a_new_page();
        }
        let above = self.page.used + height_of(&self.waiting) + self.next_space;
        let taken = above + self.foot_height(&self.waiting);
        self.height() - taken - self.kept_free
    }

    /// The height that the next block could have on a new page, under the blocks that
    /// would move there with it.
    pub fn room_on_a_new_page(&mut self) -> f64 {
        self.place_what_is_free();
        let taken = match self.waiting.first() {
            Some(first) => height_of(&self.waiting) - first.space_above + self.next_space,
            None => 0.0,
        };
        self.height() - taken - self.kept_free
    }

    /// Returns the pages, of which there is at least one.
    pub fn finish(mut self) -> Vec<FilledPage> {
        self.place_waiting();
        // A name may belong to a last part that has nothing to show.
        let end = self
            .next_landmarks
            .drain(..)
            .fold(Panel::empty([0.0; 2]), Panel::marked);
        if !end.landmarks.is_empty() {
            self.page.add(end);
        }
        self.turn_page();
        while self.has_notes() {
            self.fill_foot(&Panel::empty([0.0; 2]));
            self.turn_page();
        }
        self.full_pages
    }

    fn place_what_is_free(&mut self) {
        if self.waiting.last().is_some_and(|last| !last.keeps_with_next) {
            self.place_waiting();
        }
    }

    fn place_waiting(&mut self) {
        let blocks = std::mem::take(&mut self.waiting);
        let Some(first) = blocks.first() else { return };
        for _ in 0..std::mem::take(&mut self.pending_breaks) {
            self.turn_page();
        }

        // Blocks that are too tall for any one page are split after all.
        let notes = self.least_of_notes(blocks.iter().map(|block| &block.drawing));
        let on_a_new_page = height_of(&blocks) - first.space_above + notes;
        if !self.has_room_for(&blocks) && on_a_new_page <= self.height() + SLACK {
            self.turn_page();
        }
        for block in blocks {
            self.place(block);
        }
    }

    fn place(&mut self, block: Block) {
        while !self.has_room_for(std::slice::from_ref(&block)) {
            self.fill_foot(&Panel::empty([0.0; 2]));
            self.turn_page();
        }

        let page = &mut self.page;
        if !page.blocks.is_empty() {
            page.used += block.space_above;
        } else if let Some(header) = block.header {
            page.add(header);
        }
        page.add(block.drawing.clone());
        self.fill_foot(&block.drawing);
    }

    /// An empty page takes anything, since a new one would be no better.
    fn has_room_for(&self, blocks: &[Block]) -> bool {
        let mut needed = self.page.used + height_of(blocks) + self.foot_height(blocks);
        if self.page.blocks.is_empty() {
            needed += blocks[0].header.as_ref().map_or(0.0, |header| header.size[DOWN]);
        }
        self.page.blocks.is_empty() && !self.has_notes()
            || needed <= self.height() + SLACK
    }

    fn has_notes(&self) -> bool {
        self.foot.as_ref().is_some_and(|foot| !foot.is_empty())
    }

    /// The least height of the page's foot, if these blocks are added to the page.
    fn foot_height(&self, blocks: &[Block]) -> f64 {
        let notes = self.least_of_notes(blocks.iter().map(|block| &block.drawing));
        self.foot.as_ref().map_or(0.0, |foot| foot.height_with(notes))
    }

    /// Whether this page still has room for a drawing, and for the start of its notes.
    pub fn has_room_left_for(&mut self, drawing: &Panel) -> bool {
        let notes = self.least_of_notes([drawing].into_iter());
        let growth = |foot: &Foot| foot.height_with(notes) - foot.height_with(0.0);
        let room = self.room_left();
        drawing.size[DOWN] + self.foot.as_ref().map_or(0.0, growth) <= room + SLACK
    }

    /// The height of the notes of these drawings that must go on the page of their marks.
    fn least_of_notes<'a>(&self, drawings: impl Iterator<Item = &'a Panel>) -> f64 {
        let mut total = 0.0;
        let mut for_starts = 0.0;
        for lines in drawings.flat_map(Panel::notes) {
            let with_first_line = total + lines.first().map_or(0.0, |it| it.size[DOWN]);
            if with_first_line <= MOST_FOR_STARTS * self.height() {
                for_starts = with_first_line;
            }
            total += lines.iter().map(|line| line.size[DOWN]).sum::<f64>();
        }
        total.min(LEAST_OF_LONG_NOTES * self.height()).max(for_starts)
    }

    fn fill_foot(&mut self, block: &Panel) {
        let room = self.height() - self.page.used + SLACK;
        if let Some(foot) = &mut self.foot {
            foot.add(block, room);
        }
    }

    fn turn_page(&mut self) {
        let mut page = std::mem::take(&mut self.page);
        let room = MOST_FOR_OVERFLOW * self.height();
        if let Some(notes) = self.foot.as_mut().and_then(|foot| foot.turn_page(room)) {
            if !self.is_endless() {
                page.used = self.height() - notes.size[DOWN];
            }
            page.add(notes);
        }
        self.full_pages.push(page);
    }
}

impl FilledPage {
    /// The drawing is only as tall as its blocks.
    pub fn into_panel(self, width: f64) -> Panel {
        Panel::placed([width, self.used], self.blocks)
    }

    fn add(&mut self, drawing: Panel) {
        let top = self.used;
        self.used += drawing.size[DOWN];
        self.blocks.push(([0.0, top], drawing));
    }
}

fn height_of(blocks: &[Block]) -> f64 {
    blocks
        .iter()
        .map(|block| block.space_above + block.drawing.size[DOWN])
        .sum()
}
