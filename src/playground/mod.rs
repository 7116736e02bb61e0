//! The core of the playground: the functions that web/src/worker.ts calls and provides.
//!
//! Answers are JSON, in the forms that web/src/protocol.ts declares.

mod editing;
mod files;
mod offsets;
mod running;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// The seconds since some fixed moment.
    fn clock() -> f64;
    #[wasm_bindgen(js_name = readFile)]
    fn read_file(path: &str) -> Option<Vec<u8>>;
    /// The paths of the visitor's files, as the script would write them.
    #[wasm_bindgen(js_name = filePaths)]
    fn file_paths() -> Vec<String>;
    #[wasm_bindgen(js_name = readFont)]
    fn read_font(index: usize) -> Vec<u8>;
    /// As `render::text::syllables` has it. The letters are those of the language.
    fn divisions(word: &str, first: u8, second: u8) -> u64;
    #[wasm_bindgen(js_name = showResult)]
    fn show_result(key: &str, html: &str);
    /// Tells a control what a `param`, or one of its bounds, has come to.
    #[wasm_bindgen(js_name = noteNumber)]
    fn note_number(written: &str, number: &str);
    #[wasm_bindgen(js_name = showStatus)]
    fn show_status(json: &str);
    #[wasm_bindgen(js_name = offerFile)]
    fn offer_file(path: &str, bytes: &[u8]);
    /// Offers for download what `gridlang run` would have put on standard output.
    #[wasm_bindgen(js_name = offerPrinted)]
    fn offer_printed(bytes: &[u8]);
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
    crate::render::FONT_SUPPLIER.get_or_init(|| read_font);
    crate::render::DIVISION_SUPPLIER.get_or_init(|| divisions);
}
