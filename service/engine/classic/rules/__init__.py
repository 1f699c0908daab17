"""The numbered rules, a module for each subject."""
