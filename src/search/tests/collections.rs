//! Holds derived collections to plainer ways of making them.

use std::collections::HashSet;

use super::models::{any_rule, latin};
use crate::base::chance::Chance;
use crate::base::control::Control;
use crate::grid::*;
use crate::search::{Collection, Counting};

#[test]
fn stacking_latin_squares_gives_the_latin_cubes_in_order() {
    let control = Control::default();
    assert_eq!(
        latin(Shape::square(4)).stack(0).unwrap().stored(&control).unwrap(),
        latin(Shape::cube(4)).stored(&control).unwrap()
    );
}

/// Tries every member for every digit, and keeps the results without a repeat.
fn compose_by_brute_force(shape: Shape, members: &[i64]) -> Vec<Vec<i64>> {
    let mut results = vec![vec![1; shape.cells()]];
    for digit in 0..shape.dimensions() as u32 {
        let scale = (shape.width() as i64).pow(digit);
        for lower in std::mem::take(&mut results) {
            for member in members.chunks(shape.cells()) {
                let pairs = lower.iter().zip(member);
                results.push(pairs.map(|(lower, value)| lower + scale * value).collect());
            }
        }
    }
    results.retain(|result| result.iter().collect::<HashSet<_>>().len() == shape.cells());
    results
}

#[test]
fn compose_agrees_with_trying_every_choice() {
    let control = Control::default();
    for shape in [Shape::square(3), Shape::square(4), Shape::cube(3)] {
        let sources = [latin(shape)];
        let results =
            compose_by_brute_force(shape, &sources[0].stored(&control).unwrap());
        let values: Vec<i128> = (1..=shape.cells() as i128).collect();

        for seed in 0..25 {
            let composed = Collection::compose(&sources).unwrap();
            let conditions = if seed == 0 {
                Vec::new()
            } else {
                let rule = any_rule(&mut Chance::new(seed), shape, &values);
                rule.conditions(shape, composed.range).unwrap()
            };
            let mut expected = results.clone();
            expected.retain(|result| conditions.iter().all(|each| each.holds(result)));

            let filtered = composed.filtered(conditions).unwrap();
            let count = filtered.count(Counting::ALL, &control).unwrap();
            assert_eq!(count, expected.len().into(), "seed {seed}");
            let stored = filtered.stored(&control).unwrap();
            assert_eq!(*stored, expected.concat(), "seed {seed}");
        }
    }
}

#[test]
fn oblongs_are_neither_stacked_nor_composed_but_their_planes_permute() {
    let oblong =
        |sides: &[usize]| Collection::listed(Shape::new(sides).unwrap(), vec![0, 1]);
    assert!(oblong(&[1, 2]).stack(0).is_err());
    assert!(Collection::compose(&[oblong(&[1, 2])]).is_err());

    let permuted = oblong(&[2, 1, 1]).permute_planes(None).unwrap();
    assert_eq!(*permuted.stored(&Control::default()).unwrap(), [0, 1, 1, 0]);
}
