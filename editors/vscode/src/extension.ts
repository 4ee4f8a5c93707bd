import { commands, type ExtensionContext, window, workspace } from "vscode";
import { fixAll } from "./fixAll";
import { QuickSuggestions } from "./quickSuggestions";
import { Renaming } from "./renaming";
import { Server } from "./server";

let server: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("mindlint", { log: true });
  const quickSuggestions = new QuickSuggestions();
  const renaming = new Renaming();
  server = new Server(log, { ...quickSuggestions.middleware, ...renaming.middleware });
  const restart = () => server?.restart();

  context.subscriptions.push(
    log,
    quickSuggestions,
    renaming,
    commands.registerCommand("mindlint.restart", restart),
    commands.registerCommand("mindlint.fixAll", fixAll),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("mindlint") && restart()),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
