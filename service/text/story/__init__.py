"""Events, each told in a sentence."""
