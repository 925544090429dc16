"""``review``: the conversation. Each answer is saved before the next question is asked."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pytest_limits import gate
from pytest_limits.cli.terminal import say, under
from pytest_limits.compare.backlog import owing
from pytest_limits.edit.answers import Answer, record
from pytest_limits.edit.twins import Twins
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import split
from pytest_limits.render.excerpts import Excerpts
from pytest_limits.render.review import HELP, question, twin_lines
from pytest_limits.render.text import counted, summary
from pytest_limits.repository.project import Project
from pytest_limits.scan.sweep.run import SweepOptions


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
        self.twins = Twins(self.verdict.selection)
        self.answered = 0
        self.is_wanted = under(project, paths)

    def owing(self) -> list[str]:
        found = owing(self.verdict.selection, self.verdict.loaded.inventory)
        return [address for address in found if self.is_wanted(split(address)[0])]

    def run(self) -> None:
        asked: set[str] = set()
        if total := len(self.owing()):
            say(HELP)
        while waiting := [address for address in self.owing() if address not in asked]:
            asked.add(address := waiting[0])
            total = max(total, len(waiting))
            twins = self.twins.of(address, self.verdict.loaded.inventory)
            offered = self.offered(address)
            progress = f"{total - len(waiting) + 1:,} of {total:,}"
            say(
                "",
                question(self.verdict, address, progress, twins, offered.text if offered else ""),
            )
            while answer := _ask(twins, offered):
                if self.save([address], answer):
                    self.share(address, answer, twins)
                    break

    def offered(self, address: str) -> Answer | None:
        """What the answer y stands for."""
        if self.verdict.loaded.inventory.limits[address].was:
            return Answer("confirm", "")
        selection = self.verdict.selection
        comment = Excerpts(self.project, selection).comment_beside(selection.limits[address][0])
        return Answer("why", comment) if comment else None

    def share(self, address: str, answer: Answer, twins: list[str]) -> None:
        """Let the same answer serve the twins that owe one too."""
        if answer.kind == "confirm":
            return
        inventory = self.verdict.loaded.inventory
        waiting = set(owing(self.verdict.selection, inventory))
        if answer.kind == "why":
            answer = Answer("same_as", address)
        group = [twin for twin in twins if twin in waiting and twin != answer.text]
        if answer.kind == "same_as":
            group = [twin for twin in group if self.twins.restates(twin, answer.text, inventory)]
        if not group:
            return
        say(*twin_lines(self.verdict, group))
        while (
            chosen := _chosen(input("Also these? (all, their numbers, or Enter) "), group)
        ) is None:
            say(f"Answer all, or numbers from 1 to {len(group)}, or press Enter for none.")
        if chosen:
            self.save(chosen, answer)

    def save(self, addresses: list[str], answer: Answer) -> bool:
        try:
            self.verdict = record(self.project, self.how, addresses, answer)
        except LimitsError as error:
            say(f"Not saved: {error}", f"Your answer was: {answer.text}")
            return False
        except KeyboardInterrupt:
            say("", f"This answer may not be saved: {answer.text}")
            raise
        self.answered += len(addresses)
        return True


def _ask(twins: list[str], offered: Answer | None) -> Answer | None:
    while True:
        text = input("why> ").strip()
        command, _, rest = text.partition(" ")
        if text in ("", "/skip", "s"):
            return None
        if text in ("/quit", "q"):
            raise EOFError
        if offered and text.lower() in ("y", "yes"):
            return offered
        if command in ("/not", "/comment"):
            if reason := rest.strip() or input("What is it, if no limit? ").strip():
                return Answer("exclude" if command == "/not" else "comment", reason)
        elif command == "/same" or text.isdecimal():
            match _chosen(text.removeprefix("/same").strip() or "1", twins):
                case [twin]:
                    return Answer("same_as", twin)
            say("That is not the number of one twin.")
        elif len(text) > 1 and text.lower() != "yes" and not re.fullmatch(r"/\w*", command):
            return Answer("why", text)
        else:
            say(HELP)


def _chosen(text: str, options: list[str]) -> list[str] | None:
    """None if the text is no choice among the options."""
    numbered = {str(number): option for number, option in enumerate(options, 1)}
    words = text.lower().replace(",", " ").split()
    if words in (["a"], ["all"], ["y"], ["yes"]):
        return options
    if words in (["n"], ["no"], ["none"]):
        return []
    is_valid = all(word in numbered for word in words)
    return [numbered[word] for word in dict.fromkeys(words)] if is_valid else None
