from django import template

from tables.audit.mispays import over_or_short
from tables.engine import money

TALLEST_STACK = 20

register = template.Library()


@register.filter
def dollars(cents: int | None, unknown: str = "") -> str:
    return unknown if cents is None else money.dollars(cents)


register.filter(over_or_short)


@register.filter
def chip_face(cents: int) -> str:
    """A value short enough for the face of a chip."""
    if cents < 100:
        return f"{cents}¢"
    if cents % 100_000 == 0:
        return f"${cents // 100_000}K"
    return money.dollars(cents)


@register.filter
def times(height: int) -> range:
    return range(min(height, TALLEST_STACK))


@register.filter
def edge(percent: float | None) -> str:
    return "–" if percent is None else f"{percent:.2f}%".replace("-", "−")
