from ontoenrich.shards.memos import WORTH_RECALLING, recalled


def test_only_new_arguments_and_new_contexts_are_worked_out(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOENRICH_CACHE", str(tmp_path))
    asked = []

    def letters(word):
        asked.append(word)
        return tuple(word)

    def work(words, context):
        asked.clear()
        assert recalled(letters, words, dict[str, tuple[str, ...]], lambda: context) == list(
            map(tuple, words)
        )
        return asked

    words = list(map(str, range(WORTH_RECALLING)))
    assert work(words, "one") == words
    assert work(["new", *reversed(words), "7"], "one") == ["new"]
    assert work(words, "another") == words
