//! URIs as editors spell them.
//!
//! Some editors leave characters such as `[` unescaped, which lsp-types refuses. Such
//! URIs are escaped on the way in, and get the editor's spelling back on the way out.

use std::collections::HashMap;

use lsp_server::{Message, Response};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;

/// The characters that RFC 3986 forbids in a path.
const FORBIDDEN: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// The editor's spelling of each URI that had to be escaped.
#[derive(Default)]
pub struct Spellings(HashMap<String, String>);

impl Spellings {
    pub fn escape(&mut self, message: &mut Message) {
        let mut escape = |uri: &mut String| {
            let escaped = utf8_percent_encode(uri, FORBIDDEN).to_string();
            if escaped != *uri {
                self.0.insert(escaped.clone(), std::mem::replace(uri, escaped));
            }
        };
        if let Some(content) = content_of(message) {
            each_uri(content, &mut escape);
        }
    }

    pub fn restore(&self, message: &mut Message) {
        let mut restore = |uri: &mut String| {
            if let Some(original) = self.0.get(uri) {
                uri.clone_from(original);
            }
        };
        if let Some(content) = content_of(message).filter(|_| !self.0.is_empty()) {
            each_uri(content, &mut restore);
        }
    }
}

fn content_of(message: &mut Message) -> Option<&mut Value> {
    match message {
        Message::Request(request) => Some(&mut request.params),
        Message::Notification(notification) => Some(&mut notification.params),
        Message::Response(Response { response_result, .. }) => {
            response_result.as_mut().ok()
        }
    }
}

fn each_uri(value: &mut Value, change: &mut dyn FnMut(&mut String)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_uri(item, change)),
        Value::Object(fields) => {
            for (name, field) in fields {
                match (name.as_str(), field) {
                    ("uri" | "rootUri", Value::String(uri)) => change(uri),
                    // An edit has a field for each file, named by its URI.
                    ("changes", Value::Object(files)) => {
                        for (mut uri, edits) in std::mem::take(files) {
                            change(&mut uri);
                            files.insert(uri, edits);
                        }
                    }
                    (_, other) => each_uri(other, change),
                }
            }
        }
        _ => {}
    }
}
