"""``review``: the conversation. Each answer is saved before the next question is asked."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from pytest_limits import gate
from pytest_limits.amounts.restating import restates
from pytest_limits.cli.terminal import say, under
from pytest_limits.commands.listing import owing
from pytest_limits.commands.review.answers import Answer, record
from pytest_limits.commands.review.twins import twins_of
from pytest_limits.commands.saving import edit_and_save
from pytest_limits.defects.left_behind import Leftovers, left_behind_lines
from pytest_limits.errors import LimitsError
from pytest_limits.phrases import counted
from pytest_limits.render.excerpts import Excerpts
from pytest_limits.render.findings import changes_text, summary
from pytest_limits.render.review import HELP, question, twin_lines
from pytest_limits.repository.project import Project
from pytest_limits.resolve.debt import Debt
from pytest_limits.resolve.limit import Limit
from pytest_limits.scan.sweep.run import SweepOptions

_NO = ("n", "no", "none")
_EXCLUDING: dict[str, Literal["exclude", "comment"]] = {"/not": "exclude", "/comment": "comment"}


def review(project: Project, how: SweepOptions, paths: Sequence[Path]) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401 (gives input() line editing and history)
    session = _Session(project, how, paths)
    try:
        session.run()
    except (KeyboardInterrupt, EOFError):
        say("")
    left = counted(len(session.owing()), "entry owes", "entries owe")
    say(f"{counted(session.answered, 'answer')} saved. {left} a reason.", summary(session.verdict))


class _Session:
    def __init__(self, project: Project, how: SweepOptions, paths: Sequence[Path]) -> None:
        self.project, self.how = project, SweepOptions(how.use_cache)
        self.verdict = gate.check(project, how)
        self.answered = 0
        self.is_wanted = under(project, paths)

    def owing(self) -> list[Limit]:
        limits = owing(self.verdict.limits)
        return [limit for limit in limits if self.is_wanted(limit.sites[0].path)]

    def run(self) -> None:
        asked: set[str] = set()
        if total := len(self.owing()):
            say(HELP)
        while waiting := [limit for limit in self.owing() if limit.address not in asked]:
            asked.add(waiting[0].address)
            total = max(total, len(waiting))
            self.ask(waiting[0], f"{total - len(waiting) + 1:,} of {total:,}")

    def ask(self, limit: Limit, progress: str) -> None:
        excerpts, twins = Excerpts(self.verdict), twins_of(limit, self.verdict.limits)
        # What the answer y stands for.
        offered: Answer | None = Answer("confirm", "")
        comment = ""
        if limit.debt is not Debt.CONFIRMATION:
            comment = excerpts.comment_beside(limit.sites[0])
            offered = Answer("why", comment) if comment else None
        leftovers = Leftovers(self.verdict.project, self.verdict.limits, self.verdict.loaded)
        left = leftovers.of(limit, limit.entry.was if limit.entry else ())
        say("", *question(limit, excerpts, progress, twins, comment), *left_behind_lines(left))
        addresses = [twin.address for twin in twins]
        while answer := _answer(addresses, offered):
            if self.save([limit.address], answer):
                shared = Answer("same_as", limit.address) if answer.kind == "why" else answer
                self.share(shared, addresses)
                break

    def share(self, answer: Answer, twins: list[str]) -> None:
        """Let the same answer serve the twins that owe one too."""
        group = [twin for twin in map(self.verdict.limits.at, twins) if self.fits(answer, twin)]
        if not group:
            return
        say(*twin_lines(group))
        addresses = [twin.address for twin in group]
        prompt = "Also these? (all, their numbers, or Enter) "
        while (chosen := _chosen(input(prompt), addresses)) is None:
            say(f"Answer all, or numbers from 1 to {len(group)}, or press Enter for none.")
        if chosen:
            self.save(chosen, answer)

    def fits(self, answer: Answer, twin: Limit) -> bool:
        limits = self.verdict.limits
        if not twin.debt or answer.kind == "confirm" or twin.address == answer.text:
            return False
        return answer.kind != "same_as" or restates(twin, limits.at(answer.text), limits)

    def save(self, addresses: list[str], answer: Answer) -> bool:
        try:
            command = partial(record, addresses=addresses, answer=answer)
            changes, self.verdict = edit_and_save(self.project, self.how, command)
        except LimitsError as error:
            say(f"Not saved: {error}", f"Your answer was: {answer.text}")
            return False
        except KeyboardInterrupt:
            say("", f"This answer may not be saved: {answer.text}")
            raise
        say(*changes_text(changes))
        self.answered += len(addresses)
        return True


def _answer(twins: list[str], offered: Answer | None) -> Answer | None:
    """Ask until the reply is an answer. None skips the entry."""
    while (text := input("why> ").strip()) not in ("", "/skip", "s"):
        if text in ("/quit", "q"):
            raise EOFError
        if text.lower() in ("y", "yes"):
            answer = offered
        elif text.isdecimal() or re.fullmatch(r"/\w*", text.partition(" ")[0]):
            answer = _command(text, twins)
        else:
            answer = Answer("why", text) if len(text) > 1 and text.lower() not in _NO else None
        if answer:
            return answer
        say(HELP)
    return None


def _command(text: str, twins: list[str]) -> Answer | None:
    """A bare number stands for ``/same`` with that number."""
    command, _, rest = f"/same {text}".partition(" ") if text.isdecimal() else text.partition(" ")
    if command in _EXCLUDING:
        reason = rest.strip() or input("What is it, if no limit? ").strip()
        return Answer(_EXCLUDING[command], reason) if reason else None
    if command == "/same":
        match _chosen(rest.strip() or "1", twins):
            case [twin]:
                return Answer("same_as", twin)
        say("That is not the number of one twin.")
    return None


def _chosen(text: str, options: list[str]) -> list[str] | None:
    """None if the text is no choice among the options."""
    numbered = {str(number): option for number, option in enumerate(options, 1)}
    words = text.lower().replace(",", " ").split()
    if words in (["a"], ["all"], ["y"], ["yes"]):
        return options
    if text.lower().strip() in _NO:
        return []
    is_valid = all(word in numbered for word in words)
    return [numbered[word] for word in dict.fromkeys(words)] if is_valid else None
