"""A typed client for a running Lazaret service."""

from .answers import Boundary, Decision, Document, NewTask, Provenance, Scan, Search, Summary, Tool, Verification
from .client import Lazaret, LazaretError
from .functions import for_model, guard

__all__ = [
    "Boundary",
    "Decision",
    "Document",
    "Lazaret",
    "LazaretError",
    "NewTask",
    "Provenance",
    "Scan",
    "Search",
    "Summary",
    "Tool",
    "Verification",
    "for_model",
    "guard",
]
