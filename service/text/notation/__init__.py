"""Notation: actions as short text, such as `bid 39 120`. docs/notation.md describes it whole."""
