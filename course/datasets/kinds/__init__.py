"""The four kinds of data: labelled texts, pairs, tagged sentences and plain texts."""
