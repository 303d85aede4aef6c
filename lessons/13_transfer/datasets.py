"""Generated verdicts that only word order decides. The phrases are model-written."""

from itertools import product

from course.datasets import Reviews, Splits

_ASPECTS = ("the film", "the acting", "the story", "the ending", "the music", "the script")
_PATTERNS = (
    "{aspect} is {true}, not {false}",
    "{aspect} is not {false} but {true}",
    "they said {aspect} was {false} but it was {true}",
    "{aspect} was {true} although i expected it to be {false}",
)
_PRAISE = "good great excellent brilliant superb fantastic terrific wonderful outstanding marvelous"
_BLAME = "bad awful terrible horrible lousy atrocious poor dreadful abysmal appalling"


def order_decides() -> Splits[Reviews]:
    """Generated verdicts. Each has a twin of the other label, with the same words reordered.

    The adjectives of the three parts differ, so a model has to know words that it never trained on.
    """

    def part(adjectives: slice) -> Reviews:
        texts, labels = [], []
        choices = _PATTERNS, _ASPECTS, _PRAISE.split()[adjectives], _BLAME.split()[adjectives]
        for pattern, aspect, praise, blame in product(*choices):
            for label, (true, false) in enumerate([(blame, praise), (praise, blame)]):
                texts.append(pattern.format(aspect=aspect, true=true, false=false))
                labels.append(label)
        return Reviews(texts, labels, name="generated verdicts")

    return Splits(part(slice(6)), part(slice(6, 7)), part(slice(7, None)))
