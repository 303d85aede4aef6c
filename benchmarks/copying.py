"""Numbers and names through the translator.

Each of 20 sentences is given each of 20 numbers, and each of 20 others 30 names. All are
model-written, and no name occurs in the training pairs. A number is kept if its digits come back in
order, whatever stands between their groups, and a name if it comes back letter for letter. No
model was chosen on them.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from benchmarks.harness import Row

WITH_A_NUMBER = (
    "Ce livre a {} pages.",
    "Le billet coûte {} euros.",
    "Nous avons vendu {} voitures cette année.",
    "Il y a {} élèves dans cette école.",
    "Ma chambre porte le numéro {}.",
    "J'ai marché {} mètres ce matin.",
    "Elle a reçu {} lettres.",
    "Peux-tu me prêter {} dollars ?",
    "Le village compte {} habitants.",
    "Ouvrez votre livre à la page {}.",
    "J'habite au {} de cette rue.",
    "Cet arbre a {} ans.",
    "Ils ont attendu pendant {} minutes.",
    "Le bus {} va à la gare.",
    "Nous avons besoin de {} chaises.",
    "La réponse est {}.",
    "{} personnes sont venues au concert.",
    "Mon père a acheté {} bouteilles d'eau.",
    "Ce pont mesure {} mètres de long.",
    "J'ai pris {} photos pendant les vacances.",
)
NUMBERS = (
    *("3", "7", "9", "14", "27", "42", "58", "96", "103", "250", "365", "781", "999"),
    *("1200", "1987", "2027", "4563", "12 000", "38450", "2,5"),
)
WITH_A_NAME = (
    "Je m'appelle {}.",
    "{} est mon meilleur ami.",
    "J'ai vu {} hier soir.",
    "Où est {} ?",
    "Bonjour, {} !",
    "{} aime le chocolat.",
    "Connais-tu {} ?",
    "J'ai donné mon livre à {}.",
    "Ma sœur travaille avec {}.",
    "Pourquoi {} est-il en retard ?",
    "Nous attendons {} devant la gare.",
    "Ce cadeau est pour {}.",
    "{} et moi allons au cinéma.",
    "Dis à {} de m'appeler.",
    "Je pense que {} a raison.",
    "Merci beaucoup, {}.",
    "J'habite à {}.",
    "Le train pour {} part demain.",
    "Mon professeur s'appelle {}.",
    "{} ne parle pas français.",
)
NAMES = (
    *("Minjun", "Seoyeon", "Jihoon", "Haeun", "Gwangju", "Daejeon", "Park Jimin", "Xiaoling"),
    *("Haruto", "Nguyen", "Priya", "Rajesh", "Fatima", "Youssef", "Chinedu", "Amara", "Dmitri"),
    *("Katarzyna", "Giulia", "Alejandro", "Björn", "Siobhan", "Mathilde", "Thibault", "Océane"),
    *("Jean-Baptiste", "Dupont", "Toulouse", "Grenoble", "Valparaiso"),
)


def has_number(translation: str, number: str) -> bool:
    found = re.findall(r"\d+(?:[ ,.]\d+)*", translation)
    return re.sub(r"\D", "", number) in (re.sub(r"\D", "", each) for each in found)


def has_name(translation: str, name: str) -> bool:
    return bool(re.search(rf"\b{name}\b", translation))


def share_kept(
    translator: Any, frames: Sequence[str], items: Sequence[str], has: Callable[[str, str], bool]
) -> float:
    written = translator.translate([frame.format(item) for frame in frames for item in items])
    return float(np.mean([*map(has, written, [*items] * len(frames))]))


def measure() -> list[Row]:
    from course import seq2seq

    translator = seq2seq.pretrained("fra-eng")
    return [
        {
            "what": what,
            "sentences": len(frames) * len(items),
            "kept": f"{share_kept(translator, frames, items, has):.1%}",
        }
        for what, frames, items, has in (
            ("numbers", WITH_A_NUMBER, NUMBERS, has_number),
            ("unfamiliar names", WITH_A_NAME, NAMES, has_name),
        )
    ]
