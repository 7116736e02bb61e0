//! The command `identify`: from a scan to the input line, and to the closest known work.

use std::sync::Arc;

use super::arguments::Identify;
use super::ending::Ending;
use super::session::Session;
use crate::control::Control;
use crate::eval::{Host, Mode, Value};
use crate::fault::{Code, Fault, Result};
use crate::scan::{Hints, scan};
use crate::tiling::{Picture, Relation, recover, relations};
use crate::words::{counted, listed, position, some_of};

const MOST_LISTED: usize = 200;

pub fn identify(session: &mut Session, arguments: &Identify) -> Ending {
    let works = arguments
        .with
        .as_deref()
        .map(|file| session.execute(Some(file), Mode::Names, None))
        .transpose()?;
    let (path, control) = (&arguments.image, session.control);
    let hints = Hints::new(
        arguments.squares,
        arguments.corners.as_ref().map(|corners| &corners[..]),
    )?;
    let found = scan(
        session.open(path).map_err(|error| Fault::io(error, "read", path))?,
        path,
        hints,
        control,
    )?;
    found
        .warnings()
        .into_iter()
        .for_each(|warning| session.warn(warning.into()));
    let (picture, mut lines) = (&found.picture, Vec::new());
    let recovered = recover(picture, control);
    if let Ok(recovered) = &recovered {
        recovered
            .warning()
            .into_iter()
            .for_each(|warning| session.warn(warning.into()));
        lines.push(recovered.tiling.to_string());
        lines.push(format!("Size: {}", picture.size_in_words()));
        lines.push(format!(
            "Deviating from this input: {}",
            squares(&picture.differences(recovered.tiling.picture())?)
        ));
    }
    lines.extend(
        (found.doubtful.black_count() > 0)
            .then(|| format!("Doubtful: {}", squares(&found.doubtful))),
    );
    if let Some(script) = works {
        lines.extend(closest_work(&script.names, picture, control)?);
    }
    session
        .console
        .result(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))?;
    Ok(recovered.map(|_| 0)?)
}

fn squares(marked: &Picture) -> String {
    match marked.black_count() {
        0 => "no squares".into(),
        count => format!(
            "{}: {}",
            counted(count, "square"),
            some_of(
                marked.black_squares().map(|square| position(&square)),
                count,
                MOST_LISTED
            )
        ),
    }
}

/// Every picture that a value holds, with what to call it.
fn gather(name: String, value: &Value, found: &mut Vec<(String, Arc<Picture>)>) {
    match (value.picture(), value.content()) {
        (Some(picture), _) => {
            found.push((value.title().map_or(name, Into::into), picture.clone()))
        }
        (_, Value::List(list)) if value.has_drawing() => {
            list.iter().zip(1..).for_each(|(item, number)| {
                gather(format!("{name}, item {number}"), &item, found)
            })
        }
        _ => {}
    }
}

fn closest_work(
    names: &[(String, Value)],
    picture: &Picture,
    control: &Control,
) -> Result<Vec<String>> {
    let mut works = Vec::new();
    names
        .iter()
        .for_each(|(name, value)| gather(name.clone(), value, &mut works));
    let mut fits: Vec<(Relation, &str, &Picture)> = Vec::new();
    for (name, work) in &works {
        match relations(work, picture, control) {
            Ok(found) => fits.push((found[0], name, work)),
            Err(fault) if fault.code == Code::BadValue => {}
            Err(fault) => return Err(fault),
        }
    }
    fits.sort_by_key(|(relation, ..)| {
        (
            relation.left_over,
            relation.steps().len(),
            relation.is_shifted(),
        )
    });
    let Some(&(best, name, work)) = fits.first() else {
        return Ok(vec![format!(
            "Closest work: none of the {} has this size",
            counted(works.len(), "picture")
        )]);
    };
    let is_far = best.left_over > picture.size().iter().product::<usize>() / 10;
    let mut lines = vec![
        format!(
            "Closest work: {name}{}",
            if is_far { ", but it is no match" } else { "" }
        ),
        format!("Fit: {best}"),
    ];
    lines.extend(
        (!is_far && best.left_over > 0)
            .then(|| best.apply(work).differences(picture))
            .transpose()?
            .map(|left| format!("Deviating from that work: {}", squares(&left))),
    );
    let mut others: Vec<String> = Vec::new();
    for (relation, other, _) in fits.iter().filter(|(relation, other, _)| {
        relation.left_over == best.left_over && *other != name && !is_far
    }) {
        let how = if relation.steps().is_empty() {
            "as it is".into()
        } else {
            format!("after {}", listed(relation.steps(), "and"))
        };
        let line = format!("As close: {other}, {how}");
        others.extend((!others.contains(&line)).then_some(line));
    }
    Ok([lines, others].concat())
}
