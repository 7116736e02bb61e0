//! What the unit tests share.

#[path = "../tests/suite/support/thorough.rs"]
pub mod thorough;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

use crate::base::control::Control;
use crate::base::diagnostic::{Diagnostic, Source, Span};
use crate::base::fault::Result;
use crate::eval::{Host, Inputs, Job, Mode, Output, Value, Verdict, execute};

/// A proptest configuration that generates the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1971),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The value of an expression, or its first error. The only file is `chequers.png`.
pub fn evaluate(code: &str) -> Result<Value, Diagnostic> {
    evaluate_after("", code)
}

/// Like `evaluate`, with the names that `script` binds in scope.
pub fn evaluate_after(script: &str, code: &str) -> Result<Value, Diagnostic> {
    evaluate_under(&Control::default(), script, code)
}

pub fn evaluate_under(
    control: &Control,
    script: &str,
    code: &str,
) -> Result<Value, Diagnostic> {
    let job = Job {
        script: Some(Source::new("<script>", script, PathBuf::new())),
        expression: Some(Source::new("<test>", code, PathBuf::new())),
        mode: Mode::Names,
        settings: &[],
    };
    match execute(job, &mut ExpressionHost, control) {
        Ok(finished) => Ok(finished.value.unwrap().0),
        Err(mut errors) => Err(errors.remove(0)),
    }
}

struct ExpressionHost;

impl Inputs for ExpressionHost {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        if path != "chequers.png" {
            return Err(io::ErrorKind::NotFound.into());
        }
        let mut file = Vec::new();
        let mut writer = png::Encoder::new(&mut file, 2, 2).write_header()?;
        writer.write_image_data(&[0, 255, 255, 0])?;
        writer.finish()?;
        Ok(Box::new(io::Cursor::new(file)))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.into()
    }
}

impl Host for ExpressionHost {
    fn print(&mut self, _: &Output, _: &Span) -> Result<()> {
        unreachable!("an expression has no statements")
    }

    fn emit(&mut self, _: &str, _: &Output) -> Result<()> {
        unreachable!("an expression has no statements")
    }

    fn verdict(&mut self, _: Verdict) -> Result<()> {
        unreachable!("an expression has no statements")
    }

    fn warn(&mut self, _: Diagnostic) {}
}
