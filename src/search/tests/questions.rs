//! Holds each way to a distribution, a best member and a member by its rank to brute force.

use std::cmp::Ordering;

use super::formulas::FormulaMaker;
use super::methods::{forcing, has_chosen};
use super::models::{any_lattice_model, any_model, small_kinds};
use super::search::members_of;
use crate::base::chance::Chance;
use crate::base::control::Control;
use crate::base::method::Method;
use crate::grid::*;
use crate::search::best::Record;
use crate::search::counting::offer::CountRequest;
use crate::search::counting::ways::Way;
use crate::search::{Collection, Counting, Distribution};
use crate::testing::thorough;

/// Random models with their members, and a quantity for each.
fn cases() -> impl Iterator<Item = (u64, Model, Vec<Vec<i64>>, Formula)> {
    (0..thorough::cases(200, 1200) as u64).filter_map(|seed| {
        let model = match seed % 8 {
            0 => any_lattice_model(seed),
            _ => any_model(seed, &small_kinds(), false),
        };
        let values: Vec<i128> = model.values.iter().map(|&value| value.into()).collect();
        let mut maker = FormulaMaker {
            chance: &mut Chance::new(!seed),
            shape: model.shape,
            values: &values,
        };
        let quantity = if seed % 3 == 0 {
            maker.number(2)
        } else {
            maker.long_sum()
        };
        let quantity = quantity.on_cells(model.shape, model.range()).ok()?;
        let members = members_of(&model);
        Some((seed, model, members, quantity))
    })
}

#[test]
fn every_way_gives_the_distribution() {
    let ways = [Way::SweepByCells, Way::ChainedSearch, Way::Search];
    let mut uses = [0; 3];
    for (seed, model, members, quantity) in cases() {
        let mut expected = Distribution::new();
        for member in &members {
            *expected.entry(quantity.value(&|cell| member[cell])).or_default() += 1_u8;
        }
        let control = Control::default().explaining();
        for (way, uses) in ways.into_iter().zip(&mut uses) {
            let mut options = forcing(way, if seed % 2 == 0 { 1 << 30 } else { 20_000 });
            options.work_for_frames = Some(200_000.0);
            let request =
                CountRequest::new(model.shape, Counting::ALL, options, &control);
            assert_eq!(
                model.distribution(&quantity, request).unwrap(),
                expected,
                "seed {seed}, {way:?}"
            );
            *uses += usize::from(
                control.take_explanations().iter().any(|it| has_chosen(it, way)),
            );
        }
        // This method counts for each value in turn, if it applies to all.
        let [least, most] = quantity.bounds(model.range());
        let declared = Collection::declared(model);
        if most - least < 50
            && let Ok(found) =
                declared.distribution(&quantity, Some(Method::Placements), &control)
        {
            assert_eq!(found, expected, "seed {seed}, by values");
        }
    }
    assert!(uses.iter().all(|&uses| uses > 80), "{uses:?}");
}

#[test]
fn every_way_gives_a_best_member() {
    let control = Control::default();
    let mut tallied = 0;
    for (seed, model, members, quantity) in cases() {
        let side = if seed % 2 == 0 {
            Ordering::Less
        } else {
            Ordering::Greater
        };
        let score =
            |member: &Vec<i64>| side as i128 * quantity.value(&|cell| member[cell]);
        for way in ["chosen", "tightened", "tallied"] {
            let mut record = Record::new(model.shape, &quantity, side, &control);
            if way == "tallied" {
                let is_done =
                    model.tally_for_ceiling(&mut record, 1e12, &control).unwrap();
                tallied += usize::from(is_done);
            }
            if way == "chosen" {
                model.seek_best(&mut record, &control).unwrap();
            } else if !model.tighten(&mut record, 1000, &control).unwrap() {
                assert!(model.tighten(&mut record, u64::MAX, &control).unwrap());
            }
            let best = record.into_member();
            assert!(
                best.iter().all(|best| members.contains(best)),
                "seed {seed}"
            );
            assert_eq!(
                best.as_ref().map(score),
                members.iter().map(score).max(),
                "seed {seed}"
            );
        }
    }
    assert!(tallied > 80, "only {tallied} were tallied");
}

/// Each quantity has few values in a range of millions. Some are the same all over a class.
#[test]
fn wide_quantities_and_classes_have_their_distributions() {
    use Operation::{Abs, Power, Product, Sum};
    let control = Control::default();
    let mut by_burnside = 0;
    for (seed, model, _, any) in cases().step_by(2) {
        let chance = &mut Chance::new(seed);
        let node = Formula::node;
        let times =
            |formula, factor| node(Product, vec![formula, Formula::Number(factor)]);
        let cells = || (0..model.shape.cells()).map(Formula::Leaf);
        let total = node(Sum, cells().collect());
        let squares = node(
            Sum,
            cells().map(|it| node(Product, vec![it.clone(), it])).collect(),
        );
        let base = (1000 + chance.below(9000) as i128) * [1, -1][chance.below(2)];
        let quantity = match chance.below(4) {
            0 => node(Power, vec![total, Formula::Number(5)]),
            1 => node(
                Abs,
                vec![node(Sum, vec![times(total, base), Formula::Number(7)])],
            ),
            2 => node(
                Sum,
                vec![times(squares, base), times(total, -1), Formula::Number(3)],
            ),
            _ => node(
                Sum,
                vec![times(total, base * base), times(squares, base), any],
            ),
        };
        let quantity = quantity.normalised();
        // Half the models are free, so that every turn keeps them.
        let model = if seed % 4 == 0
            && model.values.len().pow(model.shape.cells() as u32) < 5000
        {
            model.with_only(Vec::new())
        } else {
            model
        };

        let value = |member: &[i64]| quantity.value(&|cell| member[cell]);
        let declared = Collection::declared(model.clone());
        let listed = Collection::listed(model.shape, members_of(&model).concat());
        let classes = [&declared, &listed].map(|it| it.up_to_symmetry().unwrap());
        by_burnside += usize::from(model.conditions.is_empty());
        for [fast, plain] in [[declared, listed], classes] {
            let stored = plain.stored(&control).unwrap();
            let members = Vec::from_iter(stored.chunks(model.shape.cells()));
            let mut expected = Distribution::new();
            for member in &members {
                *expected.entry(value(member)).or_default() += 1_u8;
            }
            let found = fast.distribution(&quantity, None, &control).unwrap();
            assert_eq!(found, expected, "seed {seed}");

            let best = fast.best(&quantity, Ordering::Greater, &control).unwrap();
            let best = best.as_ref().map(|grid| grid.numbers().unwrap());
            assert!(
                best.iter().all(|best| members.contains(best)),
                "seed {seed}"
            );
            assert_eq!(best.map(value), expected.keys().next_back().copied());

            let middle = expected.keys().nth(expected.len() / 2).copied().unwrap_or(0);
            let test = quantity
                .clone()
                .compared(Comparison::AT_MOST, Formula::Number(middle));
            let kept =
                fast.filtered(vec![Condition::of_formula(&test.unwrap().normalised())]);
            let wanted = members.iter().filter(|member| value(member) <= middle);
            assert_eq!(
                *kept.unwrap().stored(&control).unwrap(),
                wanted.flat_map(|member| member.iter().copied()).collect::<Vec<_>>(),
                "seed {seed}"
            );
        }
    }
    assert!(by_burnside > 10, "only {by_burnside} had every symmetry");
}

#[test]
fn both_ways_give_the_member_at_an_index() {
    let control = Control::default();
    let mut by_ranks = 0;
    for (seed, model, members, _) in cases() {
        let ranked = model.ranked(&control).unwrap();
        by_ranks += usize::from(ranked.is_some());
        for index in [
            Chance::new(seed).below(members.len() + 1),
            members.len().max(1) - 1,
            members.len(),
        ] {
            let expected = members.get(index).cloned();
            let pinned = model
                .member_by_pinning(&index.into(), &1_u8.into(), &control)
                .unwrap();
            assert_eq!(
                pinned,
                expected.clone().ok_or(members.len().into()),
                "seed {seed}"
            );
            if let Some(ranked) = &ranked {
                assert_eq!(ranked.count(), members.len().into(), "seed {seed}");
                let solution = expected.as_ref().map(|_| ranked.solution(index.into()));
                assert_eq!(model.checked(solution).unwrap(), expected, "seed {seed}");
            }
        }
    }
    assert!(by_ranks > 80, "only {by_ranks} were ranked");
}
