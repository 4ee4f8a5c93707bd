"""`mindlint context`: what each agent sees when it works at a path."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from mindlint.commands.locating import open_snapshot, say
from mindlint.commands.roots import within
from mindlint.db.redaction import without_secrets
from mindlint.db.snapshot import Snapshot
from mindlint.errors import UsageError
from mindlint.harnesses.registry import harnesses
from mindlint.harnesses.table import Harness
from mindlint.scope.loading import Loaded, loaded_files
from mindlint.scope.readers import is_in_use
from mindlint.system.root import relative_to
from mindlint.text.words import plural


def run(options: Namespace) -> int:
    if options.harness is not None and options.harness not in harnesses():
        raise UsageError(f"unknown harness `{options.harness}`; the known ones are {', '.join(harnesses())}")
    db = open_snapshot(options, [options.path] if options.path else [])
    path = _real_path(db, options.path)
    in_use = [harness for harness in harnesses().values() if is_in_use(db, harness)]
    chosen = [harnesses()[options.harness]] if options.harness else in_use
    loaded = [(harness, loaded_files(db, harness, path)) for harness in chosen]
    if options.format == "json":
        described = [{"name": harness.name, "files": list(map(_described, files))} for harness, files in loaded]
        print(json.dumps({"harnesses": described}, indent=2))
    elif not loaded:
        say("No harness is in use here. `--harness NAME` shows what one would load.")
    else:
        for line in [line for harness, files in loaded for line in ("", *_lines(harness, files))][1:]:
            say(line)
    return 0


def _real_path(db: Snapshot, given: str | None) -> str:
    """By default the current folder, or the root if that lies elsewhere."""
    if given is None:
        return relative_to(db.root, ".") or ""
    node = db.tree.find(within(db.root, given))
    if not node:
        raise UsageError(f"{given} does not exist")
    return node.path


def _described(file: Loaded) -> dict[str, Any]:
    cut = {"line": file.cut.line, "message": file.cut.message} if file.cut else None
    path, why = without_secrets(file.path), without_secrets(file.why)
    return {"path": path, "bytes": file.size, "when": file.when, "why": why, "cut": cut}


def _lines(harness: Harness, files: list[Loaded]) -> Iterator[str]:
    total = sum(file.size for file in files)
    size = "1 byte" if total == 1 else f"{total:,} bytes"
    yield f"{harness.title} ({harness.name}): {plural(len(files), 'file')}, {size}"
    size_width = max((len(f"{file.size:,}") for file in files), default=0)
    for file in files:
        yield f"  {file.when:<5}  {file.size:>{size_width},}  {file.path}  ({file.why})"
        if file.cut:
            yield f"{' ' * (size_width + 13)}line {file.cut.line}: {file.cut.message}"
