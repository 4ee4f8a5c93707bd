import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

const ON_WINDOWS = process.platform === "win32";
const ENVIRONMENTS = [".venv", "venv"];
const SCRIPT_FOLDERS = ["bin", "Scripts"];

export interface Search {
  /** The `mindlint.path` setting. VS Code withholds an untrusted workspace's own value. */
  setting: string;
  folders: string[];
  trusted: boolean;
}

/**
 * The absolute path of the mindlint executable. A bare name is never left for the system to resolve, because Windows
 * would look in the current folder first, and that is the workspace.
 */
export function findExecutable(search: Search): string | undefined {
  // A setting that leads nowhere is a mistake to report, not a reason to run some other mindlint.
  const candidates = search.setting
    ? fromSetting(search)
    : [...inEnvironments(search), ...onSystemPath("mindlint", search)];
  return candidates.map(withExtension).find(isExecutable);
}

function fromSetting(search: Search): string[] {
  const written = search.setting.replace(/^~(?=[\\/])/, () => homedir());
  if (path.isAbsolute(written)) {
    return [written];
  }
  if (path.basename(written) === written) {
    return onSystemPath(written, search);
  }
  return trustedFolders(search).map((folder) => path.join(folder, written));
}

function inEnvironments(search: Search): string[] {
  return trustedFolders(search).flatMap((folder) =>
    ENVIRONMENTS.flatMap((environment) =>
      SCRIPT_FOLDERS.map((scripts) => path.join(folder, environment, scripts, "mindlint")),
    ),
  );
}

function onSystemPath(name: string, { folders, trusted }: Search): string[] {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((entry) => entry.replace(/^"(.*)"$/, "$1")) // Windows allows quotes around an entry
    .filter((entry) => path.isAbsolute(entry)) // "" and "." mean the current folder
    .filter((entry) => trusted || !folders.some((folder) => contains(folder, entry)))
    .map((entry) => path.join(entry, name));
}

function trustedFolders({ folders, trusted }: Search): string[] {
  return trusted ? folders : [];
}

function contains(folder: string, other: string): boolean {
  const route = path.relative(folder, other);
  return route.split(path.sep)[0] !== ".." && !path.isAbsolute(route);
}

function withExtension(file: string): string {
  return ON_WINDOWS && !path.extname(file) ? `${file}.exe` : file;
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
