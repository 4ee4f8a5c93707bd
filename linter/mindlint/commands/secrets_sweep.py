"""`mindlint secrets-sweep`."""

from argparse import Namespace

from mindlint.commands.locating import open_project
from mindlint.commands.sessions import existing_session
from mindlint.engine.diagnostic import Report
from mindlint.engine.run import lint_files
from mindlint.engine.selection import Selection
from mindlint.output.formats import print_report
from mindlint.project.project import Focus
from mindlint.project.scope import is_binary
from mindlint.project.sessions import session_files


def run(options: Namespace) -> int:
    project = open_project(options).focused(Focus(options.session, whole_files=True))
    paths = [path for path in session_files(project, existing_session(project, options.session)) if not is_binary(path)]
    found = lint_files(project, Selection(project, ["secret"]), paths)
    report = Report([diagnostic for diagnostics in found for diagnostic in diagnostics], len(paths), {})
    print_report(report, options.format, project)
    return report.exit_code(strict=True)
