"""The built .vsix in a real VS Code."""

import json
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.editors.code_server import running_chromium, running_code_server
from tests.editors.programs import MINDLINT, install_mindlint, wait_until
from tests.editors.project import AFTER_FIX_ALL, BEFORE_FIX_ALL, MENDED_LINK, MIND, OTHER_KINDS, notes
from tests.editors.workbench import opened_workbench

pytestmark = pytest.mark.editors

IN_THE_CITATION = (5, 26)


@pytest.fixture(scope="module")
def browser():
    with running_chromium() as running:
        yield running


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def address(home):
    with running_code_server(home) as running:
        yield running


@pytest.fixture
def environment(project):
    """The project's own mindlint. There is none on PATH."""
    return install_mindlint(project.root / ".venv/bin")


@pytest.fixture
def open_file(browser, address, project, environment):
    with ExitStack() as windows:
        yield lambda name: windows.enter_context(opened_workbench(browser, address, project.root, name))


def configure(project, settings):
    project.write(".vscode/settings.json", json.dumps(settings))


def counting_mindlint(script: Path) -> Path:
    """Writes a mindlint that adds a line to the returned file each time it starts."""
    starts = script.with_name("starts.log")
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(f'#!/bin/sh\necho started >> "{starts}"\nexec "{MINDLINT}" "$@"\n')
    script.chmod(0o755)
    starts.touch()
    return starts


def test_a_diagnostic_covers_its_text(open_file, project):
    window = open_file("CLAUDE.md")
    window.wait_for_rules("ref/anchor")
    window.select_problem("ref/anchor")
    window.type("HERE")
    window.wait_for_rules()
    window.save()
    assert project.read("CLAUDE.md") == notes("HERE")


def test_a_quick_fix_applies(open_file, project):
    window = open_file("CLAUDE.md")
    window.select_problem("ref/anchor")
    window.quick_fix("Link to #install")
    window.wait_for_rules()
    window.save()
    assert project.read("CLAUDE.md") == notes(MENDED_LINK)


def test_fix_all_applies_only_the_safe_fixes(open_file, project):
    project.write("AGENTS.md", BEFORE_FIX_ALL)
    window = open_file("AGENTS.md")
    window.wait_for_rules("ref/link", "ref/link", "ref/anchor")
    window.run("mindlint: Apply All Safe Fixes")
    window.save()
    assert project.read("AGENTS.md") == AFTER_FIX_ALL


def test_a_jump_lands_on_the_cited_line(open_file):
    window = open_file("CLAUDE.md")
    window.wait_for_rules("ref/anchor")
    window.go_to(*IN_THE_CITATION)
    window.press("F12")
    window.wait_for_tab("cache.py")
    window.wait_for_status("Ln 4,")


def test_a_new_pause_file_updates_the_open_mind_file(open_file, project):
    project.start_session()
    window = open_file(MIND)
    window.wait_for_rules("session/placeholder")
    project.pause(2)
    window.wait_for_rules("session/placeholder", "session/block-count")


@pytest.mark.parametrize(("name", "text", "rule"), OTHER_KINDS, ids=[name for name, _, _ in OTHER_KINDS])
def test_other_kinds_of_file_are_checked(open_file, project, name, text, rule):
    project.write(name, text)
    open_file(name).wait_for_rules(rule)


def test_an_untitled_buffer_is_checked(open_file):
    window = open_file("docs/guide.md")
    window.new_markdown_buffer()
    window.type("a\N{ZERO WIDTH SPACE}b")
    window.wait_for_rules("text/invisible")


def test_the_setting_comes_first_and_restart_starts_it_again(open_file, project):
    starts = counting_mindlint(project.root / "tools/mindlint")
    configure(project, {"mindlint.path": "tools/mindlint"})
    window = open_file("CLAUDE.md")
    window.wait_for_rules("ref/anchor")
    window.run("mindlint: Restart Server")
    wait_until(lambda: starts.read_text().count("started") == 2, "the second start")
    window.wait_for_rules("ref/anchor")


def test_a_wrong_setting_is_reported_and_can_be_mended(open_file, project):
    configure(project, {"mindlint.path": "gone/mindlint"})
    window = open_file("CLAUDE.md")
    window.notification('mindlint.path is "gone/mindlint"')
    configure(project, {})
    window.wait_for_rules("ref/anchor")


def test_a_missing_server_is_reported_and_then_found_on_path(open_file, environment, home, request):
    environment.unlink()
    window = open_file("CLAUDE.md")
    message = window.notification("mindlint was not found")
    assert "uv tool install /path/to/mindlint" in message.inner_text()
    request.addfinalizer(install_mindlint(home / "bin").unlink)
    message.get_by_role("button", name="Retry").click()
    window.wait_for_rules("ref/anchor")


def test_nothing_in_a_workspace_runs_until_it_is_trusted(browser, project, tmp_path_factory):
    in_environment = counting_mindlint(project.root / ".venv/bin/mindlint")
    in_setting = counting_mindlint(project.root / "tools/mindlint")
    configure(project, {"mindlint.path": str(project.root / "tools/mindlint")})
    with (
        running_code_server(tmp_path_factory.mktemp("home"), trust_all=False) as address,
        opened_workbench(browser, address, project.root, "CLAUDE.md") as window,
    ):
        window.notification("only once you trust the workspace")
        assert not in_environment.read_text()
        assert not in_setting.read_text()
        window.grant_trust()
        wait_until(in_setting.read_text, "the workspace's mindlint to start")
