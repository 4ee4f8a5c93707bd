import { CompletionTriggerKind, type Disposable, type Position, type TextDocument, workspace } from "vscode";
import type { Middleware } from "vscode-languageclient/node";

/**
 * Tells the server when VS Code asks for completions by itself.
 *
 * With quick suggestions on, as they are in SKILL.md, VS Code asks after each letter, in the same words as for
 * Ctrl+Space. So the first request at a letter that was just typed is passed on as triggered by that letter.
 */
export class QuickSuggestions implements Disposable {
  private typed: { document: TextDocument; end: number; letter: string } | undefined;

  private readonly listener = workspace.onDidChangeTextDocument(({ document, contentChanges: [change] }) => {
    if (change) {
      const letter = /[\p{L}\p{M}\p{N}_]$/u.exec(change.text)?.[0];
      this.typed = letter ? { document, end: change.rangeOffset + change.text.length, letter } : undefined;
    }
  });

  readonly middleware: Middleware = {
    provideCompletionItem: (document, position, context, token, next) => {
      const triggerCharacter = this.takeLetterBefore(document, position);
      const byItself = triggerCharacter && context.triggerKind === CompletionTriggerKind.Invoke && areOnIn(document);
      const told = byItself ? { triggerKind: CompletionTriggerKind.TriggerCharacter, triggerCharacter } : context;
      return next(document, position, told, token);
    },
  };

  dispose(): void {
    this.listener.dispose();
  }

  private takeLetterBefore(document: TextDocument, position: Position): string | undefined {
    const typed = this.typed;
    if (typed?.document !== document || typed.end !== document.offsetAt(position)) {
      return undefined;
    }
    this.typed = undefined;
    return typed.letter;
  }
}

type Switch = boolean | string;

function areOnIn(document: TextDocument): boolean {
  const setting = workspace.getConfiguration("editor", document).get<Switch | { other?: Switch }>("quickSuggestions");
  const inProse = typeof setting === "object" ? setting.other : setting;
  return inProse !== false && inProse !== "off";
}
