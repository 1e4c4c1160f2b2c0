"""Refusing text that the database should not be given."""

from reader.system import ReaderError, limits


def storable(text: object) -> str:
    """The text, if it is text and within the limit."""
    if not isinstance(text, str):
        raise ReaderError("Text was expected, not {kind}.", kind=type(text).__name__)
    if len(text) > limits.FIELD_CHARACTERS:
        raise ReaderError(
            "The text has {length:,} characters, and the limit is {limit:,}.",
            length=len(text),
            limit=limits.FIELD_CHARACTERS,
        )
    try:
        # Python stands a lone surrogate in for each byte of an argument that it cannot decode.
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le")
    except UnicodeDecodeError as error:
        raise ReaderError(
            "The text is not valid Unicode at character {place:,}. Convert it to UTF-8.",
            place=error.start // 2 + 1,
        ) from error
