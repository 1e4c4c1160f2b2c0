"""Looking into decoded JSON, whose shape cannot be trusted."""

from typing import Any


def value_at(item: object, *path: str) -> Any:
    """The value at a path of keys in nested objects, or None."""
    for name in path:
        item = item.get(name) if isinstance(item, dict) else None
    return item


def objects_at(item: object, *path: str) -> list[dict[str, Any]]:
    value = value_at(item, *path)
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def is_list_of(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(isinstance(each, kind) for each in value)
