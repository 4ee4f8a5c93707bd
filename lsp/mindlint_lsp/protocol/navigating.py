"""Hover, definition, links, references and the outline. Each is a feature's answer, converted."""

from lsprotocol import types

from mindlint.markdown.fences import fenced
from mindlint_lsp.features.hover import Passage, hover
from mindlint_lsp.features.references import references
from mindlint_lsp.features.symbols import Symbol, symbols
from mindlint_lsp.features.targets import SEARCHED_KINDS, all_references, target_at, targets
from mindlint_lsp.protocol.asking import Asked

_OUTER, _INNER = types.SymbolKind.Module, types.SymbolKind.Field


def on_hover(asked: Asked, params: types.HoverParams) -> types.Hover | None:
    target = target_at(asked.db, asked.file, asked.offset(params.position))
    if not target or not (passages := hover(asked.db, target)):
        return None
    if asked.client.abilities.markdown_hover:
        content = types.MarkupContent(types.MarkupKind.Markdown, "\n".join(map(_fenced, passages)))
    else:
        content = types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(passage.text for passage in passages))
    return types.Hover(content, asked.convert.range(asked.path, target.span))


def _fenced(passage: Passage) -> str:
    """So that a file's text stays text, and loads no image."""
    return fenced(passage.text, passage.language)


def on_definition(asked: Asked, params: types.DefinitionParams) -> types.Location | None:
    target = target_at(asked.db, asked.file, asked.offset(params.position))
    if not target or not (path := asked.db.tree.file_at(target.path)):
        return None
    return asked.convert.location(path, target.place)


def on_links(asked: Asked, params: types.DocumentLinkParams) -> list[types.DocumentLink]:
    found, done = [], 0
    listed = (reference for reference in all_references(asked.db, asked.file) if reference.kind not in SEARCHED_KINDS)
    for target in sorted(targets(asked.db, listed), key=lambda target: (target.span.start, not target.place)):
        is_itself = (target.path, target.place) == (asked.path, target.span)
        if target.path and target.span.start >= done and not is_itself:
            uri, done = asked.convert.uri(target.path), target.span.end
            if target.place:
                uri += f"#L{asked.convert.range(target.path, target.place).start.line + 1}"
            found.append(types.DocumentLink(asked.convert.range(asked.path, target.span), uri))
    return found


def on_references(asked: Asked, params: types.ReferenceParams) -> list[types.Location]:
    offset, with_declaration = asked.offset(params.position), params.context.include_declaration
    found = references(asked.db, asked.file, offset, with_declaration=with_declaration)
    return [asked.convert.location(path, span) for path, span in found]


def on_symbols(
    asked: Asked, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    def nested(symbol: Symbol, kind: types.SymbolKind) -> types.DocumentSymbol:
        whole, title = (asked.convert.range(asked.path, span) for span in (symbol.span, symbol.title))
        children = [nested(child, _INNER) for child in symbol.children]
        return types.DocumentSymbol(name=symbol.name, kind=kind, range=whole, selection_range=title, children=children)

    def flat(symbol: Symbol, parent: str | None) -> types.SymbolInformation:
        location, kind = asked.convert.location(asked.path, symbol.span), _INNER if parent else _OUTER
        return types.SymbolInformation(name=symbol.name, kind=kind, location=location, container_name=parent)

    outline = symbols(asked.db, asked.file, with_headings=not asked.client.has_markdown_server)
    if asked.client.abilities.nested_symbols:
        return [nested(symbol, _OUTER) for symbol in outline]
    return [one for top in outline for one in (flat(top, None), *(flat(child, top.name) for child in top.children))]
