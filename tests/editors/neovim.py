"""A headless Neovim, driven from outside as a user would drive it."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.editors.programs import EDITORS, PATIENCE, required, wait_until

# The two lines that docs/editors.md gives.
INIT_LUA = f"vim.opt.runtimepath:append([[{EDITORS / 'nvim'}]])\nvim.lsp.enable('mindlint')\n"

_DIAGNOSTICS = """vim.tbl_map(function(found)
  local lines = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
  return { source = found.source, rule = found.code, text = table.concat(lines, '\\n') }
end, vim.diagnostic.get(0))"""


class Neovim:
    def __init__(self, socket: Path) -> None:
        self._client = [required("nvim"), "--clean", "--headless", "--server", str(socket)]

    def evaluate(self, lua: str) -> Any:
        """The value of a Lua expression."""
        quoted = f"vim.json.encode(({lua}))".replace("'", "''")
        command = [*self._client, "--remote-expr", f"luaeval('{quoted}')"]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=PATIENCE)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def command(self, line: str) -> None:
        self.evaluate(f"vim.cmd([==[{line}]==])")

    def open(self, name: str) -> None:
        self.command(f"edit {name}")
        wait_until(lambda: self.evaluate("#vim.lsp.get_clients({ bufnr = 0 })"), f"the server to attach to {name}")

    def put_cursor_on(self, text: str) -> None:
        assert self.evaluate(f"vim.fn.search([==[\\V{text}]==], 'cw')")

    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.evaluate("vim.fn.getline(1, '$')"))

    def diagnostics(self) -> list[dict[str, str]]:
        """The source, the rule and the underlined text of each."""
        return self.evaluate(_DIAGNOSTICS)

    def quickfix_list(self) -> list[str]:
        """The file of each diagnostic in the project, as `vim.diagnostic.setqflist()` lists them."""
        self.command("lua vim.diagnostic.setqflist({ open = false })")
        return sorted(
            self.evaluate(
                "vim.tbl_map(function(row) return vim.fn.fnamemodify(vim.fn.bufname(row.bufnr), ':.') end, vim.fn.getqflist())"
            )
        )

    def messages(self) -> str:
        return self.evaluate("vim.fn.execute('messages')")

    def wait_for_rules(self, *rules: str) -> None:
        """Until the buffer has exactly these diagnostics."""
        wait_until(lambda: sorted(found["rule"] for found in self.diagnostics()) == sorted(rules), f"the rules {rules}")


@contextmanager
def running_neovim(folder: Path, environment: dict[str, str]) -> Iterator[Neovim]:
    home = Path(environment["HOME"])
    init, socket = home / "init.lua", home / "rpc"
    init.write_text(INIT_LUA, encoding="utf-8")
    command = [required("nvim"), "--headless", "-n", "-u", str(init), "--listen", str(socket)]
    with subprocess.Popen(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL) as process:
        try:
            wait_until(socket.exists, "Neovim to listen")
            neovim = Neovim(socket)
            wait_until(lambda: neovim.evaluate("vim.v.vim_did_enter"), "Neovim to start")
            yield neovim
        finally:
            process.terminate()
