//! The style field `font`: built-in typefaces, or files to read them from.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::call::Call;
use super::convert::{Expectation, FromValue};
use crate::base::fault::{Fault, Result, fault};
use crate::base::limits::FONT_FILE;
use crate::eval::value::{Meaning, Value};
use crate::render::{Font, Typeface, Typefaces};

pub struct FontList(Vec<FontChoice>);

impl FromValue for FontList {
    const IS_PARSED_LATER: bool = true;

    fn wanted() -> String {
        format!("{}, or a list of those", FontChoice::wanted())
    }

    fn from_value(value: &Value) -> Option<Self> {
        let single = FontChoice::from_value(value).map(|choice| vec![choice]);
        single.or_else(|| Vec::from_value(value)).map(Self)
    }

    fn of_items() -> Option<Expectation> {
        Some(Expectation::of::<FontChoice>())
    }
}

impl FontList {
    pub fn load(self, call: &mut Call) -> Result<Typefaces> {
        let typefaces = self.0.into_iter().map(|choice| choice.load(call));
        Typefaces::new(typefaces.collect::<Result<_>>()?).ok_or_else(|| {
            fault!(BadValue, "this list has no font";
                hint: "name at least one, or leave `font` out"; in_field("font"))
        })
    }
}

enum FontChoice {
    BuiltIn(Typeface),
    File(String),
}

impl FromValue for FontChoice {
    const IS_PARSED_LATER: bool = true;

    fn wanted() -> String {
        "`serif`, `sans`, or the path of a font file in quotes".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value.meaning() {
            Some(Meaning::Typeface(typeface)) => Some(Self::BuiltIn(typeface.clone())),
            _ => String::from_value(value).map(Self::File),
        }
    }
}

impl FontChoice {
    fn load(self, call: &mut Call) -> Result<Typeface> {
        let name = match self {
            Self::BuiltIn(typeface) => return Ok(typeface),
            Self::File(name) => name,
        };
        let font = read(&name, call).and_then(|bytes| Font::new(Arc::new(bytes)));
        let font = font.map_err(|fault| fault.in_field("font"))?;
        Ok(Typeface::Own(Arc::new(font)))
    }
}

fn read(name: &str, call: &mut Call) -> Result<Vec<u8>> {
    let path = call.path(name);
    let mut bytes = Vec::new();
    let outcome = call
        .host
        .open(&path)
        .and_then(|file| file.take(FONT_FILE.most + 1).read_to_end(&mut bytes));
    if let Err(error) = outcome {
        let mut fault = Fault::io(error, "read", &path);
        if Path::new(name).extension().is_none() {
            fault.0.hint =
                "installed fonts are not looked up by name: give the path of a \
                            .ttf or .otf file, or write `serif` or `sans` without quotes"
                    .into();
        }
        return Err(fault);
    }
    FONT_FILE.admit(bytes.len())?;
    Ok(bytes)
}
