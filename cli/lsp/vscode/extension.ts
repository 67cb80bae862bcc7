// Starts `gsgc lsp`, and shows it every file that could be a graph. It decides which ones are.

import { type ExtensionContext, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const pattern = "**/*.{yaml,yml,json,scxml,gltf,yarn,yarnproject}";

export async function activate(context: ExtensionContext): Promise<void> {
  const settings = workspace.getConfiguration("gsgc");
  const watcher = workspace.createFileSystemWatcher(pattern);
  const client = new LanguageClient(
    "gsgc",
    { command: settings.get("path", "gsgc"), args: ["lsp"] },
    {
      documentSelector: [{ scheme: "file", pattern }],
      synchronize: { fileEvents: watcher },
      initializationOptions: { noSaves: settings.get("noSaves", false) },
    },
  );
  context.subscriptions.push(watcher, client);
  await client.start();
}
