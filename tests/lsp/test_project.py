"""How much work a project does, seen from within the process."""

import asyncio
import os
from unittest import mock

from mindlint_lsp.project import Project


def test_an_event_that_changes_nothing_has_no_file_looked_at_again(repo):
    repo.write({"CLAUDE.md": "[a](docs/a.md)\n", "docs/a.md": "", ".gitignore": "build/\n", "build/log": ""}).commit()
    root, listener = os.path.realpath(repo.root), mock.Mock()

    async def results_after_each(*names):
        project, counts = Project(root, listener, covers_closed_files=True), []
        await project.settled()
        for name in names:
            listener.reset_mock()
            repo.remove(name)
            project.files_changed([os.path.join(root, name)])
            await project.settled()
            counts.append(listener.on_result.call_count)
        project.close()
        return counts

    assert asyncio.run(results_after_each("build/log", "docs/a.md")) == [0, 1]
