"""The rules that a round file has defined so far, by name."""

import re
from typing import Any

import msgspec

from tables.engine.rules import BadRules, Rules, parse_rules

MAX_NAMES = 200_000
MAX_DIFFERENT = 10_000

_RULES_TYPE = re.compile(rb'"type"\s*:\s*"rules"')
_NAME = re.compile(rb'"name"\s*:\s*"([^"]*)"')


class TooManyRules(Exception):
    pass


class RuleBook:
    def __init__(self, fallback: Rules | None) -> None:
        self._fallback = fallback
        # A broken definition is kept as its line number, so that its rounds get no other rules.
        self._named: dict[str, Rules | int] = {}
        # Some writers repeat the same rules under a new name before every round.
        self._shared: dict[bytes, Rules] = {}

    def __getitem__(self, name: str) -> Rules:
        rules = self._named.get(name, self._fallback)
        if isinstance(rules, Rules):
            return rules
        if rules:
            raise BadRules(f"its rules {name!r} on line {rules} couldn't be read")
        cause = f"no earlier line defines the rules {name!r}" if name else "it names no rules"
        raise BadRules(f"{cause}; add a rules record, or pass --rules")

    def define(self, name: str, line: bytes, number: int) -> None:
        self._reserve(name, number)
        options = msgspec.json.decode(line, type=dict[str, Any])
        content = msgspec.json.encode(options | {"name": ""})
        if content not in self._shared:
            if len(self._shared) == MAX_DIFFERENT:
                raise TooManyRules(f"the file has over {MAX_DIFFERENT:,} different rule sets")
            self._shared[content] = parse_rules(options)
        self._named[name] = self._shared[content]

    def note_unreadable(self, line: bytes, number: int) -> None:
        """If the line was meant to define rules, older ones of that name must not stand in."""
        if _RULES_TYPE.search(line) and (name := _NAME.search(line)):
            self._reserve(name[1][:800].decode(errors="replace"), number)

    def _reserve(self, name: str, number: int) -> None:
        self._named[name] = number
        if len(self._named) > MAX_NAMES:
            raise TooManyRules(f"the file names over {MAX_NAMES:,} rule sets")
