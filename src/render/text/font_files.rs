//! The files of the built-in fonts. web/tools includes this file too, to copy them out.

/// Serif, sans and mono, each regular, bold, italic, and bold italic.
pub fn all() -> [&'static [u8]; 12] {
    use dejavu::{sans, sans_mono as mono};

    // Libertinus Serif comes first. The linker drops the fonts that follow it.
    let mut serifs = typst_assets::fonts();
    let mut serif = || serifs.next().unwrap_or_default();
    [
        serif(),
        serif(),
        serif(),
        serif(),
        sans::regular(),
        sans::bold(),
        sans::oblique(),
        sans::bold_oblique(),
        mono::regular(),
        mono::bold(),
        mono::oblique(),
        mono::bold_oblique(),
    ]
}
