//! The language server's protocol, without an editor. editors/tests tries real ones.

use crate::support::{Folder, GRIDLANG, Ran};
use serde_json::{Value, json};

fn framed(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn serve(folder: &Folder, input: String) -> Ran {
    Ran::of(folder.command(GRIDLANG).arg("lsp").write_stdin(input))
}

/// Opens `a.grid` with this text, and gives the response to one request about it.
fn ask(folder: &Folder, text: &str, method: &str, mut params: Value) -> Value {
    let uri = format!("file://{}", folder.path("a.grid").display());
    params["textDocument"] = json!({ "uri": uri });
    let document =
        json!({ "uri": uri, "languageId": "gridlang", "version": 1, "text": text });
    let messages = [
        json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } }),
        json!("a message that is not sound is skipped"),
        json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        json!({ "id": 2, "method": format!("textDocument/{method}"), "params": params }),
        json!({ "id": 3, "method": "shutdown" }),
        json!({ "method": "exit" }),
    ];
    let input = messages.map(|message| framed(&message.to_string())).concat();
    let output = serve(folder, input).ok();

    let bodies = output
        .split("Content-Length")
        .filter_map(|part| part.split_once("\r\n\r\n"));
    let mut responses =
        bodies.map(|(_, body)| serde_json::from_str::<Value>(body).unwrap());
    responses.find(|response| response["id"] == 2).unwrap()
}

fn at(line: usize, character: usize) -> Value {
    json!({ "line": line, "character": character })
}

fn rename(folder: &Folder, text: &str, new_name: &str) -> Value {
    ask(
        folder,
        text,
        "rename",
        json!({ "position": at(0, 4), "newName": new_name }),
    )
}

#[test]
fn positions_count_utf16_under_any_line_ends() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = format!("# é{line_end}print [\"😀\" + n for n in [\"a\"]]");
        let found = ask(
            &Folder::new(),
            &text,
            "definition",
            json!({ "position": at(1, 14) }),
        );
        assert_eq!(
            found["result"]["range"],
            json!({ "start": at(1, 20), "end": at(1, 21) })
        );
    }
    let beyond = ask(
        &Folder::new(),
        "print 1",
        "hover",
        json!({ "position": at(9, 999) }),
    );
    assert_eq!(beyond.get("result"), Some(&Value::Null));
}

#[test]
fn a_byte_order_mark_moves_no_position() {
    let place = json!({ "position": at(1, 6) });
    let found = ask(
        &Folder::new(),
        "\u{feff}let a = 1\nprint a",
        "definition",
        place,
    );
    assert_eq!(found["result"]["range"]["start"], at(0, 5));
}

#[test]
fn formatting_keeps_the_line_ends() {
    let options = json!({ "options": { "tabSize": 4, "insertSpaces": true } });
    let edits = ask(&Folder::new(), "print  1\r\nprint 2", "formatting", options);
    assert_eq!(edits["result"][0]["newText"], "print 1\r\nprint 2\r\n");
}

#[test]
fn a_rename_that_would_change_a_meaning_is_refused() {
    let folder = Folder::new();
    folder.write("user.grid", "use \"a.grid\"\nlet theirs = 1");
    let too_large = format!("let a = 1\nprint a + {}", "9".repeat(100_001));
    for (text, new_name, reason) in [
        ("let a = 1\nlet b = 2", "b", "a meaning already"),
        (
            "let a = 1\nfor b in 1..2 { print a }",
            "b",
            "a meaning already",
        ),
        ("let a = 1\nprint rows", "rows", "a meaning already"),
        ("let f(x) = x\nprint sum([1])", "sum", "a meaning already"),
        ("let a = 1", "theirs", "user.grid"),
        ("let a = 1", "two words", "cannot be a name"),
        ("let a = 1", "true", "cannot be a name"),
        ("let a = 1\nprint a +", "b", "First mend line 2"),
        ("let a = 1\nprint \"{a +}\"", "b", "First mend line 2"),
        (
            "let a = 1\nlet f(x) { print a\n x }",
            "b",
            "First mend line 2",
        ),
        (
            "let a = 1\ntiling t { copies: a + }",
            "b",
            "First mend line 2",
        ),
        (&too_large, "b", "First mend line 2"),
        ("emit sum([1]) to \"a.txt\"", "b", "Only a name"),
    ] {
        let response = rename(&folder, text, new_name);
        let message = response["error"]["message"].as_str().unwrap_or_default();
        assert!(message.contains(reason), "{text}: {response}");
    }

    let allowed = rename(&folder, "let a = 1\nprint a + sum([a])", "sum");
    let changes = allowed["result"]["changes"].as_object().unwrap();
    assert_eq!(
        changes.values().next().unwrap().as_array().unwrap().len(),
        3
    );
}

#[test]
fn a_comment_stays_code_in_the_help() {
    let text = "# ``` <b>\nlet a = 1";
    let help = ask(
        &Folder::new(),
        text,
        "hover",
        json!({ "position": at(1, 4) }),
    );
    assert_eq!(
        help["result"]["contents"]["value"],
        format!("````gridlang\n{text}\n````\n")
    );
}

#[test]
fn what_no_editor_would_send_gets_a_clear_error() {
    let folder = Folder::new();
    assert!(serve(&folder, "print 1\n".into()).err.contains("for an editor"));
    let huge = serve(&folder, "Content-Length: 99999999999999999\r\n\r\n".into());
    assert_eq!(huge.status, 3);

    assert_eq!(
        ask(&folder, "", "hover", json!({}))["error"]["code"],
        -32602
    );
    assert_eq!(
        ask(&folder, "", "unheardOf", json!({}))["error"]["code"],
        -32601
    );
}
