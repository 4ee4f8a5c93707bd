"""Retakes the pictures in docs/images. After `make test-editors`: `python -m tests.editors.screenshots`."""

import json
import tempfile
from pathlib import Path

from tests.editors.code_server import running_chromium, running_code_server
from tests.editors.neovim import INIT_LUA
from tests.editors.programs import EDITORS, install_mindlint
from tests.editors.project import Project
from tests.editors.workbench import Workbench, opened_workbench

IMAGES = EDITORS.parent / "docs/images"

_INSTRUCTIONS = """\
# Working here

Đọc [hướng dẫn](docs/guide.md#instal) trước.

缓存的清理在 `src/cache.py:40`。
"""
_SETTINGS = {
    "editor.minimap.enabled": False,
    "breadcrumbs.enabled": False,
    "terminal.integrated.gpuAcceleration": "off",
    "terminal.integrated.stickyScroll.enabled": False,
}
_NEOVIM_LOOK = """\
vim.o.number = true
vim.o.termguicolors = true
vim.diagnostic.config({ virtual_lines = true })
-- Clears Neovim's remark that this terminal answers slowly.
vim.api.nvim_create_autocmd('LspAttach', { command = 'mode' })
"""


def shoot_vscode(window: Workbench) -> None:
    window.page.set_viewport_size({"width": 860, "height": 560})
    window.run("View: Close Primary Side Bar")
    window.wait_for_rules("ref/anchor", "ref/citation", "ref/link")
    window.page.locator(".squiggly-error").first.wait_for(state="attached")
    window.page.mouse.move(0, 0)
    window.page.screenshot(path=IMAGES / "vscode.png")


def shoot_neovim(window: Workbench, home: Path) -> None:
    """VS Code's terminal is the one terminal that a browser can photograph."""
    (home / "init.lua").write_text(INIT_LUA + _NEOVIM_LOOK, encoding="utf-8")
    window.page.set_viewport_size({"width": 980, "height": 980})
    window.run("Terminal: Create New Terminal")
    screen = window.page.locator(".terminal-wrapper.active .xterm-screen")
    screen.get_by_text("project").first.wait_for()
    window.page.keyboard.type("nvim -n -u ~/init.lua CLAUDE.md\n")
    screen.get_by_text("past the end").wait_for()
    window.page.keyboard.type(":lua vim.diagnostic.setqflist({ open = false })\n:copen 5\n")
    screen.get_by_text("api/AGENTS.md").wait_for()
    screen.screenshot(path=IMAGES / "neovim.png")


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home, project = Path(folder, "home"), Project(Path(folder, "project"))
        project.write("CLAUDE.md", _INSTRUCTIONS)
        project.write("api/AGENTS.md", "Follow [the style guide](../docs/style.md).\n")
        project.write(".vscode/settings.json", json.dumps(_SETTINGS))
        with running_code_server(home) as address, running_chromium() as browser:
            install_mindlint(home / "bin")
            with opened_workbench(browser, address, project.root, "CLAUDE.md") as window:
                shoot_vscode(window)
                shoot_neovim(window, home)


if __name__ == "__main__":
    main()
