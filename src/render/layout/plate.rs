//! Sets plates: figures in their own colours, each above its caption.

use super::catalogue::LEAST_SHRINKING;
use super::flow::SLACK;
use super::prose::CAPTION_SPACE;
use super::{Container, Flow, Setter};
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::length::Length;
use crate::base::sorting::Order;
use crate::base::styled::Target;
use crate::base::words::clipped;
use crate::render::diagrams::shared_lettering;
use crate::render::panel::{LandmarkKind, Panel};
use crate::render::paths::rectangle;
use crate::render::point::{ACROSS, DOWN, Point};
use crate::render::{Caption, Diagram, Figure};

// In ems.
/// The space above and below a figure that stands by itself.
pub const FIGURE_SPACE: f64 = 2.2;
/// A plate that has less height than this for its content is an error.
const LEAST_HEIGHT: f64 = 2.0;
/// The width of the frame round a picture, which shows where a white edge ends.
const HAIRLINE: f64 = 0.04;
/// The size of the numbers in a grid that stands by itself in a document.
const NUMBER_SIZE: f64 = 1.3;

/// The dark paper round a light grid, as a share of the size of its numbers.
const RIM: f64 = 0.35;

/// Plates that are seen together, and so share their lettering and its scale.
pub struct Plates<'a> {
    setter: &'a Setter<'a>,
    entries: Vec<NaturalPlate<'a>>,
    /// The font size of their numbers, at their natural size.
    number_size: f64,
}

struct NaturalPlate<'a> {
    figure: &'a Figure,
    /// A setter with the plate's own colours and markings.
    setter: Setter<'a>,
    /// If the content is a diagram, that diagram and its drawing at the natural size.
    diagram: Option<(&'a Diagram, Panel)>,
}

/// A plate at the size that it will have.
pub struct Fitted {
    pub content: Panel,
    pub caption: Panel,
    /// A diagram is aligned at the bottom of its row, and anything else at the top.
    pub is_diagram: bool,
}

impl<'a> Plates<'a> {
    pub fn new(
        figures: impl IntoIterator<Item = &'a Figure>,
        setter: &'a Setter<'a>,
    ) -> Result<Self> {
        let figures: Vec<&Figure> = figures.into_iter().collect();
        let diagram_of = |figure: &'a Figure| match figure.parts().0 {
            Figure::Diagram(diagram) => Some(diagram),
            _ => None,
        };
        let diagrams = figures.iter().copied().filter_map(diagram_of);
        let lettering = shared_lettering(diagrams, &setter.numerals, &setter.style)?;

        let mut entries = Vec::with_capacity(figures.len());
        for figure in figures {
            setter.control.check()?;
            let own = setter.for_plate(figure.parts().1);
            let diagram = diagram_of(figure).map(|diagram| {
                let drawing = diagram.drawing(&own.style, &lettering);
                // A light border shows only with some of its dark paper round it.
                match diagram.is_lettered() && own.is_lost_on(setter) {
                    true => (diagram, drawing.padded(RIM * lettering.number_size)),
                    false => (diagram, drawing),
                }
            });
            entries.push(NaturalPlate { figure, setter: own, diagram });
        }
        Ok(Self {
            setter,
            entries,
            number_size: lettering.number_size,
        })
    }

    pub fn admit_captions(&self) -> Result<()> {
        let captions = self.entries.iter().filter_map(|entry| entry.figure.parts().1);
        captions
            .flat_map(Caption::texts)
            .try_for_each(|text| self.setter.admit(text))
    }

    /// The natural size of each plate that is a diagram.
    pub fn natural_sizes(&self) -> impl Iterator<Item = Point> {
        self.diagrams().map(|(_, drawing)| drawing.size)
    }

    fn diagrams(&self) -> impl Iterator<Item = &(&'a Diagram, Panel)> {
        self.entries.iter().filter_map(|entry| entry.diagram.as_ref())
    }

    /// The size that holds every diagram with numbers, at the natural scale.
    fn lettered_size(&self) -> Option<Point> {
        let lettered = self.diagrams().filter(|(diagram, _)| diagram.is_lettered());
        let sizes = lettered.map(|(_, drawing)| drawing.size);
        sizes.reduce(|a, b| [0, 1].map(|axis| a[axis].max(b[axis])))
    }

    /// The width of a plate at which the numbers have a size of `ems`, if there are any.
    pub fn width_for_numbers(&self, ems: f64) -> Option<f64> {
        Some(self.lettered_size()?[ACROSS] * ems * self.setter.em / self.number_size)
    }

    /// The width of a column that holds each plate: at its own width if it has one, and
    /// otherwise at the width `free`.
    pub fn column_for_own_widths(&self, free: f64) -> f64 {
        let widths = self.entries.iter().map(|entry| own_width(entry.figure));
        widths
            .map(|width| width.map_or(free, Length::pixels))
            .fold(0.0, f64::max)
    }

    /// Sizes the plates. The content is at most `widths[0]` wide, and the caption
    /// `widths[1]`. Diagrams shrink until they fit `heights[0]` with any usual caption,
    /// and `heights[1]` with an unusually long one.
    pub fn fitted(
        &self,
        widths: [f64; 2],
        heights: [f64; 2],
        in_a_row: usize,
    ) -> Result<Vec<Fitted>> {
        let em = self.setter.em;
        let mut captions = Vec::with_capacity(self.entries.len());
        for entry in &self.entries {
            self.setter.control.check()?;
            captions.push(self.setter.caption(entry.figure.parts().1, widths[1]));
        }

        let usual = tallest_usual(captions.iter(), em);
        // The captions' footnotes must fit on the page of their plates.
        let of_row = |row: &[Panel]| row.iter().map(Panel::height_of_notes).sum();
        let of_notes = captions.chunks(in_a_row).map(of_row).fold(0.0, f64::max);
        let notes = self.setter.empty_foot().height_with(of_notes).min(heights[0] / 4.0);
        let mut room = [widths[0], heights[0]];
        for (index, caption) in captions.iter().enumerate() {
            let needed = caption.size[DOWN];
            if needed > 0.0 {
                let height = heights[usize::from(needed > usual)];
                room[DOWN] = room[DOWN].min(height - needed - CAPTION_SPACE * em - notes);
            }
            if room[DOWN] < LEAST_HEIGHT * em {
                return Err(self.too_tall(index));
            }
        }

        let lettered_size = self.lettered_size();
        let fitted = |(index, caption): (usize, Panel)| {
            Ok(Fitted {
                content: self.content(index, room, lettered_size)?,
                caption,
                is_diagram: self.entries[index].diagram.is_some(),
            })
        };
        captions.into_iter().enumerate().map(fitted).collect()
    }

    fn content(
        &self,
        index: usize,
        mut room: Point,
        mut lettered_size: Option<Point>,
    ) -> Result<Panel> {
        let entry = &self.entries[index];
        if let Some(width) = self.fitting_width(index, room[ACROSS])? {
            (room, lettered_size) = ([width, f64::INFINITY], None);
        }
        let mut drawing = match &entry.diagram {
            Some((diagram, natural)) => {
                let size = lettered_size.filter(|_| diagram.is_lettered());
                natural
                    .clone()
                    .scaled(scale_to_fit(size.unwrap_or(natural.size), room))
            }
            None => {
                let content = entry.figure.parts().0;
                entry.setter.in_cell(content, room[ACROSS])?.into_panel(room[ACROSS])
            }
        };

        let paper = entry.setter.style.paper();
        let style = &self.setter.style;
        let edge = rectangle([0.0; 2], drawing.size);
        if paper != style.paper() {
            let frame = entry
                .setter
                .is_lost_on(self.setter)
                .then_some(HAIRLINE * self.setter.em);
            drawing = drawing.over(move |pen| {
                pen.fill(edge.clone(), paper)?;
                frame.map_or(Ok(()), |width| pen.stroke(edge.clone(), 2.0 * width, paper))
            });
        } else if let Some((diagram, _)) = &entry.diagram
            // A plotter would draw the frame.
            && paper.alpha > 0
            && diagram.needs_frame(&entry.setter.style)
        {
            let (width, colour) = (HAIRLINE * self.setter.em, style.tint(0.4));
            drawing = drawing.over(move |pen| pen.stroke(edge.clone(), width, colour));
        }
        Ok(target_of(entry.figure).into_iter().fold(drawing, Panel::marked))
    }

    /// A plate's own width in pixels, if it has one. It is an error if that exceeds `room`.
    fn fitting_width(&self, index: usize, room: f64) -> Result<Option<f64>> {
        match own_width(self.entries[index].figure) {
            Some(width) if width.pixels() > room + SLACK => {
                let (plate, room) = (self.in_words(index), width.like(room.floor()));
                bail!(BadValue, "{plate} is {width} wide, but its place has only {room}";
                    hint: "give it a smaller `width`, or make room with fewer columns or a \
                        larger page")
            }
            width => Ok(width.map(Length::pixels)),
        }
    }

    fn in_words(&self, index: usize) -> String {
        let title = self.entries[index].figure.title();
        let title = title.map(|title| format!("\"{}\"", clipped(&title.on_one_line())));
        match (self.entries.len(), title) {
            (1, None) => "a plate here".into(),
            (1, Some(title)) => format!("the plate {title}"),
            (_, None) => format!("plate {}", index + 1),
            (_, Some(title)) => format!("plate {}, {title},", index + 1),
        }
    }

    pub fn too_tall(&self, index: usize) -> Fault {
        let plate = self.in_words(index);
        if own_width(self.entries[index].figure).is_some() {
            return fault!(BadValue, "at its `width`, {plate} is too tall for the page";
                hint: "give it a smaller `width`, or leave that out so that it is fitted");
        }
        fault!(BadValue, "{plate} is too tall for its place on the page";
            hint: "make room with a larger page, fewer rows or columns, or a smaller \
                `text_size`; a long text can follow the plate as a paragraph")
    }
}

pub fn own_width(figure: &Figure) -> Option<Length> {
    figure.parts().1?.width
}

fn target_of(figure: &Figure) -> Option<LandmarkKind> {
    let name = figure.parts().1?.name.clone()?;
    Some(LandmarkKind::Target(Target::Named(name)))
}

/// The height of the tallest caption that is not far longer than most. One long note
/// should cost its own row some room, and not every plate its size.
pub fn tallest_usual<'a>(captions: impl Iterator<Item = &'a Panel>, em: f64) -> f64 {
    /// In ems: about three lines.
    const LEEWAY: f64 = 4.0;

    let mut heights: Vec<f64> = captions.map(|caption| caption.size[DOWN]).collect();
    heights.order_by(f64::total_cmp);
    let median = heights.get(heights.len() / 2).copied().unwrap_or(0.0);
    heights
        .into_iter()
        .rfind(|&height| height <= median + LEEWAY * em)
        .unwrap_or(0.0)
}

pub fn scale_to_fit(size: Point, room: Point) -> f64 {
    f64::min(room[ACROSS] / size[ACROSS], room[DOWN] / size[DOWN])
}

impl Setter<'_> {
    /// Whether a plate has paper of its own, and an ink that would not show on the page's.
    fn is_lost_on(&self, page: &Setter) -> bool {
        let (ink, paper) = (self.style.ink(), page.style.paper());
        self.style.paper() != paper && ink.legible_on(paper) != ink
    }

    /// Sets a plate or a diagram that stands by itself.
    pub(super) fn plate(&self, figure: &Figure, flow: &mut Flow) -> Result<()> {
        let plates = Plates::new([figure], self)?;
        plates.admit_captions()?;
        let too_tall = || plates.too_tall(0);
        let (content, caption) = figure.parts();
        let own = self.for_plate(caption);
        let own_width = plates.fitting_width(0, flow.width())?;
        let measure = self.measure(flow.width());

        flow.space(FIGURE_SPACE * self.em);
        if matches!(content, Figure::Diagram(_))
            || own.style.paper() != self.style.paper()
        {
            let for_numbers = plates.width_for_numbers(NUMBER_SIZE);
            let for_numbers =
                for_numbers.filter(|_| self.container == Container::Document);
            let width = own_width.or(for_numbers).unwrap_or(measure).min(flow.width());
            let within = |height: f64| -> Result<Panel> {
                let fitted =
                    plates.fitted([width, measure], [height; 2], 1)?.swap_remove(0);
                let parts = [fitted.content, fitted.caption];
                Ok(Panel::lined_up(parts, DOWN, CAPTION_SPACE * self.em))
            };

            // A plate shrinks a little, rather than leave a large part of the page empty.
            let mut whole = within(flow.room_on_a_new_page())?;
            let (height, room) = (whole.size[DOWN], flow.room_left());
            if (LEAST_SHRINKING * height..height).contains(&room) {
                whole = within(room).unwrap_or(whole);
            }
            flow.push(whole, too_tall)?;
        } else {
            // A table or a catalogue may run over several pages before its caption.
            let caption = self.caption(caption, measure);
            let outer_indent = flow.indent;
            flow.indent[1] += own_width.map_or(0.0, |width| flow.width() - width);
            flow.kept_free = caption.size[DOWN] + self.em;
            flow.next_landmarks.extend(target_of(figure));
            own.set(content, flow)?;
            (flow.kept_free, flow.indent) = (0.0, outer_indent);
            if caption.size[DOWN] > 0.0 {
                flow.attach(self.em);
                flow.push(caption, too_tall)?;
            }
        }
        flow.space(FIGURE_SPACE * self.em);
        Ok(())
    }
}
