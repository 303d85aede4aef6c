# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 19 · Your own data

Every data set so far arrived clean and split. Yours will be a spreadsheet that somebody typed. **How do you get from such a file to a model that you can trust, and keep?**

This lesson is a project. It runs as it is on small samples, and you then put a file of your own in their place. After it you will be able to

- read labelled texts, sentence pairs or plain text from the files that people really save;
- follow one routine for each: look, split, baseline, train, read the errors, keep;
- report a result with its error bar and its limits.
"""

# %% id="setup"
import course

course.setup(seed=0)

import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from course import datasets, language_model, paths, plots, sentiment, seq2seq, text

# %%
plots.diagrams.flow(
    {
        "1. look": "how many rows, of which classes, how long?",
        "2. split": "train, validation, test",
        "3. baseline": "what does a simple method get?",
        "4. train": "choose settings on validation",
        "5. read the errors": "on validation; mend the data, and go round again",
        "6. test once, and keep": "a score with its error bar, and one file",
    }
)

# %% [markdown]
r"""
## Bring a file

On your own computer, put the file beside this notebook, and write its name below. The models that you train are saved beside it too, in the folder `my-models`. In Colab, set `UPLOAD = True` to choose a file, or `DRIVE = True` to use your Google Drive, whose files are then under `/content/drive/MyDrive`. Colab deletes everything else when it disconnects, so save your models to Drive too. For sentence pairs or plain text, bring the file in the same way, and write its name in `PAIRS` or `TEXT` further down.

Use only texts that you are allowed to use. A saved model holds words from its training texts, so take out names and other personal details first.
"""

# %%
REVIEWS = paths.DATA / "samples" / "book_reviews.csv"  # your file here, such as "reviews.xlsx"
FOLDER = course.size("my-models", tempfile.mkdtemp())  # or your own; a quick test run keeps nothing
UPLOAD = DRIVE = False

if UPLOAD:
    from google.colab import files

    REVIEWS = next(iter(files.upload()))
if DRIVE:
    from google.colab import drive

    drive.mount("/content/drive")
    FOLDER = "/content/drive/MyDrive/rnn-course"

# %% [markdown]
r"""
`read_reviews` takes CSV, TSV, xlsx and JSON Lines files, or a folder with one subfolder of text files for each class. It needs a column of texts and a column of labels. Here is the kind of file that Korean Excel writes: in the CP949 encoding, with a title above the table, an empty row, a missing label, and labels spelled in several ways.
"""

# %% tags=["nbval-check-output"]
scratch = Path(tempfile.mkdtemp())
lines = [
    "독서 모임 설문,,",
    "번호,리뷰,감정",
    '1,"재미있고, 감동적이에요",긍정',
    ",,",
    "2,NA,Negative",
    "3,아직 읽는 중,",
    "4,최고!,POS",
]
(scratch / "설문.csv").write_bytes("\r\n".join(lines).encode("cp949"))

survey = datasets.read_reviews(scratch / "설문.csv")
print(survey.texts, survey.labels, survey.classes)

# %% [markdown]
r"""
Every row that was left out is counted, and its row number is in the brackets. Where a file could be read in two ways, the reader stops and says why:
"""

# %% tags=["nbval-check-output"]
(scratch / "broken.csv").write_text("text,label\nLoved it,pos\nSlow, but fine,pos\n")
try:
    datasets.read_reviews(scratch / "broken.csv")
except ValueError as error:
    print(str(error).removeprefix(str(scratch))[1:])

# %% [markdown]
r"""
If your columns have unusual names, pass them: `read_reviews(path, text="의견", label="평가")`. If they have none, pass their positions, from 0: `text=2, label=0, header=False`. If the letters come out wrong, pass `encoding=...`. For any other kind of file, or one that needs mending first, read it with pandas, and pass the DataFrame in place of the path.

## Labelled texts

### 1. Look

Our sample is 200 one-line book reviews. They are model-written and model-labelled, and so tidier than real ones. Before any training, check that the texts are readable, that the labels are the right way round, and that no class is tiny.
"""

# %%
reviews = datasets.read_reviews(REVIEWS)
print(reviews, dict(Counter(reviews.classes[label] for label in reviews.labels)))
for row in range(3):
    print(f"{reviews.classes[reviews.labels[row]]:<9}", reviews.texts[row][:200])

lengths = [len(text.tokenize(review)) for review in reviews.texts]
print(f"words in a text: {min(lengths)} to {max(lengths)}, typically {np.median(lengths):.0f}")

# %% [markdown]
r"""
### 2. Split, and 3. get a baseline

Split before anything is learned, the vocabulary included. `split` keeps the classes in proportion, and keeps copies of a text together, so that the test holds nothing that was trained on. It cannot know about other links. If many texts are about one product, or by one author, split by those yourself, as we did with films and documents.

With so few texts, we hold out a fifth for each of validation and test, and not the usual tenth.
"""

# %%
review_parts = datasets.split(reviews, seed=0, validation=0.2, test=0.2)
baseline = sentiment.baseline(review_parts.train, review_parts.validation)

floor = baseline.evaluate(review_parts.validation)
print(floor.commonest)
print("baseline:", floor)

# %% [markdown]
r"""
### 4. Train

`sentiment.train` is the classifier of lesson 09. For English, it uses the pretrained vectors of lesson 13; for Korean, it fine-tunes a language model. It keeps the best epoch of the second half of the run, since an early peak on few texts is often luck. If you press Stop, the notebook stops, and no saved model is touched. After the first epoch, `classifier = course.training.interrupted()` then gives you the best model so far.

> **Predict first.** There are only 120 training texts. Will the network beat the baseline? Would you be able to tell?
"""

# %%
classifier = sentiment.train(
    review_parts.train, review_parts.validation, epochs=course.size(None, 1)
)
print("network:", classifier.evaluate(review_parts.validation))
plots.curves(classifier.history)

# %% tags=["quote"]
_network, _baseline = (each.evaluate(review_parts.validation) for each in (classifier, baseline))
lead, overlap = _network - _baseline, _baseline.high - _network.low
by_heart = np.argmax(np.array(classifier.history["accuracy"]) > 0.99) + 1
at_the_dot = classifier.history["val_accuracy"][np.argmin(classifier.history["val_loss"])]
kept = _network.accuracy

# %% [markdown]
r"""
The network is well ahead, because its pretrained vectors already know most of the words, while the baseline has only seen those of 120 lines. The curves show that it has learned the training texts by heart within {{ by_heart }} epochs. (Their dot marks the lowest validation loss, which this time is not the epoch that was kept.) But look at the 95% intervals in brackets, which overlap: with 40 texts, each text is worth 2.5 points. Recall from lesson 09 that the error bar on $n$ texts is about

$$1.96 \sqrt{a (1 - a) / n},$$

so halving it takes four times as many. On few texts that formula fails: it would give a perfect score no error at all. So `evaluate` uses **Wilson's interval**, which agrees with it on many texts, and on few reaches further towards 0.5. With little data, labelling more is nearly always a better use of an afternoon than tuning.

### 5. Read the errors

A **confusion matrix** (혼동 행렬) counts each pair of a true class and a predicted one. It shows what an accuracy hides, such as a rare class that is never predicted.

<!-- holds: lead > 0.1 and overlap > 0 -->
<!-- holds: abs(at_the_dot - kept) > 0.01 -->
"""

# %%
truth = [reviews.classes[label] for label in review_parts.validation.labels]
said = classifier.classify(review_parts.validation.texts)

mistakes = [row for row in range(len(truth)) if truth[row] != said[row]]
for row in mistakes[:8]:
    print(f"{truth[row]}, taken for {said[row]}: {review_parts.validation.texts[row][:200]}")

plots.confusion(classifier.evaluate(review_parts.validation))

# %% [markdown]
r"""
Sort the mistakes into kinds, since each kind has its own remedy. A wrong label needs correcting. A word that the model lacks needs more texts. A text on which two people would disagree needs a clearer rule for labelling, or has to be accepted.

### 6. Test once, and keep

When you have stopped changing things, score the test split, and report that figure, whatever it is. The saved file holds the vocabulary and the class names too.
"""

# %%
print("network: ", classifier.evaluate(review_parts.test))
print("baseline:", baseline.evaluate(review_parts.test))

file = Path(FOLDER, "classifier.npz")
classifier.save(file)
print(f"\nloaded from {file}:", sentiment.load(file).evaluate(review_parts.test))

# %% tags=["quote"]
_network, _baseline = (each.evaluate(review_parts.test) for each in (classifier, baseline))
low, high, baseline_high = _network.low, _network.high, _baseline.high

# %% [markdown]
r"""
On the test split, the two intervals only just overlap. So we may say that the network is probably better, and that its accuracy is somewhere between {{ low:.2f }} and {{ high:.2f }}.

The saved file is all that another notebook, or another computer with the course on it, needs. Saving under the same name replaces it, so rename one that you want to keep.

```python
from course import sentiment

classifier = sentiment.load("my-models/classifier.npz")  # likewise seq2seq.load, language_model.load
classifier.classify(["A new text", "And another"])
```

Without the looking and the checking, the whole path is four lines:

```python
data = datasets.split(datasets.read_reviews("reviews.xlsx"))
classifier = sentiment.train(data.train, data.validation)
print(classifier.evaluate(data.test))
classifier.save("classifier.npz")
```

### When one class is rare

Real classes are seldom equal: few messages are complaints, and the complaints are what you want. Here only one film review in ten is negative. We fit the baseline twice, first with every text weighing the same.

> **Predict first.** It will score about 0.9. How many of the negative reviews will it find?

<!-- holds: 0 < baseline_high - low < 0.05 -->
"""

# %%
films = datasets.imdb().train[: course.size(4_000, 600)]
every_ninth = np.arange(len(films)) % 9 == 0
unequal = datasets.split(films[(films.labels == 1) | every_ninth], validation=0.2, test=0.2)

for balance in (False, True):
    counter = sentiment.baseline(unequal.train, unequal.validation, balance=balance)
    score = counter.evaluate(unequal.test)
    print(f"balance={balance}: {score}", score.table.round(2), "", sep="\n")

# %% tags=["quote"]
_plain = sentiment.baseline(unequal.train, unequal.validation, balance=False).evaluate(unequal.test)
plain_accuracy, plain_f1, plain_recall = _plain.accuracy, _plain.f1, _plain.table["recall"].iloc[0]
fair_accuracy, fair_f1, fair_recall = score.accuracy, score.f1, score.table["recall"].iloc[0]
guessing = score.commonest.accuracy

# %% [markdown]
r"""
The first accuracy, {{ plain_accuracy:.2f }}, is no better than always guessing *positive*, and the table shows why. A class's **recall** (재현율) is the share of its texts that were found, and for *negative* that is {{ plain_recall:.0% }}. Its **precision** (정밀도) is the share of the texts given that label which deserved it, and **F1** joins the two, as in lesson 10. The **mean F1** gives every class the same say, however small, so it is the figure to report when classes are unequal.

`balance=True` makes each *class* weigh the same in the loss, so one negative review counts as much as nine positive ones. The baseline then also moves its threshold in favour of the rare class. Recall rises to {{ fair_recall:.0% }}, and the mean F1 from {{ plain_f1:.2f }} to {{ fair_f1:.2f }}. That is the default, in `sentiment.train` too, which also picks its epoch by the mean F1. It has a price: more false alarms, and probabilities that overstate the rare class.

### Going on from a trained model

With few labels, borrow some. `start=` copies a trained model's vocabulary and layers, and trains them further on your data. Classes of the same name keep their weights, and others start afresh. Here the film classifier of lesson 09 goes on to our sample of book reviews:

<!-- holds: plain_accuracy - guessing < 0.005 and plain_recall < 0.3 and fair_f1 > plain_f1 + 0.05 -->
"""

# %%
books = datasets.read_reviews(paths.DATA / "samples" / "book_reviews.csv")
books = datasets.split(books, seed=0, validation=0.2, test=0.2)

on_films = sentiment.pretrained()
on_books = sentiment.train(books.train, books.validation, start=on_films, epochs=course.size(6, 1))
print("before:", on_films.evaluate(books.validation))
print("after: ", on_books.evaluate(books.validation))

# %% tags=["quote"]
before, after = (above.numbers(name)[0] for name in ("before:", "after:"))

# %% [markdown]
r"""
Films and books are praised in much the same words, so it scores {{ before:.2f }} before it has seen one book review. Going on *lowers* that, to {{ after:.2f }}. On 40 texts the difference proves nothing, but the risk is real: a few new labels can undo what 20,000 taught. So always score the starting model as it is too, and try a lower `learning_rate`. Going on pays where your texts or your classes differ from those that it knows, as with the names of lesson 10. The `train` of the tagger, the translator and the language model take `start=` too.

<!-- holds: 0.9 < before and 0 < before - after < 0.11 -->

## Sentence pairs

The routine is the same. `read_pairs` needs two columns, and you say which is the source. (Two files that match line by line do too: `read_pairs(("train.en", "train.ko"))`.) For a sample, we write 2,000 generated phrases to a workbook. Real translation needs tens of thousands of pairs at the least, as lesson 16 showed, but narrow tasks, such as putting dates or addresses into one form, can do with far fewer.
"""

# %%
sample = datasets.phrasebook("eng-kor").train[: course.size(2_000, 100)]
sample_pairs = Path(tempfile.mkdtemp()) / "generated phrases.xlsx"
table = pd.DataFrame({"English": sample.sources, "Korean": sample.targets})
table.to_excel(sample_pairs, index=False)

# %%
PAIRS = sample_pairs  # your file here, and the names of its two columns below

pair_parts = datasets.split(datasets.read_pairs(PAIRS, source="English", target="Korean"))
small = course.size({"units": 64, "epochs": 10}, {"units": 8, "epochs": 1})
translator = seq2seq.train(pair_parts.train, pair_parts.validation, **small)

written = translator.translate(pair_parts.validation.sources)
compared = zip(written, pair_parts.validation.targets, strict=True)
for ours, theirs in [pair for pair in compared if pair[0] != pair[1]][:3]:
    print(f"wrote {ours!r} for {theirs!r}")


def report(part):
    print("network:", translator.evaluate(part))
    print("nearest:", seq2seq.score(seq2seq.nearest_sentence(pair_parts.train, part.sources), part))


report(pair_parts.validation)

# %% tags=["quote"]
_compared = zip(written, pair_parts.validation.targets, strict=True)
errors = [(ours, theirs) for ours, theirs in _compared if ours != theirs]

# %% [markdown]
r"""
The phrasebook is such a narrow task, and the network gets nearly all of it. Its errors are of one kind: it puts an object particle on a noun that stands alone. That tells us what to add to the data.

When you have stopped changing things, test once, and keep the model.

<!-- holds: 0 < len(errors) < 15 and all(ours[:-1] == theirs for ours, theirs in errors[:3]) -->
"""

# %%
report(pair_parts.test)
translator.save(Path(FOLDER, "translator.npz"))

# %% [markdown]
r"""
## Plain text

With no labels at all, you can train a language model, or word vectors. `read_texts` takes each line of a file as one text, or each paragraph if the lines were wrapped at a margin, and `.sentences()` cuts paragraphs up. Our sample is again generated.
"""

# %%
sample_text = Path(tempfile.mkdtemp()) / "generated reviews.txt"
sample = datasets.generated_korean_reviews().train.texts[: course.size(None, 100)]
_ = sample_text.write_text("\n".join(sample), encoding="utf-8")

# %%
TEXT = sample_text  # your file here

text_parts = datasets.split(datasets.read_texts(TEXT).sentences())
small = course.size({"units": 64, "epochs": 10}, {"units": 8, "epochs": 1})
writer = language_model.train(text_parts.train, text_parts.validation, **small)
bigrams = language_model.Bigrams(text_parts.train, writer.vocabulary)

for name, model in (("network", writer), ("bigrams", bigrams)):
    print(f"{name}: validation perplexity {model.perplexity(text_parts.validation):.2f}")
print(*writer.sample(count=3, temperature=0.8), sep="\n")

# %% tags=["quote"]
of_network, of_bigrams = above.numbers("validation perplexity")

# %% [markdown]
r"""
The samples are fluent, and yet the bigram model has the lower perplexity. In this sample, each phrase was chosen with no regard to the earlier ones, so a longer memory has nothing to add. That is what baselines are for. Again, the test comes last:

<!-- holds: of_bigrams < of_network -->
"""

# %%
for name, model in (("network", writer), ("bigrams", bigrams)):
    print(f"{name}: test perplexity {model.perplexity(text_parts.test):.2f}")
writer.save(Path(FOLDER, "language model.npz"))

# %% [markdown]
r"""
For word vectors, pass lists of tokens to `embeddings.word2vec`, as in lesson 11; they need a million words or so. For a tagger, use `datasets.read_tagged` and `tagging.train`, as in lesson 10.

## Your project

Choose one of the three tasks, replace the sample with your own file, and delete the other two sections. Hand in this notebook with your answers to five questions:

1. Where is the data from, who labelled it, and may you use it?
2. How did you split it, and what could still leak from training into the test?
3. What do the baseline and your model score on the test split? For a classifier, do their two intervals overlap? Otherwise, does it hold with another seed for the split?
4. Into what kinds do the validation errors fall? Quote some.
5. On what inputs should nobody rely on this model?

A model that loses to its baseline can make an excellent project, if you find out why.

## Exercises

**1. The simplest baseline.** Return the accuracy, on `test_labels`, of always answering the class that is commonest in `train_labels`. Both are arrays of class numbers, and there is no tie.
"""

# %% exercise="19-majority"

# %% [markdown]
r"""
**2. Find the leak.** Return how many of `test_texts` also occur in `train_texts`. Texts that differ only in capitals, or in the amount of space around and between their words, are the same.
"""

# %% exercise="19-leaks"

# %% [markdown]
r"""
**3. When classes are unequal.** If 95% of the texts are positive, always saying so scores {{ "0.95" }}. **Balanced accuracy** finds the accuracy on the texts of each true class, and takes the mean over those classes. Return it, for two arrays of class numbers.
"""

# %% exercise="19-balanced"

# %% [markdown]
r"""
## Summary

- Look at the data first, and account for every row.
- Split before learning anything. Choose on validation, and test once.
- A score needs a baseline and an error bar beside it. With unequal classes, report the mean F1.
- The errors tell you what to do next, and more often than not it concerns the data.

## Sources

- Kaufman, Rosset and Perlich (2011). *Leakage in Data Mining: Formulation, Detection, and Avoidance.* KDD.
- Wilson (1927). *Probable Inference, the Law of Succession, and Statistical Inference.* Journal of the American Statistical Association.
- Mitchell and colleagues (2019). *Model Cards for Model Reporting.* FAT\*. The five questions are a small model card.
"""
