"""What editors and operating systems leave behind in a folder or a zip."""

_LITTER = {".ipynb_checkpoints", ".virtual_documents", ".git", ".venv", "__macosx", ".ds_store"}


def is_litter(name: str, *, or_hidden: bool = False) -> bool:
    """Whether a file such as "a/b.txt" is litter, or in some. `or_hidden` adds every .name."""
    parts = name.lower().split("/")
    return any(part in _LITTER or (or_hidden and part.startswith(".")) for part in parts)
