//! Tells the name of a data file, which a script may give by mistake for its text.

const DATA_FILE_ENDINGS: &[&str] = &[
    ".txt", ".csv", ".tsv", ".json", ".xlsx", ".xls", ".ods", ".sdk", ".sdm", ".ss",
];

pub fn is_file_name(text: &str) -> bool {
    !text.contains('\n')
        && DATA_FILE_ENDINGS
            .iter()
            .any(|ending| text.to_lowercase().ends_with(ending))
}
