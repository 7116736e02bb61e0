//! The command `identify`: from a scan to the input line, and to the closest known work.

use std::path::Path;
use std::sync::Arc;

use super::arguments::Identify;
use super::ending::Ending;
use super::session::Session;
use crate::base::control::Control;
use crate::base::fault::{Code, Fault, Result, bail, fault};
use crate::base::limits::IMAGE_FILE;
use crate::base::sorting::Order;
use crate::base::words::{counted, listed, position, some_of};
use crate::eval::{Host, Mode, Value, load_bytes, overlay_of};
use crate::scan::{CORNERS_HINT, Scan, ScanOptions, scan};
use crate::tiling::{Picture, Relation, recover, relations};

/// The most squares that one line of output lists.
const MOST_LISTED: usize = 200;
/// A work is no match if more than one square in this many differs.
const SQUARES_FOR_A_DEVIATION: usize = 10;

pub fn identify(session: &mut Session, arguments: &Identify) -> Ending {
    arguments.overlay.as_deref().map(require_png_name).transpose()?;
    let control = session.control;
    let works = match &arguments.with {
        Some(file) => Some(works_in(
            &session.execute(Some(file), Mode::Names, None)?.names,
        )),
        None => None,
    };

    let path = &arguments.image;
    let corners = arguments.corners.as_ref().map(|corners| &corners[..]);
    let hints = ScanOptions::new(arguments.squares, corners, &[])?;
    let scanned = scan(load_bytes(session, path, &IMAGE_FILE)?, &hints, control)?;
    for warning in scanned.warning().into_iter().chain(size_warning(&scanned)) {
        session.warn(warning.into());
    }

    let picture = &scanned.picture();
    let mut lines = Vec::new();
    let recovered = recover(picture, control);
    if let Ok(recovered) = &recovered {
        if let Some(warning) = recovered.warning() {
            session.warn(warning.into());
        }
        let deviating = picture.differences(recovered.tiling.picture())?;
        lines.push(recovered.tiling.input()?);
        // Programs read this line, so it keeps its plain x.
        let [height, width] = picture.size();
        lines.push(format!("Size: {height} x {width} squares"));
        lines.push(format!(
            "Deviating from this input: {}",
            squares(&deviating)
        ));
    }
    if scanned.doubtful.black_count() > 0 {
        lines.push(format!("Doubtful: {}", squares(&scanned.doubtful)));
    }
    if let Some(works) = works {
        lines.extend(closest_work(&works, picture, control)?);
    }
    if let Some(path) = &arguments.overlay {
        let overlay = overlay_of(&scanned, control)?;
        session.files.write(path, |out| out.write_all(&overlay.file))?;
        session.wrote(path);
    }

    // What was found is worth printing even if no input line makes the picture.
    session
        .console
        .result(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))?;
    recovered?;
    Ok(0)
}

/// A size that no input line gives is likelier a misreading than a work.
fn size_warning(scanned: &Scan) -> Option<Fault> {
    let [rows, columns] = scanned.guessed.size();
    (rows != columns && !scanned.is_whole || rows % 2 == 1).then(|| {
        fault!(Doubt, "the picture was read as {}, and no archived tiling has that size",
            scanned.guessed.size_in_words();
            hint: "if that is wrong, a plain edge may be hidden: {CORNERS_HINT}")
    })
}

fn require_png_name(path: &Path) -> Result<()> {
    if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("png")) {
        return Ok(());
    }
    bail!(Usage, "the overlay is a PNG, and cannot be {}", path.display();
        hint: "end its name in .png")
}

/// The black squares of a picture, in words.
fn squares(marked: &Picture) -> String {
    let count = marked.black_count();
    if count == 0 {
        return "no squares".into();
    }
    let positions = marked.black_squares().map(|square| position(&square));
    format!(
        "{}: {}",
        counted(count, "square"),
        some_of(positions, count, MOST_LISTED)
    )
}

struct Artwork {
    name: String,
    picture: Arc<Picture>,
}

/// Every picture that a script has bound, alone or in a list.
fn works_in(names: &[(String, Value)]) -> Vec<Artwork> {
    let mut works = Vec::new();
    for (name, value) in names {
        gather(name.clone(), value, &mut works);
    }
    works
}

fn gather(name: String, value: &Value, works: &mut Vec<Artwork>) {
    if let Some(picture) = value.picture() {
        let name = value.title().map_or(name, Into::into);
        works.push(Artwork { name, picture: picture.clone() });
    } else if let Value::List(list) = value.content()
        && value.has_drawing()
    {
        for (item, number) in list.iter().zip(1..) {
            gather(format!("{name}, item {number}"), &item, works);
        }
    }
}

/// A work, and the transformation that best lays it on the scanned picture.
struct Alignment<'a> {
    work: &'a Artwork,
    relation: Relation,
}

/// Aligns each work that has the picture's size. The closest comes first, and ties go to
/// the simpler transformation.
fn alignments<'a>(
    works: &'a [Artwork],
    scanned: &Picture,
    control: &Control,
) -> Result<Vec<Alignment<'a>>> {
    let mut alignments = Vec::new();
    for work in works {
        match relations(&work.picture, scanned, control) {
            Ok(found) => alignments.push(Alignment { work, relation: found[0] }),
            // The work has another size.
            Err(fault) if fault.code == Code::BadValue => {}
            Err(fault) => return Err(fault),
        }
    }
    alignments.order_by_key(|Alignment { relation, .. }| {
        (
            relation.left_over,
            relation.steps().len(),
            relation.is_shifted(),
        )
    });
    Ok(alignments)
}

fn closest_work(
    works: &[Artwork],
    scanned: &Picture,
    control: &Control,
) -> Result<Vec<String>> {
    let alignments = alignments(works, scanned, control)?;
    let Some(&Alignment { work, relation }) = alignments.first() else {
        let all = counted(works.len(), "picture");
        return Ok(vec![format!(
            "Closest work: none of the {all} has this size"
        )]);
    };

    let area: usize = scanned.size().iter().product();
    let in_view = area - scanned.doubtful().map_or(0, Picture::black_count);
    let is_match = relation.left_over <= in_view / SQUARES_FOR_A_DEVIATION;
    let remark = if is_match { "" } else { ", but it is no match" };
    let mut lines = vec![
        format!("Closest work: {}{remark}", work.name),
        format!("Fit: {relation}"),
    ];
    if !is_match {
        return Ok(lines);
    }

    if relation.left_over > 0 {
        let deviating = scanned.differences(&relation.apply(&work.picture))?;
        lines.push(format!("Deviating from that work: {}", squares(&deviating)));
    }
    for other in &alignments {
        if other.relation.left_over == relation.left_over && other.work.name != work.name
        {
            let line = as_close(other);
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    Ok(lines)
}

fn as_close(Alignment { work, relation }: &Alignment) -> String {
    let steps = relation.steps();
    if steps.is_empty() {
        format!("As close: {}, as it is", work.name)
    } else {
        format!("As close: {}, after {}", work.name, listed(steps, "and"))
    }
}
