"""A key to plant, and the search for it."""

KEY = "sk-Zq7vXw3JpK9mTr5bNc8dYf2hLg6sVa4u"
# Short enough that a key which was wrapped, or cut short, is still found.
_PIECE = 8
_PIECES = [KEY[at : at + _PIECE].encode() for at in range(len(KEY) - _PIECE + 1)]


def leaks(folder, *outputs):
    """The files and the outputs that hold any piece of the key, in any case."""
    places = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    places |= {each: each if isinstance(each, bytes) else each.encode() for each in outputs}
    return [
        place
        for place, content in places.items()
        if any(piece.lower() in content.lower() for piece in _PIECES)
    ]
