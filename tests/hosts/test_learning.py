"""The weekly line."""


def test_learning_is_suggested_once_corrections_gather_and_not_again_that_week(chat_in):
    def is_suggested():
        chat = chat_in()
        chat.start()
        return "memvet learn" in chat.output.get("systemMessage", "")

    def correct():
        for text in ("uv, not pip", "leave the fixtures alone"):
            chat_in().say(text)

    assert not is_suggested()
    correct()
    assert is_suggested()
    correct()
    assert not is_suggested()


def test_an_agent_may_not_run_learn_itself(chat):
    assert chat.run("memvet learn --all --json")
