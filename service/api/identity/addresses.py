"""The address of a caller who may be behind proxies."""

from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address


def _without_port(hop: str) -> str:
    """Azure's gateway sends `203.0.113.7:51234`, and `[2001:db8::1]:51234`."""
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop


def client_of(peer: str, forwarded: str, proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """The nearest hop that is not a trusted proxy. Whatever lies beyond it could be made up."""
    who = "unknown"
    for hop in reversed([*forwarded.split(","), peer]):
        try:
            address = ip_address(_without_port(hop.strip()))
        except ValueError:
            break
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        # One customer usually has a whole IPv6 /64.
        who = address.packed[:8].hex()
        if not any(address in network for network in proxies):
            break
    return who
