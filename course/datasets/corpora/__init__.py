"""The public corpora, each already split."""
