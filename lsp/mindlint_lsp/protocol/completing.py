"""Completion, converted."""

import itertools
import re

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Icon

from mindlint.text.span import Edit
from mindlint_lsp.features.completion import completions
from mindlint_lsp.features.completion.offers import Completion, Kind
from mindlint_lsp.protocol.asking import Asked

_ICONS: dict[Kind, Icon] = {
    "rule": Icon.Value,
    "label": Icon.Enum,
    "mark": Icon.Keyword,
    "block": Icon.Snippet,
    "unit": Icon.Reference,
    "file": Icon.File,
    "folder": Icon.Folder,
    "section": Icon.Reference,
}
_NAVIGATING: tuple[Kind, ...] = ("file", "folder", "section")
OPEN_THE_NEXT_LEVEL = types.Command("Suggest", "editor.action.triggerSuggest")  # VS Code's, which others have adopted


def on_completion(asked: Asked, params: types.CompletionParams) -> list[types.CompletionItem]:
    client, workspace = asked.client, asked.state.workspace
    is_unasked = params.context and params.context.trigger_kind == types.CompletionTriggerKind.TriggerCharacter
    if is_unasked and not (workspace.can_check and workspace.covers(asked.db, asked.path)):
        return []
    return [
        _item(asked, found)
        for found in completions(asked.db, workspace.selection, asked.file, asked.offset(params.position))
        if (found.is_sure or not is_unasked)
        and (client.navigates or found.kind not in _NAVIGATING)
        and not (client.has_markdown_server and found.is_plain_markdown)
    ]


def _item(asked: Asked, found: Completion) -> types.CompletionItem:
    abilities, text, icon = asked.client.abilities, found.text or found.label, _ICONS[found.kind]
    blank = found.blank if abilities.snippets else None
    return types.CompletionItem(
        label=found.label,
        kind=Icon.File if icon == Icon.Folder and icon not in abilities.completion_kinds else icon,
        detail=found.detail,
        filter_text=found.matched_by,
        insert_text_format=types.InsertTextFormat.Snippet if blank else None,
        text_edit=asked.convert.edit(asked.path, Edit(found.span, _snippet(text, blank) if blank else text)),
        command=OPEN_THE_NEXT_LEVEL if found.kind == "folder" else None,
    )


def _snippet(text: str, blank: str) -> str:
    """With a tab stop at each blank."""

    def escaped(plain: str) -> str:
        return re.sub(r"[$}\\]", r"\\\g<0>", plain)

    stops = itertools.count(1)
    return re.sub(re.escape(escaped(blank)), lambda match: f"${{{next(stops)}:{match[0]}}}", escaped(text))
