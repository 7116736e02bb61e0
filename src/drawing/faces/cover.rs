//! Which fills lie on a face, by the non-zero winding rule.

use std::collections::BTreeSet;

use crate::drawing::outlines::Side;

/// What a fill does where it lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It hides the lines under it.
    Opaque,
    Translucent,
    /// It shows nothing itself, and marks what a clip keeps.
    Window,
}

/// The fills that lie on a face.
#[derive(Clone, Copy, Default)]
pub struct Cover {
    pub top: Option<usize>,
    pub top_opaque: Option<usize>,
    pub is_in_window: bool,
}

/// Each fill's winding number at one place. A fill covers it unless that is 0.
pub struct Windings<'a> {
    roles: &'a [Role],
    numbers: Vec<i32>,
    /// For each role, the fills that cover the place.
    covering: [BTreeSet<usize>; 3],
}

impl<'a> Windings<'a> {
    pub fn new(roles: &'a [Role]) -> Self {
        Self {
            roles,
            numbers: vec![0; roles.len()],
            covering: Default::default(),
        }
    }

    /// Steps over the edge that has these sides: to its right, or else to its left.
    pub fn cross(&mut self, sides: &[Side], to_the_right: bool) {
        for side in sides {
            let fill = side.fill as usize;
            self.numbers[fill] += if side.is_forward == to_the_right {
                1
            } else {
                -1
            };
            let covering = &mut self.covering[self.roles[fill] as usize];
            match self.numbers[fill] {
                0 => covering.remove(&fill),
                _ => covering.insert(fill),
            };
        }
    }

    pub fn cover(&self) -> Cover {
        let top = |role: Role| self.covering[role as usize].last().copied();
        Cover {
            top: top(Role::Opaque).max(top(Role::Translucent)),
            top_opaque: top(Role::Opaque),
            is_in_window: top(Role::Window).is_some(),
        }
    }
}
