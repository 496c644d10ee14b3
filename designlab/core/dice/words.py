"""Dice notation in words, so that a designer can see how it was read."""

from dataclasses import dataclass

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PASSING = {
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
    "=": "exactly {}",
}
_JOINERS = {"+": ", plus ", "-": ", minus ", "*": ", multiplied by "}


@dataclass(frozen=True)
class Doubt:
    """Why an expression may not mean what its writer did, and whole expressions that might."""

    text: str
    offers: tuple[str, ...] = ()


def passing(sign: str, target: int) -> str:
    return _PASSING[sign].format(target)


def grouped(words: str) -> str:
    """In brackets, if it has several parts."""
    return f"[{words}]" if ", " in words else words


def joined_words(left: str, sign: str, right: str) -> str:
    is_open = left.endswith("else 0") or (sign == "*" and ", " in left)
    return (f"[{left}]" if is_open else left) + _JOINERS[sign] + grouped(right)


def pool_words(
    count: int, faces: range, keep: tuple[str, int] | None, explodes: bool, passes: str
) -> str:
    """Some like dice. `keep` is an end and a number, and `passes` the faces to count, if any."""
    number = _NUMBERS[count - 1] if count <= len(_NUMBERS) else f"{count} separate"
    kind = "Fudge" if faces[0] < 0 else f"{len(faces)}-sided"
    dice = f"{number} {kind} {'die' if count == 1 else 'dice'}"
    asides = []
    if explodes:
        then = "gives another die to count" if passes else "is rolled again and added"
        asides.append(f"each {faces[-1]} {then}")
    if keep and keep[1] < count:
        ends = ("highest", "lowest") if keep[0] == "h" else ("lowest", "highest")
        asides.append(f"keep the {ends[0]} {keep[1]} and drop the {ends[1]} {count - keep[1]}")
    aside = f" ({'; '.join(asides)})" if asides else ""
    if not passes:
        return dice + aside if count == 1 else f"the total of {dice}{aside}"
    if count == 1 and not explodes:
        return f"1 if {dice} shows {passes}, else 0"
    return f"the count of dice that show {passes} among {dice}{aside}"
