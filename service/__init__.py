"""Pass Go. The HTTP API and the `passgo` command are public; these modules are not."""

__version__ = "2.0.0"
