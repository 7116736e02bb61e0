//! One member of each class under the turns and reflections of its shape.

use std::sync::Arc;

use super::derived::Seen;
use super::{Collection, Counting, MemberSource, Visitor};
use crate::control::Control;
use crate::fault::{Fault, Result};
use crate::lattice::moves::{Permutation, image, symmetries};

impl Collection {
    pub fn up_to_symmetry(&self) -> Result<Self> {
        self.derive(Arc::new(Classes {
            source: self.clone(),
            moves: symmetries(self.shape)?,
        }))
    }
}

struct Classes {
    source: Collection,
    moves: Vec<Permutation>,
}

impl MemberSource for Classes {
    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let (mut seen, mut other) = (Seen::default(), Vec::new());
        self.source.visit(wanted, control, &mut |member| {
            let mut earlier = self.moves.iter().filter(|&permutation| {
                image(member, permutation).lt(member.iter().copied())
            });
            let is_first = match self.source.source.model() {
                // A model's members ascend, so nothing needs remembering.
                Some(model) => !earlier.any(|permutation| {
                    other.clear();
                    other.extend(image(member, permutation));
                    model.admits(&other)
                }),
                None => {
                    let least = earlier
                        .min_by(|a, b| image(member, a).cmp(image(member, b)))
                        .unwrap_or(&self.moves[0]);
                    seen.is_new(&image(member, least).collect::<Vec<_>>())?
                }
            };
            if is_first { visitor(member) } else { Ok(true) }
        })
    }

    /// Where every move keeps the model, the number of classes is the mean number of members that
    /// a move leaves as they are (Burnside's lemma).
    fn count(&self, counting: Counting, control: &Control) -> Result<Option<u128>> {
        let is_closed = |model: &&crate::lattice::Model| {
            self.moves.iter().all(|permutation| model.is_kept_by(permutation))
        };
        let Some(model) = self.source.source.model().filter(is_closed) else {
            return Ok(None);
        };
        let moves = self.moves.len() as u128;
        let all = model.count(
            Counting::up_to(counting.limit.saturating_mul(moves)),
            control,
        )?;
        if all / moves >= counting.limit {
            return Ok(Some(counting.limit));
        }
        let mut total = all;
        for permutation in &self.moves[1..] {
            total = total.saturating_add(
                model.fixed_by(permutation)?.count(Counting::ALL, control)?,
            );
        }
        if total == u128::MAX {
            return Err(Fault::overflow("the count before symmetry"));
        }
        Ok(Some(counting.shard.part_of(total / moves)))
    }
}
