"""What `update` and `review` say, as a person at the terminal reads it."""

from unittest.mock import patch


def updated(repo, *options):
    """The lines in which `update` says what it did, without the verdict below them."""
    result = repo.run("update", *options)
    assert result.status in (0, 1), result
    return [" ".join(line.split()) for line in result.out.partition("\n\n")[0].splitlines()]


def reviewed(repo, *replies, paths=()):
    """All that `review` shows, prompts included, until it ends or the replies do.

    A reply can be a function, to do something while the prompt waits.
    """
    waiting = list(replies)

    def type_in(prompt):
        print(prompt, end="")
        if not waiting:
            raise EOFError
        reply = waiting.pop(0)
        print(typed := reply() if callable(reply) else reply)
        return typed

    with patch("builtins.input", type_in):
        result = repo.run("review", *paths)
    assert (result.status, waiting) == (0, []), result
    return result.out
