"""What the client has declared that it can take."""

from typing import Any, NamedTuple

from lsprotocol import types


class Abilities(NamedTuple):
    encoding: str = "utf-16"
    only_pulls: bool = False  # it asks for diagnostics, and takes none that it has not asked for
    refreshes: bool = False
    watches_files: bool = False
    shows_progress: bool = False
    shows_documents: bool = False
    markdown_hover: bool = True
    nested_symbols: bool = False
    snippets: bool = False
    completion_kinds: frozenset[int] = frozenset()  # beyond those that every client knows
    action_literals: bool = False


def abilities_of(capabilities: types.ClientCapabilities, encoding: Any) -> Abilities:
    def declared(field: str) -> Any:
        value: Any = capabilities
        for name in field.split("."):
            value = getattr(value, name, None)
        return value

    pulls, takes_pushes = (
        declared(f"text_document.{how}") is not None for how in ("diagnostic", "publish_diagnostics")
    )
    hover_formats = declared("text_document.hover.content_format") or [types.MarkupKind.Markdown]
    return Abilities(
        encoding=getattr(encoding, "value", encoding),
        only_pulls=pulls and not takes_pushes,
        refreshes=bool(declared("workspace.diagnostics.refresh_support")),
        watches_files=bool(declared("workspace.did_change_watched_files.dynamic_registration")),
        shows_progress=bool(declared("window.work_done_progress")),
        shows_documents=bool(declared("window.show_document.support")),
        markdown_hover=hover_formats[0] == types.MarkupKind.Markdown,
        nested_symbols=bool(declared("text_document.document_symbol.hierarchical_document_symbol_support")),
        snippets=bool(declared("text_document.completion.completion_item.snippet_support")),
        completion_kinds=frozenset(declared("text_document.completion.completion_item_kind.value_set") or ()),
        action_literals=declared("text_document.code_action.code_action_literal_support") is not None,
    )
