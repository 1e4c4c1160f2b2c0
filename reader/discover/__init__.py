"""Similar and related papers, recommendations, topics and a map, from the papers' words."""

from reader.discover.discovery import Discovery, Interest, Points, Reason, Related
from reader.discover.model_cache import is_stale, update_model
