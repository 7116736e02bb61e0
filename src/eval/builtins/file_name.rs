//! Recognises the name of a data file, which a script may pass instead of the file's
//! text.

const DATA_FILE_ENDINGS: &[&str] = &[
    ".txt", ".csv", ".tsv", ".json", ".xlsx", ".xls", ".ods", ".sdk", ".sdm", ".ss",
    ".md", ".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp",
];

pub fn is_file_name(text: &str) -> bool {
    !text.contains('\n')
        && DATA_FILE_ENDINGS
            .iter()
            .any(|ending| text.to_lowercase().ends_with(ending))
}
