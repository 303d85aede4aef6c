"""One-hot vectors beside embeddings. The code is lesson 02's own, and is in its folder."""

from course.lessons import provided_by_lessons

__all__ = ["build", "compare", "memory"]  # noqa: F822
__getattr__ = provided_by_lessons(__name__)
