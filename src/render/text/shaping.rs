//! Turns a paragraph into glyphs. It is cut into runs that have one direction, script,
//! emphasis and font, and harfrust shapes each of those.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use harfrust::{Direction, ShapeOptions, ShapePlan, Tag, UnicodeBuffer};
use rustc_hash::FxHashMap;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{
    Description, Emphasis, Face, Font, Glyph, Styled, Typefaces, Typesetter, accents,
};

pub struct Run {
    pub range: Range<usize>,
    pub face: Face,
    pub emphasis: Emphasis,
    pub(super) level: Level,
    script: Script,
    /// The glyphs from left to right.
    pub(super) glyphs: Vec<Glyph>,
}

/// Text without a line end, shaped as one long line.
pub struct Paragraph {
    pub styled: Styled,
    pub description: Rc<Description>,
    pub is_right_to_left: bool,
    /// The runs in the order of the text.
    pub(super) runs: Vec<Run>,
    /// For each byte, and for the end, the width of the text before it, in ems.
    pub(super) width_before: Vec<f64>,
}

/// A cache of harfrust's plans, since making one is slower than shaping a short text.
#[derive(Default)]
pub struct ShapePlans(FxHashMap<(*const Font, Script, bool), ShapePlan>);

impl Paragraph {
    pub fn new(styled: Styled, typesetter: &Typesetter) -> Self {
        let bidi = ParagraphBidiInfo::new(&styled.text, None);
        let is_right_to_left = bidi.paragraph_level.is_rtl();
        let mut runs = itemise(&styled, &bidi.levels, &typesetter.typefaces);

        let mut width_before = vec![0.0; styled.text.len() + 1];
        for run in &mut runs {
            run.glyphs = shape(run, &styled.text, &mut typesetter.plans.borrow_mut());
            for glyph in &run.glyphs {
                width_before[glyph.cluster().end] +=
                    f64::from(glyph.advance) * run.face.scale;
            }
        }
        for byte in 1..width_before.len() {
            width_before[byte] += width_before[byte - 1];
        }
        Self {
            styled,
            description: typesetter.description.clone(),
            is_right_to_left,
            runs,
            width_before,
        }
    }
}

/// The runs of a text, as yet without glyphs.
fn itemise(styled: &Styled, levels: &[Level], typefaces: &Typefaces) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (start, grapheme) in styled.text.grapheme_indices(true) {
        let range = start..start + grapheme.len();
        let level = levels[start];
        let emphasis = styled.emphasis_at(start);
        let face = face_for(grapheme, emphasis, typefaces);
        let script = script_of(grapheme);

        // Spaces, digits and punctuation go with any script.
        let goes_on = |run: &&mut Run| {
            let scripts = [run.script, script];
            (run.level, run.emphasis) == (level, emphasis)
                && Arc::ptr_eq(&run.face.font, &face.font)
                && (run.script == script || scripts.contains(&Script::Common))
        };
        if let Some(run) = runs.last_mut().filter(goes_on) {
            run.range.end = range.end;
            if script != Script::Common {
                run.script = script;
            }
        } else {
            runs.push(Run {
                range,
                face,
                emphasis,
                level,
                script,
                glyphs: Vec::new(),
            });
        }
    }
    runs
}

fn script_of(grapheme: &str) -> Script {
    match grapheme.chars().next().map(|first| first.script()) {
        None | Some(Script::Inherited | Script::Unknown) => Script::Common,
        Some(script) => script,
    }
}

/// A letter and its accents come from one font, if any has them all.
fn face_for(grapheme: &str, emphasis: Emphasis, typefaces: &Typefaces) -> Face {
    let having = |wanted: &dyn Fn(char) -> bool| {
        let has_all =
            |face: &Face| grapheme.chars().all(|c| !wanted(c) || face.font.has(c));
        typefaces.faces(emphasis).find(has_all)
    };
    having(&|_| true)
        .or_else(|| having(&|c| c.width() != Some(0)))
        .or_else(|| having(&|_| false))
        .expect("a typeface has a face")
}

fn shape(run: &Run, text: &str, plans: &mut ShapePlans) -> Vec<Glyph> {
    let font = &run.face.font;
    let is_reversed = run.level.is_rtl();
    let direction = if is_reversed {
        Direction::RightToLeft
    } else {
        Direction::LeftToRight
    };
    let tag = Tag::from_u32(run.script.as_iso15924_tag());
    let script =
        harfrust::Script::from_iso15924_tag(tag).unwrap_or(harfrust::script::COMMON);

    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(&text[run.range.clone()]);
    buffer.set_direction(direction);
    buffer.set_script(script);

    let shaper = font.shaper();
    let plan = plans.0.entry((Arc::as_ptr(font), run.script, is_reversed));
    let plan = plan
        .or_insert_with(|| ShapePlan::new(&shaper, direction, Some(script), None, &[]));
    let shaped = shaper.shape(buffer, ShapeOptions::new().plan(Some(plan)));

    let in_ems = |units: i32| (f64::from(units) / font.units_per_em) as f32;
    let mut glyphs = Vec::with_capacity(shaped.len());
    for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
        let start = run.range.start as u32 + info.cluster;
        glyphs.push(Glyph {
            id: info.glyph_id,
            advance: in_ems(position.x_advance),
            offset: [position.x_offset, position.y_offset].map(in_ems),
            cluster: [start, run.range.end as u32],
        });
    }

    if is_reversed {
        end_clusters(glyphs.iter_mut());
    } else {
        end_clusters(glyphs.iter_mut().rev());
    }
    if matches!(run.script, Script::Latin | Script::Greek | Script::Cyrillic) {
        for cluster in glyphs.chunk_by_mut(|a, b| a.cluster == b.cluster) {
            accents::stack(cluster, font);
        }
    }
    for glyph in glyphs.iter_mut().filter(|glyph| glyph.id == 0) {
        // Whatever shows an SVG may have the character, and will need room for it.
        if text[glyph.cluster()].width() > 1 {
            glyph.advance = 1.0;
        }
    }
    glyphs
}

/// Ends each cluster where the next starts. `glyphs` is in reverse text order.
fn end_clusters<'a>(glyphs: impl Iterator<Item = &'a mut Glyph>) {
    let mut following: Option<[u32; 2]> = None;
    for glyph in glyphs {
        match following {
            Some([start, end]) if start == glyph.cluster[0] => glyph.cluster[1] = end,
            Some([start, _]) => glyph.cluster[1] = start,
            None => {}
        }
        following = Some(glyph.cluster);
    }
}
