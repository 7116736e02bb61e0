//! The pieces of a self-contained page, for the audit report and the live preview.

pub fn escaped(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(text).replace('\0', " ")
}

/// `title` is plain text; `more_style` is CSS, and `body` is HTML.
pub fn page(title: &str, more_style: &str, body: &str) -> String {
    let title = escaped(title);
    let style = include_str!("page.css");
    format!(
        "<!doctype html>\n\
         <html lang=en>\n\
         <meta charset=utf-8>\n\
         <meta name=viewport content=\"width=device-width\">\n\
         <title>{title}</title>\n\
         <style>\n{style}{more_style}</style>\n\
         <h1>{title}</h1>\n\
         {body}</html>\n"
    )
}
