"""``review``: the conversation. Each answer is saved before the next question is asked."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pytest_limits import gate
from pytest_limits.cli.terminal import say
from pytest_limits.edit.answers import Answer, owing, record
from pytest_limits.edit.twins import Twins
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import split
from pytest_limits.report.review import HELP, question, twin_lines
from pytest_limits.report.text import counted, summary
from pytest_limits.repository.project import Project
from pytest_limits.sweep.run import SweepOptions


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
        self.folders = [Path(os.path.realpath(path)) for path in paths]
        for path in paths:
            if not path.exists():
                raise LimitsError(f"{path}: no such file or folder")

    def owing(self) -> list[str]:
        return [
            address
            for address in owing(self.verdict.selection, self.verdict.loaded.inventory)
            if not self.folders
            or any(map((self.project.folder / split(address)[0]).is_relative_to, self.folders))
        ]

    def run(self) -> None:
        skipped: set[str] = set()
        if self.owing():
            say(HELP)
        while waiting := [address for address in self.owing() if address not in skipped]:
            address = waiting[0]
            skipped.add(address)
            twins = self.twins.of(address, self.verdict.loaded.inventory)
            say("", question(self.verdict, address, len(waiting), twins))
            while answer := _ask(
                twins, is_doubted=bool(self.verdict.loaded.inventory.limits[address].was)
            ):
                if self.save([address], answer):
                    self.offer(address, answer, twins)
                    break

    def offer(self, address: str, answer: Answer, twins: list[str]) -> None:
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


def _ask(twins: list[str], *, is_doubted: bool) -> Answer | None:
    while True:
        text = input("why> ").strip()
        command, _, rest = text.partition(" ")
        if text in ("", "/skip", "s"):
            return None
        if text in ("/quit", "q"):
            raise EOFError
        if is_doubted and text.lower() in ("y", "yes", "/confirm"):
            return Answer("confirm", "")
        if command in ("/not", "/comment"):
            if reason := rest.strip() or input("What is it, if no limit? ").strip():
                return Answer("exclude" if command == "/not" else "comment", reason)
        elif command == "/same" or text.isdecimal():
            match _chosen(text.removeprefix("/same").strip() or "1", twins):
                case [twin]:
                    return Answer("same_as", twin)
            say("That is not the number of one twin.")
        elif len(text) > 1 and not re.fullmatch(r"/\w*", command):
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
