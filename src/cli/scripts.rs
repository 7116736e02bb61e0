//! The commands `run` and `eval`.

use std::path::{Path, PathBuf};

use super::ending::{Ending, Errors};
use super::session::Session;
use crate::base::diagnostic::{Locate, Source};
use crate::eval::{Host, Mode, Output};

pub fn run(session: &mut Session, file: &Path) -> Ending {
    let outcome = session.execute(Some(file), Mode::Everything, None);
    let status_of_checks = u8::from(session.has_failed);
    if let Err(Errors(errors)) = outcome {
        // A closed pipe has status 0, which must not hide a failed check.
        return Ok(session.console.errors(&errors).max(status_of_checks));
    }

    if !session.has_shown_something {
        session.console.say(
            "The script ran, and shows nothing: \
             add `print NAME`, or `emit NAME to \"FILE.svg\"`.",
        );
    }
    Ok(status_of_checks)
}

pub fn eval(
    session: &mut Session,
    expression: &str,
    output_file: Option<&Path>,
    script: Option<&Path>,
) -> Ending {
    let text = expression.replace("\r\n", "\n");
    let source = Source::new("<expression>", text, PathBuf::new());
    let finished = session.execute(script, Mode::Names, Some(source))?;
    let Some((value, span)) = finished.value else {
        return Ok(0);
    };

    let output = Output::new(value, session.control);
    if let Some(file) = output_file {
        let path = session.files.out_dir.join(file);
        let name = path.to_string_lossy();
        let warnings = output.to_files(&name, &mut |page_name, file| {
            // `name` is lossy if the path is not Unicode, so `path` is preferred.
            let path = if page_name == name {
                &path
            } else {
                Path::new(page_name)
            };
            session.files.save(path, file)?;
            session.wrote(path);
            Ok(())
        })?;
        for warning in warnings {
            session.warn(warning);
        }
    } else {
        session.print(&output, &span).at(&span)?;
    }
    if let Some(note) = output.note_on_emptiness(None)? {
        session.warn(note);
    }
    Ok(0)
}
