"""What the tagger sees of a word: the word, its ends, and its pattern of capitals and digits."""

from itertools import groupby

from course.pieces import tidy


def clues(word: str) -> list[str]:
    """Seven strings, each of which gets an embedding. A rare word's ending is seldom rare."""
    word = tidy(word)
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in word
    )
    pattern = "".join(kind for kind, _ in groupby(kinds))  # "Covid-19" gives "Xx-9"
    lower = word.lower()
    endings = [f"ends {lower[-count:]}" for count in (1, 2, 3, 4)]
    return [f"is {lower}", *endings, f"begins {lower[:3]}", f"looks {pattern}"]
