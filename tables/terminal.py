"""Other people's text, made safe to print."""


def printable(text: str) -> str:
    """So that it can't move a terminal's cursor or forge a line."""
    return "".join(c if c.isprintable() else " " for c in text)
