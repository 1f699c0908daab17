"""Help for somebody who designs a board: errors in their words, warnings, and the odds."""
