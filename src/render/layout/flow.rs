//! Places blocks one below the other, from the top of a page down, and goes on to a new
//! page when one is full.

use crate::base::fault::{Fault, Result};
use crate::render::drawing::Drawing;
use crate::render::point::{ACROSS, DOWN, Point};

/// In pixels. It keeps a rounding error from turning a page.
pub const SLACK: f64 = 1e-3;

/// What is never split over two pages: a line of text, or a row of plates or of a table.
struct Block {
    drawing: Drawing,
    /// It is left out at the top of a page.
    space_above: f64,
    keeps_with_next: bool,
    /// What goes above it if it opens a page.
    header: Option<Drawing>,
    bookmark: Option<String>,
}

#[derive(Default)]
struct Filling {
    blocks: Vec<(Point, Drawing)>,
    bookmarks: Vec<(String, f64)>,
    used: f64,
}

/// What stands on one page, without the margins.
pub struct Filled {
    /// As tall as what it holds.
    pub drawing: Drawing,
    pub bookmarks: Vec<(String, f64)>,
}

pub struct Flow {
    /// The room on each page.
    area: Point,
    /// Whether all should go on one page, so that plates must shrink to fit it.
    pub is_one_page: bool,
    /// Repeats at the top of each page that the next blocks reach.
    pub header: Option<Drawing>,
    /// The height that diagrams leave free for a caption that is still to come.
    pub kept_free: f64,
    /// While this is set, each block keeps with the next.
    pub keeps_together: bool,
    full_pages: Vec<Filling>,
    page: Filling,
    /// The last block, and those that keep with it. They have no place yet.
    waiting: Vec<Block>,
    next_space: f64,
    is_space_fixed: bool,
    /// The number of pages to turn before the next block.
    turns: usize,
}

impl Flow {
    pub fn new(area: Point) -> Self {
        Self {
            area,
            is_one_page: false,
            header: None,
            kept_free: 0.0,
            keeps_together: false,
            full_pages: Vec::new(),
            page: Filling::default(),
            waiting: Vec::new(),
            next_space: 0.0,
            is_space_fixed: false,
            turns: 0,
        }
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

    /// The next block belongs with the last, and follows it after exactly this space.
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

    /// Two in a row leave a page empty. At the very start or end, one does nothing.
    pub fn break_page(&mut self) {
        self.place_waiting();
        if !self.is_endless() && !self.page.blocks.is_empty() {
            self.turns += 1;
        }
    }

    /// `too_tall` words the error for a block that no page can hold.
    pub fn push(
        &mut self,
        drawing: Drawing,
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
        if self.turns > 0 || self.page.blocks.is_empty() {
            return self.room_on_a_new_page();
        }
        let taken = self.page.used + height_of(&self.waiting) + self.next_space;
        self.height() - taken - self.kept_free
    }

    /// The same on a new page, under the blocks that would go there with it.
    pub fn room_on_a_new_page(&mut self) -> f64 {
        self.place_what_is_free();
        let taken = match self.waiting.first() {
            Some(first) => height_of(&self.waiting) - first.space_above + self.next_space,
            None => 0.0,
        };
        self.height() - taken - self.kept_free
    }

    /// There is at least one page.
    pub fn finish(mut self) -> Vec<Filled> {
        self.place_waiting();
        self.turn_page();
        let filled = |page: Filling| Filled {
            drawing: Drawing::placed([self.area[ACROSS], page.used], page.blocks),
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
        for _ in 0..std::mem::take(&mut self.turns) {
            self.turn_page();
        }

        // Blocks that no page can hold together are parted after all.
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

impl Filling {
    fn add(&mut self, drawing: Drawing) {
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
