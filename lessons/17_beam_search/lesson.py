# %% [markdown]
r"""
# 17 · Beam search

A translator gives probabilities for one token at a time, but what we want is the best *sentence*. **Does the best token at every step make the best sentence, and if not, how can we do better without trying them all?**

After this lesson you will be able to

- show where greedy decoding goes wrong, and why trying everything is hopeless;
- carry out a beam search by hand, and read its tree;
- choose a beam's width and its length normalisation by measurement.
"""

# %% id="setup"
import course

course.setup(seed=0)

from time import perf_counter

import numpy as np
import pandas as pd

from course import datasets, plots, seq2seq, text

# %% [markdown]
r"""
## A model small enough to see

Here is a made-up model for translating *Un chiot mignon*. Its next word depends only on the last one. French *un* means both *a* and *one*, and this model slightly prefers *One*.
"""

# %%
TABLE = {
    "<start>": {"One": 0.5, "A": 0.4, "puppy": 0.1},
    "One": {"nice": 0.4, "cute": 0.35, "puppy": 0.25},
    "A": {"cute": 0.8, "nice": 0.15, "puppy": 0.05},
    "nice": {"puppy": 0.6, "dog": 0.4},
    "cute": {"puppy": 0.9, "dog": 0.1},
    "puppy": {"<end>": 1.0},
    "dog": {"<end>": 1.0},
}
tokens = [*text.RESERVED, "<end>", "One", "A", "nice", "cute", "puppy", "dog"]
chances = np.array([[TABLE.get(last, {}).get(word, 0) for word in tokens] for last in tokens])

rows, columns = [1, *range(4, 10)], [*range(4, 10), 3]
shown = chances[np.ix_(rows, columns)]
plots.grid(
    shown,
    [tokens[i] for i in rows],
    [tokens[i] for i in columns],
    cells=np.where(shown > 0, shown.astype(str), ""),
    ylabel="last word",
    xlabel="next word",
)

# %% [markdown]
r"""
A search needs to know just one thing about a model: a **step function**, which takes the newest tokens and their states, and returns the log-probabilities of all next tokens, with the new states. Our toy has no use for a state, so it hands it back as it is.

> **Predict first.** Follow the largest number in each row, starting from `<start>`. What sentence do you get, and what is its probability? Can you find a likelier one?
"""

# %% tags=["nbval-check-output"]
log_chances = np.log(chances, out=np.full_like(chances, -np.inf), where=chances > 0)
one_sentence = [np.zeros(1)]  # a state with one row


def step(latest, state):
    return log_chances[latest], state  # (hypotheses, tokens)


def show(hypothesis):
    words = " ".join(tokens[i] for i in hypothesis.tokens)
    print(f"{np.exp(hypothesis.log_probability):.3f}  {words}")


show(seq2seq.greedy(step, one_sentence)[0])

# %% [markdown]
r"""
The toy is so small that we can list every sentence. That is **exhaustive search** (완전 탐색).
"""


# %% tags=["nbval-check-output"]
def every_sentence(last="<start>"):
    if last == "<end>":
        return [(1.0, "")]
    return [
        (chance * rest_chance, f"{word} {rest}")
        for word, chance in TABLE[last].items()
        for rest_chance, rest in every_sentence(word)
    ]


everything = sorted(every_sentence(), reverse=True)
print(len(everything), "sentences, with a total probability of", round(sum(dict(everything)), 6))
for chance, sentence in everything[:4]:
    print(f"{chance:.3f}  {sentence}")

# %% [markdown]
r"""
Greedy decoding found only the fourth best. *One* looked better than *A*, but after *One* the probability is spread thinly, and after *A* nearly all of it goes one way. Greedy decoding cannot know that when it chooses, and it never goes back.

Listing everything is no answer for a real model. With $V$ tokens there are $V^T$ sequences of length $T$. For 4,000 tokens and a length of 10, that is about $10^{36}$. At a billion a second, it would take over a billion times the age of the universe.

## Keep the best few

**Beam search** (빔 탐색) lies between the two. It keeps the $k$ likeliest beginnings, which are called **hypotheses** (가설); $k$ is the beam's **width** (빔 너비). At each step:

1. Extend every hypothesis by every token.
2. Keep the best $k$ of all those candidates together, whichever hypothesis they came from.
3. Set aside any that has just written the end token. It is finished, and keeps its place, so the beam is one narrower from then on.

The search stops when the beam is empty. An end token finishes *one hypothesis*, and not the search, since the first to finish need not be the best.

A product of many probabilities soon becomes too small for a computer's numbers. So a hypothesis carries the sum of their logarithms, which ranks in the same order:

$$\log P(y_1, \dots, y_t) = \log P(y_1, \dots, y_{t-1}) + \log P(y_t \mid y_1, \dots, y_{t-1}) \qquad (k, V) = (k, 1) + (k, V).$$
"""

# %% tags=["nbval-check-output"]
print("the product of 30 chances of 1%:", np.prod(np.full(30, 0.01, "float32")))
print("the sum of their logarithms:    ", round(30 * np.log(0.01), 1), "\n")

trace = []
for hypothesis in seq2seq.beam_search(step, one_sentence, width=2, trace=trace)[0]:
    show(hypothesis)

# %%
plots.search_tree(trace, tokens)

# %% [markdown]
r"""
Each box has the probability of its whole path. Blue ones were kept, grey ones dropped, and orange ones are finished. (A hypothesis's third choice, such as *One puppy*, is not even listed, since it cannot be among the best two.) *A* survives the first step in second place, and takes the lead in the next. With a width of 2, the search has found the best sentence, for about twice the work of greedy decoding: $k \, V \, T$ scores, in place of $V^T$.

It is still a gamble. It missed the true runner-up, *One cute puppy*, which was third after two words, and so was dropped. A width of 1 is greedy decoding, and a beam that is wide enough drops nothing, and is exhaustive search.

Here is the search itself. It handles many sentences at once, so that the model gets one large batch at each step. The line to notice is the last of the loop: when hypotheses are dropped or doubled, their states have to follow.
"""

# %%
course.show_source(seq2seq.beam_search)

# %% [markdown]
r"""
## A real translator

The same function drives `seq2seq.pretrained()`, a French to English model that was trained on {{ round(trained_on, -3):, }} pairs from Tatoeba. (It uses attention, which lesson 18 explains. To a search, it is just a step function.) `n_best` returns the whole beam.
"""

# %%
translator = seq2seq.pretrained("fra-eng")
for translation, score in translator.n_best(["Un chiot mignon"], beam_width=4, alpha=0)[0]:
    print(f"{np.exp(score):.3f}  {translation}")

# %% tags=["quote"]
puppy = translator.translate(["Un chiot mignon"], beam_width=1)[0]

# %%
plots.search_tree(translator.trace("Il fait beau.", beam_width=3), translator.target.tokens, 1)

# %% [markdown]
r"""
The real model needs no help with our puppy. For *Il fait beau*, the beam keeps both *It* and *He* alive, since *il* can be either, until the later words settle it. Here at most one dropped candidate is drawn at each step. A blue box that leads nowhere was kept for one step, but none of its continuations was. (All the probabilities are on the low side, because of lesson 16's label smoothing.)

Does the beam matter on real sentences? We use the validation split, because we are about to choose settings. Without a network, the cell says so and uses generated sentences.

<!-- holds: puppy == "A cute puppy" -->
"""

# %%
corpus = course.size(lambda: datasets.tatoeba("fra-eng", stand_in=True), datasets.phrasebook)()
pairs = corpus.validation[: course.size(2_000, 10)]
greedy, beam = (translator.translate(pairs.sources, beam_width=width) for width in (1, 4))

outcomes = list(zip(pairs.sources, pairs.targets, greedy, beam, strict=True))
won = [(source, g, b) for source, person, g, b in outcomes if b == person != g]
lost = [source for source, person, g, b in outcomes if g == person != b]
print(f"of {len(pairs):,} translations, {sum(g != b for *_, g, b in outcomes)} differ")
print(f"equal to the reference: only the beam's {len(won)}, only the greedy one {len(lost)}")
for source, g, b in won[:5]:
    print(f"\n{source}\n    greedy: {g}\n    beam 4: {b}")

# %% tags=["quote"]
trained_on, unchanged = len(corpus.train), np.mean(np.array(greedy) == beam)
wins, losses, greedy_examples = len(won), len(lost), [g for _, g, _ in won[:5]]

# %% [markdown]
r"""
In {{ unchanged:.0% }} of the sentences, the beam changes nothing. Where only one of the two matches the reference, it is the beam {{ wins / max(1, losses):.1f }} times as often. The third example is a real rescue: greedy decoding commits to *I'd like to*, is left with no good way to go on, and invents a word. In the first and the last, its sentence was fine too, and only differs from the reference. These are the first five of the beam's wins, so remember that it has losses too.

## The pull of short sentences

Every token multiplies the probability by a number below 1. So a summed log-probability favours *short* outputs, and one that stops too soon can beat a complete one. **Length normalisation** (길이 정규화) ranks the finished hypotheses by

$$\text{score} = \frac{\log P(y_1, \dots, y_T)}{T^\alpha}.$$

With $\alpha = 0$ nothing changes, and with $\alpha = 1$ the score is the mean log-probability of a token.

> **Predict first.** A wider beam finds likelier sentences. Will BLEU keep rising with the width? What happens to the length when $\alpha = 0$?

<!-- holds: wins > losses and greedy_examples[2].startswith("I'd like to") -->
"""

# %%
widths = course.size([1, 2, 4, 8, 16], [1, 2])
results = {}
for alpha in (0, 1):
    for width in widths:
        start = perf_counter()
        written = translator.translate(pairs.sources, beam_width=width, alpha=alpha)
        results[alpha, width] = {
            "seconds": perf_counter() - start,
            "BLEU": seq2seq.score(written, pairs).bleu,
            "length / reference's": len(" ".join(written).split()) / pairs.target_words().sum(),
        }
results = pd.DataFrame(results).T.rename_axis(["α", "width"])
results.round({"seconds": 1, "BLEU": 1, "length / reference's": 3})

# %% tags=["quote"]
plain_bleu, normal_bleu = (results.loc[alpha, "BLEU"].tolist() for alpha in (0, 1))
plain_length, normal_length = (results.loc[a, "length / reference's"].tolist() for a in (0, 1))

# %%
plots.lines(
    np.log2(widths),
    {f"α = {alpha}": results.loc[alpha, "BLEU"] for alpha in (0, 1)},
    xticks=np.log2(widths),
    xticklabels=widths,
    xlabel="width of the beam",
    ylabel=f"BLEU on {pairs.name}",
)

# %% [markdown]
r"""
Nearly all the gain, {{ normal_bleu[1] - normal_bleu[0]:.1f }} points, comes from the step from 1 to 2. After that BLEU is flat, while the time grows in proportion to the width. With $\alpha = 0$, the translations get steadily shorter as the beam widens, since a better search is better at finding short, likely sentences. With $\alpha = 1$ the length holds, and BLEU is a little higher at every width above 1. `translate` defaults to a width of 4 and $\alpha = 1$.

A search can only find what the model believes. If the model prefers a wrong translation, a better search will find that wrong translation more reliably.

Much of a search's time can go on overhead. The usual first attempt takes one sentence at a time, and calls the model for a handful of rows. On 1,000 sentences, such a loop, with the model traced, took {{ loop_seconds:.0f }} seconds, and our batched search {{ our_seconds:.0f }}, for the same translations:

<!-- holds: max(normal_bleu) - normal_bleu[1] < 0.25 * (normal_bleu[1] - normal_bleu[0]) -->
<!-- holds: plain_length == sorted(plain_length, reverse=True) -->
<!-- holds: max(normal_length) - min(normal_length) < 0.01 -->
<!-- holds: all(normal > plain for normal, plain in zip(normal_bleu[1:], plain_bleu[1:])) -->
"""

# %%
course.recorded("search").reset_index()

# %% tags=["quote"]
loop_seconds, our_seconds = above.value.iloc[0, :2]

# %% [markdown] id="text-box"
r"""
Try the translator on French of your own. The box shows its beam, the best first. The number before each line is the score above, with $\alpha = 1$: the mean log-probability of a token. It is always negative, and nearer to 0 is better: at −0.2, a typical token had a probability of $e^{-0.2} \approx 0.82$. The model has only ever seen single sentences, so `translator` cuts a longer text into those, and adds up their scores.
"""


# %% tags=["widget"]
def four_best(french):
    (beam,) = translator.n_best([french])
    return "\n".join(f"{score:.2f}  {line}" for line, score in beam) or translator.why_not(french)


plots.answer_box(four_best, "Je voudrais un café, s'il vous plaît.")

# %% [markdown]
r"""
## Exercises

**1. How many decodings?** A model has `size` tokens, one of which is the end token. A decoding is any number of the other tokens, possibly none, followed by the end token. How many decodings have at most `limit` tokens, the end token included?
"""

# %% exercise="17-count"

# %% [markdown]
r"""
**2. Choose the winner.** `hypotheses` is a list of finished hypotheses. Each is a list of the probabilities of its tokens, the end token included. Return the position of the one with the best score under length normalisation with `alpha`.
"""

# %% exercise="17-normalise"

# %% [markdown]
r"""
**3. One step of the beam.** `totals`, of shape (k,), holds the hypotheses' log-probabilities, and `log_p`, of shape (k, V), those of their next tokens. Return the best `width` candidates, the best first, as a list of pairs (hypothesis, token).
"""

# %% exercise="17-step"

# %% [markdown]
r"""
**To think about.** In lesson 15 we sampled, and here we maximise. Why does each suit its task? What would the likeliest film review of all look like?

## Summary

- The likeliest token at each step need not make the likeliest sentence, and there are too many sentences to try.
- Beam search keeps the $k$ best beginnings, each with its summed log-probability and its state.
- A finished hypothesis is set aside, and the others go on.
- Sums favour short outputs, which length normalisation corrects. A small width gets most of the gain.

## Sources

- Lowerre (1976). *The Harpy Speech Recognition System.* PhD thesis, Carnegie Mellon University.
- Wu and colleagues (2016). *Google's Neural Machine Translation System: Bridging the Gap between Human and Machine Translation.* Length normalisation.
- Koehn and Knowles (2017). *Six Challenges for Neural Machine Translation.* Workshop on Neural Machine Translation. One of the six is that wide beams can do harm.
- Stahlberg and Byrne (2019). *On NMT Search Errors and Model Errors: Cat Got Your Tongue?* EMNLP. With exact search, the likeliest translation was often empty.
- The real sentences are by Tatoeba's contributors (CC BY 2.0 FR), in pairs selected by manythings.org.
"""
