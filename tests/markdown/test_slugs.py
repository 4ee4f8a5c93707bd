import pytest

from mindlint.markdown.headings import Slugger


@pytest.mark.parametrize(
    ("title", "slug"),
    [
        ("Thứ tự & phụ thuộc", "thứ-tự--phụ-thuộc"),
        ("部署：步骤（一）", "部署步骤一"),
        ("🚢 a_b-c O(n²) Ⅳ ⓐ", "-a_b-c-on-ⅳ-ⓐ"),
        ("⚙\ufe0f x\u00a0y", "\ufe0f-xy"),
    ],
)
def test_what_github_keeps(title, slug):
    assert Slugger().slug(title) == slug


def test_repeats_are_numbered_until_free():
    slugger = Slugger()
    assert [slugger.slug(title) for title in ("a", "a 1", "a", "a", "a-1")] == ["a", "a-1", "a-2", "a-3", "a-1-1"]
