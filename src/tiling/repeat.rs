//! The repeat of a picture: the smallest block that gives all of it, when it is laid side
//! by side and row under row.

use super::Picture;
use crate::base::control::Control;
use crate::base::fault::Result;

impl Picture {
    /// The last copy each way may be cut off. A doubtful square agrees with any colour, so
    /// the repeat has a doubt only where all the copies have. `None` if there are no two
    /// whole copies.
    pub(super) fn repeat(&self, control: &Control) -> Result<Option<Self>> {
        let mut repeat = self.clone();
        for axis in 0..2 {
            for period in 1..=self.size()[axis] / 2 {
                control.check()?;
                if let Some(folded) = repeat.folded(axis, period) {
                    repeat = folded;
                    break;
                }
            }
        }
        Ok((repeat.size() != self.size()).then_some(repeat))
    }

    /// The first `period` rows (axis 0) or columns, if all the others repeat them.
    fn folded(&self, axis: usize, period: usize) -> Option<Self> {
        let (length, breadth) = (self.size()[axis], self.size()[1 - axis]);
        let mut colours = Vec::new();
        for across in 0..breadth {
            for first in 0..period {
                let colour = |along| {
                    if axis == 0 {
                        self.colour(along, across)
                    } else {
                        self.colour(across, along)
                    }
                };
                let mut copies = (first..length).step_by(period).filter_map(colour);
                let known = copies.next();
                if copies.any(|other| Some(other) != known) {
                    return None;
                }
                colours.push(known);
            }
        }
        Some(match axis {
            0 => Self::from_colours([period, breadth], |row, column| {
                colours[column * period + row]
            }),
            _ => Self::from_colours([breadth, period], |row, column| {
                colours[row * period + column]
            }),
        })
    }

    /// Like `from_fn`, where `None` is a doubtful square.
    pub fn from_colours(
        size: [usize; 2],
        colour: impl Fn(usize, usize) -> Option<bool>,
    ) -> Self {
        let black = Self::from_fn(size, |row, column| colour(row, column) == Some(true));
        black.with_doubt(&Self::from_fn(size, |row, column| {
            colour(row, column).is_none()
        }))
    }

    /// As many copies of the picture as fill this size.
    pub(super) fn repeated_to(&self, size: [usize; 2]) -> Self {
        let [height, width] = self.size();
        Self::from_colours(size, |row, column| {
            self.colour(row % height, column % width)
        })
    }
}
