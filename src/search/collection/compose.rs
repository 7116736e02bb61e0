//! Composes squares or cubes as the digits of one that holds each number once. The search
//! for digits that fit together is in `digits`.

use std::hash::Hash;
use std::sync::Arc;

use num_bigint::BigUint;

use super::digits::{Demands, Digits};
use super::{Collection, MemberSource};
use crate::base::control::Control;
use crate::base::fault::{Result, bail};
use crate::base::progress::Goal;
use crate::grid::constraint::Test;
use crate::grid::{Condition, Shape};
use crate::search::{Counting, Digest, Visitor};

/// A count uses threads only if it has more candidates for the lowest digit than this.
const WORTH_THREADS: usize = 200;
/// The number of candidates for the lowest digit that go to the threads at once.
const BATCH: usize = 1024;

impl Collection {
    /// `sources` has one collection for all the digits, or one for each, lowest first.
    pub fn compose(sources: &[Self]) -> Result<Self> {
        let Some(deepest) = sources.iter().max_by_key(|source| source.depth) else {
            bail!(BadValue, "there is nothing to compose";
                hint: "give a collection");
        };
        let shape = deepest.shape;
        check_sources(sources, shape)?;

        let composed = Composed {
            sources: sources.iter().cycle().take(shape.dimensions()).cloned().collect(),
            demands: Demands::default(),
        };
        let range = [1, shape.cells() as i64];
        Ok(Self { range, ..deepest.derive(Arc::new(composed))? })
    }
}

fn check_sources(sources: &[Collection], shape: Shape) -> Result<()> {
    if let Some(other) = sources.iter().find(|source| source.shape != shape) {
        bail!(BadValue,
            "{} cannot be composed with {}", other.shape.plural(), shape.plural();
            hint: "use sources of one kind and one order");
    }
    if !shape.is_square() && !shape.is_cube() {
        bail!(BadValue, "{} cannot be composed", shape.plural();
            hint: "`compose` takes squares or cubes");
    }

    let digits = shape.dimensions();
    let given = sources.len();
    if given != 1 && given != digits {
        bail!(BadValue, "a {} is composed of {digits} digits, not {given}", shape.noun();
            hint: "give one collection, or {digits}");
    }

    let base = shape.width() as i64;
    for source in sources {
        let [low, high] = source.range;
        if low < 0 || high >= base {
            bail!(BadValue, "values from {low} to {high} are not digits in base {base}";
                hint: "declare the sources with `values: 0..{}`", base - 1);
        }
    }
    Ok(())
}

#[derive(Clone)]
struct Composed {
    /// One for each digit, lowest first.
    sources: Vec<Collection>,
    demands: Demands,
}

impl Composed {
    fn digits(&self, control: &Control) -> Result<Digits<'_>> {
        let members = self.sources.iter().map(|source| source.stored(control));
        Digits::new(
            self.sources[0].shape,
            members.collect::<Result<_>>()?,
            &self.demands,
        )
    }
}

impl MemberSource for Composed {
    fn identify(&self, digest: &mut Digest) {
        ("compose", &self.demands).hash(digest);
        self.sources.iter().for_each(|source| source.identify(digest));
    }

    fn visit(&self, _: usize, control: &Control, visitor: &mut Visitor) -> Result<bool> {
        let digits = self.digits(control)?;
        let meter = control.meter(Goal::Other);
        for lowest in 0..digits.lowest_count() {
            if !digits.visit(lowest, control, visitor)? {
                return Ok(false);
            }
            meter.advance(1.0 / digits.lowest_count() as f64);
        }
        Ok(true)
    }

    /// The candidates for the lowest digit are dealt to the shards in turn.
    fn count(&self, counting: Counting, control: &Control) -> Result<Option<BigUint>> {
        let digits = self.digits(control)?;
        let meter = control.meter(Goal::Count);
        let own: Vec<usize> = (0..digits.lowest_count())
            .filter(|&lowest| counting.shard.owns(lowest))
            .collect();
        let count_one = |&lowest: &usize| {
            let count = digits.count(lowest, control)?;
            meter.advance(1.0 / own.len() as f64);
            Ok(count)
        };

        // With a limit, the candidates are taken one by one, so as to stop early.
        let uses_threads = counting.limit == u128::MAX && own.len() > WORTH_THREADS;
        let mut total = 0;
        for batch in own.chunks(if uses_threads { BATCH } else { 1 }) {
            total += control.map(batch, count_one).into_iter().sum::<Result<u128>>()?;
            if total >= counting.limit {
                break;
            }
        }
        Ok(Some(total.into()))
    }

    fn narrowed(
        &self,
        conditions: &[Condition],
    ) -> Result<Option<Arc<dyn MemberSource>>> {
        let mut narrowed = self.clone();
        let Demands { sums, others } = &mut narrowed.demands;
        for condition in conditions {
            match condition.test {
                // All the cells of a result differ.
                Test::Distinct => {}
                Test::Sum(total) => sums.push((condition.cells.clone(), total)),
                Test::Chain(_) | Test::Against(..) | Test::Holds(_) => {
                    others.push(condition.clone())
                }
            }
        }
        Ok(Some(Arc::new(narrowed)))
    }
}
