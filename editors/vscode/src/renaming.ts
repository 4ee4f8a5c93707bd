import { type Disposable, type FileRenameEvent, type Uri, workspace } from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import { MARKDOWN_LANGUAGES } from "./documents";

/**
 * Saves the files that a move has mended, unless they had unsaved changes before it.
 *
 * VS Code saves after any other refactoring, but leaves these edits in new tabs, and an agent reads only the disk.
 */
export class Renaming implements Disposable {
  private mended: Uri[] = [];

  private readonly listener = workspace.onDidRenameFiles((event) => this.saveMended(event));

  readonly middleware: Middleware = {
    // "Nothing to rename here" is a refusal to VS Code, and would stop a script's own server from renaming.
    prepareRename: (document, position, token, next) =>
      MARKDOWN_LANGUAGES.includes(document.languageId) ? next(document, position, token) : undefined,
    workspace: {
      willRenameFiles: async (event, next) => {
        const edit = await next(event);
        this.mended = (edit?.entries() ?? []).map(([uri]) => uri).filter((uri) => !unsavedAt(uri));
        return edit;
      },
    },
  };

  dispose(): void {
    this.listener.dispose();
  }

  private async saveMended(event: FileRenameEvent): Promise<void> {
    const mended = this.mended.splice(0).map((uri) => afterMove(uri, event));
    for (const uri of mended) {
      if (workspace.getConfiguration("files", uri).get("refactoring.autoSave", true)) {
        await workspace.openTextDocument(uri); // a file that moved is still being loaded at its new place
        await unsavedAt(uri)?.save();
      }
    }
  }
}

function unsavedAt(uri: Uri) {
  return workspace.textDocuments.find((document) => document.isDirty && document.uri.toString() === uri.toString());
}

function afterMove(uri: Uri, { files }: FileRenameEvent): Uri {
  const move = files.find(({ oldUri }) => `${uri.toString()}/`.startsWith(`${oldUri.toString()}/`));
  return move ? move.newUri.with({ path: move.newUri.path + uri.path.slice(move.oldUri.path.length) }) : uri;
}
