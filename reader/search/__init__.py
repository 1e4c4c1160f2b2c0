"""The query language, the index and ranking."""

from reader.search.indexing import index_backlog, update_index
from reader.search.marker import Marker, marker_for
from reader.search.orders import ORDERS, Order
from reader.search.query import FIELD_VALUES, FIELDS, quoted
from reader.search.searcher import Results, Searcher
