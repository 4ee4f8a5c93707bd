"""Which project a written file belongs to."""

from mindlint.commands.hook.auto_memory import auto_memory_folder
from mindlint.system.root import relative_to, root_for


class WrittenFile:
    """A real path from a root. For a file of the auto memory, the root is the memory's own folder."""

    def __init__(self, root: str, path: str, *, is_auto_memory: bool) -> None:
        self.root, self.path, self.is_auto_memory = root, path, is_auto_memory


def locate(file: str, working_folder: str) -> WrittenFile | None:
    """None for a symlink that leads out of its project."""
    memory = auto_memory_folder(file, working_folder)
    root = memory or root_for(file, working_folder)
    path = relative_to(root, file)
    return WrittenFile(root, path, is_auto_memory=bool(memory)) if path else None
