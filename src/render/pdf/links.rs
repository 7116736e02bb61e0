//! The bookmarks and the links of a PDF.

use krilla::action::LinkAction;
use krilla::annotation::{self, Annotation, LinkAnnotation};
use krilla::destination::XyzDestination;
use krilla::geom::{Point, Rect};
use krilla::outline::{Outline, OutlineNode};
use percent_encoding::{CONTROLS, utf8_percent_encode};
use rustc_hash::FxHashMap;

use super::POINTS_PER_PIXEL;
use crate::render::Page;
use crate::render::panel::{Landmark, LandmarkKind};
use crate::render::point::DOWN;

/// Each landmark, with the place that a link to it leads to.
fn landmarks(pages: &[Page]) -> impl Iterator<Item = (&LandmarkKind, XyzDestination)> {
    pages.iter().enumerate().flat_map(|(index, page)| {
        page.drawing.landmarks.iter().map(move |Landmark { kind, area }| {
            let top = Point::from_xy(0.0, area[0][DOWN] as f32 * POINTS_PER_PIXEL);
            (kind, XyzDestination::new(index, top))
        })
    })
}

/// Each heading's bookmark lies under that of the last heading of a higher level.
pub fn bookmarks(pages: &[Page]) -> Option<Outline> {
    let mut outline = Outline::new();
    // The bookmarks that may still get children, each with its level.
    let mut open: Vec<(usize, OutlineNode)> = Vec::new();
    let mut close_from = |level: usize, open: &mut Vec<(usize, OutlineNode)>| {
        while let Some((_, node)) = open.pop_if(|(own, _)| *own >= level) {
            match open.last_mut() {
                Some((_, parent)) => parent.push_child(node),
                None => outline.push_child(node),
            }
        }
    };
    for (kind, destination) in landmarks(pages) {
        if let LandmarkKind::Heading { level, text } = kind {
            close_from(*level, &mut open);
            open.push((*level, OutlineNode::new(text.on_one_line(), destination)));
        }
    }
    let has_any = !open.is_empty();
    close_from(0, &mut open);
    has_any.then_some(outline)
}

/// For each page, the links that start on it.
pub fn of(pages: &[Page]) -> Vec<Vec<Annotation>> {
    let mut targets = FxHashMap::default();
    for (kind, destination) in landmarks(pages) {
        if let LandmarkKind::Target(target) = kind {
            targets.insert(target, destination);
        }
    }

    let link = |landmark: &Landmark| {
        let end = match &landmark.kind {
            LandmarkKind::Link(target) => {
                annotation::Target::Destination(targets.get(target)?.clone().into())
            }
            LandmarkKind::Address(address) => {
                // A PDF holds an address in ASCII.
                let address = utf8_percent_encode(address, CONTROLS).to_string();
                annotation::Target::Action(LinkAction::new(address).into())
            }
            _ => return None,
        };
        let [[left, top], [right, bottom]] = landmark
            .area
            .map(|corner| corner.map(|at| at as f32 * POINTS_PER_PIXEL));
        let area = Rect::from_ltrb(left, top, right, bottom)?;
        Some(Annotation::new_link(LinkAnnotation::new(area, end), None))
    };
    let on_page = |page: &Page| page.drawing.landmarks.iter().filter_map(link).collect();
    pages.iter().map(on_page).collect()
}
