"""`mindlint secrets-sweep`."""

from argparse import Namespace

from mindlint.commands.locating import open_project
from mindlint.commands.sessions import existing_session
from mindlint.db.snapshot import Focus
from mindlint.engine.diagnostic import Report
from mindlint.engine.run import lint_files
from mindlint.engine.selection import Selection
from mindlint.output.formats import print_report
from mindlint.scope.files import is_session_text
from mindlint.scope.session_layout import session_files


def run(options: Namespace) -> int:
    project = open_project(options).focused(Focus(options.session, whole_files=True))
    project.settings.levels, project.settings.overrides = (
        {},
        [],
    )  # a sweep that the config could turn off would look clean
    paths = [
        path
        for path in session_files(project, existing_session(project, options.session))
        if is_session_text(project, path)
    ]
    found = lint_files(project, Selection(project, ["secret"]), paths)
    report = Report([diagnostic for diagnostics in found for diagnostic in diagnostics], len(paths), {})
    print_report(report, options.format, project)
    return report.exit_code(strict=True)
