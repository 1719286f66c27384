"""House rules named on a command line: a preset, or a JSON file."""

from pathlib import Path
from typing import Any

import msgspec

from tables.engine.presets import PRESETS
from tables.engine.rules import BadRules, Rules, parse_rules

MAX_RULES_BYTES = 100_000


def load_rules(preset_or_path: str) -> Rules:
    if preset := PRESETS.get(preset_or_path.lower()):
        return preset.rules
    try:
        with Path(preset_or_path).open(encoding="utf-8-sig") as file:
            text = file.read(MAX_RULES_BYTES + 1)
        if len(text) > MAX_RULES_BYTES:
            raise BadRules("a rules file may be 100 kB at most")
        return parse_rules(msgspec.json.decode(text, type=dict[str, Any]))
    except FileNotFoundError:
        presets = ", ".join(PRESETS)
        raise BadRules(f"{preset_or_path} is neither a file nor a preset ({presets})") from None
    except UnicodeDecodeError:
        raise BadRules(f"{preset_or_path}: not UTF-8 text; save it as UTF-8") from None
    except (OSError, msgspec.DecodeError, RecursionError, BadRules) as error:
        raise BadRules(f"{preset_or_path}: {error}") from None
