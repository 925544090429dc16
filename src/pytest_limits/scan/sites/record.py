"""One file's sites and definitions, as the cache and the workers hand them on."""

import hashlib
import json
import sys
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum, auto
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

from pytest_limits.figures.traits import Trait
from pytest_limits.phrases import grouped
from pytest_limits.scan.sites.site import (
    Call,
    Definitions,
    Helper,
    Model,
    ModelField,
    Reader,
    Remark,
    Site,
    Span,
)
from pytest_limits.scan.sites.topics import topics_in

_DEFAULTS = [Site._field_defaults.get(name) for name in Site._fields]
_AFTER_CALL = Site._fields.index("call") + 1
_DIGEST_CHARS = 32  # NOT_A_LIMIT: 128 bits
packed = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode
_unpacked = json.JSONDecoder().raw_decode
# Most texts recur from file to file. Sharing them saves a sixth of a large run's memory.
_text: Callable[[Any], Any] = sys.intern
_texts = cache(lambda *texts: texts)


class _Field(IntEnum):
    """In the order of a record's line, after its digests."""

    COMMENTS = auto()
    REMARKS = auto()
    TOPICS = auto()
    NAMED = auto()
    LINES_AND_SCORES = auto()
    SPANS = auto()
    SITES = auto()
    DEFINITIONS = auto()


class Record:
    """One line of JSON fields. Each is unpacked only when it is asked for, and most never are."""

    def __init__(self, line: bytes) -> None:
        self.line = line

    @property
    def sites_digest(self) -> str:
        """Of all that it says of its sites, but for where in the file they stand."""
        return self.line[:_DIGEST_CHARS].decode()

    @property
    def meaning(self) -> str:
        """A digest of that and its definitions, which is all that a verdict depends on."""
        return self.line[: 2 * _DIGEST_CHARS].decode()

    @property
    def version(self) -> str:
        """A digest of all of it."""
        return self.line[: 3 * _DIGEST_CHARS].decode()  # NOT_A_LIMIT: there are three digests

    @classmethod
    def of(
        cls,
        sites: list[Site],
        spans: list[Sequence[Span]],
        scores: list[int],
        comments: list[tuple[int, str]],
        definitions: Definitions,
        remarks: Sequence[Remark] = (),
    ) -> Self:
        ordinals = {line: ordinal for ordinal, (line, _) in enumerate(comments, 1)}
        placeless = [
            trimmed(site._replace(line=0, comment=ordinals.get(site.comment, 0))) for site in sites
        ]
        lines = [site.line for site in sites]
        values = {
            _Field.COMMENTS: comments, _Field.REMARKS: remarks,
            _Field.TOPICS: topics_in(sites, definitions), _Field.NAMED: _named(sites),
            _Field.LINES_AND_SCORES: [lines, scores], _Field.SPANS: spans,
            _Field.SITES: placeless, _Field.DEFINITIONS: definitions,
        }  # fmt: skip
        *others, rows, defined = fields = [packed(values[field]) for field in _Field]
        said = [reason for _, reason in comments], [remark._replace(line=0) for remark in remarks]
        # Below `env.prefix = "APP_"`, the same read is one of another variable.
        has_prefix = any(reader.prefixes for reader in definitions.readers.values())
        of_sites = digest_of(rows, packed([scores, said, has_prefix and lines]))
        digests = of_sites + digest_of(defined) + digest_of(*others)
        return cls("\t".join([digests, *fields, "\n"]).encode())

    @cached_property
    def comments(self) -> list[tuple[int, str]]:
        """The line and the reason of each NOT_A_LIMIT comment."""
        return list(map(tuple, self._field(_Field.COMMENTS)))

    @property
    def topics(self) -> list[str]:
        return list(self._field(_Field.TOPICS))

    @cached_property
    def definitions(self) -> Definitions:
        plain = Definitions(*self._field(_Field.DEFINITIONS))
        return plain._replace(
            imports=_shared(plain.imports),
            functions=_shared(plain.functions),
            classes={_text(name): _texts(*bases) for name, bases in plain.classes.items()},
            helpers={name: Helper(*row) for name, row in plain.helpers.items()},
            readers={name: Reader(*row) for name, row in plain.readers.items()},
            models={name: _model(*row) for name, row in plain.models.items()},
        )

    @cached_property
    def sites(self) -> list[Site]:
        pairs = zip(self._field(_Field.SITES), self._field(_Field.LINES_AND_SCORES)[0], strict=True)
        return [self._site(row, line) for row, line in pairs]

    def _site(self, row: list[Any], line: int) -> Site:
        padded = row + _DEFAULTS[len(row) : _AFTER_CALL]
        symbol, _, shape, figure, traits, names, names_read, call, *rest = padded
        call, rest = call and Call(_text(call[0]), *call[1:]), list(map(_shared_if_empty, rest))
        site = Site(
            _text(symbol), line, _text(shape), _text(figure), traits, _texts(*names),
            _texts(*names_read), call, *rest,
        )  # fmt: skip
        return site._replace(comment=self.comments[site.comment - 1][0]) if site.comment else site

    @cached_property
    def scores(self) -> list[int]:
        """For each site, the sum of the weights of the evidence in its own file."""
        return list(self._field(_Field.LINES_AND_SCORES)[1])

    @cached_property
    def remarks(self) -> list[Remark]:
        return [Remark(*row) for row in self._field(_Field.REMARKS)]

    def spans_of(self, ordinal: int) -> list[Span]:
        """Where the site with this place in the record's order stands in the file."""
        return [Span(*numbers) for numbers in self._spans[ordinal]]

    @cached_property
    def _spans(self) -> Any:
        return self._field(_Field.SPANS)

    @cached_property
    def named_figures(self) -> Mapping[str, list[str]]:
        """Those whose value other code can read, by symbol."""
        return dict(self._field(_Field.NAMED))

    @cached_property
    def holders(self) -> dict[str, list[Site]]:
        """The sites that each name holds. A variable's name is ``function/variable``."""
        pairs = [(site.symbol, site) for site in self.sites if "/" not in site.symbol]
        held = (site for site in self.sites if site.held_as)
        pairs += (
            (site.held_as, site)
            for site in held
            if site.held_as != site.symbol or "/" in site.symbol
        )
        return dict(grouped(pairs))

    @cached_property
    def objects(self) -> set[str]:
        """The names of its schemas, limiters and checking functions that have a limit inside."""
        return {site.part_of for site in self.sites} - {""}

    def defines(self, symbol: str) -> bool:
        """Whether a name can lead to it."""
        defined = self.definitions
        return (
            symbol in defined.functions
            or symbol in defined.classes
            or symbol in self.holders
            or symbol in self.objects
            or symbol in defined.readers
            or symbol in defined.prefixes
        )

    def release(self, *kept: str) -> None:
        """Free what has been unpacked, except for these properties."""
        for name in vars(self).keys() - {"line", *kept}:
            delattr(self, name)

    def _field(self, field: _Field) -> Any:
        start = 0
        for _ in range(field):
            start = self.line.index(b"\t", start) + 1
        text = self.line[start : self.line.index(b"\t", start)]
        return [] if text == b"[]" else _unpacked(text.decode())[0]


def _shared(texts: Mapping[str, str]) -> dict[str, str]:
    return dict(zip(map(_text, texts), map(_text, texts.values()), strict=True))


def _shared_if_empty(field: Any) -> Any:
    return () if field == [] else field


def _model(options: Any, fields: Any, validated: list[str]) -> Model:
    return Model(options, {name: ModelField(*row) for name, row in fields.items()}, validated)


def _named(sites: Sequence[Site]) -> Mapping[str, list[str]]:
    held = (site for site in sites if site.held_as or "/" not in site.symbol)
    return grouped((site.symbol, site.figure) for site in held if not site.has(Trait.PASSING))


def trimmed(site: NamedTuple) -> list[Any]:
    """Without the defaults at its end, which most sites are made of."""
    row = list(site)
    for default in reversed(site._field_defaults.values()):
        if row[-1] != default:
            break
        row.pop()
    return row


def digest_of(*texts: str) -> str:
    return hashlib.sha256("\t".join(texts).encode()).hexdigest()[:_DIGEST_CHARS]
