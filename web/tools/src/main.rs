//! The steps of web/build that need crates. Using wasm-bindgen as a library spares its
//! command, which takes minutes to install.

#[path = "../../../src/render/text/font_files.rs"]
mod font_files;

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use lzma_rust2::{XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let arguments: Vec<PathBuf> =
        std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [compiled, folder] = &arguments[..] else {
        return Err("usage: gridlang-web-tools COMPILED.wasm FOLDER".into());
    };

    Bindgen::new()
        .input_path(compiled)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    compress(
        &folder.join("gridlang_bg.wasm"),
        &folder.join("gridlang.wasm.xz"),
    )?;

    fs::create_dir_all(folder.join("fonts"))?;
    for (index, font) in font_files::all().iter().enumerate() {
        fs::write(folder.join(format!("fonts/{index}.otf")), font)?;
    }
    Ok(())
}

/// The page unpacks the core itself. So it is small whatever the host does, and a third
/// smaller than under gzip.
fn compress(from: &Path, to: &Path) -> Outcome {
    const PRESET: u32 = 7;
    let mut writer = XzWriter::new(File::create(to)?, XzOptions::with_preset(PRESET))?;
    writer.write_all(&fs::read(from)?)?;
    writer.finish()?;
    Ok(())
}
