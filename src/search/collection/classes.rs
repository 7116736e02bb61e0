//! The first member of each class under the turns and reflections of its shape.

use std::hash::Hash;
use std::sync::Arc;

use num_bigint::BigUint;

use super::derived::Seen;
use super::{Collection, MemberSource};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::grid::moves::{Permutation, image, symmetries};
use crate::grid::{Condition, Model};
use crate::search::symmetry::automorphism::Automorphism;
use crate::search::{Counting, Digest, Visitor};

impl Collection {
    pub fn up_to_symmetry(&self) -> Result<Self> {
        let moves = symmetries(self.shape)?;
        self.derive(Arc::new(Classes { base: self.clone(), moves }))
    }
}

struct Classes {
    base: Collection,
    /// The symmetry group of the shape, with the identity first.
    moves: Vec<Permutation>,
}

impl Classes {
    /// The moves as symmetries of a model, if each is seen to be one.
    fn symmetries_of(&self, model: &Model) -> Option<Vec<Automorphism>> {
        let as_symmetry = |cells: &Permutation| Automorphism {
            cells: cells.clone(),
            values: (0..model.values.len()).collect(),
        };
        let moves: Vec<Automorphism> = self.moves.iter().map(as_symmetry).collect();
        model.is_kept_by(&moves).then_some(moves)
    }

    /// The moves that make a member come earlier in ascending order.
    fn lowering(&self, member: &[i64]) -> impl Iterator<Item = &Permutation> {
        self.moves
            .iter()
            .filter(|symmetry| image(member, symmetry).lt(member.iter().copied()))
    }

    /// Whether some lesser image of this member is also a member of the model. `buffer`
    /// is reused from call to call.
    fn has_earlier_image(
        &self,
        member: &[i64],
        model: &Model,
        buffer: &mut Vec<i64>,
    ) -> bool {
        self.lowering(member).any(|symmetry| {
            buffer.clear();
            buffer.extend(image(member, symmetry));
            model.admits(buffer)
        })
    }

    /// The least image, which is the canonical form of the member's whole class.
    fn canonical(&self, member: &[i64]) -> Vec<i64> {
        let least = self
            .lowering(member)
            .min_by(|a, b| image(member, a).cmp(image(member, b)));
        match least {
            Some(symmetry) => image(member, symmetry).collect(),
            None => member.to_vec(),
        }
    }
}

impl MemberSource for Classes {
    fn identify(&self, digest: &mut Digest) {
        "up_to_symmetry".hash(digest);
        self.base.identify(digest);
    }

    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let mut seen = Seen::default();
        let mut buffer = Vec::new();
        self.base.visit(wanted, control, &mut |member| {
            let is_first = match self.base.source.model() {
                // A model's members ascend, so nothing needs remembering.
                Some(model) => !self.has_earlier_image(member, model, &mut buffer),
                None => seen.insert(&self.canonical(member))?,
            };
            if is_first { visitor(member) } else { Ok(true) }
        })
    }

    /// If every move is a symmetry of the model, the number of classes is the mean number
    /// of members that a move fixes (Burnside's lemma).
    fn count(&self, counting: Counting, control: &Control) -> Result<Option<BigUint>> {
        let Some(model) = self.base.model() else {
            return Ok(None);
        };
        let Some(moves) = self.symmetries_of(model) else {
            return Ok(None);
        };

        // No class has more members than there are moves.
        let enough = Counting::up_to(counting.limit.saturating_mul(moves.len() as u128));
        let mut total = model.count(enough, control)?;
        if enough.is_enough(&total) {
            return Ok(Some(counting.limit.into()));
        }
        for symmetry in &moves[1..] {
            total += model.count_fixed_by(symmetry, control)?;
        }
        Ok(Some(counting.shard.part_of(&(total / moves.len()))))
    }

    /// Conditions that every move keeps hold for a whole class, or for none of it. So they
    /// can be built into the model.
    fn narrowed(
        &self,
        conditions: &[Condition],
    ) -> Result<Option<Arc<dyn MemberSource>>> {
        let alone = self.base.model().map(|model| model.with_only(conditions.to_vec()));
        if alone.is_none_or(|model| self.symmetries_of(&model).is_none()) {
            return Ok(None);
        }
        let base = self.base.filtered(conditions.to_vec())?;
        Ok(Some(Arc::new(Self { base, moves: self.moves.clone() })))
    }

    fn orbits(&self) -> Option<(&Model, &[Permutation])> {
        let model = self.base.model()?;
        self.symmetries_of(model).map(|_| (model, &self.moves[..]))
    }
}
