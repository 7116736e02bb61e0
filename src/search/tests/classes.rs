//! Holds the classes under permutations to brute force.

use std::collections::HashSet;

use super::models::{any_model, small_kinds};
use super::search::members_of;
use crate::base::chance::Chance;
use crate::base::control::Control;
use crate::grid::moves::next_permutation;
use crate::grid::*;
use crate::search::{Collection, Counting, Permuting};
use crate::testing::thorough;

/// Makes the image of a grid under a permutation.
type Image<'a> = dyn Fn(&[i64], &[usize]) -> Vec<i64> + 'a;

/// Every image of a grid, by trying all the permutations.
fn images(grid: &[i64], model: &Model, permuting: &Permuting) -> Vec<Vec<i64>> {
    let shape = model.shape;
    let mut images = vec![grid.to_vec()];
    let mut apply_all = |size: usize, image: &Image| {
        let sources = std::mem::take(&mut images);
        let mut order = Vec::from_iter(0..size);
        while {
            images.extend(sources.iter().map(|source| image(source, &order)));
            next_permutation(&mut order)
        } {}
    };
    for axis in (0..shape.dimensions()).filter(|&axis| permuting.axes[axis]) {
        apply_all(shape.sides()[axis], &|grid, order| {
            let source = |cell: usize| {
                let own = shape.coordinate(cell, axis);
                grid[cell + order[own] * shape.stride(axis) - own * shape.stride(axis)]
            };
            (0..grid.len()).map(source).collect()
        });
    }
    if permuting.values {
        apply_all(model.values.len(), &|grid, order| {
            grid.iter()
                .map(|it| model.values[order[model.values.binary_search(it).unwrap()]])
                .collect()
        });
    }
    images
}

#[test]
fn classes_under_permutations_have_their_first_members() {
    let control = Control::default();
    let mut kinds = small_kinds();
    kinds.retain(|&(_, values)| values < 5);
    kinds.extend([(Shape::new(&[3, 4]).unwrap(), 2), (Shape::square(4), 2)]);
    let mut merged = 0;
    for seed in 0..thorough::cases(300, 1500) as u64 {
        let model = any_model(seed, &kinds, false);
        let chance = &mut Chance::new(!seed);
        let axes = model.shape.sides().iter().map(|_| chance.below(4) > 0).collect();
        let permuting = Permuting { axes, values: chance.below(2) == 0 };
        let members = members_of(&model);
        if members.len() > 5000 {
            continue;
        }

        let mut seen = HashSet::new();
        let mut firsts = Vec::new();
        for member in &members {
            if !seen.contains(member) {
                seen.extend(images(member, &model, &permuting));
                firsts.push(member.clone());
            }
        }
        for source in [
            Collection::listed(model.shape, members.concat()),
            Collection::declared(model),
        ] {
            let classes = source.up_to_permutations(permuting.clone()).unwrap();
            assert_eq!(
                classes.count(Counting::ALL, &control).unwrap(),
                firsts.len().into(),
                "seed {seed}"
            );
            assert_eq!(
                *classes.stored(&control).unwrap(),
                firsts.concat(),
                "seed {seed}"
            );
        }
        merged += usize::from(firsts.len() < members.len());
    }
    assert!(merged > 100, "only {merged} had a class of several members");
}
