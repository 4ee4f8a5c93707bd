import { type CodeAction, commands, Range, window, workspace } from "vscode";

const KIND = "source.fixAll.mindlint";

/** Applies the safe fixes to the current file, or says that it has none. */
export async function fixAll(): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (!document) {
    return;
  }
  const [action] = await commands.executeCommand<CodeAction[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    new Range(0, 0, 0, 0),
    KIND,
  );
  if (action?.edit) {
    await workspace.applyEdit(action.edit);
    return;
  }
  const othersAreUnsaved = workspace.textDocuments.some((other) => other !== document && other.isDirty);
  const aboutSaving = othersAreUnsaved ? " A fix that rests on another file waits until that file is saved." : "";
  void window.showInformationMessage(`mindlint has no safe fix for this file.${aboutSaving}`);
}
