"""Link a read to a field or a key by its name, where nothing shows what kind of object holds it.

That is how a program reads most of its settings: ``get_settings().max_rows``, ``plan.max_seats``,
``app.config["MAX_ROWS"]``, ``parser.getint("server", "max_jobs")``.
"""

import posixpath

from pytest_limits.figures import words
from pytest_limits.figures.names import ends_in, may_name_a_limit, says, words_of
from pytest_limits.figures.traits import Trait
from pytest_limits.phrases import grouped
from pytest_limits.resolve.link.names import RECEIVERS, Names, Target
from pytest_limits.scan.readers.language import CONFIG, language_of
from pytest_limits.scan.sites.objects import is_check
from pytest_limits.scan.sites.site import OPTIONS, ZONE
from pytest_limits.scan.sites.topics import Topic, field_name


class Namesakes:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._named = names.records.cache(self._find_named)

    def of(self, path: str, symbol: str, written: str) -> list[Target]:
        """Those whose class, keys and file are most like what holds it, and then the nearest."""
        *holders, name = written.lstrip("?").split(".")
        is_setting = any(says(holder, words.SETTINGS) for holder in holders)
        if holders == [ZONE]:
            records, language = self._names.records, language_of(path)
            files = records.offering(Topic.ZONE, written)
            kin = (file for file in files if language_of(file) is language)
            return [Target(file, written) for file in kin if written in records[file].objects]
        if ends_in("".join(holders[-1:]), words.OPTIONS) and (options := self._options(path, name)):
            return options
        if holders and is_check(name) and (checks := self._checking_method(path, holders[0], name)):
            return checks
        is_distinctive = self._is_distinctive(path, holders, name)
        if not (is_setting or is_distinctive) or not self._named(name):
            return []
        if (
            self._names.resolve(path, symbol, written.rpartition(".")[0])
            and holders[-1][0].isupper()
        ):
            return []  # Its class is known, and has no such field.
        targets = [target for target in self._named(name) if _fits(path, target, is_setting)]
        said = {word for holder in holders for word in words_of(holder)}
        ranked = grouped((_likeness(path, said, target), target) for target in targets)
        best = max(ranked, default=(0, False, 0))
        return ranked[best] if is_distinctive or best[0] or best[1] else []

    def _options(self, path: str, name: str) -> list[Target]:
        """``args.timeout`` is the ``--timeout`` of its own file. A longer name may be another's."""
        options = [one for one in self._named(name) if one.symbol == f"{OPTIONS}.{name}"]
        own = [option for option in options if option.path == path]
        fitting = [option for option in options if _fits(path, option, is_setting=False)]
        return own or (fitting if words_of(name)[1:] else [])

    def _checking_method(self, path: str, receiver: str, name: str) -> list[Target]:
        """``profile.can_send_sms()``, if one class of the project has a method of that name."""
        if (
            not words_of(name)[1:]
            or receiver in RECEIVERS
            or self._names.is_foreign(path, receiver)
        ):
            return []
        match self._names.methods(name, path.endswith(".py")):
            case [method] if method.symbol in self._names.records[method.path].objects:
                return [method]
        return []

    def _is_distinctive(self, path: str, holders: list[str], name: str) -> bool:
        """Too many things have a ``timeout``, and what another project holds is its own."""
        if not holders or holders[-1] in RECEIVERS or self._names.is_foreign(path, holders[0]):
            return False
        return len(words_of(name)) > 1 and may_name_a_limit(name)

    def _find_named(self, name: str) -> list[Target]:
        """A variable of the environment is left out, since the code that reads it has a site."""
        records = self._names.records
        return [
            Target(path, symbol)
            for path in records.offering(Topic.FIELD, name)
            for symbol, sites in records[path].holders.items()
            if "/" not in symbol and field_name(symbol) == name and not sites[0].has(Trait.VARIABLE)
        ]


def _fits(path: str, target: Target, is_setting: bool) -> bool:
    """Only settings are read from a file of configuration, or from a whole module."""
    if language_of(target.path) is CONFIG:
        return is_setting
    is_loose = "." not in target.symbol
    is_offered = not is_loose or (is_setting and says(target.path, words.SETTINGS))
    return is_offered and language_of(target.path) is language_of(path)


def _likeness(path: str, said: set[str], target: Target) -> tuple[int, bool, int]:
    own = {*words_of(target.symbol.rpartition(".")[0]), *words_of(posixpath.basename(target.path))}
    are_settings = not said.isdisjoint(words.SETTINGS) and not own.isdisjoint(words.SETTINGS)
    shared = posixpath.commonprefix([path.split("/"), target.path.split("/")])
    is_file = language_of(target.path) is CONFIG
    return len(own & said - words.SETTINGS), are_settings or is_file, len(shared)
