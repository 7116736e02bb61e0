//! Reads and writes the protocol's messages.
//!
//! lsp-server's own reader is not used: it allocates whatever a header asks for, and
//! gives up at the first malformed message.

use std::io::{self, BufRead, BufReader, Read, Stdin};
use std::path::Path;

use lsp_server::Message;

use super::spellings::Spellings;
use crate::base::fault::{Fault, Result, fault};
use crate::base::limits::TEXT_LENGTH;
use crate::cli::console::Console;

const LONGEST_HEADER: u64 = 1000;

pub struct Transport<'a> {
    input: BufReader<Stdin>,
    console: &'a Console,
    spellings: Spellings,
}

impl<'a> Transport<'a> {
    pub fn new(console: &'a Console) -> Self {
        Self {
            input: BufReader::new(io::stdin()),
            console,
            spellings: Spellings::default(),
        }
    }

    pub fn send(&self, message: impl Into<Message>) -> Result<()> {
        let mut message = message.into();
        self.spellings.restore(&mut message);
        self.console.result(|mut out| message.write(&mut out))
    }

    /// Whether the next message has begun to arrive.
    pub fn has_more(&self) -> bool {
        !self.input.buffer().is_empty()
    }

    /// The next well-formed message, or `None` once the editor has closed the stream.
    pub fn receive(&mut self) -> Result<Option<Message>> {
        while let Some(length) = self.read_headers()? {
            let mut body = Vec::new();
            self.input
                .by_ref()
                .take(length)
                .read_to_end(&mut body)
                .map_err(unreadable)?;
            match serde_json::from_slice(&body) {
                Ok(mut message) => {
                    self.spellings.escape(&mut message);
                    return Ok(Some(message));
                }
                Err(error) => self.console.say(&format!("A message is skipped: {error}")),
            }
        }
        Ok(None)
    }

    /// Reads a message's headers, and gives the length of its body; `None` at the end.
    fn read_headers(&mut self) -> Result<Option<u64>> {
        let mut length = None;
        loop {
            let mut line = String::new();
            let mut input = self.input.by_ref().take(LONGEST_HEADER);
            if input.read_line(&mut line).map_err(unreadable)? == 0 {
                return Ok(None);
            }
            match (line.split_once(':'), length) {
                (Some((name, value)), _)
                    if name.eq_ignore_ascii_case("content-length") =>
                {
                    length = value.trim().parse::<u64>().ok();
                }
                (Some(_), _) => {}
                (None, Some(length)) if line.trim().is_empty() => {
                    return TEXT_LENGTH.admit_wide(length).map(Some);
                }
                (None, _) => return Err(not_from_an_editor()),
            }
        }
    }
}

fn unreadable(error: io::Error) -> Fault {
    Fault::io(error, "read", Path::new("the editor's message"))
}

fn not_from_an_editor() -> Fault {
    fault!(Usage, "this is not a message of the Language Server Protocol";
        hint: "`gridlang lsp` is for an editor to start; to run a script, use `gridlang \
            run`")
}
