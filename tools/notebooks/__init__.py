"""Building notebooks/ from lessons/. docs/contributing.md describes the source."""
