"""The words of the generated phrasebook, in English, French and Korean. All are model-written."""

from typing import NamedTuple


class Noun(NamedTuple):
    english: str
    french: str
    gender: str  # "m" or "f", in French
    korean: str


class Adjective(NamedTuple):
    english: str
    french: str  # masculine, feminine and, if it differs, masculine before a vowel
    korean: str
    before: bool = False  # whether French puts it before the noun


class Verb(NamedTuple):
    english: str
    english_third: str
    french: str  # for je, tu, il and nous
    korean: str
    korean_stem: str
    objects: tuple[str, ...]  # the kinds of noun that it makes sense with


def _nouns(table: str) -> list[Noun]:
    return [Noun(*entry.split()) for entry in table.split(",")]


# "watch", "book" and "cook" are both nouns and verbs.
NOUNS = {
    "person": _nouns(
        "teacher professeur m 선생님, student étudiant m 학생, doctor médecin m 의사, "
        "nurse infirmière f 간호사, baker boulanger m 제빵사, "
        "friend ami m 친구, cook cuisinier m 요리사, actress actrice f 여배우, "
        "neighbour voisin m 이웃"
    ),
    "animal": _nouns(
        "puppy chiot m 강아지, cat chat m 고양이, bird oiseau m 새, horse cheval m 말, "
        "bear ours m 곰, turtle tortue f 거북이, rabbit lapin m 토끼, cow vache f 소"
    ),
    "thing": _nouns(
        "book livre m 책, watch montre f 시계, car voiture f 자동차, bag sac m 가방, "
        "computer ordinateur m 컴퓨터, scarf écharpe f 목도리, chair chaise f 의자"
    ),
    "food": _nouns(
        "egg œuf m 달걀, fish poisson m 생선, carrot carotte f 당근, onion oignon m 양파, "
        "tomato tomate f 토마토"
    ),
    "place": _nouns("room chambre f 방, hotel hôtel m 호텔, table table f 테이블"),
    # These take no article in English, and the definite one in French.
    "subject": _nouns(
        "AI IA f 인공지능, music musique f 음악, art art m 예술, history histoire f 역사, "
        "science science f 과학, law droit m 법, literature littérature f 문학"
    ),
}

_SMALL = Adjective("small", "petit petite", "작은", before=True)
_BIG = Adjective("big", "gros grosse", "큰", before=True)
_CUTE = Adjective("cute", "mignon mignonne", "귀여운")
_CLEVER = Adjective("clever", "intelligent intelligente", "똑똑한")
_COLOURS = [Adjective("black", "noir noire", "검은"), Adjective("white", "blanc blanche", "하얀")]
_BEAUTIFUL = Adjective("beautiful", "beau belle bel", "아름다운", before=True)
_NEW = Adjective("new", "nouveau nouvelle nouvel", "새로운", before=True)
ADJECTIVES = {
    "person": [_CUTE, _CLEVER, _NEW, Adjective("happy", "heureux heureuse", "행복한")],
    "animal": [_SMALL, _BIG, _CUTE, _CLEVER, _BEAUTIFUL, *_COLOURS],
    "thing": [_SMALL, _BIG, _NEW, _BEAUTIFUL, *_COLOURS, Adjective("red", "rouge rouge", "빨간")],
    "food": [_SMALL, _BIG, Adjective("fresh", "frais fraîche", "신선한")],
    "place": [_SMALL, _BEAUTIFUL, Adjective("expensive", "cher chère", "비싼")],
}

_LIVING = ("person", "animal")
VERBS = [
    Verb("love", "loves", "aime aimes aime aimons", "사랑한다", "사랑하", (*_LIVING, "subject")),
    Verb("hate", "hates", "déteste détestes déteste détestons", "싫어한다", "싫어하",
         (*_LIVING, "subject")),
    Verb("study", "studies", "étudie étudies étudie étudions", "공부한다", "공부하", ("subject",)),
    Verb("see", "sees", "vois vois voit voyons", "본다", "보", (*_LIVING, "thing", "food")),
    Verb("watch", "watches", "observe observes observe observons", "지켜본다", "지켜보", _LIVING),
    Verb("help", "helps", "aide aides aide aidons", "돕는다", "돕", _LIVING),
    Verb("draw", "draws", "dessine dessines dessine dessinons", "그린다", "그리",
         (*_LIVING, "thing")),
    Verb("buy", "buys", "achète achètes achète achetons", "산다", "사", ("thing", "food")),
    Verb("sell", "sells", "vends vends vend vendons", "판다", "팔", ("thing", "food")),
    Verb("cook", "cooks", "cuisine cuisines cuisine cuisinons", "요리한다", "요리하", ("food",)),
    Verb("book", "books", "réserve réserves réserve réservons", "예약한다", "예약하", ("place",)),
]  # fmt: skip

# English and its tag; French masculine, feminine, and each of them before a vowel; Korean.
DETERMINERS = [
    ("a", "DT", ("un ", "une ", "un ", "une "), ""),
    ("the", "DT", ("le ", "la ", "l'", "l'"), "그"),
    ("this", "DT", ("ce ", "cette ", "cet ", "cette "), "이"),
    ("my", "PRP$", ("mon ", "ma ", "mon ", "mon "), "내"),
    ("her", "PRP$", ("son ", "sa ", "son ", "son "), "그녀의"),
]
# English, French, Korean, and which of a verb's French forms follows.
PRONOUNS = [
    ("I", "je", "나", 0),
    ("you", "tu", "너", 1),
    ("he", "il", "그", 2),
    ("she", "elle", "그녀", 2),
    ("we", "nous", "우리", 3),
]
# English and its tag, French, Korean.
ADVERBS = [
    ("today", "NN", "aujourd'hui", "오늘"),
    ("here", "RB", "ici", "여기서"),
]
