"""action.yml: linted by actionlint, and its scripts run as a runner would run them."""

import json
import os
import re
import shutil
import sys

import pytest
import yaml

from tests.tools.programs import REPOSITORY, commit_all, find, git, manual_snippets, run, write

pytestmark = pytest.mark.tools

ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_text(encoding="utf-8"))
SCRIPTS = {step["id"]: step for step in ACTION["runs"]["steps"] if "run" in step}
ANNOTATION = "::error file=CLAUDE.md,line=3,endLine=3,col=15,endColumn=27,title=ref/path::src/queue.py does not exist"


def actionlint(root, workflows, code=0):
    """The manual's placeholder becomes a local action, whose metadata and inputs actionlint then checks too."""
    local = [workflow.replace("OWNER/mindlint@<commit>", "./") for workflow in workflows]
    write(root, {f".github/workflows/{number}.yml": workflow for number, workflow in enumerate(local)})
    shutil.copy(REPOSITORY / "action.yml", root)
    return run(find("actionlint"), "-no-color", cwd=root, code=code)


def test_the_manuals_workflows_pass_actionlint(project):
    assert actionlint(project, manual_snippets("# .github/workflows/")) == ""


def test_actionlint_reads_the_actions_inputs(project):
    misspelt = [workflow.replace("sarif-file:", "sarif:") for workflow in manual_snippets("# .github/workflows/")]
    assert 'input "sarif" is not defined in action "mindlint"' in actionlint(project, misspelt, code=1)


def test_the_steps_pass_actionlint(project):
    """actionlint does not look into a composite action's steps, so they are given to it as a workflow's."""
    inputs = {name: {"type": "string", **fields} for name, fields in ACTION["inputs"].items()}
    job = {
        "strategy": {"matrix": {"os": ["ubuntu-latest", "macos-latest", "windows-latest"]}},
        "runs-on": "${{ matrix.os }}",
        "steps": ACTION["runs"]["steps"],
    }
    workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"steps": job}}
    assert actionlint(project, [yaml.safe_dump(workflow)]) == ""


def test_no_expression_is_written_into_a_script():
    assert [name for name, step in SCRIPTS.items() if "${{" in step["run"]] == []


def run_step(name, workspace, context, env, code=0):
    def expanded(text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: context[match[1]], text)

    step = SCRIPTS[name]
    script = workspace.parent / f"{name}.sh"
    script.write_bytes(step["run"].encode())
    return run(
        *(find(step["shell"]), "--noprofile", "--norc", "-eo", "pipefail", script),
        cwd=workspace / expanded(step.get("working-directory", ".")),
        env=env | {key: expanded(value) for key, value in step["env"].items()},
        code=code,
    )


@pytest.fixture(scope="module")
def install_outputs(snapshot, tmp_path_factory):
    """Runs the install step, in a workspace whose own files bear the names of the modules that it starts."""
    temp = tmp_path_factory.mktemp("runner") / "a temp"
    workspace = temp / "workspace"
    write(workspace, dict.fromkeys(["venv.py", "pip.py"], "raise SystemExit('code from the workspace ran')\n"))
    env = {
        "RUNNER_TEMP": str(temp),
        "RUNNER_OS": {"win32": "Windows", "darwin": "macOS"}.get(sys.platform, "Linux"),
        "GITHUB_ACTION_PATH": str(snapshot),
        "GITHUB_OUTPUT": str(temp / "output"),
    }
    run_step("install", workspace, {"steps.python.outputs.python-path": sys.executable}, env)
    assert sorted(os.listdir(workspace)) == ["pip.py", "venv.py"]
    pairs = (line.split("=", 1) for line in (temp / "output").read_text(encoding="utf-8").splitlines())
    return {f"steps.install.outputs.{key}": value for key, value in pairs}


@pytest.fixture
def check(install_outputs):
    def check(workspace, inputs=None, code=0):
        defaults = {name: fields["default"] for name, fields in ACTION["inputs"].items()}
        given = {f"inputs.{name}": value for name, value in (defaults | (inputs or {})).items()}
        return run_step("check", workspace, install_outputs | given, {}, code)

    return check


@pytest.fixture
def broken(project):
    git(project, "rm", "src/queue.py")
    return commit_all(project)


def test_a_clean_project_passes(check, project):
    assert check(project) == "Checked 1 file: no findings.\n"


def test_a_finding_is_annotated_and_fails_the_step(check, broken):
    assert check(broken, code=1).startswith(ANNOTATION)


def test_the_repository_may_lie_in_a_folder(check, broken):
    assert check(broken.parent, {"working-directory": broken.name}, code=1).startswith(ANNOTATION)


def test_since_reports_only_what_is_new(check, broken):
    assert check(broken, {"since": "HEAD~"}, code=1).startswith(ANNOTATION)
    assert check(broken, {"since": "HEAD"}) == "Checked 1 file: no findings.\n"


def test_arguments_may_span_lines(check, broken):
    assert check(broken, {"args": "--strict\n--ignore ref/path\n"}) == "Checked 1 file: no findings.\n"


@pytest.mark.parametrize("word", ["*.md", "$HOME", "$(true)", "a;true"])
def test_the_shell_does_not_read_arguments(check, project, word):
    assert check(project, {"args": word}, code=2) == f"mindlint: {word} does not exist\n"


def test_sarif_is_written_though_the_step_fails(check, broken):
    assert check(broken, {"sarif-file": "the reports/mindlint.sarif"}, code=1).startswith(ANNOTATION)
    (report,) = json.loads((broken / "the reports/mindlint.sarif").read_bytes())["runs"]
    assert [result["ruleId"] for result in report["results"]] == ["ref/path"]


def test_a_broken_config_is_told_once(check, project):
    write(project, {"mindlint.toml": "al = true\n"})
    assert check(project, {"sarif-file": "mindlint.sarif"}, code=3).count("mindlint.toml") == 1
