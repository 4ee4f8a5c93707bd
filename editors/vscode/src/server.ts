import { dirname } from "node:path";
import { extensions, type LogOutputChannel, workspace } from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";
import { DOCUMENTS } from "./documents";
import { findExecutable, type Search } from "./executable";
import { reportMissingServer } from "./missingServer";

/** The window's one `mindlint server`, which serves all of its folders. */
export class Server {
  private client: LanguageClient | undefined;
  private lastStep: Promise<void> = Promise.resolve();

  constructor(
    private readonly log: LogOutputChannel,
    private readonly middleware: Middleware,
  ) {}

  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.stopClient();
      await this.startClient();
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.stopClient());
  }

  /** Granting trust can change the settings too, and two restarts at once would leave two servers running. */
  private inTurn(step: () => Promise<void>): Promise<void> {
    this.lastStep = this.lastStep.then(step).catch((error: unknown) => this.log.error(String(error)));
    return this.lastStep;
  }

  private async startClient(): Promise<void> {
    const settings = workspace.getConfiguration("mindlint");
    const search: Search = {
      setting: settings.get("path", ""),
      folders: (workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath),
      trusted: workspace.isTrusted,
    };
    const command = findExecutable(search);
    if (!command) {
      void reportMissingServer(search);
      return;
    }

    // The default is the workspace folder, where a version manager's shim or Windows would find other programs to run.
    const cwd = search.trusted ? undefined : dirname(command);
    this.log.info(`Starting ${command} server`);
    this.client = new LanguageClient(
      "mindlint",
      { command, args: ["server"], options: { cwd } },
      {
        documentSelector: DOCUMENTS,
        initializationOptions: {
          navigation: settings.get("navigation", true),
          openFilesOnly: settings.get("openFilesOnly", false),
          besideMarkdownServer: extensions.getExtension("vscode.markdown-language-features") !== undefined,
        },
        middleware: this.middleware,
        outputChannel: this.log,
      },
    );
    await this.client.start();
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A server that crashed or hangs fails to stop, and must not keep the next one from starting.
    await client?.dispose().catch((error: unknown) => this.log.warn(String(error)));
  }
}
