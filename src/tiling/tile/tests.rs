//! Tests of reading tiles, and of cutting and joining their paths.

use kurbo::{ParamCurveArclen, Point};

use super::*;
use crate::base::chance::Chance;
use crate::base::control::Control;
use crate::tiling::{Element, Principle, Recipe, Size, Tiling};

const INKS: [Colour; 3] = [Colour::hex(1), Colour::hex(2), Colour::hex(3)];
const ARCS: &str = "M 0 .5 A .5 .5 0 0 0 .5 0 M .5 1 A .5 .5 0 0 1 1 .5";

fn tiled(tiles: &[Tile], size: [i128; 2], seed: u64) -> (Tiling, Vec<Coat>) {
    let recipe = Recipe {
        size: Some(Size::OfPattern(size)),
        copies: [1, 1],
        elements: tiles.iter().map(|tile| Element::Tile(tile.clone().into())).collect(),
        principle: Principle::Aleadub,
        pattern: None,
        seed: Some(seed.into()),
        weights: None,
    };
    let tiling = Tiling::new(recipe).unwrap();
    let coats = coats(&tiling, |_| Colour::BLACK, &Control::default()).unwrap();
    (tiling, coats)
}

fn count(path: &BezPath, is_counted: fn(&PathEl) -> bool) -> usize {
    path.elements().iter().filter(|element| is_counted(element)).count()
}

fn lines_in(path: &BezPath) -> usize {
    count(path, |element| matches!(element, PathEl::MoveTo(_)))
}

/// Lines and curves between points of a coarse grid, so that many touch or coincide.
fn any_path(chance: &mut Chance) -> String {
    let point = |chance: &mut Chance| {
        let [x, y] = [(); 2].map(|()| chance.below(5) as f64 / 4.0);
        format!(" {x} {y}")
    };
    let mut data = format!("M{}", point(chance));
    for _ in 0..2 + chance.below(5) {
        let (letter, points) =
            [('L', 1), ('L', 1), ('M', 1), ('Q', 2), ('C', 3)][chance.below(5)];
        data.push(letter);
        data.extend((0..points).map(|_| point(chance)));
    }
    data
}

/// Whether filling a path covers a point. A fill closes each of its lines.
fn covers(path: &BezPath, point: Point) -> bool {
    let closed = |subpath: joining::Subpath| {
        let mut line = BezPath::from_path_segments(subpath.into_iter());
        line.close_path();
        line.winding(point)
    };
    joining::subpaths(path).into_iter().map(closed).sum::<i32>() != 0
}

#[test]
fn each_point_has_the_colour_of_the_topmost_fill_and_no_other() {
    let chance = &mut Chance::new(1);
    let (mut tried, mut wrong) = (0, 0);
    for seed in 0..60 {
        let mut any_tile = || {
            let parts = (0..3).flat_map(|_| {
                let ink = INKS[chance.below(3)];
                Tile::new(&any_path(chance), None, Some(ink)).unwrap().parts
            });
            Tile { parts: parts.collect() }
        };
        let tiles = [any_tile(), any_tile().turned(Turn::MIRROR)];
        let (tiling, coats) = tiled(&tiles, [2, 3], seed);
        let fills: Vec<BezPath> =
            coats.iter().map(|coat| coat.fill(&tiling, 0..2)).collect();
        assert!(coats.len() <= INKS.len());

        for _ in 0..100 {
            let [row, column] = [chance.below(2), chance.below(3)];
            let [x, y] = [(); 2].map(|()| chance.below(SIDE as usize) as f64 + 0.5);
            let mut parts = tiles[tiling.pattern.at(row, column)].parts.iter().rev();
            let topmost = parts.find(|part| covers(&part.path, Point::new(x, y)));

            let point = Point::new(x + SIDE * column as f64, y + SIDE * row as f64);
            let inked = coats.iter().zip(&fills).filter(|(_, fill)| covers(fill, point));
            let found: Vec<Colour> = inked.map(|(coat, _)| coat.colour).collect();
            tried += 1;
            wrong +=
                usize::from(found != Vec::from_iter(topmost.and_then(|part| part.ink)));
        }
    }
    // A point may fall in the sliver between a curve and the polygon that was cut for it.
    assert!(wrong * 1000 < tried, "{wrong} of {tried}");
}

#[test]
fn fills_that_meet_have_one_outline() {
    let upper = Tile::new("M 0 0 H 1 L 0 1", None, None).unwrap();
    let whole = upper.under(&upper.inverted().unwrap()).unwrap();
    let (tiling, coats) = tiled(&[whole.turned(Turn::MIRROR), whole], [3, 4], 1);

    let fill = coats[0].fill(&tiling, 0..3);
    assert_eq!(lines_in(&fill), 1);
    assert_eq!(fill.perimeter(1e-3), 14.0 * SIDE);
    assert_eq!(fill.area(), 12.0 * SIDE * SIDE);
}

#[test]
fn a_curve_that_is_not_cut_stays_one_curve() {
    let quarter = Tile::new("M 0 0 H 1 A 1 1 0 0 1 0 1", None, None).unwrap();
    let (tiling, coats) = tiled(&[quarter], [1, 1], 1);
    let fill = coats[0].fill(&tiling, 0..1);
    assert_eq!(
        count(&fill, |element| matches!(element, PathEl::CurveTo(..))),
        1
    );
}

#[test]
fn truchet_arcs_end_only_at_the_rim() {
    let arcs = Tile::new(ARCS, Some(0.1), None).unwrap();
    let (tiling, coats) = tiled(&[arcs.turned(Turn::MIRROR), arcs], [20, 30], 1);
    let [(_, path)] = &coats[0].strokes(&tiling).collect::<Vec<_>>()[..] else {
        panic!("one width makes one path");
    };

    // Each of the 100 tile edges on the rim has one end of a line.
    let loops = count(path, |element| matches!(element, PathEl::ClosePath));
    assert_eq!(lines_in(path) - loops, 50);
    let length: f64 = path.segments().map(|segment| segment.arclen(1e-3)).sum();
    assert!((length / SIDE - 300.0 * std::f64::consts::PI).abs() < 0.5);
}

#[test]
fn a_line_goes_straight_on_at_a_crossing() {
    let cross = Tile::new(
        "M .5 .5 H 0 M .5 .5 V 0 M .5 .5 H 1 M .5 .5 V 1",
        Some(0.1),
        None,
    );
    let (tiling, coats) = tiled(&[cross.unwrap()], [3, 4], 1);
    let (_, path) = coats[0].strokes(&tiling).next().unwrap();
    assert_eq!((lines_in(&path), path.segments().count()), (7, 7));
}

#[test]
fn a_colour_has_a_second_coat_only_where_it_must() {
    let part =
        |stroke, ink: usize| Tile::new("M 0 0 H 1 V 1", stroke, Some(INKS[ink])).unwrap();
    let order = |tiles: &[Tile]| -> Vec<u8> {
        tiled(tiles, [2, 2], 1)
            .1
            .iter()
            .map(|coat| coat.colour.rgb[2])
            .collect()
    };
    let [first, second] = [0, 1].map(|ink| part(Some(0.1), ink));

    assert_eq!(
        order(&[first.clone(), part(None, 1).under(&first).unwrap()]),
        [2, 1]
    );
    assert_eq!(
        order(&[first.under(&second).unwrap().under(&first).unwrap()]),
        [1, 2, 1]
    );
}

#[test]
fn any_text_gives_a_tile_or_a_place() {
    let words = [
        "M", "L", "A", "z", "C", "q", "T", "e", "é", " ", " 0", " 1", " .5", ",", "-",
        "1e-300", "9e99",
    ];
    let chance = &mut Chance::new(2);
    for round in 0..20_000 {
        let start = ["", "M 0 0 A"][round % 2];
        let length = chance.below(12);
        let rest: String =
            (0..length).map(|_| words[chance.below(words.len())]).collect();
        let data = format!("{start}{rest}");
        match Tile::new(&data, None, None) {
            Ok(tile) => {
                let written = tile.parts.first().map(Part::data).unwrap_or_default();
                assert_eq!(Tile::new(&written, None, None).unwrap(), tile);
                tile.inverted().unwrap();
            }
            Err(fault) => {
                assert!(data.get(fault.places[0].0.clone()).is_some(), "{data}")
            }
        }
    }
}
