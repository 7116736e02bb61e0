//! The symmetry of a puzzle's clues.

use crate::base::fault::{Fault, Result};
use crate::base::motion::Turn;

/// The symmetry of the pattern that a puzzle's clues make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    None,
    #[default]
    Rotate180,
    Rotate90,
    MirrorBoth,
    LeftRight,
    Diagonal,
    Full,
}

impl Symmetry {
    fn includes(self, turn: Turn) -> bool {
        if turn == Turn::NONE {
            return true;
        }
        let Turn { mirrored, quarters } = turn;
        match self {
            Self::None => false,
            Self::Rotate180 => !mirrored && quarters == 2,
            Self::Rotate90 => !mirrored,
            Self::MirrorBoth => quarters % 2 == 0,
            Self::LeftRight => turn == Turn::MIRROR,
            Self::Diagonal => mirrored && quarters == 3,
            Self::Full => true,
        }
    }

    /// The sets of cells that are blanked together, in the order of their first cells. Each
    /// of the planes, which have this size, is symmetric by itself.
    pub fn orbits(self, planes: usize, size: [usize; 2]) -> Result<Vec<Vec<usize>>> {
        let [height, width] = size;
        let turns: Vec<Turn> = Turn::all().filter(|&turn| self.includes(turn)).collect();
        if turns.iter().any(|turn| turn.size(size) != size) {
            let message = format!(
                "this symmetry needs a square, and the grid is {height} × {width}"
            );
            let hint = "use `rotate180`, `mirror_both`, `left_right` or `none`";
            return Err(Fault::value(message, hint).in_field("symmetry"));
        }

        let area = height * width;
        let mut orbits = Vec::new();
        for cell in 0..planes * area {
            let place = cell % area;
            let mut orbit: Vec<usize> = turns
                .iter()
                .map(|turn| turn.source([place / width, place % width], size))
                .map(|[row, column]| cell - place + row * width + column)
                .collect();
            orbit.sort_unstable();
            orbit.dedup();
            if orbit[0] == cell {
                orbits.push(orbit);
            }
        }
        Ok(orbits)
    }
}
