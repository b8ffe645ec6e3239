"""Names from outside, made safe to show."""


def printable(name: str) -> str:
    """A file's name, without characters that would break a line or steer the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in name)
