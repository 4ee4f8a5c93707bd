import { commands, type ExtensionContext, window, workspace } from "vscode";
import { Server } from "./server";

let server: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("mindlint", { log: true });
  server = new Server(log);
  const restart = () => server?.restart();

  context.subscriptions.push(
    log,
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

function fixAll(): Thenable<unknown> {
  return commands.executeCommand("editor.action.sourceAction", { kind: "source.fixAll.mindlint", apply: "first" });
}
