# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 16 · Sequence to sequence

*Un chiot mignon* is *A cute puppy*: the same three words, in another order. *I love AI* is *나는 인공지능을 사랑한다*, with the verb last. A tagger, which gives one output for each input, can do neither. **How can a network turn one sequence into another of a different length and order?**

After this lesson you will be able to

- build an encoder and a decoder in Keras, and train them by teacher forcing;
- decode greedily, one token at a time;
- score translations with BLEU and chrF, and say what those scores miss.
"""

# %% id="setup"
import course

course.setup(seed=0)

import keras
import numpy as np

from course import datasets, pieces, plots, seq2seq, text, training

# %% [markdown]
r"""
## Read everything, then write

The idea is to use two recurrent networks. The **encoder** (인코더) reads the source, and we keep only its last state. The **decoder** (디코더) is the language model of lesson 15, except that it starts from that state instead of from zeros. So it predicts the next word *given the source*:

$$
\begin{aligned}
h_j &= \text{GRU}_\text{encoder}(x_j, \, h_{j-1}), \quad h_0 = 0 && h_j: (128,), \;\; j = 1, \dots, S \\
s_t &= \text{GRU}_\text{decoder}(y_{t-1}, \, s_{t-1}), \quad s_0 = h_S \qquad && s_t: (128,), \;\; y_0 = \text{start} \\
P(y_t \mid y_1, \dots, y_{t-1}, x) &= \text{softmax}(s_t W_{hy} + b_y) && W_{hy}: (128, \text{tokens})
\end{aligned}
$$
"""

# %%
plots.diagrams.encoder_decoder(["Un", "chiot", "mignon"], ["A", "cute", "puppy"])

# %% [markdown]
r"""
The start token gives the decoder something to read at its first step. The end token lets it choose its own length. This is a **sequence-to-sequence** (시퀀스 투 시퀀스) model, or seq2seq.

## A phrasebook

We begin with data on which a small network can succeed: 30,000 phrases that a little grammar has *generated* in English, French and Korean. It has gender, elision and particles, but only about a hundred words. Our two examples are kept out of its training split, so a model has to put them together from their parts.
"""

# %% tags=["nbval-check-output"]
french, korean = datasets.phrasebook("fra-eng"), datasets.phrasebook("eng-kor")
for i in range(5):
    print(french.test.sources[i], "|", french.test.targets[i], "|", korean.test.targets[i])
print(
    "in training:", "Un chiot mignon" in french.train.sources, "I love AI" in korean.train.sources
)

# %% [markdown]
r"""
A translator has to write real text, with capitals and punctuation, and `<unk>` is of no use to its reader. So the tokens are subwords, as in lesson 09, but this time nothing is lost. The mark ▁ stands for the space before a word, and a character that was never seen is spelled in bytes.
"""

# %% tags=["nbval-check-output"]
source_pieces = pieces.learn_pieces(french.train.sources, size=800)
target_pieces = pieces.learn_pieces(french.train.targets, size=800)

for sentence in ("A cute puppy", "A cuter puppy!"):
    (ids,) = target_pieces.ids([sentence])
    print([target_pieces.tokens[i] for i in ids], "→", target_pieces.decode(ids))

# %% [markdown]
r"""
## Teacher forcing

The grey wires in the diagram feed each word back in. In training we cut them, and give the decoder the *right* previous word, whatever it would have written. This is **teacher forcing** (교사 강요). One early mistake then cannot spoil the lesson of every later step. And since all the decoder's inputs are known in advance, training is an ordinary call of `fit`, with two inputs.

We make the encoder and the decoder two models, because we will need them apart later. `return_state=True` returns a layer's last state, and `initial_state` sets its first.

`Sequential` has one input and one output, and our decoder needs two of each, so we use the functional style: `keras.Model(inputs, outputs)`. A model can be called like a layer. The last line joins our two in that way, sharing their weights, and its `[0]` keeps the logits.
"""

# %%
units = 128

source = keras.Input(shape=(None,), dtype="int32")  # (batch, source steps)
x = keras.layers.Embedding(len(source_pieces), 64, mask_zero=True)(source)
summary = keras.layers.Bidirectional(keras.layers.GRU(units // 2))(x)  # (batch, units)
encoder = keras.Model(source, summary)

previous = keras.Input(shape=(None,), dtype="int32")  # (batch, target steps)
state = keras.Input(shape=(units,))
y = keras.layers.Embedding(len(target_pieces), 64)(previous)
writer = keras.layers.GRU(units, return_sequences=True, return_state=True)
states, last_state = writer(y, initial_state=state)
logits = keras.layers.Dense(len(target_pieces))(states)  # (batch, target steps, tokens)
decoder = keras.Model([previous, state], [logits, last_state])

teacher_forced = keras.Model([source, previous], decoder([previous, encoder(source)])[0])

# %% [markdown]
r"""
The encoder may read in both directions, since the whole source is there from the start. Each direction supplies half of the decoder's first state. The labels are the decoder's inputs moved along by one, and padding stays out of the loss.
"""

# %%
part = french.train[: course.size(None, 200)]
sources, targets = source_pieces.encode(part.sources), target_pieces.encode(part.targets)

epochs = course.size(6, 1)
schedule = keras.optimizers.schedules.CosineDecay(1e-2, decay_steps=epochs * len(part) // 64)
loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True, ignore_class=text.PADDING)
teacher_forced.compile(keras.optimizers.Adam(schedule, global_clipnorm=1.0), loss)
history = training.fit(teacher_forced, [sources, targets[:, :-1]], targets[:, 1:], 64, epochs)

# %% [markdown]
r"""
## Greedy decoding

To translate, we connect the grey wires again. **Greedy decoding** (탐욕적 디코딩) takes the likeliest token at each step. It needs a limit on the length too, since nothing guarantees that the end token will ever win.

> **Predict first.** The network has never seen *Un chiot mignon* on its own. Will it get the order right? What will it do with real French, from outside its phrasebook?
"""


# %%
def translate(sentence, limit=20):
    state = encoder(source_pieces.encode([sentence]))
    written = [text.START]
    while written[-1] != pieces.END and len(written) <= limit:
        logits, state = decoder([keras.ops.array([written[-1:]]), state])  # one step
        written.append(int(np.argmax(logits[0, -1])))
    return target_pieces.decode(written)


for sentence in [*french.test.sources[:4], "Où est la gare ?"]:
    print(sentence, "→", translate(sentence))

# %% tags=["quote"]
composed = translate("Un chiot mignon")

# %% [markdown]
r"""
It composes the held-out phrase correctly, with the adjective moved to the front. But asked where the station is, it answers fluently about something else. A decoder is a language model, and always says *something*. Nothing in its output warns us that it did not understand.

## Stacked layers, and Korean

`seq2seq.train` is this model with the refinements of lesson 15, and with options. With `layers=2`, both networks are stacks, as in lesson 08, and each layer of the encoder hands its last state to the same layer of the decoder. With `cell="lstm"`, both $h$ and $c$ are handed over. And since a state fades, the decoder is reminded of the encoder's last state at every step, as Cho and colleagues did. It is also trained towards a probability of 0.9 for the right token, with the rest spread over all tokens (*label smoothing*), so even a perfect model has a loss of about 1.

Here is that decoder. `attention=None` chooses it; lesson 18 has the other kind.

<!-- holds: composed == "A cute puppy" -->
"""

# %%
course.show_source(seq2seq.build_decoder)

# %% [markdown]
r"""
Korean is a harder test. The verb moves to the end, and each particle depends on the sound before it: 인공지능**을**, but 강아지**를**.
"""

# %%
few, tiny = course.size(None, 100), course.size({}, {"units": 8, "epochs": 1})
options = {"attention": None, "units": 128, "epochs": 4, "layers": course.size(2, 1)} | tiny
to_korean = seq2seq.train(korean.train[:few], korean.validation[:few], **options)

examples = ["I love AI", "I love the puppy", "Her friend does not book a small room"]
print(*to_korean.translate(examples, beam_width=1), sep="\n")
print(f"{to_korean.evaluate(korean.test[:few], beam_width=1).exact:.1%} of the test split is exact")

# %% tags=["quote"]
in_korean, exact_percent = (
    to_korean.translate(examples[:2], beam_width=1),
    above.numbers("exact")[0],
)

# %% [markdown]
r"""
Verb last, the right particles, and the whole test split exact. But this grammar has only a handful of rules, so this shows that the machinery works, and nothing about real Korean.

## Scoring a translation

Real sentences have many good translations, so counting exact matches is too harsh. **BLEU** gives credit for parts. For $n$ from 1 to 4, it finds the share $p_n$ of the output's $n$-grams (runs of $n$ words) that are also in the reference, a person's translation. An $n$-gram counts no more often than the reference has it. Since writing very little would make those shares easy, a short output pays a penalty:

$$\text{BLEU} = 100 \cdot \min\big(1, \; e^{1 - \text{reference words} / \text{output words}}\big) \cdot (p_1 \, p_2 \, p_3 \, p_4)^{1/4}.$$

One $p_n$ of zero would make the whole score zero, which often happens on a single sentence, so in practice a small number takes its place.

**chrF** matches runs of 1 to 6 *characters*, ignoring spaces. Let $P$ be the share of the output's runs that are in the reference, and $R$ the share of the reference's runs that are in the output, each averaged over the six lengths. Then

$$\text{chrF} = 100 \cdot \frac{5PR}{4P + R},$$

so leaving something out costs more than adding something. A right stem with a wrong ending still earns credit. That suits Korean, where one wrong particle would cost BLEU a whole word.

> **Predict first.** Which scores higher: a good translation in other words, or one that says the opposite?

<!-- holds: exact_percent == 100 -->
<!-- holds: in_korean == ["나는 인공지능을 사랑한다", "나는 그 강아지를 사랑한다"] -->
"""

# %% tags=["nbval-check-output"]
reference = datasets.Pairs(["Le chiot dort sur le lit."], ["The puppy is sleeping on the bed."])
for output in (
    "The puppy is sleeping on the bed.",
    "The puppies are sleeping on the beds.",
    "The little dog lies asleep in bed.",
    "The puppy is not sleeping on the bed.",
):
    scores = seq2seq.score([output], reference)
    print(f"BLEU {scores.bleu:>5.1f}   chrF {scores.chrf:>5.1f}   {output}")

# %% [markdown]
r"""
Neither score knows about meaning, and the opposite wins easily. They are useful over thousands of sentences, for comparing systems on the *same* test set. They also depend on how the text is cut into words, so we always hand plain text to the standard library, sacrebleu.

## Real sentences

Tatoeba is a collection of everyday sentences that volunteers have translated (a 4 MB download; without a network, these cells say so and use the phrasebook). Many sentences have several translations, so the split keeps all pairs that share a sentence on one side. We take 45,000 short pairs.

The baseline learns nothing. It finds the training source that is spelled most like the input, and returns that sentence's translation.
"""


# %%
def corpus(languages):
    real = course.size(True, False)
    return datasets.tatoeba(languages, stand_in=True) if real else datasets.phrasebook(languages)


def compare(train, validation, test, **options):
    options = {"attention": None, "units": 128} | options | tiny
    translator = seq2seq.train(train, validation, **options)
    written = translator.translate(test.sources, beam_width=1)
    print("network:", seq2seq.score(written, test))
    print("nearest:", seq2seq.score(seq2seq.nearest_sentence(train, test.sources), test))
    for i in range(5):
        print(f"\n{test.sources[i]}\n    network: {written[i]}\n    person:  {test.targets[i]}")


real = corpus("fra-eng")
train, validation, test = (
    part[part.target_words() <= 8][:few] for part in (real.train, real.validation, real.test)
)
compare(train[:45_000], validation, test[:2_000], epochs=2)

# %% tags=["quote"]
bleu, chrf = above.numbers("network: BLEU")[:2]
nearest_bleu, nearest_chrf = above.numbers("nearest: BLEU")[:2]

# %% [markdown]
r"""
Real language is another matter. The network is {{ bleu - nearest_bleu:.1f }} points of BLEU ahead of looking up the nearest sentence, and about level on chrF. It gets the outline of a sentence, such as a question, or an order to *you*, and then fills in the wrong words. More data and training would help, but lesson 18 shows that something else is wrong too.

For English and Korean, Tatoeba has under 6,000 pairs.

<!-- holds: bleu > nearest_bleu and abs(chrf - nearest_chrf) < 2.5 -->
<!-- holds: 5_000 < korean_pairs < 6_000 -->
"""

# %%
real = corpus("eng-kor")
compare(real.train[:5_000][:few], real.validation[:few], real.test[:few], epochs=12, dropout=0.2)

# %% tags=["quote"]
korean_pairs = len(real.train) + len(real.validation) + len(real.test)
korean_bleu, korean_nearest = above.numbers("network: BLEU")[0], above.numbers("nearest: BLEU")[0]

# %% [markdown]
r"""
In this run the network does not even reach the baseline. The gap is small for so few test pairs, and both are useless as translators. The network manages sentences that are close to ones that it has seen, and otherwise writes Korean-looking nonsense. A few thousand pairs are far too few to learn two vocabularies and a grammar; real systems train on many millions.

## Not only translation

Nothing in the model knows that it is translating. It learns to write one sequence given another, so other pairs give other programs:

| Source | Target | Task |
|---|---|---|
| an article | its headline | summarising |
| a question | an answer | dialogue |
| "the ten newest orders" | `SELECT * FROM orders ORDER BY day DESC LIMIT 10` | writing code |
| a sentence with mistakes | the corrected sentence | proofreading |

Two weaknesses remain. Greedy decoding cannot take back a word, which is the subject of lesson 17. And the whole source has to squeeze through one state, which is the subject of lesson 18.

## Exercises

**1. What the teacher gives.** `ids` is a list with one target's tokens, without start or end. Return two lists: what the decoder reads in training, and the labels that it should predict. The start token is 1, and the end token is 3.

<!-- holds: 0 < korean_nearest - korean_bleu < 2.5 -->
"""

# %% exercise="16-teacher"

# %% [markdown]
r"""
**2. BLEU's precision.** `output` and `reference` are lists of words, and the output has at least `n`. Return $p_n$.
"""

# %% exercise="16-precision"

# %% [markdown]
r"""
**3. Decode.** `step(token, state)` returns an array of probabilities for the next token, and the new state. Begin with the start token, 1, and the given `state`. Decode greedily until the end token, 3, or until you have `limit` tokens. Return the list of tokens, without start and end.
"""

# %% exercise="16-greedy"

# %% [markdown]
r"""
**To think about.** Sutskever and colleagues, whose encoder read in one direction, gained almost five points of BLEU by feeding it each source backwards. With lesson 05 in mind, why might that help?

## Summary

- An encoder reads the source into a state. A decoder is a language model that starts from it.
- Training uses teacher forcing. Decoding feeds the model its own output, from the start token to the end token.
- BLEU and chrF measure overlap with a reference, not meaning.
- Success on generated data shows that a model works. Only real data shows how well.

## Sources

- Sutskever, Vinyals and Le (2014). *Sequence to Sequence Learning with Neural Networks.* NeurIPS.
- Cho and colleagues (2014). *Learning Phrase Representations using RNN Encoder-Decoder for Statistical Machine Translation.* EMNLP.
- Williams and Zipser (1989). *A Learning Algorithm for Continually Running Fully Recurrent Neural Networks.* Neural Computation. Teacher forcing.
- Papineni, Roukos, Ward and Zhu (2002). *BLEU: a Method for Automatic Evaluation of Machine Translation.* ACL. Popović (2015). *chrF: Character n-gram F-score for Automatic MT Evaluation.* WMT. Post (2018). *A Call for Clarity in Reporting BLEU Scores.* WMT.
- The real sentences are by Tatoeba's contributors (CC BY 2.0 FR), in pairs selected by manythings.org.
"""
