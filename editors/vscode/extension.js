// Starts `gridrules lsp` for rule files.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
async function activate(context) {
  const command = vscode.workspace.getConfiguration("gridrules").get("path", "gridrules");
  const documentSelector = [{ language: "gridrules" }];
  const client = new LanguageClient("gridrules", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
    context.subscriptions.push(client);
  } catch {
    void vscode.window.showErrorMessage(
      "gridrules did not start. Put it on your PATH, or give its place in the setting gridrules.path.",
    );
  }
}

module.exports = { activate };
