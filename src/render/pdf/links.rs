//! The bookmarks and the internal links of a PDF.

use std::io;

use krilla::annotation::{Annotation, LinkAnnotation, Target};
use krilla::destination::XyzDestination;
use krilla::geom::{Point, Rect};
use krilla::outline::{Outline, OutlineNode};
use rustc_hash::FxHashMap;

use super::POINTS_PER_PIXEL;
use crate::base::control::Control;
use crate::render::point::DOWN;
use crate::render::scene::{Mark, Selection};
use crate::render::{Link, Page};

fn destination(page: usize, top: f64) -> XyzDestination {
    XyzDestination::new(page, Point::from_xy(0.0, top as f32 * POINTS_PER_PIXEL))
}

pub fn bookmarks(pages: &[Page]) -> Outline {
    let mut outline = Outline::new();
    for (index, page) in pages.iter().enumerate() {
        for (heading, top) in &page.headings {
            outline
                .push_child(OutlineNode::new(heading.clone(), destination(index, *top)));
        }
    }
    outline
}

/// For each page, the links that start on it.
pub fn of(pages: &[Page], control: &Control) -> io::Result<Vec<Vec<Annotation>>> {
    let mut targets = FxHashMap::default();
    let mut starts = Vec::new();
    for (index, page) in pages.iter().enumerate() {
        page.paint(Selection::Unlayered, control, &mut |mark| {
            match mark {
                Mark::Link(Link::Target(id), [corner, _]) => {
                    targets.insert(id, destination(index, corner[DOWN]));
                }
                Mark::Link(Link::To(id), corners) => starts.push((index, id, corners)),
                _ => {}
            }
            Ok(())
        })?;
    }

    let mut links: Vec<Vec<Annotation>> = pages.iter().map(|_| Vec::new()).collect();
    for (index, id, corners) in starts {
        let [[left, top], [right, bottom]] =
            corners.map(|corner| corner.map(|at| at as f32 * POINTS_PER_PIXEL));
        if let Some((area, target)) =
            Rect::from_ltrb(left, top, right, bottom).zip(targets.get(&id))
        {
            let link =
                LinkAnnotation::new(area, Target::Destination(target.clone().into()));
            links[index].push(Annotation::new_link(link, None));
        }
    }
    Ok(links)
}
