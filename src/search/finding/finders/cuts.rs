//! `connected` for clause learning. All its clauses would be too many, so each solution
//! with several pieces gives those that rule out its stray pieces.

use batsat::Lit;

use crate::grid::Shape;

pub struct Connection {
    pub shape: Shape,
    /// For each cell, the literal that says that it is not 0.
    pub is_in: Vec<Lit>,
}

impl Connection {
    /// A clause for each piece but the largest: it is not there together with the largest,
    /// or a cell on its border is in too.
    pub fn cuts(&self, is_true: impl Fn(Lit) -> bool) -> Vec<Vec<Lit>> {
        let is_in: Vec<bool> =
            self.is_in.iter().map(|&literal| is_true(literal)).collect();
        let pieces = self.shape.pieces(is_in.clone());
        let largest = pieces
            .iter()
            .max_by_key(|piece| piece.len())
            .map_or(0, |piece| piece[0]);
        let cut = |piece: &Vec<usize>| {
            let mut clause = vec![!self.is_in[piece[0]], !self.is_in[largest]];
            for &cell in piece {
                self.shape.each_neighbour(cell, |other| {
                    clause.extend((!is_in[other]).then_some(self.is_in[other]))
                });
            }
            clause
        };
        pieces.iter().filter(|piece| piece[0] != largest).map(cut).collect()
    }
}
