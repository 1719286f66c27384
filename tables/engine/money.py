"""Money as whole cents: showing it, reading it as people type it, and rounding it to chips."""

import re
import unicodedata

MAX_CENTS = 10_000_000_000

_SIGNED = re.compile(r"\$? ?\((?P<bracketed>.*)\)|\$? ?(?P<sign>[-−+]?)(?P<plain>.*)", re.DOTALL)
_AMOUNT = re.compile(
    r"""
    (?P<dollars> \d* | [1-9]\d{0,2} (?P<group>[,.'’ ]) \d{3} (?: (?P=group) \d{3} )* )
    (?: (?!(?P=group)) [.,] (?P<cents>\d{0,2}) )?
    """,
    re.VERBOSE | re.ASCII,
)


class NotAnAmount(ValueError):
    pass


def dollars(cents: int) -> str:
    """
    >>> dollars(125000), dollars(-3750)
    ('$1,250', '−$37.50')
    """
    whole, part = divmod(abs(cents), 100)
    sign = "−" if cents < 0 else ""
    return f"{sign}${whole:,}.{part:02}" if part else f"{sign}${whole:,}"


def parse_dollars(text: str) -> int:
    """Read an amount in any common spelling, and refuse one that could mean two things.

    >>> [parse_dollars(text) for text in ("$37.50", "37.5", "37,50", "1.250,00", "(25)")]
    [3750, 3750, 3750, 125000, -2500]
    """
    typed = unicodedata.normalize("NFKC", text).strip()
    if len(typed) > 30:
        raise NotAnAmount("That is too long to be an amount.")
    signed = _SIGNED.fullmatch(typed)
    assert signed, "the second branch matches any text"
    amount = _AMOUNT.fullmatch((signed["bracketed"] or signed["plain"] or "").strip("$ "))
    if not amount or not (amount["dollars"] or amount["cents"]):
        raise NotAnAmount(f"“{typed}” isn't an amount. Type dollars, such as 37.50.")
    whole = re.sub(r"\D", "", amount["dollars"])
    if amount["dollars"].count(".") == 1 and amount["cents"] is None:
        raise NotAnAmount(f"“{typed}” could mean two amounts. Type {whole}, or two decimals.")
    cents = int(whole or 0) * 100 + int((amount["cents"] or "").ljust(2, "0"))
    if cents > MAX_CENTS:
        raise NotAnAmount(f"Amounts go up to {dollars(MAX_CENTS)}.")
    return -cents if signed["bracketed"] or signed["sign"] in ("-", "−") else cents


def to_chips(numerator: int, denominator: int, chip: int, *, up: bool) -> int:
    """A fraction of cents, rounded to a multiple of `chip`.

    >>> to_chips(750 * 3, 2, 50, up=False), to_chips(750 * 3, 2, 50, up=True)
    (1100, 1150)
    """
    chips, remainder = divmod(numerator, denominator * chip)
    return (chips + 1 if up and remainder else chips) * chip
