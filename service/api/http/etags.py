"""Reading `If-Match` and `If-None-Match`."""

import re

from werkzeug.http import parse_etags

_COMPRESSED = re.compile("[-;](gzip|br|zstd|deflate)$")


def named_in(header: str) -> frozenset[str] | None:
    """None is any. To mark a reply that it compressed, nginx makes its ETag weak, and Caddy and
    Apache add to it. Either still names the same game."""
    etags = parse_etags(header)
    if etags.star_tag:
        return None
    return frozenset(_COMPRESSED.sub("", etag or "") for etag in etags.as_set(include_weak=True))
