//! Writes a document one node at a time, so that none has to be kept.
//!
//! Many programs read SVG through libxml2, which holds at most 10 MB of a file at once.
//! So blank lines stand between long paths, where it can drop what it has read.

use std::io::{self, Write};

use svg::Node;
use svg::node::element::Element;

/// The bytes of data in one path. With `BYTES_BETWEEN_GAPS` it stays below 10 MB.
pub const LONGEST_PATH: usize = 9_000_000;
const BYTES_BETWEEN_GAPS: usize = 500_000;
/// libxml2 reads 4,000 bytes at a time, and drops what it has read only if such a piece
/// ends between elements.
const GAP_WIDTH: usize = 4_500;

pub struct Stream<'a> {
    out: &'a mut dyn Write,
    /// The names of the elements that are open, the outermost first.
    open: Vec<String>,
    /// The bytes of path data since the last blank line.
    since_gap: usize,
}

impl<'a> Stream<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, open: Vec::new(), since_gap: 0 }
    }

    /// Writes a node on a line of its own.
    pub fn node(&mut self, node: &impl Node) -> io::Result<()> {
        writeln!(self.out, "{node}")
    }

    /// Writes a path element with this data.
    pub fn path(&mut self, mut path: Element, data: String) -> io::Result<()> {
        let bytes = data.len();
        path.assign("d", data);
        self.node(&path)?;
        self.count_data(bytes)
    }

    /// Notes the size of a node's data, and leaves a gap if one is due.
    pub fn count_data(&mut self, bytes: usize) -> io::Result<()> {
        self.since_gap += bytes;
        if self.since_gap > BYTES_BETWEEN_GAPS {
            self.since_gap = 0;
            writeln!(self.out, "{}", " ".repeat(GAP_WIDTH))?;
        }
        Ok(())
    }

    /// Starts an element that has no children yet. The nodes up to `close` are its
    /// children.
    pub fn open(&mut self, element: &Element) -> io::Result<()> {
        self.start_tag(element)?;
        writeln!(self.out)
    }

    /// Writes an element and its children on one line. The crate would put a line end
    /// before each child, which inside a text is a space.
    pub fn inline(
        &mut self,
        element: &Element,
        children: impl Iterator<Item = Box<dyn Node>>,
    ) -> io::Result<()> {
        self.start_tag(element)?;
        for child in children {
            write!(self.out, "{child}")?;
        }
        self.close()
    }

    fn start_tag(&mut self, element: &Element) -> io::Result<()> {
        debug_assert!(element.get_children().is_empty());
        self.open.push(element.get_name().into());
        write!(self.out, "{}>", element.to_string().trim_end_matches("/>"))
    }

    pub fn close(&mut self) -> io::Result<()> {
        self.open.pop().map_or(Ok(()), |name| writeln!(self.out, "</{name}>"))
    }
}
