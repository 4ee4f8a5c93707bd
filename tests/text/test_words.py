from mindlint.text.words import Words


def test_the_last_word_is_found_when_it_came_earlier_too():
    assert Words(["write"]).last_start("write it, rewrite it, then write x") == 27
