//! The command `lsp`: a language server on standard input and output.
//!
//! It translates between the protocol and `analysis`. Changes go to the editor as edits,
//! so it writes no file itself.

mod diagnostics;
mod places;
mod rename;
mod requests;
mod spellings;
mod tokens;
mod transport;
mod workspace;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _, PublishDiagnostics};
use lsp_types::request;
use lsp_types::{PublishDiagnosticsParams, Uri};
use serde_json::Value;

use super::ending::Ending;
use super::session::Session;
use crate::base::fault::Result;
use transport::Transport;
use workspace::Workspace;

/// The result of a request. Its error is a sentence that the editor shows to the user.
type LspResult<T> = std::result::Result<T, String>;

struct Server<'a> {
    transport: Transport<'a>,
    workspace: Workspace,
    /// Whether anything has changed since the diagnostics were last sent.
    has_changes: bool,
    is_shut_down: bool,
}

pub fn serve(session: &Session) -> Ending {
    let mut server = Server {
        transport: Transport::new(session.console),
        workspace: Workspace::default(),
        has_changes: false,
        is_shut_down: false,
    };
    while let Some(message) = server.transport.receive()? {
        match message {
            Message::Notification(it) if it.method == notification::Exit::METHOD => break,
            Message::Notification(notification) => server.notify(notification)?,
            Message::Request(request) => {
                let response = server.respond(request);
                server.transport.send(response)?;
            }
            Message::Response(_) => {}
        }
        // Of keystrokes that have piled up, only the last is worth analysing.
        if server.has_changes && !server.transport.has_more() {
            server.publish_all()?;
        }
    }
    // The protocol asks for status 1 on an exit without a `shutdown` request.
    Ok(u8::from(!server.is_shut_down))
}

impl Server<'_> {
    fn respond(&mut self, request: Request) -> Response {
        use request::{Request as _, *};
        let workspace = &mut self.workspace;
        match request.method.as_str() {
            _ if self.is_shut_down => refusal(
                request,
                ErrorCode::InvalidRequest,
                "The server is shut down.",
            ),
            Shutdown::METHOD => {
                self.is_shut_down = true;
                Response::new_ok(request.id, ())
            }
            Initialize::METHOD => {
                let result = requests::initialize(workspace, &request.params);
                Response::new_ok(request.id, result)
            }
            Completion::METHOD => {
                answer::<Completion>(request, workspace, requests::completion)
            }
            HoverRequest::METHOD => {
                answer::<HoverRequest>(request, workspace, requests::hover)
            }
            GotoDefinition::METHOD => {
                answer::<GotoDefinition>(request, workspace, requests::definition)
            }
            Formatting::METHOD => {
                answer::<Formatting>(request, workspace, requests::formatting)
            }
            CodeActionRequest::METHOD => {
                answer::<CodeActionRequest>(request, workspace, diagnostics::quick_fixes)
            }
            PrepareRenameRequest::METHOD => {
                answer::<PrepareRenameRequest>(request, workspace, rename::prepare)
            }
            Rename::METHOD => answer::<Rename>(request, workspace, rename::rename),
            SemanticTokensFullRequest::METHOD => {
                answer::<SemanticTokensFullRequest>(request, workspace, tokens::all)
            }
            _ => refusal(
                request,
                ErrorCode::MethodNotFound,
                "gridlang has no such feature.",
            ),
        }
    }

    fn notify(&mut self, Notification { method, params }: Notification) -> Result<()> {
        use notification::*;
        match method.as_str() {
            DidOpenTextDocument::METHOD => {
                if let Some(opened) = parsed::<DidOpenTextDocument>(params) {
                    let document = opened.text_document;
                    self.workspace.put(&document.uri, &document.text);
                }
            }
            DidChangeTextDocument::METHOD => {
                if let Some(changed) = parsed::<DidChangeTextDocument>(params)
                    && let Some(whole) = changed.content_changes.last()
                {
                    self.workspace.put(&changed.text_document.uri, &whole.text);
                }
            }
            DidCloseTextDocument::METHOD => {
                if let Some(closed) = parsed::<DidCloseTextDocument>(params) {
                    self.workspace.close(&closed.text_document.uri);
                    self.publish(closed.text_document.uri, Vec::new())?;
                }
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(()),
        }
        self.has_changes = true;
        Ok(())
    }

    /// Publishes diagnostics for all open scripts, as any may use the one that changed.
    fn publish_all(&mut self) -> Result<()> {
        self.has_changes = false;
        for uri in self.workspace.open_uris() {
            let found = diagnostics::of(&mut self.workspace, &uri).unwrap_or_default();
            self.publish(uri, found)?;
        }
        Ok(())
    }

    fn publish(&self, uri: Uri, diagnostics: Vec<lsp_types::Diagnostic>) -> Result<()> {
        let params = PublishDiagnosticsParams::new(uri, diagnostics, None);
        self.transport
            .send(Notification::new(PublishDiagnostics::METHOD.into(), params))
    }
}

/// A notification's parameters. Malformed ones are ignored, as no reply is possible.
fn parsed<N: notification::Notification>(params: Value) -> Option<N::Params> {
    serde_json::from_value(params).ok()
}

fn answer<R: request::Request>(
    mut request: Request,
    workspace: &mut Workspace,
    handler: fn(&mut Workspace, R::Params) -> LspResult<R::Result>,
) -> Response {
    let params = match serde_json::from_value(request.params.take()) {
        Ok(params) => params,
        Err(error) => {
            return refusal(request, ErrorCode::InvalidParams, &error.to_string());
        }
    };
    match handler(workspace, params) {
        Ok(result) => Response::new_ok(request.id, result),
        Err(reason) => refusal(request, ErrorCode::RequestFailed, &reason),
    }
}

fn refusal(request: Request, code: ErrorCode, reason: &str) -> Response {
    Response::new_err(request.id, code as i32, reason.into())
}
