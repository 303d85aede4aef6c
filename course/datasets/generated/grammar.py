"""A small grammar that generates one sentence in English, French and Korean at once."""

import random
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from course.arguments import require_one_of
from course.datasets.generated import lexicon
from course.datasets.generated.lexicon import Adjective, Noun, Verb
from course.datasets.kinds.pairs import Pairs
from course.datasets.kinds.tagged import Tagged
from course.datasets.splitting import Splits

SENTENCES = 30_000
HELD_OUT = ("A cute puppy", "I love AI")  # always in the test split
NAME = "the generated phrasebook"
T = TypeVar("T")


class Phrase(NamedTuple):
    eng: str
    fra: str
    kor: str
    tags: str  # of the English words


def _join(*words: str) -> str:
    return " ".join(word for word in words if word)


def _starts_with_vowel(french: str) -> bool:
    return french[0] in "aeiouéœhI"  # each h in the lexicon is silent


def _elide(word: str, following: str) -> str:
    """ "je" and "aime" give "j'aime"."""
    elides = word in ("je", "ne") and _starts_with_vowel(following)
    return f"{word[:-1]}'{following}" if elides else f"{word} {following}"


def with_particle(word: str, after_consonant: str, after_vowel: str) -> str:
    # Unicode lists syllables with all 28 endings in turn, the one without a consonant first.
    return word + (after_consonant if (ord(word[-1]) - ord("가")) % 28 else after_vowel)


def noun_phrase(determiner: int, adjective: Adjective | None, noun: Noun) -> Phrase:
    article, tag, french_articles, korean_article = lexicon.DETERMINERS[determiner]
    english, french, korean, feminine = noun.english, noun.french, noun.korean, noun.gender == "f"
    if adjective:
        forms = adjective.french.split()
        special = len(forms) == 3 and not feminine and _starts_with_vowel(french)
        form = forms[2 if special else feminine]
        french = _join(form, french) if adjective.before else _join(french, form)
        english, korean = _join(adjective.english, english), _join(adjective.korean, korean)
    return Phrase(
        _join("an" if article == "a" and english[0] in "aeiou" else article, english),
        french_articles[feminine + 2 * _starts_with_vowel(french)] + french,
        _join(korean_article, korean),
        _join(tag, "JJ" if adjective else "", "NN"),
    )


def field_of_study(noun: Noun) -> Phrase:
    tag = "NNP" if noun.english.isupper() else "NN"
    return Phrase(noun.english, noun_phrase(1, None, noun).fra, noun.korean, tag)


def sentence(
    subject: Phrase, person: int, verb: Verb, thing: Phrase, negated: bool, adverb: Sequence[str]
) -> Phrase:
    third = person == 2
    english, tags = (verb.english_third, "VBZ") if third else (verb.english, "VBP")
    french, korean = verb.french.split()[person], verb.korean
    if negated:
        english, tags = f"{'does' if third else 'do'} not {verb.english}", f"{tags} RB VB"
        french, korean = f"{_elide('ne', french)} pas", f"{verb.korean_stem}지 않는다"
    topic, patient = with_particle(subject.kor, "은", "는"), with_particle(thing.kor, "을", "를")
    return Phrase(
        _join(subject.eng, english, thing.eng, adverb[0]),
        _join(_elide(subject.fra, french), thing.fra, adverb[2]),
        _join(topic, adverb[3], patient, korean),
        _join(subject.tags, tags, thing.tags, adverb[1]),
    )


@cache
def _phrases() -> tuple[list[Phrase], list[Phrase], list[Phrase]]:
    draw = random.Random(0).random  # Python promises that this draws alike in every release

    def pick(items: Sequence[T]) -> T:
        return items[int(draw() * len(items))]

    def any_of(kind: str, definite: bool = False) -> Phrase:
        if kind == "subject":
            return field_of_study(pick(lexicon.NOUNS[kind]))
        adjective = pick(lexicon.ADJECTIVES[kind]) if draw() < 0.6 else None
        determiner = pick(range(definite, len(lexicon.DETERMINERS)))
        return noun_phrase(determiner, adjective, pick(lexicon.NOUNS[kind]))

    def any_sentence() -> Phrase:
        subject, person = any_of("person"), 2
        if draw() < 0.6:
            *words, person = pick(lexicon.PRONOUNS)
            subject = Phrase._make([*words, "PRP"])
        verb, negated = pick(lexicon.VERBS), draw() < 0.25
        is_feeling = verb.english in ("love", "hate")  # felt neither "here" nor just "today"
        adverb = pick(lexicon.ADVERBS) if draw() < 0.3 and not is_feeling else [""] * 4
        # After a negation, French would turn "un" into "de".
        thing = any_of(pick(verb.objects), definite=negated)
        return sentence(subject, person, verb, thing, negated, adverb)

    found: dict[str, Phrase] = {}
    while len(found) < SENTENCES:
        made = any_of(pick([*lexicon.ADJECTIVES])) if draw() < 0.1 else any_sentence()
        english, french = (text[0].upper() + text[1:] for text in made[:2])
        found[english] = made._replace(eng=english, fra=french)
    held_out = [found.pop(english) for english in HELD_OUT]
    rest = sorted(found.values(), key=lambda _: draw())
    tenth = SENTENCES // 10
    return rest[: 8 * tenth], rest[8 * tenth : 9 * tenth], [*held_out, *rest[9 * tenth :]]


def phrasebook(languages: str = "fra-eng") -> Splits[Pairs]:
    """30,000 generated phrases, split 8:1:1, between any two of "eng", "fra" and "kor"."""
    codes = ("eng", "fra", "kor")
    require_one_of([f"{a}-{b}" for a in codes for b in codes if a != b], languages=languages)
    source, target = (codes.index(code) for code in languages.split("-"))
    parts = ([p[source] for p in part] for part in _phrases())
    others = ([p[target] for p in part] for part in _phrases())
    return Splits(*(Pairs(a, b, NAME) for a, b in zip(parts, others, strict=True)))


def tagged_phrasebook() -> Splits[Tagged]:
    """The phrasebook's English, with Penn Treebank tags."""
    parts = (
        zip(*((p.eng.split(), p.tags.split()) for p in part), strict=True) for part in _phrases()
    )
    return Splits(*(Tagged(words, tags, name=NAME) for words, tags in parts))
