"""The built .vsix in a real VS Code. A window takes seconds to open, so each test goes through several steps."""

import itertools
import json
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.editors.code_server import running_chromium, running_code_server
from tests.editors.programs import MINDLINT, install_mindlint, wait_until
from tests.editors.project import AFTER_FIX_ALL, BEFORE_FIX_ALL, MENDED_LINK, MIND, OTHER_KINDS, notes
from tests.editors.workbench import opened_workbench
from tests.support.sessions import EMPTY, HEADER, block

pytestmark = pytest.mark.editors

SETTINGS = ".vscode/settings.json"
PROBE, PROBES = ".claude/rules/probe.md", itertools.count()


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
    project.write(SETTINGS, json.dumps(settings))


def counting_mindlint(script: Path) -> Path:
    """Writes a mindlint that adds a line to the returned file each time it starts."""
    starts = script.with_name("starts.log")
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(f'#!/bin/sh\necho started >> "{starts}"\nexec "{MINDLINT}" "$@"\n')
    script.chmod(0o755)
    starts.touch()
    return starts


def write_until_shown(window, project, name, text, problem):
    """VS Code may start to watch some time after it opens, and what changes until then is never told."""

    def is_shown_after_a_write():
        project.write(name, text)
        return window.shows_problem(problem, within_seconds=3)

    wait_until(is_shown_after_a_write, f"the problem {problem}")


def wait_for_the_server(window, project):
    """The server answers in order. So once a later finding shows, any list that was going to open is open."""
    gone = f"gone-{next(PROBES)}.md"
    write_until_shown(window, project, PROBE, f"[a]({gone})\n", gone)


def wait_for_file_events(window, project):
    """The server's first run may find the first probe, but only an event can tell of the second."""
    for _ in range(2):
        wait_for_the_server(window, project)
    (project.root / PROBE).unlink()


def test_a_finding_is_underlined_explained_and_fixed(open_file, project):
    window = open_file("CLAUDE.md")
    wait_for_file_events(window, project)
    window.wait_for_rules("ref/anchor")
    window.select_problem("ref/anchor")
    window.type("HERE")
    window.wait_for_rules()
    window.save()
    assert project.read("CLAUDE.md") == notes("HERE")

    window.press("ControlOrMeta+z")
    window.select_problem("ref/anchor")
    window.quick_fix("Link to #install")
    window.wait_for_rules()
    window.run("File: Save All Files")
    wait_until(lambda: project.read("CLAUDE.md") == notes(MENDED_LINK), "the quick fix")

    project.write("AGENTS.md", BEFORE_FIX_ALL)
    window.wait_for_rules("ref/link", "ref/link", "ref/anchor")
    window.open("AGENTS.md")
    window.run("mindlint: Apply All Safe Fixes")
    window.save()
    assert project.read("AGENTS.md") == AFTER_FIX_ALL
    window.wait_for_rules("ref/anchor")
    window.run("mindlint: Apply All Safe Fixes")
    window.notification("mindlint has no safe fix for this file.")

    window.explain("ref/anchor")
    window.wait_for_tab("ref-anchor.md")


def test_a_citation_follows_its_code_on_save_only_once_that_is_saved(open_file, project):
    project.write("CLAUDE.md", "`evict` is at `src/cache.py:4`.\n")
    project.commit()
    configure(project, {"editor.codeActionsOnSave": {"source.fixAll.mindlint": "explicit"}})
    window = open_file("CLAUDE.md")
    wait_for_the_server(window, project)
    window.go_to(1, 20)
    window.press("F12")
    window.wait_for_tab("cache.py")
    window.wait_for_status("Ln 4,")
    window.go_to(1, 1)
    window.type("import os\n" * 10)
    window.wait_for_rules("ref/link", "ref/citation")

    def saved_with_one_more_line():
        window.open("CLAUDE.md")
        window.go_to(2, 1)
        window.type("More.\n")
        window.save()
        return project.read("CLAUDE.md")

    assert "`src/cache.py:4`" in saved_with_one_more_line()
    window.open("src/cache.py")
    window.save()
    assert "`src/cache.py:14`" in saved_with_one_more_line()


def test_a_closed_file_s_finding_shows_and_follows_the_disk_and_git(open_file, project):
    window = open_file("docs/guide.md")
    wait_for_file_events(window, project)
    window.wait_for_rules("ref/anchor")
    assert window.files_with_problems() == ["CLAUDE.md"]
    project.write("CLAUDE.md", "The queue is in `src/cache.py`.\n")
    project.commit()
    window.wait_for_rules()
    (project.root / "src/cache.py").rename(project.root / "src/store.py")
    window.wait_for_rules("ref/path")
    project.forget_history()
    window.wait_for_rules()
    project.write("pkg/AGENTS.md", "[a](gone.md)\n")
    window.wait_for_rules("ref/link")
    configure(project, {"mindlint.openFilesOnly": True})
    window.wait_for_rules()


def test_a_rename_mends_the_agent_files(open_file, project):
    project.mend()
    project.write("AGENTS.md", "See `docs/guide.md :: Install`, and [the cache](src/cache.py).\n")
    window = open_file("src/cache.py")
    wait_for_the_server(window, project)
    window.rename_in_explorer("store.py")
    window.confirm("mindlint")
    wait_until(lambda: "`src/store.py:4`" in project.read("CLAUDE.md"), "the mended citation")

    window.open("docs/guide.md")
    window.go_to(3, 6)
    window.rename_symbol("Set up")
    wait_until(lambda: "docs/guide.md#set-up" in project.read("CLAUDE.md"), "the mended anchor")

    window.open("AGENTS.md")
    window.rename_in_explorer("api/AGENTS.md")
    window.confirm("mindlint")
    moved, wanted = project.root / "api/AGENTS.md", "See `docs/guide.md :: Set up`, and [the cache](../src/store.py).\n"
    wait_until(lambda: moved.exists() and moved.read_text() == wanted, "the moved file's own link")
    window.wait_for_rules("ref/link")


def test_a_broken_config_pops_up_only_once_it_is_saved_and_stays_in_problems(open_file, project):
    project.write("mindlint.toml", "")
    window = open_file("mindlint.toml")
    window.wait_for_rules("ref/anchor")
    window.go_to(1, 1)
    window.type_key_by_key("exclud = 1")
    window.wait_for_rules("ref/anchor", "config")
    assert not window.page.locator(".notification-toast", has_text="mindlint").count()
    window.save()
    window.run("View: Close All Editors")
    window.wait_for_rules("ref/anchor", "config")
    window.notification("exclud").get_by_role("button", name="Open mindlint.toml").click()
    window.wait_for_tab("mindlint.toml")


def test_nothing_shows_twice_beside_the_built_in_markdown_support(open_file, project):
    project.start_session()
    project.write(MIND, HEADER + block(0))
    window = open_file(MIND)
    window.wait_for_rules("ref/anchor", "session/pointer")
    assert sum("MIND-0" in row for row in window.outline("MIND-0")) == 1
    window.go_to(2, 1)
    window.type_key_by_key("[b](../../../docs/guide.md#")
    wait_until(window.suggestions, "the anchors")
    assert [label.lstrip("#") for label in window.suggestions()] == ["guide", "install"]


SKILL, PACK = ".claude/skills/ship/SKILL.md", "prompts/a.md"
PROSE = {
    "README.md": ("‸\n", ["```"]),
    "CLAUDE.md": ("‸\n", ["Ping @test", "See `docs/steps.md` §1.", "```"]),
    SKILL: ("---\nname: ship\ndescription: Ships.\n---\n\n‸\n", ["Ping @test", "Ask P", "Run `te"]),
    PACK: ("## P1 First\n\n‸\n", ["Call search("]),
    MIND: (HEADER + block(0, d="- **Ngôn ngữ** [mới-nêu] ‸", e=EMPTY), ["viết bằng C#"]),
}


def test_enter_after_prose_only_ends_the_line(open_file, project):
    project.start_session()
    project.write("mindlint.toml", f"[[pack]]\nfiles = ['{PACK}', '{SKILL}']\nid = 'P\\d'\n")
    project.write("test.md", "")
    project.write("docs/steps.md", "## 1. Build\n\n### 1.1 Link\n")
    for name, (text, _) in PROSE.items():
        project.write(name, text.replace("‸", ""))
    configure(project, {"editor.autoClosingBrackets": "never", "editor.autoIndent": "none"})
    window = open_file("test.md")
    wait_for_the_server(window, project)
    for name, (text, lines) in PROSE.items():
        window.open(name)
        *above, before = text.partition("‸")[0].split("\n")
        window.go_to(len(above) + 1, len(before) + 1)
        for line in lines:
            window.type_key_by_key(line)
            wait_for_the_server(window, project)
            assert window.suggestions() == [], line
            window.press("Enter")
        window.save()
        assert project.read(name) == text.replace("‸", "".join(f"{line}\n" for line in lines))


def test_lists_open_where_they_help(open_file, project):
    project.start_session()
    (project.root / MIND).with_name("_pause-1.md").unlink()
    project.write(MIND, HEADER + "\n\n" + block(0, d="- **Tên** ", e=EMPTY))
    project.write("runs/r1/review.md", "")
    window = open_file(MIND)
    window.wait_for_rules("ref/anchor", "session/label")
    lines = project.read(MIND).split("\n")
    window.go_to(lines.index("- **Tên** ") + 1, 11)
    window.type_key_by_key("[")
    wait_until(window.suggestions, "the labels")
    window.type_key_by_key("dang")
    window.wait_for_suggestion("đang-cãi")
    window.press("Enter")
    window.type_key_by_key(" xem `runs/")
    for entry in ("r1/", "review.md"):
        window.wait_for_suggestion(entry)
        window.press("Enter")
    window.go_to(HEADER.count("\n") + 1, 1)
    window.type_key_by_key("##")
    window.wait_for_suggestion("## MIND-1")
    window.press("Enter")
    window.type("Xong.")
    window.save()
    assert "- **Tên** [đang-cãi] xem `runs/r1/review.md" in project.read(MIND)
    assert project.read(MIND).partition("### A")[2].split("\n")[2] == "Xong."

    window.select_problem("session/block-count")
    window.quick_fix("Create _pause-1.md")
    window.wait_for_rules("ref/anchor")


def test_other_kinds_of_file_are_checked(open_file, project):
    """With closed files left out, a finding shows only if the client has attached."""
    configure(project, {"mindlint.openFilesOnly": True})
    for name, text, _ in OTHER_KINDS:
        project.write(name, text)
    window = open_file("docs/guide.md")
    for name, _, rule in OTHER_KINDS:
        window.open(name)
        window.wait_for_rules(rule)
        window.run("View: Close All Editors")
        window.wait_for_rules()
    window.new_markdown_buffer()
    window.type("a\N{ZERO WIDTH SPACE}b")
    window.wait_for_rules("text/invisible")


def test_the_setting_comes_first_and_a_wrong_one_is_reported(open_file, project):
    starts = counting_mindlint(project.root / "tools/mindlint")
    configure(project, {"mindlint.path": "gone/mindlint"})
    window = open_file("CLAUDE.md")
    window.notification('mindlint.path is "gone/mindlint"')
    write_until_shown(window, project, SETTINGS, json.dumps({"mindlint.path": "tools/mindlint"}), "#instal")
    window.run("mindlint: Restart Server")
    wait_until(lambda: starts.read_text().count("started") == 2, "the second start")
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
