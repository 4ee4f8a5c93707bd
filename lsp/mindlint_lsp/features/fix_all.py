"""The fixes that are applied without a look, as on saving."""

from mindlint.engine.fixing import applicable_edits
from mindlint.text.span import Edit
from mindlint_lsp.state import State


def safe_edits(state: State, path: str) -> list[Edit]:
    """A fix waits until what it rests on is saved: another file's buffer may yet be discarded.

    So it has to be right both with the other buffers and without them.
    """
    unsaved = {other for other in state.buffers if other != path and not state.is_saved(other)}
    if state.workspace.saved.settings.path in unsaved:
        return []
    diagnostics = state.result(path, state.view()).diagnostics
    if unsaved and any(found.fix for found in diagnostics):
        on_disk = state._replace(buffers={path: state.buffers[path]})
        fixes_on_disk = {found.fix for found in on_disk.result(path, on_disk.view()).diagnostics}
        diagnostics = [found for found in diagnostics if found.fix in fixes_on_disk]
    return applicable_edits(diagnostics, unsafe=False)
