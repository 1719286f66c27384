"""Turn a decoder's complaint about a line into words for whoever wrote the file."""

import re
from typing import Any

import msgspec

from tables.engine.events import MAX_EVENTS
from tables.engine.money import MAX_CENTS, dollars
from tables.engine.rules import MAX_SEATS

_PLACE = re.compile(r"(?P<complaint>.*?)(?: - at `\$(?P<path>[^`]*)`)?", re.DOTALL)
_EVENT_PATH = re.compile(r"(?:\.events\[(?P<index>\d+)\])?(?:\.(?P<key>\w+))?")
_EXPECTED = {
    "card": "a card is a rank (A 2-9 T J Q K) and an optional suit (c d h s)",
    "cents": f"amounts are whole cents up to {dollars(MAX_CENTS)}, and a stake is at least 1 cent",
    "seat": f"write a whole number from 1 to {MAX_SEATS}",
    "hand": "hands are counted 1, 2, 3 and so on",
    "at": "write a time such as 2026-11-02T18:00:50Z",
    "events": f"a round is a list of at most {MAX_EVENTS:,} events",
    "type": "that type is unknown",
}


def cause_of(error: Exception, line: bytes, if_no_object: str) -> str:
    try:
        record = msgspec.json.decode(line.decode())
    except UnicodeDecodeError:
        return "not UTF-8 text; save it as UTF-8"
    except RecursionError:
        return "nested too deeply"
    except msgspec.DecodeError as broken:
        return f"not valid JSON: {str(broken).removeprefix('JSON is malformed: ')}"
    if not isinstance(record, dict):
        return if_no_object
    return _invalid_value(str(error), record)


def _invalid_value(message: str, record: dict[str, Any]) -> str:
    place = _PLACE.fullmatch(message)
    path = place and _EVENT_PATH.fullmatch(place["path"] or "")
    if not place or not path:
        return message[:200]
    complaint, key, where = place["complaint"][:200], path["key"], ""
    holder: Any = record
    try:
        if path["index"]:
            where = f"event {int(path['index']) + 1}: "
            holder = record["events"][int(path["index"])]
        if key is None:
            return where + complaint.replace("Object missing required field", "missing")
        value = msgspec.json.encode(holder[key]).decode()
    except LookupError, TypeError, RecursionError:  # a repeated key hid the value at fault
        return message[:200]
    if "matching regex" in complaint:
        complaint = "it holds a control character"
    return f"{where}{key} can't be {value:.80}: {_EXPECTED.get(key, complaint)}"
