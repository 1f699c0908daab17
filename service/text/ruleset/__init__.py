"""A rule set as clients see it: all that it takes to draw the board and to offer its options."""
