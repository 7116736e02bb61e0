// Starts `gridlang lsp` for .grid scripts.

const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @param {import("vscode").ExtensionContext} context */
async function activate(context) {
  const command = workspace.getConfiguration("gridlang").get("path", "gridlang");
  const client = new LanguageClient(
    "gridlang",
    { command, args: ["lsp"] },
    {
      documentSelector: [{ language: "gridlang" }],
      // A script may use one that is not open.
      synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.grid") },
    },
  );
  context.subscriptions.push(client);

  try {
    await client.start();
  } catch {
    window.showErrorMessage(
      `The command "${command}" did not start. Install gridlang, or give its place ` +
        "in the setting gridlang.path, and reload the window.",
    );
  }
}

module.exports = { activate };
