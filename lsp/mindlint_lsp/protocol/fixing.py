"""Code actions, converted, and the commands behind some of them."""

from typing import Any

from lsprotocol import types

from mindlint.engine.diagnostic import Range
from mindlint.system.writing import create
from mindlint_lsp.features.actions import Action, actions, missing_pause_marker
from mindlint_lsp.features.fix_all import safe_edits
from mindlint_lsp.protocol.asking import Asked, Client, answer
from mindlint_lsp.protocol.conversion import place_of

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.mindlint"
APPLY_EDIT, CREATE_PAUSE_MARKER = "mindlint.applyEdit", "mindlint.createPauseMarker"


def on_code_action(asked: Asked, params: types.CodeActionParams) -> list[Any]:
    def is_wanted(kind: str) -> bool:
        wanted = [getattr(only, "value", only) for only in params.context.only or ()]
        return not wanted or any(f"{kind}.".startswith(f"{only}.") for only in wanted)

    found = []
    if is_wanted(QUICK_FIX):
        file, diagnostics = asked.file, asked.state.result(asked.path, asked.db).diagnostics
        start, end = (file.source.position(asked.offset(side)) for side in (params.range.start, params.range.end))
        offered = actions(asked.db, asked.state.workspace.selection, file, diagnostics, Range(*start, *end))
        found += [_quick_fix(asked, action) for action in offered]
    if is_wanted(FIX_ALL) and (edits := safe_edits(asked.state, asked.path)):
        edit = asked.convert.workspace_edit({asked.path: edits})
        found.append(types.CodeAction("Apply all of mindlint's safe fixes", FIX_ALL, edit=edit))
    return found if asked.client.abilities.action_literals else [_as_command(action) for action in found]


def _quick_fix(asked: Asked, action: Action) -> types.CodeAction:
    about = asked.convert.diagnostic(asked.path, action.diagnostic, asked.state.workspace.selection)
    if action.new_marker:
        command = types.Command(action.title, CREATE_PAUSE_MARKER, arguments=[asked.convert.uri(asked.path)])
        return types.CodeAction(action.title, QUICK_FIX, [about], command=command)
    edit = asked.convert.workspace_edit({action.path or asked.path: action.edits})
    return types.CodeAction(action.title, QUICK_FIX, [about], is_preferred=action.is_preferred, edit=edit)


def _as_command(action: types.CodeAction) -> dict[str, Any]:
    """For a client that has not declared literals. The edit stays too, for one that takes them all the same."""
    command = action.command or types.Command(action.title, APPLY_EDIT, arguments=[action.edit])
    literal = {"kind": action.kind, "edit": action.edit} if action.edit else {}
    return {"title": action.title, "command": command.command, "arguments": command.arguments, **literal}


def register_commands(client: Client) -> None:
    def apply_edit(edit: types.WorkspaceEdit) -> None:
        client.wire.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))

    async def create_pause_marker(mind_uri: str) -> None:
        """The server writes it. Made by an edit, its text would be left in a buffer that is not saved."""
        if opened := client.projects.find(mind_uri, place_of(mind_uri)):
            await answer(client, opened.project, opened.buffer.path, _create_pause_marker, at_once=False)
            opened.project.reload()

    client.wire.command(CREATE_PAUSE_MARKER)(create_pause_marker)
    if not client.abilities.action_literals:
        client.wire.command(APPLY_EDIT)(apply_edit)


def _create_pause_marker(asked: Asked) -> None:
    if marker := missing_pause_marker(asked.db, asked.file):
        create(asked.db.root, marker.path, marker.text.encode())
