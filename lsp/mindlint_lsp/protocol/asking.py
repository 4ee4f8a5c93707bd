"""What a request's handler is given, and how it is run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from mindlint.db.file import File
from mindlint.db.redaction import Origin
from mindlint.db.secrets import secrets
from mindlint.db.snapshot import Snapshot
from mindlint.db.trace import Recording, Trace, files_read
from mindlint.errors import LimitError, RefusedError, StateError
from mindlint.scope.session_secrets import known_around
from mindlint_lsp.project import Project
from mindlint_lsp.projects import Projects
from mindlint_lsp.protocol.abilities import Abilities
from mindlint_lsp.protocol.conversion import Converter
from mindlint_lsp.protocol.wire import Answer, Wire
from mindlint_lsp.state import State


@dataclass
class Client:
    """The editor: how to reach it, what it can take, and its settings."""

    wire: Wire
    projects: Projects
    abilities: Abilities = field(default_factory=Abilities)
    navigates: bool = True
    has_markdown_server: bool = False

    def converter(self, state: State, view: Snapshot) -> Converter:
        return Converter(view, state.buffers, self.abilities.encoding, self.projects.as_the_editor_spells)


class Asked(NamedTuple):
    client: Client
    state: State
    db: Snapshot
    path: str  # of the document that the request is about, if any
    convert: Converter

    @property
    def file(self) -> File:
        return self.db.file(self.path)

    def offset(self, position: types.Position) -> int:
        return self.convert.offset(self.path, position)


async def answer(client: Client, project: Project, path: str, work: Callable[[Asked], Any], *, at_once: bool) -> Answer:
    """`at_once` is for what is asked at every keystroke: it never waits for git, or behind another request."""

    def run(state: State) -> Answer:
        view = state.view_for(path, state.view(waits_for_git=not at_once))
        with Recording() as recording:
            result = work(Asked(client, state, view, path, client.converter(state, view)))
        return Answer(result, lambda: _holding_secrets(view, recording.trace))

    try:
        async with project.state(up_to_date=not at_once) as state:
            return run(state) if at_once else await project.in_background(lambda: run(state))
    except (LimitError, OSError):
        return Answer(None)  # the file's diagnostics say why
    except (RefusedError, StateError) as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed) from None


def _holding_secrets(db: Snapshot, trace: Trace) -> list[Origin]:
    """Of the files that a piece of work read, and of their sessions."""
    paths = sorted(files_read(trace))
    return [*(file for file in map(db.readable, paths) if file and secrets(file)), known_around(db, *paths)]
