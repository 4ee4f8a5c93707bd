"""The requests about one open document. Each is a feature's answer, converted."""

import asyncio
from typing import Any, NamedTuple

from lsprotocol import types

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import Diagnostic
from mindlint.engine.fixing import applicable_edits
from mindlint.text.span import Edit
from mindlint_lsp.checkout import Buffer, Checkout
from mindlint_lsp.features.actions import actions
from mindlint_lsp.features.completion import completions
from mindlint_lsp.features.hover import hover
from mindlint_lsp.features.references import references
from mindlint_lsp.features.symbols import Symbol, symbols
from mindlint_lsp.features.targets import target_at, targets
from mindlint_lsp.protocol.conversion import Converter

FIX_ALL = "source.fixAll.mindlint"
_MOST_ACTED_ON = 10
_NAVIGATING_KINDS = ("file", "folder", "anchor")
_COMPLETION_KINDS = {
    "rule": types.CompletionItemKind.Value,
    "label": types.CompletionItemKind.EnumMember,
    "block": types.CompletionItemKind.Snippet,
    "unit": types.CompletionItemKind.Reference,
    "file": types.CompletionItemKind.File,
    "folder": types.CompletionItemKind.Folder,
    "anchor": types.CompletionItemKind.Reference,
}


class Asked(NamedTuple):
    checkout: Checkout
    db: Snapshot
    buffer: Buffer
    convert: Converter
    navigates: bool

    @property
    def file(self) -> File:
        return self.db.file(self.buffer.path)

    def offset(self, position: types.Position) -> int:
        return self.convert.offset(self.buffer.path, position)


async def on_hover(asked: Asked, params: types.HoverParams) -> types.Hover | None:
    target = target_at(asked.db, asked.file, asked.offset(params.position))
    if not target or not (text := hover(asked.db, target)):
        return None
    return types.Hover(
        types.MarkupContent(types.MarkupKind.Markdown, text), asked.convert.range(asked.file.path, target.span)
    )


async def on_definition(asked: Asked, params: types.DefinitionParams) -> types.Location | None:
    target = target_at(asked.db, asked.file, asked.offset(params.position))
    is_file = target and target.path and asked.db.tree.file_at(target.path)
    return asked.convert.location(is_file, target.place) if target and is_file else None


async def on_links(asked: Asked, params: types.DocumentLinkParams) -> list[types.DocumentLink]:
    found, done = [], 0
    for target in sorted(targets(asked.db, asked.file), key=lambda target: (target.span.start, not target.place)):
        is_itself = (target.path, target.place) == (asked.file.path, target.span)
        if target.path is not None and target.span.start >= done and not is_itself:
            location, done = asked.convert.location(target.path, target.place), target.span.end
            line = f"#L{location.range.start.line + 1}" if target.place else ""
            found.append(types.DocumentLink(asked.convert.range(asked.file.path, target.span), location.uri + line))
    return found


async def on_references(asked: Asked, params: types.ReferenceParams) -> list[types.Location]:
    offset, with_declaration = asked.offset(params.position), params.context.include_declaration
    found = await asyncio.to_thread(list, references(asked.db, asked.file, offset, with_declaration=with_declaration))
    return [asked.convert.location(path, span) for path, span in found]


async def on_symbols(asked: Asked, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    def converted(symbol: Symbol, kind: types.SymbolKind) -> types.DocumentSymbol:
        whole, title = (asked.convert.range(asked.file.path, span) for span in (symbol.span, symbol.title))
        children = [converted(child, types.SymbolKind.Field) for child in symbol.children]
        return types.DocumentSymbol(name=symbol.name, kind=kind, range=whole, selection_range=title, children=children)

    return [converted(symbol, types.SymbolKind.Struct) for symbol in symbols(asked.db, asked.file)]


async def on_completion(asked: Asked, params: types.CompletionParams) -> list[types.CompletionItem]:
    return [
        types.CompletionItem(
            label=found.label,
            kind=_COMPLETION_KINDS[found.kind],
            detail=found.detail,
            text_edit=asked.convert.edit(asked.file.path, Edit(found.span, found.text)),
        )
        for found in completions(asked.db, asked.checkout.selection, asked.file, asked.offset(params.position))
        if asked.navigates or found.kind not in _NAVIGATING_KINDS
    ]


async def on_code_action(asked: Asked, params: types.CodeActionParams) -> list[types.CodeAction]:
    def is_wanted(kind: str) -> bool:
        return not params.context.only or any(f"{kind}.".startswith(f"{_text(only)}.") for only in params.context.only)

    def action(title: str, kind: str, edits: list[Edit], **more: Any) -> types.CodeAction:
        changes = {asked.buffer.uri: [asked.convert.edit(asked.file.path, edit) for edit in edits]}
        return types.CodeAction(title=title, kind=kind, edit=types.WorkspaceEdit(changes=changes), **more)

    diagnostics = await _whole_diagnostics(asked)
    lines = range(params.range.start.line + 1, params.range.end.line + 2)
    here = [d for d in diagnostics if d.range.line <= lines[-1] and lines[0] <= d.range.end_line] if lines else []
    found = []
    for diagnostic in here[:_MOST_ACTED_ON] if is_wanted("quickfix") else ():
        about = [asked.convert.diagnostic(asked.file.path, diagnostic)]
        offers = actions(asked.db, asked.checkout.selection, asked.file, diagnostic)
        found += [action(o.title, "quickfix", o.edits, diagnostics=about, is_preferred=o.preferred) for o in offers]
    if is_wanted(FIX_ALL) and (edits := applicable_edits(diagnostics, unsafe=False)):
        found.append(action("Apply all of mindlint's safe fixes", FIX_ALL, edits))
    return found


def _text(kind: types.CodeActionKind | str) -> str:
    return kind.value if isinstance(kind, types.CodeActionKind) else kind


async def _whole_diagnostics(asked: Asked) -> list[Diagnostic]:
    """A fix is never offered on a guess."""
    folder = asked.convert.folder
    await folder.settled()
    result = folder.results.get(asked.buffer.path)
    return result.diagnostics if result and result.buffer.text == asked.buffer.text else []
