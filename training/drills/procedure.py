"""Tell a rule change that a dealer must learn from one that they needn't."""

from hashlib import sha256
from typing import Any

import msgspec

from tables.engine.rules import Rules

_NOT_PROCEDURE = ("decks", "seats", "min_bet", "max_bet")


def procedure_of(rules: Rules) -> str:
    """The same for any two rule sets that are dealt and paid alike."""
    ignored = {*_NOT_PROCEDURE, *(("split_on", "split_deal") if rules.max_hands == 1 else ())}
    defaults = Rules().as_dict()
    # Defaults are left out, so that a rule added in a later release voids nobody's pass.
    options: dict[str, Any] = {
        key: value
        for key, value in rules.as_dict().items()
        if key not in ignored and value != defaults[key]
    }
    options["side_bets"] = {name: terms.pays for name, terms in rules.side_bets.items()}
    return sha256(msgspec.json.encode(options, order="sorted")).hexdigest()[:16]
