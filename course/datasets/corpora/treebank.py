"""The public corpus of tagged English."""

import zipfile

from course.datasets import sources
from course.datasets.generated.grammar import tagged_phrasebook
from course.datasets.kinds.tagged import Tagged
from course.datasets.splitting import Splits, split_groups

# The Penn Treebank's tags, and MASC's own for dashes and rows of dots.
TAGS = frozenset(
    "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH "  # noqa: SIM905
    "VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB . , : ( ) `` '' # $ - ...".split()
)


def masc(*, stand_in: bool = False) -> Splits[Tagged]:
    """The Manually Annotated Sub-Corpus of American English (2 MB), split 8:1:1 by document.

    The few sentences with a malformed word or tag are left out. If the file cannot be had,
    `stand_in` returns the generated phrasebook with a notice, in place of an error.
    """
    file = sources.fetch_or_excuse("masc/masc_tagged.zip", stand_in)
    if file is None:
        return tagged_phrasebook()
    sentences, tags, documents = [], [], []
    with zipfile.ZipFile(file) as archive:
        for name in sorted(archive.namelist()):
            if name.count("/") < 2:  # the list of categories, which is no document
                continue
            for line in archive.read(name).decode("utf-8").splitlines():
                parts = [token.rpartition("_") for token in line.split()]
                if parts and all(word and tag in TAGS for word, _, tag in parts):
                    sentences.append([word for word, _, _ in parts])
                    tags.append([tag for _, _, tag in parts])
                    documents.append(name)
    corpus = Tagged(sentences, tags, documents, "MASC")
    return split_groups(corpus, corpus.groups())  # shares of the documents, whatever their length
