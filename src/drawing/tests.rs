//! Holds merged drawings to counts of pixels, and to geometry.

use kurbo::{BezPath, ParamCurve, ParamCurveArclen, ParamCurveNearest, PathEl, Shape};

use super::curves::{polygon, subpaths};
use super::region::path_of;
use super::*;
use crate::base::chance::Chance;
use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::testing::thorough;

const INKS: [Colour; 3] = [Colour::hex(1), Colour::hex(2), Colour::hex(3)];
const NONE: Colour = Colour { rgb: [0; 3], alpha: 0 };
const ARCS: &str = "M 0 .5 A .5 .5 0 0 0 .5 0 M .5 1 A .5 .5 0 0 1 1 .5";

fn tile(data: &str, stroke: Option<f64>, ink: Option<Colour>) -> Drawing {
    let content = Content::path(read_path(data).unwrap(), stroke.map(Width::Units));
    Drawing::tile(content, ink.into()).unwrap()
}

fn sum(drawings: impl IntoIterator<Item = Drawing>) -> Drawing {
    Drawing::sum(drawings.into_iter().collect()).unwrap()
}

fn mirrored(tile: &Drawing) -> Drawing {
    tile.turned(Turn::MIRROR, UNIT_SQUARE.center())
}

fn tiled(tiles: &[Drawing], size: [usize; 2], seed: u64) -> Drawing {
    let chance = &mut Chance::new(seed);
    let entries = (0..size[0] * size[1])
        .map(|_| chance.below(tiles.len()) as u16)
        .collect();
    Drawing::repeated(tiles.to_vec(), Pattern { size, entries }, size).unwrap()
}

fn merged(drawing: &Drawing) -> Merged {
    let colour_of = |ink: Ink| ink.colour().unwrap_or(Colour::BLACK);
    drawing
        .merged(&colour_of, Options::default(), &Control::default())
        .unwrap()
}

fn measures(drawing: &Drawing) -> Measures {
    drawing.measures(&Control::default()).unwrap()
}

fn count(path: &BezPath, is_counted: fn(&PathEl) -> bool) -> usize {
    path.elements().iter().filter(|element| is_counted(element)).count()
}

fn lines_in(path: &BezPath) -> usize {
    count(path, |element| matches!(element, PathEl::MoveTo(_)))
}

/// Lines and curves between points of a coarse grid, so that many touch or coincide. With
/// `blur`, the points miss that grid by up to that distance, so that many nearly do.
fn any_path(chance: &mut Chance, blur: f64) -> String {
    let point = |chance: &mut Chance| {
        let [x, y] =
            [(); 2].map(|()| chance.below(5) as f64 / 4.0 + blur * chance.fraction());
        format!(" {x} {y}")
    };
    let mut data = format!("M{}", point(chance));
    for _ in 0..2 + chance.below(5) {
        let (letter, points) =
            [('L', 1), ('L', 1), ('L', 1), ('M', 1), ('Q', 2), ('C', 3)][chance.below(6)];
        data.push(letter);
        data.extend((0..points).map(|_| point(chance)));
    }
    data
}

/// Fills in three colours and in "none", some turned, scaled or moved.
fn any_fills(chance: &mut Chance, parts: usize) -> Drawing {
    let blur = [0.0, 0.0002, 0.002][chance.below(3)];
    let is_moved = chance.below(2) == 0;
    sum((0..parts).map(|_| {
        let ink = [INKS[0], INKS[1], INKS[2], NONE][chance.below(4)];
        let fill = tile(&any_path(chance, blur), None, Some(ink));
        let motion = match chance.below(4) {
            0 if is_moved => {
                Affine::rotate(chance.below(12) as f64 * std::f64::consts::TAU / 12.0)
            }
            1 if is_moved => Affine::scale(0.5 + chance.fraction()),
            2 if is_moved => Affine::translate((0.25, -0.5)),
            _ => Affine::IDENTITY,
        };
        fill.transformed(about(fill.centre(), motion)).unwrap()
    }))
}

/// A drawing's parts as the sides of polygons, with their colours, from the topmost.
struct Pixels(Vec<(Vec<[Point; 2]>, Rect, Colour)>);

impl Pixels {
    fn of(drawing: &Drawing) -> Self {
        let closed = |part: Part| {
            let path = polygon(&path_of(subpaths(&part.path())));
            (
                path.segments().map(|side| [side.start(), side.end()]).collect(),
                path.bounding_box(),
                part.ink.colour().unwrap(),
            )
        };
        Self(
            drawing
                .parts()
                .map(closed)
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .collect(),
        )
    }

    fn colour_at(&self, point: Point) -> Option<Colour> {
        // 1 or -1 if the side crosses a ray from the point to the right, by its direction.
        let crossing = |&[a, b]: &[Point; 2]| {
            let direction = i32::from(a.y <= point.y) - i32::from(b.y <= point.y);
            let is_to_the_right = f64::from(direction) * (b - a).cross(point - a) > 0.0;
            direction * i32::from(is_to_the_right)
        };
        let covers = |(sides, within, _): &&(Vec<[Point; 2]>, Rect, Colour)| {
            within.contains(point) && sides.iter().map(crossing).sum::<i32>() != 0
        };
        self.0
            .iter()
            .find(covers)
            .map(|it| it.2)
            .filter(|&colour| colour != NONE)
    }
}

/// The centres of 60 × 60 pixels over a box, each a little off so that none lies on an
/// edge.
fn pixels_over(extent: Rect, chance: &mut Chance) -> Vec<Point> {
    let mut share = |index: usize| (index as f64 + chance.fraction()) / 60.0;
    let mut pixel = |at: usize| {
        extent.origin()
            + (
                share(at % 60) * extent.width(),
                share(at / 60) * extent.height(),
            )
    };
    (0..3600).map(|at| Affine::scale(SIDE) * pixel(at)).collect()
}

#[test]
fn each_colour_has_the_area_of_the_pixels_on_which_it_is_topmost() {
    let (mut tried, mut wrong) = (0, 0);
    for seed in 0..thorough::cases(40, 600) as u64 {
        let chance = &mut Chance::new(seed);
        let window = any_fills(chance, 2);
        let plain = match seed % 2 {
            0 => any_fills(chance, 12),
            _ => tiled(&[any_fills(chance, 3), any_fills(chance, 3)], [2, 2], seed),
        };
        let clipped = plain
            .clipped(&window, &Control::default())
            .ok()
            .filter(|_| seed % 3 == 0);
        let (pixels, in_window) = (Pixels::of(&plain), Pixels::of(&window));
        let colour_at = |point| {
            pixels
                .colour_at(point)
                .filter(|_| clipped.is_none() || in_window.colour_at(point).is_some())
        };

        let merged = merged(clipped.as_ref().unwrap_or(&plain));
        assert!(merged.coats.len() <= INKS.len());
        let points = pixels_over(plain.extent(), chance);
        let colours: Vec<_> = points.iter().map(|&point| colour_at(point)).collect();
        for ink in INKS {
            let coat = merged.coats.iter().find(|coat| coat.ink == Ink::Own(ink));
            let fill = coat.map(|coat| polygon(&merged.fill(coat))).unwrap_or_default();
            let counted = colours.iter().filter(|&&colour| colour == Some(ink)).count();
            let pixel = plain.extent().size() * (SIDE / 60.0);
            let area = fill.area() / pixel.area();
            // Only pixels on the outline are in doubt, each with a variance up to ¼.
            let in_doubt = 1.5 * fill.perimeter(1.0) / pixel.min_side();
            let three_deviations = 1.0 + 1.5 * in_doubt.sqrt();
            assert!(
                (area - counted as f64).abs() < three_deviations,
                "seed {seed}: {area}, {counted}"
            );

            for (&point, &colour) in points.iter().zip(&colours).step_by(7) {
                tried += 1;
                wrong +=
                    usize::from(fill.winding(point) != i32::from(colour == Some(ink)));
            }
        }
    }
    // A point may fall in the sliver between a curve and the sides that were cut for it.
    assert!(wrong * 2000 < tried, "{wrong} of {tried}");
}

#[test]
fn a_line_shows_once_wherever_no_later_fill_lies_on_it() {
    let (mut tried, mut wrong) = (0, 0);
    for seed in 0..thorough::cases(60, 1000) as u64 {
        let chance = &mut Chance::new(seed);
        let line = tile(&any_path(chance, 0.01), Some(0.0001), None);
        let fills = any_fills(chance, 3);
        let merged = merged(&sum([
            any_fills(chance, 2),
            line.clone(),
            line.clone(),
            fills.clone(),
        ]));
        let strokes = merged.coats.iter().flat_map(|coat| merged.strokes(coat));
        let drawn: BezPath = strokes.flat_map(|(_, path)| path).collect();
        assert!(
            drawn.perimeter(1.0) / SIDE <= measures(&line).length + 0.001,
            "seed {seed}"
        );

        let covers = Pixels::of(&fills.recoloured(&|_| Ink::Own(INKS[0])).unwrap());
        for segment in line.parts().flat_map(|part| subpaths(&part.path())).flatten() {
            for _ in 0..10 {
                let point = segment.eval(chance.fraction());
                let shows = drawn
                    .segments()
                    .any(|it| it.nearest(point, 1e-9).distance_sq < 900.0);
                tried += 1;
                wrong += usize::from(shows == covers.colour_at(point).is_some());
            }
        }
    }
    assert!(wrong * 100 < tried, "{wrong} of {tried}");
}

#[test]
fn a_tiling_that_is_cut_element_by_element_measures_what_the_whole_does() {
    for seed in 0..thorough::cases(40, 600) as u64 {
        let chance = &mut Chance::new(seed);
        // Where a curve grazes a tile's edge, only the whole closes the tip of the gap.
        // So lengths are compared without curves.
        let is_straight = seed % 2 == 0;
        let mut element = || {
            sum((0..4).map(|_| {
                let stroke = (chance.below(2) == 0).then_some(0.0001);
                let curved = any_path(chance, 0.0);
                let data = if is_straight {
                    curved.replace(['Q', 'C'], "L")
                } else {
                    curved
                };
                tile(&data, stroke, Some(INKS[chance.below(2)]))
            }))
        };
        let tiling = tiled(&[element(), element()], [2, 3], seed);
        let [own, whole] = [&tiling, &sum([tiling.clone()])].map(measures);
        assert!((own.area - whole.area).abs() < 0.002, "seed {seed}");
        assert!(
            !is_straight || (own.length - whole.length).abs() < 0.005,
            "seed {seed}: {} {}",
            own.length,
            whole.length
        );
    }
}

#[test]
fn hatching_has_the_area_over_the_spacing_for_its_length() {
    for seed in 0..30 {
        let chance = &mut Chance::new(seed);
        let fills = any_fills(chance, 4);
        let turn = Affine::rotate(chance.fraction() * 3.0);
        let hatching = Hatching { spacing: 0.002, width: Width::Units(0.001), turn };
        let hatched = measures(&fills.hatched(hatching, &Control::default()).unwrap());
        assert_eq!(hatched.area, 0.0);
        assert!(
            (hatched.length * 0.002 - measures(&fills).area).abs() < 0.003,
            "seed {seed}"
        );
    }
}

#[test]
fn bands_cover_what_the_whole_fill_does() {
    let chance = &mut Chance::new(3);
    let merged = merged(&tiled(
        &[any_fills(chance, 6), any_fills(chance, 6)],
        [3, 3],
        1,
    ));
    let fill = merged.fill(&merged.coats[0]);
    let bands = [[-1.0, 0.6], [0.6, 1.0], [1.0, 2.37], [2.37, 4.0]]
        .map(|band| band.map(|y| y * SIDE));
    let parts = in_bands(&fill, &bands);
    let area: f64 = parts.iter().map(BezPath::area).sum();
    assert!((area / fill.area() - 1.0).abs() < 0.001);
    for (part, [top, bottom]) in parts.iter().zip(bands) {
        assert!(top <= part.bounding_box().y0 && part.bounding_box().y1 <= bottom);
    }
}

#[test]
fn fills_that_meet_have_one_outline() {
    let upper = tile("M 0 0 H 1 L 0 1", None, None);
    let whole = sum([upper.clone(), upper.inverted(&Control::default()).unwrap()]);
    let merged = merged(&tiled(&[mirrored(&whole), whole], [3, 4], 1));

    let fill = merged.fill(&merged.coats[0]);
    assert_eq!(lines_in(&fill), 1);
    assert_eq!(fill.perimeter(1e-3), 14.0 * SIDE);
    assert_eq!(fill.area(), 12.0 * SIDE * SIDE);
}

#[test]
fn a_curve_that_is_not_cut_stays_one_curve() {
    let merged = merged(&tile("M 0 0 H 1 A 1 1 0 0 1 0 1", None, None));
    let fill = merged.fill(&merged.coats[0]);
    assert_eq!(
        count(&fill, |element| matches!(element, PathEl::CurveTo(..))),
        1
    );
}

fn lines_of(drawing: &Drawing) -> BezPath {
    let merged = merged(drawing);
    let [(_, path)] = &merged.strokes(&merged.coats[0]).collect::<Vec<_>>()[..] else {
        panic!("one width makes one path");
    };
    path.clone()
}

#[test]
fn truchet_arcs_end_only_at_the_rim() {
    let arcs = tile(ARCS, Some(0.1), None);
    let path = lines_of(&tiled(&[mirrored(&arcs), arcs], [20, 30], 1));

    // Each of the 100 tile edges on the rim has one end of a line.
    let loops = count(&path, |element| matches!(element, PathEl::ClosePath));
    assert_eq!(lines_in(&path) - loops, 50);
    let length: f64 = path.segments().map(|segment| segment.arclen(1e-3)).sum();
    assert!((length / SIDE - 300.0 * std::f64::consts::PI).abs() < 0.5);
}

#[test]
fn a_line_goes_straight_on_at_a_crossing() {
    let cross = tile(
        "M .5 .5 H 0 M .5 .5 V 0 M .5 .5 H 1 M .5 .5 V 1",
        Some(0.1),
        None,
    );
    let path = lines_of(&tiled(&[cross], [3, 4], 1));
    assert_eq!((lines_in(&path), path.segments().count()), (7, 7));
}

#[test]
fn a_pen_takes_dashes_in_a_row_one_after_another() {
    let mut places = Chance::new(4).permutation(200);
    places.iter_mut().for_each(|place| *place *= 2);
    let dash = |at: usize| {
        tile(
            &format!("M {} 0 H {}", at + at % 4 / 2, at + 1 - at % 4 / 2),
            Some(0.1),
            None,
        )
    };
    let path = lines_of(&sum(places.into_iter().map(dash)));
    let along: Vec<f64> = path
        .iter()
        .map(|element| element.end_point().unwrap().x / SIDE)
        .collect();
    assert_eq!(along, (0..400).map(f64::from).collect::<Vec<_>>());
}

#[test]
fn a_colour_has_a_second_coat_only_where_it_must() {
    let part = |data, stroke, ink: usize| tile(data, stroke, Some(INKS[ink]));
    let order = |drawing: Drawing| -> Vec<u8> {
        let blue = |coat: &Coat| coat.ink.colour().unwrap().rgb[2];
        merged(&drawing).coats.iter().map(blue).collect()
    };
    let first = part("M 0 .5 H 1", Some(0.1), 0);
    let ground = part("M 0 0 H 1 V 1 H 0", None, 1);
    assert_eq!(
        order(tiled(
            &[first.clone(), sum([ground, first.clone()])],
            [2, 2],
            1
        )),
        [2, 1]
    );

    let crossing = part("M .5 0 V 1", Some(0.1), 1);
    let beside = part("M 0 .2 H .3", Some(0.1), 0);
    let over = part("M 0 .8 H 1", Some(0.1), 0);
    assert_eq!(
        order(sum([first.clone(), crossing.clone(), beside])),
        [1, 2]
    );
    assert_eq!(order(sum([first, crossing, over])), [1, 2, 1]);
}

#[test]
fn a_drawing_may_be_as_deep_as_it_is_long() {
    let dot = tile("M 0 0 H 1 V 1", None, None);
    let deep = (0..200_000).fold(dot.clone(), |all, _| sum([dot.clone(), all]));
    assert_eq!(deep.parts().count(), 200_001);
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
        match read_path(&data) {
            Ok(_) => {
                let read = tile(&data, None, None);
                let written: String =
                    read.parts().map(|part| path_data(&part.path())).collect();
                assert_eq!(tile(&written, None, None), read);
                read.inverted(&Control::default()).unwrap();
            }
            Err(fault) => {
                assert!(data.get(fault.places[0].0.clone()).is_some(), "{data}")
            }
        }
    }
}
