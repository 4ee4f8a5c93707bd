"""Running the command line in this process."""

import contextlib
import io
import json
import sys
from typing import NamedTuple
from unittest import mock

from mindlint.commands.main import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def found(self):
        return self.json["diagnostics"]

    @property
    def rules(self):
        return sorted(diagnostic["rule"] for diagnostic in self.found)

    @property
    def words(self):
        return " ".join(f"{diagnostic['message']} {diagnostic['help']}" for diagnostic in self.found)

    def status(self, number):
        return self.json["checks"][number - 1]["status"]


def run(folder, *arguments, stdin=""):
    out, err = io.StringIO(), io.StringIO()
    stream = io.TextIOWrapper(io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode()))
    redirects = contextlib.redirect_stdout(out), contextlib.redirect_stderr(err)
    with contextlib.chdir(folder), redirects[0], redirects[1], mock.patch.object(sys, "stdin", stream):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as leaving:
            code = leaving.code
    assert "internal error" not in err.getvalue(), err.getvalue()
    return Outcome(code, out.getvalue(), err.getvalue())
