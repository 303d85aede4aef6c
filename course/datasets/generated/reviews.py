"""Generated Korean reviews. The phrases are model-written."""

from itertools import product

from course.datasets.kinds.reviews import Reviews
from course.datasets.splitting import Splits, split

_OPENINGS = ("", "솔직히 ", "어제 봤는데 ", "친구랑 봤는데 ", "개인적으로 ", "다시 봐도 ")
_SUBJECTS = ("영화가", "연기가", "이야기가", "결말이", "음악이", "연출이", "대사가", "첫 장면이")
_DEGREES = ("", "정말 ", "너무 ", "참 ", "생각보다 ")
_VERDICTS = (
    ("재미없어요", "지루해요", "별로예요", "실망스러웠다", "엉망이다", "좋지 않았다", "아쉽네요"),
    ("재미있어요", "좋아요", "최고예요", "감동적이었다", "훌륭하다", "지루하지 않았다", "멋지네요"),
)


def generated_korean_reviews() -> Splits[Reviews]:
    """3,360 one-line Korean reviews built from a few phrases. Far easier than real ones."""
    texts, labels = [], []
    for label, verdicts in enumerate(_VERDICTS):
        for opening, subject, degree, verdict in product(_OPENINGS, _SUBJECTS, _DEGREES, verdicts):
            texts.append(f"{opening}{subject} {degree}{verdict}")
            labels.append(label)
    return split(Reviews(texts, labels, name="generated Korean reviews"), test=0.2)
