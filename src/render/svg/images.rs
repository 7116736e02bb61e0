//! Writes images. Each is in the file once, however often it is shown.

use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::{FxHashMap, FxHashSet};
use svg::Node;
use svg::node::element::{ClipPath, Definitions, Element, Path};

use super::paths::data_of;
use super::stream::Stream;
use crate::read::image::Image;
use crate::render::scene::PlacedImage;

const XLINK: &str = "http://www.w3.org/1999/xlink";

#[derive(Default)]
pub struct Images {
    /// The id of each image that has been seen, which would take long to work out again.
    ids: FxHashMap<*const Image, String>,
    /// The ids of the images and windows that have been written.
    written: FxHashSet<String>,
    /// Whether large images are reduced.
    is_for_a_screen: bool,
}

impl Images {
    pub fn for_a_screen() -> Self {
        Self { is_for_a_screen: true, ..Self::default() }
    }

    pub(super) fn write(
        &mut self,
        placed: &PlacedImage,
        out: &mut Stream,
    ) -> io::Result<()> {
        let image = placed.image;
        let id = self
            .ids
            .entry(Arc::as_ptr(image))
            .or_insert_with(|| id_of(&image.file));
        if self.written.insert(id.clone()) {
            let reduced = if self.is_for_a_screen {
                image.for_a_screen()?
            } else {
                None
            };
            define(reduced.as_ref().unwrap_or(image), id, out)?;
        }
        let matrix = placed
            .place
            .as_coeffs()
            .map(|number| super::rounded(number).to_string());
        let mut shown = link("use", format!("#{id}"));
        shown.assign("transform", format!("matrix({})", matrix.join(" ")));
        let Some(window) = &placed.window else {
            return out.node(&shown);
        };

        let data = data_of(window);
        let id = id_of(data.as_bytes());
        let mut group = Element::new("g");
        group.assign("clip-path", format!("url(#{id})"));
        group.append(shown);
        if self.written.insert(id.clone()) {
            let clip = ClipPath::new().set("id", id).add(Path::new().set("d", data));
            out.node(&Definitions::new().add(clip))?;
        }
        out.node(&group)
    }
}

/// Writes an image on the unit square, unseen.
fn define(image: &Image, id: &str, out: &mut Stream) -> io::Result<()> {
    let kind = if image.is_jpeg { "jpeg" } else { "png" };
    let data = BASE64_STANDARD.encode(&*image.file);
    let mut element = link("image", format!("data:image/{kind};base64,{data}"));
    element.assign("id", id);
    element.assign("width", 1);
    element.assign("height", 1);
    element.assign("preserveAspectRatio", "none");
    out.node(&Definitions::new().add(element))?;
    out.count_data(data.len())
}

/// Many programs for print still know only the older `xlink:href`.
fn link(name: &str, target: String) -> Element {
    let mut element = Element::new(name);
    element.assign("xmlns:xlink", XLINK);
    element.assign("xlink:href", target);
    element
}

/// An id comes from the content, so that several drawings can share one web page.
fn id_of(content: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(content);
    format!("i{:016x}", hasher.finish())
}
