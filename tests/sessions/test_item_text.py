import pytest

from mindlint.config.vocabulary import Vocabulary
from mindlint.sessions.item_text import label_of, name_key, name_of
from mindlint.sessions.mind import Mind
from mindlint.syntax.document import Document
from tests.support.sessions import block


@pytest.mark.parametrize(
    ("d", "name", "label"),
    [
        ("- **Kênh:** [Treo-chờ-anh] Zalo hay **email**?", "Kênh", "treo-chờ-anh"),
        ("- [ ] **[gần-chốt]** Tên lệnh: ngắn", "Tên lệnh", "gần-chốt"),
        ("- **Cỡ (mới-nêu)** 64", "Cỡ", "mới-nêu"),
        ("- Nâng lên Node 22.1 — sau Tết `đang-cãi`", "Nâng lên Node 22.1", "đang-cãi"),
        ("- Về kho, có gộp\n  không? {mới-nêu}", "Về kho, có gộp không", "mới-nêu"),
        ("- glob `a/**/b/**/c` [just-raised]", "glob `a/**/b/**/c`", "just-raised"),
        ("| # | ý | nhãn |\n|---|---|---|\n| 1 | Cache | settled |", "Cache", "settled"),
        ("- **Cache** not settled yet, waiting-on-owner", "Cache", "waiting-on-owner"),
        ("- **Cache** [nearly-settled] the size is (settled)", "Cache", "nearly-settled"),
        ("- **Cache** [settled] was waiting-on-owner", "Cache", "settled"),
        ("- **Cỡ** [treo-chờ-anh] → [đã-chốt]", "Cỡ", "đã-chốt"),
        ("- **Cỡ** [đã-chốt] phần đọc, [treo-chờ-anh] phần ghi", "Cỡ", "treo-chờ-anh"),
        ("- Dust has settled on it", "Dust has settled on it", None),
    ],
)
def test_an_items_name_and_label(d, name, label):
    mind, vocabulary = Mind(Document(block(0, d=d))), Vocabulary({})
    (item,) = mind.items(mind.blocks[0], "D", vocabulary)
    assert (name_of(mind, item, vocabulary), label_of(mind, item, vocabulary)) == (name, label)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [("Khoá `API`", "KHÓA  api?", True), ("Giá bán", "Giá bàn", False), ("C#", "C++", False)],
)
def test_which_spellings_are_one_name(one, other, is_same):
    assert (name_key(one) == name_key(other)) == is_same
