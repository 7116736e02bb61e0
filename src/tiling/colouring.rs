//! Remembers which element each square of a picture came from, so that a palette still
//! applies after a tiling has become a plain picture.

use std::sync::Arc;

use super::Tiling;
use crate::base::motion::{Motion, Turn, wrapped};

/// A tiling, and the circular shift that brings it into line with the picture.
#[derive(Clone)]
pub struct Colouring {
    tiling: Arc<Tiling>,
    /// The shift down and to the right, in squares. Each is less than the tiling's side.
    shift: [usize; 2],
}

impl Colouring {
    pub fn of(tiling: &Arc<Tiling>) -> Self {
        Self { tiling: tiling.clone(), shift: [0; 2] }
    }

    pub fn element_count(&self) -> usize {
        self.tiling.elements.len()
    }

    pub fn pattern_length(&self) -> usize {
        self.tiling.pattern.entries.len()
    }

    pub fn index_at(&self, row: usize, column: usize) -> usize {
        let [height, width] = self.tiling.size();
        let [down, right] = self.shift;
        self.tiling.index_at(row + height - down, column + width - right)
    }

    pub fn moved(&self, motion: Motion) -> Self {
        let [down, right] = self.shift.map(|squares| squares as i128);
        let (tiling, shift) = match motion {
            Motion::Turn(turn) => (
                Arc::new(self.tiling.turned(turn)),
                turned_shift([down, right], turn),
            ),
            Motion::Shift { down: more_down, right: more_right } => {
                let [height, width] = self.tiling.size().map(|side| side as i128);
                let shift = [down + more_down % height, right + more_right % width];
                (self.tiling.clone(), shift)
            }
        };
        let size = tiling.size();
        Self {
            tiling,
            shift: [0, 1].map(|axis| wrapped(shift[axis], size[axis])),
        }
    }
}

/// A shift and then a turn is the same as the turn and then this shift.
fn turned_shift([mut down, mut right]: [i128; 2], turn: Turn) -> [i128; 2] {
    if turn.mirrored {
        right = -right;
    }
    for _ in 0..turn.quarters {
        [down, right] = [right, -down];
    }
    [down, right]
}
