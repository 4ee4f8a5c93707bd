"""Rename, converted."""

import os
from functools import partial

from lsprotocol import types

from mindlint.engine.outdating import entry_within
from mindlint_lsp.features.renaming.files import edits_for_moves
from mindlint_lsp.features.renaming.titles import edits_for_rename, renamable_at
from mindlint_lsp.protocol.asking import Asked, Client, answer
from mindlint_lsp.protocol.conversion import place_of
from mindlint_lsp.protocol.wire import Answer

EVERY_FILE = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**"), scheme="file")]
)


def on_prepare_rename(asked: Asked, params: types.PrepareRenameParams) -> types.Range | None:
    span = renamable_at(asked.db, asked.file, asked.offset(params.position))
    return asked.convert.range(asked.path, span) if span else None


def on_rename(asked: Asked, params: types.RenameParams) -> types.WorkspaceEdit | None:
    edits = edits_for_rename(asked.db, asked.file, asked.offset(params.position), params.new_name)
    return asked.convert.workspace_edit(edits) if edits else None


async def on_will_rename_files(client: Client, params: types.RenameFilesParams) -> Answer:
    """A move from one project to another mends nothing: no reference can follow it."""
    moves: dict[str, dict[str, str]] = {}  # by the root of their project
    for rename in params.files:
        if (old := place_of(rename.old_uri)) and (new := place_of(rename.new_uri)):
            root = client.projects.root_of(os.path.dirname(os.path.normpath(old)))
            if (old_path := entry_within(root, old)) and (new_path := entry_within(root, new)):
                moves.setdefault(root, {})[old_path] = new_path
    answers = [
        await answer(client, client.projects.project_at(root), "", partial(_changes, own), at_once=False)
        for root, own in moves.items()
    ]
    changes = {uri: edits for one in answers for uri, edits in (one.result or {}).items()}
    edit = types.WorkspaceEdit(changes=changes) if changes else None
    return Answer(edit, lambda: [file for one in answers for file in one.sources()])


def _changes(moves: dict[str, str], asked: Asked) -> object:
    return asked.convert.workspace_edit(edits_for_moves(asked.db, moves)).changes
