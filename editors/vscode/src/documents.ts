import type { DocumentFilter } from "vscode-languageclient/node";
import HARNESS_PATTERNS from "./patterns.json";

// VS Code gives agent files such as SKILL.md a language of their own, so "markdown" alone would miss them.
export const MARKDOWN_LANGUAGES = ["markdown", "prompt", "instructions", "chatagent", "skill"];
const SCRIPT_LANGUAGES = ["python", "powershell", "shellscript", "javascript", "typescript"];

// Matched by path, since their language depends on the other extensions or covers too much.
const PATTERNS = ["**/*.md", "**/{mindlint,.mindlint,pyproject}.toml", "**/.claude/**/*.json", ...HARNESS_PATTERNS];

/** Broad on purpose: only the server knows the project's scope, and it is quiet outside it. */
export const DOCUMENTS: DocumentFilter[] = [
  { scheme: "untitled", language: "markdown" },
  ...[...MARKDOWN_LANGUAGES, ...SCRIPT_LANGUAGES].map((language) => ({ scheme: "file", language })),
  ...PATTERNS.map((pattern) => ({ scheme: "file", pattern })),
];
