"""What an edit would make of a paper, for a form to show before it saves. It opens no library."""

from reader.store.edited_record import VENUE_DETAILS, as_edited

__all__ = ["VENUE_DETAILS", "as_edited"]
