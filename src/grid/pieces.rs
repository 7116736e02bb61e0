//! The pieces that some cells of a grid form, where cells that share a side are joined.

use super::Shape;

impl Shape {
    /// Visits the cells that share a side with this one.
    #[inline]
    pub fn each_neighbour(&self, cell: usize, mut visit: impl FnMut(usize)) {
        let mut stride = 1;
        for &side in self.sides().iter().rev() {
            let coordinate = cell / stride % side;
            if coordinate > 0 {
                visit(cell - stride);
            }
            if coordinate + 1 < side {
                visit(cell + stride);
            }
            stride *= side;
        }
    }

    /// The pieces of the cells that are marked. Each starts with its first cell in
    /// reading order, and they come in that order.
    pub fn pieces(&self, mut is_marked: Vec<bool>) -> Vec<Vec<usize>> {
        let mut pieces = Vec::new();
        for first in 0..is_marked.len() {
            if !std::mem::take(&mut is_marked[first]) {
                continue;
            }
            let mut piece = vec![first];
            let mut next = 0;
            while let Some(&cell) = piece.get(next) {
                self.each_neighbour(cell, |other| {
                    if std::mem::take(&mut is_marked[other]) {
                        piece.push(other);
                    }
                });
                next += 1;
            }
            pieces.push(piece);
        }
        pieces
    }
}
