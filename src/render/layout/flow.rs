//! Places blocks one below the other, from the top of a page down, and goes on to a new
//! page when one is full.

use crate::base::fault::{Fault, Result};
use crate::render::panel::Panel;
use crate::render::point::{ACROSS, DOWN, Point};

/// A tolerance in pixels, so that a rounding error does not cause a page break.
pub const SLACK: f64 = 1e-3;

/// What is never split over two pages: a line of text, or a row of plates or of a table.
struct Block {
    drawing: Panel,
    /// The space is dropped at the top of a page.
    space_above: f64,
    keeps_with_next: bool,
    /// The table header that goes above the block if it opens a page.
    header: Option<Panel>,
    bookmark: Option<String>,
}

#[derive(Default)]
struct OpenPage {
    blocks: Vec<(Point, Panel)>,
    bookmarks: Vec<(String, f64)>,
    used: f64,
}

/// The contents of a finished page, without the margins.
pub struct FilledPage {
    /// The drawing is only as tall as its blocks.
    pub drawing: Panel,
    pub bookmarks: Vec<(String, f64)>,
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
    full_pages: Vec<OpenPage>,
    page: OpenPage,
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
        self.area[ACROSS]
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
        self.next_space = space;
        self.is_space_fixed = true;
    }

    pub fn keep_with_next(&mut self) {
        if let Some(last) = self.waiting.last_mut() {
            last.keeps_with_next = true;
        }
    }

    /// Names the last block in a PDF's list of contents.
    pub fn bookmark(&mut self, name: String) {
        if let Some(last) = self.waiting.last_mut() {
            last.bookmark = Some(name);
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
        self.waiting.push(Block {
            drawing,
            space_above: std::mem::take(&mut self.next_space),
            keeps_with_next: self.keeps_together,
            header: self.header.clone(),
            bookmark: None,
        });
        self.is_space_fixed = false;
        Ok(())
    }

    /// The height that the next block could have on this page.
    pub fn room_left(&mut self) -> f64 {
        self.place_what_is_free();
        if self.pending_breaks > 0 || self.page.blocks.is_empty() {
            return self.room_on_a_new_page();
        }
        let taken = self.page.used + height_of(&self.waiting) + self.next_space;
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
        self.turn_page();
        let filled = |page: OpenPage| FilledPage {
            drawing: Panel::placed([self.area[ACROSS], page.used], page.blocks),
            bookmarks: page.bookmarks,
        };
        self.full_pages.into_iter().map(filled).collect()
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
        let height = height_of(&blocks);
        if !self.has_room_for(height)
            && height - first.space_above <= self.height() + SLACK
        {
            self.turn_page();
        }
        for block in blocks {
            self.place(block);
        }
    }

    fn place(&mut self, block: Block) {
        if !self.has_room_for(block.space_above + block.drawing.size[DOWN]) {
            self.turn_page();
        }

        let page = &mut self.page;
        if !page.blocks.is_empty() {
            page.used += block.space_above;
        } else if let Some(header) = block.header {
            page.add(header);
        }
        page.bookmarks.extend(block.bookmark.map(|name| (name, page.used)));
        page.add(block.drawing);
    }

    /// An empty page takes anything, since a new one would be no better.
    fn has_room_for(&self, height: f64) -> bool {
        self.page.blocks.is_empty() || self.page.used + height <= self.height() + SLACK
    }

    fn turn_page(&mut self) {
        self.full_pages.push(std::mem::take(&mut self.page));
    }
}

impl OpenPage {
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
