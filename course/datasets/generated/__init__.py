"""Generated data, for tests and for classes with no network. Its words are model-written."""
