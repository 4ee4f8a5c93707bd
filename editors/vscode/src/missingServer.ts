import { commands, window } from "vscode";
import type { Search } from "./executable";

// Always by path or git URL: a package of this name in a registry would be somebody else's.
const HOW_TO_INSTALL =
  'Install it from a checkout or the git URL of its repository, as in "uv tool install /path/to/mindlint".';

const RETRY = "Retry";
const SET_PATH = "Set Path";

/** Says why there is no server and what to do about it. Resolves when the message is closed. */
export async function reportMissingServer({ setting, trusted }: Search): Promise<void> {
  const problem = setting
    ? `mindlint.path is "${setting}", but no executable was found there.`
    : `mindlint was not found. ${HOW_TO_INSTALL}`;
  const aboutTrust = trusted ? "" : " A copy inside this workspace is used only once you trust the workspace.";

  const choice = await window.showErrorMessage(problem + aboutTrust, RETRY, SET_PATH);
  if (choice === RETRY) {
    await commands.executeCommand("mindlint.restart");
  } else if (choice === SET_PATH) {
    await commands.executeCommand("workbench.action.openSettings", "mindlint.path");
  }
}
