//! Holds `first`, `pick`, `find` and the notes on conflicts to brute force.

use std::sync::Arc;

use super::models::{any_model, any_rule, small_kinds};
use super::search::members_of;
use crate::base::chance::Chance;
use crate::base::control::Control;
use crate::base::diagnostic::{Source, Span};
use crate::grid::*;
use crate::testing::thorough;

/// The small models, and then Latin and magic ones, which are harder to get right.
fn models(count: u64) -> impl Iterator<Item = (u64, Model)> {
    let tight = [
        (Shape::square(4), 4),
        (Shape::square(4), 2),
        (Shape::cube(3), 3),
    ];
    (0..count).map(move |seed| match seed % 3 {
        0 => (seed, any_model(seed, &tight, true)),
        _ => (seed, any_model(seed, &small_kinds(), false)),
    })
}

#[test]
fn first_pick_and_find_agree_with_brute_force() {
    let control = Control::default();
    for (seed, model) in models(thorough::cases(400, 2400) as u64) {
        let members = members_of(&model);
        assert_eq!(
            model.first(&control).unwrap().as_ref(),
            members.first(),
            "seed {seed}"
        );

        let mut chance = Chance::new(seed);
        let orders: Vec<Vec<usize>> = (0..model.shape.cells())
            .map(|_| chance.permutation(model.values.len()))
            .collect();
        let ranks = |member: &&Vec<i64>| -> Vec<_> {
            let rank = |(number, order): (&i64, &Vec<usize>)| {
                order.iter().position(|&value| model.values[value] == *number)
            };
            member.iter().zip(&orders).map(rank).collect()
        };
        let picked = model.pick(seed.into(), &control).unwrap();
        assert_eq!(
            picked.as_ref(),
            members.iter().min_by_key(ranks),
            "seed {seed}"
        );

        match model.find(seed.into(), &control).unwrap() {
            Some(found) => assert!(members.contains(&found), "seed {seed}"),
            None => assert!(members.is_empty(), "seed {seed}"),
        }
    }
}

#[test]
fn each_finder_alone_is_right_whenever_it_answers() {
    let control = Control::default();
    let mut answers = std::collections::BTreeMap::new();
    for (seed, model) in models(thorough::cases(500, 1500) as u64) {
        let members = members_of(&model);
        for (name, answer) in model.answers_of_each_finder(seed, &control) {
            match &answer {
                Some(found) => assert!(members.contains(found), "seed {seed}, {name}"),
                None => assert!(members.is_empty(), "seed {seed}, {name}"),
            }
            *answers.entry(name).or_insert(0) += 1;
        }
    }
    assert_eq!(answers.len(), 8, "{answers:?}");
    assert!(answers.values().all(|&times| times >= 5), "{answers:?}");
}

#[test]
fn a_conflict_is_a_smallest_one() {
    const RULES: usize = 6;
    let control = Control::default();
    let source = Source::new("script", "x".repeat(RULES), Default::default());
    let shape = Shape::new(&[2, 3]).unwrap();
    let values = [1, 2, 3];
    let free = Model::new(shape, Some(&values)).unwrap();

    let mut sizes = [0; RULES + 1];
    for seed in 0..400 {
        let chance = &mut Chance::new(seed);
        let requirement = |index: usize| {
            let rule = any_rule(chance, shape, &values);
            let mut conditions = rule.conditions(shape, free.range()).unwrap();
            for condition in &mut conditions {
                condition.origin = Some(Arc::new(Span::new(&source, index..index + 1)));
            }
            conditions
        };
        let requirements: Vec<Vec<Condition>> = (0..RULES).map(requirement).collect();
        let model_of = |set: u32| {
            let chosen = (0..RULES).filter(|index| set >> index & 1 == 1);
            let conditions: Vec<_> =
                chosen.flat_map(|it| requirements[it].clone()).collect();
            free.with(&conditions).unwrap()
        };

        let conflicts: Vec<u32> = (0..1 << RULES)
            .filter(|&set| members_of(&model_of(set)).is_empty())
            .collect();
        let conflict = model_of((1 << RULES) - 1).conflict(&control).unwrap();
        let bit_of = |place: &Span| 1_u32 << place.range.start;
        let named = conflict.map(|it| it.places.iter().map(bit_of).sum::<u32>());
        let smallest = conflicts.iter().map(|set| set.count_ones()).min();
        assert_eq!(named.map(u32::count_ones), smallest, "seed {seed}");
        assert!(
            named.is_none_or(|set| conflicts.contains(&set)),
            "seed {seed}"
        );
        sizes[smallest.unwrap_or(0) as usize] += 1;
    }
    assert!(sizes[..4].iter().all(|&times| times > 5), "{sizes:?}");
}
