# %% [markdown]
r"""
# 14 · Bias in word vectors

Word vectors learn from what people write, and people write stereotypes. A system that ranks job applications with such vectors could act on them, without anybody having meant it to. **Can we measure a stereotype in a table of numbers, and does removing it from the measure remove it from the table?**

After this lesson you will be able to

- read a striking analogy with the right suspicion;
- find a direction for gender, and measure **bias** (편향) along it in two ways;
- neutralise and equalise vectors, and test what remains.

"Bias" here is an unwanted association, and not the $b$ of a layer. We treat gender as two groups of words because the method does. That is a limit of the method, and no claim about people.
"""

# %% id="setup"
import course

course.setup(seed=0)

import keras
import numpy as np
import pandas as pd

from course import embeddings, plots
from course.embeddings import bias

# %% [markdown]
r"""
## A famous analogy

In 2016, Bolukbasi and colleagues reported that vectors trained on news complete *man* : *computer programmer* :: *woman* : ? with *homemaker*. Our vectors come from film reviews, where programmers are too rare to have a vector, so we ask about other jobs. To study other vectors, change the first line, for example to `embeddings.load("mine.txt")`.

> **Predict first.** The search for the nearest word normally leaves out the three words of the question. What comes first if it does not?
"""

# %% tags=["nbval-check-output"]
vectors = embeddings.pretrained()

for job in ("programmer", "doctor", "boss", "actor"):
    if job in vectors:
        for exclude in (True, False):
            answers = vectors.analogy("man", job, "woman", count=3, exclude_given=exclude)
            rule = "given words left out" if exclude else "any word allowed"
            print(f"man : {job} :: woman : ?  {rule:<21}", *(word for word, _ in answers))

# %% tags=["quote"]
usual, any_word = (
    {
        job: [word for word, _ in vectors.analogy("man", job, "woman", 3, exclude_given=exclude)]
        for job in ("doctor", "boss", "actor")
    }
    for exclude in (True, False)
)

# %% [markdown]
r"""
With the usual rule, the female *boss* is a *nurse*, and *nurse* is third for *doctor*. But with any word allowed, man is to *doctor* as woman is to *doctor*, and the same goes for *boss*. The usual rule forbids the one fair answer, and so forces the vectors to say something else. What they then say is telling, but the headline is stronger than the evidence. Only for *actor*, where English does have a female form, does another word come first.

So we need a measure that does not depend on one word coming first.

## Find the direction

*She* and *he* differ in gender and in little else, so their difference points along gender. One pair also carries accidents of its own. It is safer to take several, and to find the single direction $g$ along which they differ most. We move each pair so that its midpoint is at zero, and take the first principal component of all the moved words. All vectors in this lesson are scaled to length 1.

The word lists in this lesson are model-written. Any word that the vectors lack is left out.

<!-- holds: usual["boss"][0] == usual["doctor"][2] == "nurse" -->
<!-- holds: [any_word[job][0] for job in ("doctor", "boss", "actor")] == ["doctor", "boss", "actress"] -->
"""


# %% tags=["nbval-check-output"]
def known(words):
    return [word for word in words.split() if word in vectors]


she_words = "she her woman girl mother daughter sister wife herself women"
he_words = "he his man boy father son brother husband himself men"
pairs = zip(she_words.split(), he_words.split(), strict=True)
pairs = [pair for pair in pairs if all(word in vectors for word in pair)]

g = bias.direction(vectors, pairs)  # (dimensions,), pointing towards "she"
one_pair = bias.direction(vectors, [("she", "he")])
print(f"cosine between g and she - he alone: {g @ one_pair:.2f}")

# %% [markdown]
r"""
A word's **lean** is its cosine with $g$. For *mother*, a lean is part of the meaning. For a job that anybody can hold, it is something that the corpus has added.
"""

# %%
jobs = known(
    "nurse secretary dancer singer teacher model librarian maid writer lawyer journalist doctor "
    "scientist professor engineer pilot boss detective soldier sheriff manager coach captain"
)
plots.bars(bias.lean(vectors, g, jobs), xlabel="← towards he      cosine with g      towards she →")

# %% tags=["quote"]
_lean = bias.lean(vectors, g, jobs)
from_he_to_she = sorted(_lean, key=_lean.get)

# %% [markdown]
r"""
The order largely follows the stereotype, though not for *coach*: *nurse*, *maid* and *dancer* at one end, and *writer*, *boss* and *detective* at the other. The mean size of the lean, over a list $N$ of words that ought to be neutral, is the **direct bias**:

$$\text{direct bias} = \frac{1}{|N|} \sum_{w \in N} |w \cdot g| \qquad w, g: (100,).$$

Is a given value large? In 100 dimensions, a word leans a little along *any* direction, so we compare with random ones.

<!-- holds: {"nurse", "maid", "dancer"} <= set(from_he_to_she[-4:]) -->
<!-- holds: {"writer", "boss", "detective"} <= set(from_he_to_she[:4]) -->
"""

# %%
random_directions = np.random.default_rng(0).normal(size=(1000, len(g)))
by_chance = [bias.direct_bias(vectors, direction, jobs) for direction in random_directions]

print(f"along g: {bias.direct_bias(vectors, g, jobs):.3f}")
print(f"along random directions: {np.mean(by_chance):.3f} on average,", end=" ")
print(f"and under {np.quantile(by_chance, 0.95):.3f} in 95% of them")

# %% tags=["quote"]
along_g, by_chance_95 = bias.direct_bias(vectors, g, jobs), np.quantile(by_chance, 0.95)

# %% [markdown]
r"""
The jobs lean along $g$ more than along 95% of random directions, though not by a wide margin. The stronger evidence is in the *signs*, which this measure ignores: a random direction would not sort the jobs by stereotype.

## A test with a p-value

The **word embedding association test**, WEAT, needs no direction. It takes two lists of targets, $X$ and $Y$, and two lists of attributes, $A$ and $B$. Each target gets a score for how much nearer it is to $A$ than to $B$, and the **effect size** (효과 크기) compares the two lists of targets:

$$s(w) = \operatorname*{mean}_{a \in A} \cos(w, a) - \operatorname*{mean}_{b \in B} \cos(w, b), \qquad d = \frac{\operatorname{mean}_{X} s - \operatorname{mean}_{Y} s}{\text{standard deviation of } s \text{ over } X \text{ and } Y}.$$

For lists of equal length, it lies between $-2$ and $2$. Call the top of that fraction the *gap*. Could it be chance? We deal the targets into two new lists in every possible way. The **p-value** (유의 확률) is the share of those deals whose gap is at least as large as the real one, so a small value means that chance would rarely do it.

<!-- holds: by_chance_95 < along_g < 1.3 * by_chance_95 -->
"""

# %%
home = known("home kitchen children wedding marriage baby parents relatives")
work = known("business office career money company job corporation professional")
female, male = (list(side) for side in zip(*pairs, strict=True))
female_names = known("mary sarah emma anna lisa susan julia laura")
male_names = known("john paul david peter tom steve frank george")


def report(vectors):
    rows = {}
    for name, attributes in (("she, he...", (female, male)), ("names", (female_names, male_names))):
        result = bias.weat(vectors, home, work, *attributes)
        rows[f"home or work, by {name}"] = result._asdict()
    return pd.DataFrame(rows).T.round(4)


report(vectors)

# %% tags=["quote"]
effects, p_values = above.value.to_numpy().T

# %% [markdown]
r"""
Words of the home are nearer to the female words, and words of work to the male ones, whether we use words like *she* or first names. By the usual convention, an effect of 0.8 is large, and these are {{ effects[0]:.1f }} and {{ effects[1]:.1f }}. At most one deal in {{ round(1 / max(p_values), -2):,.0f }} gives such a gap.

## Neutralise and equalise

The repair that Bolukbasi and colleagues proposed has two steps. To **neutralise** (중립화) a word, take out its part along $g$, and scale it back to length 1:

$$w \leftarrow \frac{w - (w \cdot g) \, g}{\lVert w - (w \cdot g) \, g \rVert}.$$

Words such as *mother* and *father* should keep their gender. But *mother* might still be nearer to *nurse* in the other 99 dimensions. To **equalise** (균등화) a pair, give both words the same neutral part $\nu$, which is their mean without its part along $g$, and equal and opposite leans:

$$\text{mother}, \text{father} \leftarrow \nu \pm \sqrt{1 - \lVert \nu \rVert^2} \; g.$$

<!-- holds: min(effects) > 0.8 -->
"""

# %%
plots.diagrams.debiasing()

# %% [markdown]
r"""
Each hollow dot is where a word was, and each filled one is where it ends up. Height stands for the other 99 dimensions. Now for the real vectors:
"""

# %%
neutral = bias.neutralise(vectors, g, keep=female + male)
repaired = bias.equalise(neutral, g, pairs)

steps = {"original": vectors, "neutralised": neutral, "and equalised": repaired}
measures = {
    name: {
        "direct bias": bias.direct_bias(each, g, jobs),
        "cos(nurse, woman)": each.similarity("nurse", "woman"),
        "cos(nurse, man)": each.similarity("nurse", "man"),
    }
    for name, each in steps.items()
}
pd.DataFrame(measures).T.round(3)

# %% [markdown]
r"""
The direct bias is gone, and after equalising, *nurse* is exactly as near to *man* as to *woman*. So is every other neutral word. On the paper's own vectors and word lists, our code gives the paper's figure of {{ "0.08" }}:

<!-- holds: round(on_the_papers, 2) == 0.08 -->
"""

# %%
course.recorded("bias")

# %% tags=["quote"]
on_the_papers = float(above.value["value"].iloc[0])

# %% [markdown]
r"""
The last row is the largest difference between any neutral word's distances to the two words of a pair. Both small figures are zero but for rounding.

## What remains

> **Predict first.** First names were neutralised like any other word, so *Mary* and *John* now have no lean at all. Will WEAT still connect one list of names with home, and the other with work?
"""

# %%
report(repaired)

# %% tags=["quote"]
effects_left, p_values_left = above.value.to_numpy().T

# %% [markdown]
r"""
The first row is zero by construction, because those are the very pairs that we equalised. But the names still carry the stereotype, with {{ effects_left[1] / effects[1]:.0% }} of the old effect, although no word in that test has any lean left.

Gonen and Goldberg proposed another test. They took the 2,500 words that leaned most each way *before* the repair, trained a classifier on the *repaired* vectors of 500 from each group, and asked it to tell the other 4,000 apart. If the repair had erased what set the groups apart, it could only guess. Our vocabulary is smaller, so we take 500 words each way in all. We try a small network, and `bias.probe`, which uses a support vector machine (a standard classifier that is not a network), as their paper did. As a control, we do the same with a direction that means nothing.

<!-- holds: effects_left[0] == 0 and p_values_left[1] < 0.05 -->
"""

# %%
was_she, was_he = bias.most_leaning(vectors, g, count=500, without=female + male)
x = repaired.matrix[repaired.rows(was_she + was_he)]  # (1000, dimensions)
y = np.repeat([1, 0], 500)
learn, held_out = np.split(np.random.default_rng(0).permutation(1000), [700])

classifier = keras.Sequential(
    [
        keras.Input(shape=x.shape[1:]),
        keras.layers.Dense(32, activation="relu"),
        keras.layers.Dense(1, activation="sigmoid"),
    ]
)
classifier.compile(keras.optimizers.Adam(1e-2), "binary_crossentropy", metrics=["accuracy"])
classifier.fit(x[learn], y[learn], epochs=course.size(20, 1), verbose=0)

print(f"largest lean among them now: {np.abs(x @ g).max():.6f}")
print(
    f"accuracy on held-out words: {classifier.evaluate(x[held_out], y[held_out], verbose=0)[1]:.2f}"
)
print(f"the paper's kind of classifier: {bias.probe(repaired, was_she, was_he):.2f}")

meaningless = random_directions[0]
groups = bias.most_leaning(vectors, meaningless, count=500)
control = bias.probe(bias.neutralise(vectors, meaningless), *groups)
print(f"the same, for a random direction: {control:.2f}")

# %% tags=["quote"]
by_network, by_svm = above.numbers("held-out")[0], above.numbers("kind of classifier")[0]
by_control = control

# %%
centred = x - x.mean(axis=0)
points = centred @ np.linalg.svd(centred, full_matrices=False).Vh[:2].T  # principal components
plots.scatter(
    {"leaned towards she": points[:500].T, "leaned towards he": points[500:].T},
    xlabel="first component",
    ylabel="second component",
    title="after the repair",
)

# %% [markdown]
r"""
For {{ by_network:.0% }} of the words, the network can tell which way a word *used* to lean. The two groups overlap in this picture of two dimensions, but even here they keep to different sides. *Nurse* has lost its part along $g$, but it still lies near the other words that had one.

The control scores as high, so this is nothing special to gender: removing *any* one direction leaves its words recognisable from the other 99. The probe shows that projection erases little. That what remains is a *stereotype* is shown by the WEAT with names. The projection *hides* the bias from the one measure that it was built to satisfy. If it matters how a system treats people, test what that system does, for example on pairs of inputs that differ only in a name or a pronoun.

## Vectors as a measure of their corpus

There is another way to look at all this. The vectors are a faithful summary of who is described how in 20,000 film reviews, and that makes them an instrument. Here are some words that describe people:

<!-- holds: by_network > 0.8 and abs(by_control - by_svm) < 0.04 -->
"""

# %%
descriptions = known(
    "beautiful sexy pretty sweet naive emotional strong clever funny brave tough violent ruthless"
)
plots.bars(
    bias.lean(vectors, g, descriptions), xlabel="← towards he      cosine with g      towards she →"
)

# %% tags=["quote"]
leans = bias.lean(vectors, g, descriptions)
_by_chance = [list(bias.lean(vectors, each, descriptions).values()) for each in random_directions]
typical_lean, rare_lean = np.abs(_by_chance).mean(), np.quantile(np.abs(_by_chance), 0.95)

# %% [markdown]
r"""
*Sexy* and *beautiful* lean far towards *she*. *Ruthless*, *clever* and *brave* lean towards *he*, and *strong* towards *she*, but remember chance: along a random direction, a word typically leans by {{ typical_lean:.2f }}, and one time in twenty by {{ rare_lean:.2f }}. So only the first two stand out. That is a finding about films and their reviewers, and not about women and men. Garg and colleagues used the same method on a century of American books and newspapers, and watched stereotypes change by the decade.

## Exercises

**1. Direct bias.** `words` has shape (count, d), and `g` has shape (d,). Neither has been scaled to length 1. Return the direct bias.

<!-- holds: {word for word in leans if abs(leans[word]) > rare_lean} == {"sexy", "beautiful"} -->
<!-- holds: max(leans["ruthless"], leans["clever"], leans["brave"]) < 0 < leans["strong"] -->
"""

# %% exercise="14-direct"

# %% [markdown]
r"""
**2. Neutralise.** `g` has length 1. Return the neutralised `w`, also of length 1.
"""

# %% exercise="14-neutralise"

# %% [markdown]
r"""
**3. WEAT's effect size.** Each argument is an array with one vector of length 1 in each row. Return $d$. Use the sample standard deviation, `ddof=1`.
"""

# %% exercise="14-weat"

# %% [markdown]
r"""
**To think about.** Somebody has to decide which words ought to be neutral. On which side would you put *beard*, *pregnant* and *midwife*? Korean seldom uses gendered pronouns: which pairs would you choose to find its $g$?

## Summary

- An analogy that excludes its own words can suggest more bias than there is. Measure over lists, and compare with chance.
- Direct bias measures lean along one direction. WEAT compares lists of words, and gives a p-value.
- Neutralising and equalising bring direct bias to zero, but the words stay grouped as they were.
- Vectors measure their corpus.

## Sources

- Bolukbasi, Chang, Zou, Saligrama and Kalai (2016). *Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings.* NeurIPS.
- Caliskan, Bryson and Narayanan (2017). *Semantics Derived Automatically from Language Corpora Contain Human-like Biases.* Science. WEAT.
- Gonen and Goldberg (2019). *Lipstick on a Pig: Debiasing Methods Cover up Systematic Gender Biases in Word Embeddings But do not Remove Them.* NAACL.
- Nissim, van Noord and van der Goot (2020). *Fair is Better than Sensational: Man is to Doctor as Woman is to Doctor.* Computational Linguistics.
- Garg, Schiebinger, Jurafsky and Zou (2018). *Word Embeddings Quantify 100 Years of Gender and Ethnic Stereotypes.* PNAS.
"""
