//! One font file: its characters, its measures and the outlines of its glyphs.

use std::sync::{Arc, Mutex};

use harfrust::{Shaper, ShaperData, ShaperInstance};
use kurbo::{Affine, BezPath, Shape};
use rustc_hash::FxHashMap;
use skrifa::attribute::Style;
use skrifa::charmap::MappingIndex;
use skrifa::instance::{Location, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

use crate::base::fault::{Code, Fault, Result};
use crate::base::sync::lock;

pub type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The range that OpenType allows.
const UNITS_PER_EM: std::ops::RangeInclusive<u16> = 16..=16384;

pub const REGULAR_WEIGHT: u16 = 400;
pub const WEIGHT_AXIS: &[u8; 4] = b"wght";

/// Lengths are in ems, which are shares of the font's size.
pub struct Font {
    pub bytes: FontBytes,
    pub family: String,
    /// On the scale of CSS, where 700 is bold.
    pub weight: u16,
    pub is_italic: bool,
    /// Whether the font has a range of weights, of which `weight` is the one in use.
    pub is_variable: bool,
    pub units_per_em: f64,
    pub digit_height: f64,
    pub x_height: f64,
    characters: MappingIndex,
    shaper: ShaperData,
    /// The place of `weight` in a variable font, for outlines and for shaping.
    location: Location,
    instance: ShaperInstance,
    /// The outlines that have been asked for, by glyph. A damaged glyph has `None`.
    outlines: Mutex<FxHashMap<u32, Option<Arc<BezPath>>>>,
}

impl Font {
    /// Reads a font file. If the file is a collection, its first font is taken.
    pub fn new(bytes: FontBytes) -> Result<Self> {
        let file = checked((*bytes).as_ref())?;
        let units_per_em = file.head().map_or(0, |head| head.units_per_em());
        if !UNITS_PER_EM.contains(&units_per_em) {
            return Err(Self::damaged());
        }

        let names = [StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME];
        let name = names
            .iter()
            .find_map(|&id| file.localized_strings(id).english_or_first());

        // A variable font's own default is often its thinnest weight.
        let axis = file.axes().get_by_tag(Tag::new(WEIGHT_AXIS));
        let weight = match &axis {
            Some(axis) => {
                f32::from(REGULAR_WEIGHT).max(axis.min_value()).min(axis.max_value())
            }
            None => file.attributes().weight.value(),
        };
        let location = file.axes().location([(Tag::new(WEIGHT_AXIS), weight)]);

        let mut font = Self {
            family: name.map(|name| name.to_string()).unwrap_or_default(),
            weight: (weight as u16).clamp(1, 1000),
            is_italic: file.attributes().style != Style::Normal,
            is_variable: axis.is_some(),
            instance: ShaperInstance::from_coords(
                &file,
                location.coords().iter().copied(),
            ),
            location,
            units_per_em: units_per_em.into(),
            digit_height: 0.0,
            x_height: 0.0,
            characters: MappingIndex::new(&file),
            shaper: ShaperData::new(&file),
            outlines: Mutex::default(),
            bytes: bytes.clone(),
        };
        font.digit_height = font.height_of('1').unwrap_or(0.7);
        font.x_height = font.height_of('x').unwrap_or(0.5);
        Ok(font)
    }

    pub fn damaged() -> Fault {
        let hint = "fetch the file again, or choose another font";
        bad_font("this font file is damaged", hint)
    }

    fn file(&self) -> FontRef<'_> {
        FontRef::from_index((*self.bytes).as_ref(), 0)
            .expect("`new` has read these bytes")
    }

    pub fn shaper(&self) -> Shaper<'_> {
        self.shaper
            .shaper(&self.file())
            .instance(Some(&self.instance))
            .build()
    }

    /// Whether the font's maker lets a subset of its outlines be put in a document, by
    /// the flags that OpenType calls `fsType`.
    pub fn may_be_embedded(&self) -> bool {
        const PERMISSIONS: u16 = 0x000f;
        const RESTRICTED: u16 = 0x0002;
        const NO_SUBSETS_OR_NO_OUTLINES: u16 = 0x0300;

        let flags = self.file().os2().map_or(0, |table| table.fs_type());
        flags & PERMISSIONS != RESTRICTED && flags & NO_SUBSETS_OR_NO_OUTLINES == 0
    }

    fn glyph(&self, character: char) -> Option<u32> {
        let id = self.characters.charmap(&self.file()).map(character)?;
        (id != GlyphId::NOTDEF).then_some(id.to_u32())
    }

    pub fn has(&self, character: char) -> bool {
        self.glyph(character).is_some()
    }

    /// `None` unless the character has a glyph of a likely height.
    fn height_of(&self, character: char) -> Option<f64> {
        let height = -self.outline(self.glyph(character)?)?.bounding_box().min_y();
        (0.2..1.5).contains(&height).then_some(height)
    }

    /// A glyph's outline, from its origin and with y downwards. `None` if it is damaged.
    pub fn outline(&self, glyph: u32) -> Option<Arc<BezPath>> {
        let mut known = lock(&self.outlines);
        known
            .entry(glyph)
            .or_insert_with(|| self.trace(glyph).map(Arc::new))
            .clone()
    }

    fn trace(&self, glyph: u32) -> Option<BezPath> {
        let mut tracer = Tracer(BezPath::new());
        let outline = self.file().outline_glyphs().get(GlyphId::new(glyph))?;
        outline.draw((Size::unscaled(), &self.location), &mut tracer).ok()?;

        let unit = 1.0 / self.units_per_em;
        Some(Affine::scale_non_uniform(unit, -unit) * tracer.0)
    }
}

/// The font in a file, if it is whole and has all that setting text needs.
fn checked(bytes: &[u8]) -> Result<FontRef<'_>> {
    let hint = "use a TrueType or OpenType file, whose name ends in .ttf or .otf";
    match bytes.get(..4) {
        Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => {}
        Some(b"wOFF" | b"wOF2") => {
            return Err(bad_font("this is a font for web pages (WOFF)", hint));
        }
        _ => return Err(bad_font("this file is not a font", hint)),
    }

    let file = FontRef::from_index(bytes, 0).map_err(|_| Font::damaged())?;
    let mut tables = file.table_directory.table_records().iter();
    let is_whole = tables.all(|table| file.table_data(table.tag()).is_some());
    let has_measures = file.maxp().is_ok() && file.hmtx().is_ok();
    if !is_whole || !has_measures || !file.charmap().has_map() {
        return Err(Font::damaged());
    }
    if file.outline_glyphs().format().is_none() {
        let message = "this font has only bitmaps, which cannot be scaled";
        return Err(bad_font(message, "choose a font with outlines"));
    }
    Ok(file)
}

fn bad_font(message: &str, hint: &str) -> Fault {
    Fault::new(Code::BadValue, message, hint).in_field("font")
}

struct Tracer(BezPath);

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
