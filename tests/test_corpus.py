import pytest

from tests.support.corpus import NAMES, build, expected, files_of, listing
from tests.support.running import run
from tests.support.saving import SAVED_AS


def check(repo, *arguments):
    return run(repo.root, "check", "--format", "json", *arguments).found


@pytest.mark.parametrize("name", NAMES)
def test_each_project_gives_its_expected_findings_cold_and_cached(name, tmp_path):
    repo = build(name, tmp_path / name)
    cold = check(repo, "--no-cache")
    assert listing(cold) == expected(name)
    assert check(repo) == check(repo) == cold


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("name", NAMES)
def test_the_way_a_file_was_saved_changes_no_finding(name, form, tmp_path):
    def places(lines):
        """NFD moves columns. A harness itself trips on a BOM before front matter."""
        return [(line.split(":")[:2], line.split()[1:]) for line in lines if "agent/frontmatter" not in line]

    repo = build(name, tmp_path / name, SAVED_AS[form])
    assert places(listing(check(repo))) == places(expected(name))


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("name", [name for name in NAMES if "faulty" in name])
def test_fixes_converge_and_leave_a_file_saved_as_it_was(name, form, tmp_path):
    plain, saved = build(name, tmp_path / "plain"), build(name, tmp_path / "saved", SAVED_AS[form])
    for repo in (plain, saved, saved):
        assert "lint/crash" not in {found["rule"] for found in check(repo, "--fix")}
    for path in files_of(name):
        text, data = plain.read(path), (saved.root / path).read_bytes()
        if form != "nfd":  # a fix writes composed text, at other offsets
            assert data == SAVED_AS[form](text), path
    assert not [found for found in check(saved) if found["fix"] and found["fix"]["safe"]]
