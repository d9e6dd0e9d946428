"""The work of each stage, on every platform. recipe.yaml describes a stage and runs it."""

from .bindings import Bindings
from .core import Core

__all__ = ["Bindings", "Core"]
