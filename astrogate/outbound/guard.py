"""Which addresses may be reached."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from gevent import Timeout

from astrogate import defaults
from astrogate.settings import Misconfigured

PUBLIC_IPV6 = ip_network("2000::/3")
IPV4_INSIDE = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))
NOT_PUBLIC = tuple(
    # What some supported versions of Python take for global.
    ip_network(network)
    for network in (
        "168.63.129.16/32",  # Azure's host services
        "192.0.0.0/24",  # protocol assignments
        "192.88.99.0/24",  # 6to4 relays
        "2001::/23",  # protocol assignments, Teredo among them
        "2002::/16",  # 6to4
        "3fff::/20",  # documentation
    )
)


class NotAllowed(OSError):
    """Every address of the host is private."""


def is_public(address: IPv4Address | IPv6Address) -> bool:
    return (
        address.is_global
        and not address.is_multicast
        and (address.version == 4 or address in PUBLIC_IPV6)
        and not any(address in network for network in NOT_PUBLIC)
    )


class Guard:
    def __init__(self, allow: str) -> None:
        """`allow` is the private networks that may be reached all the same."""
        try:
            self._allowed = [ip_network(each, False) for each in allow.replace(",", " ").split()]
        except ValueError as error:
            raise Misconfigured(
                "Set ASTROGATE_WEBHOOK_ALLOW to networks with commas between them, such as "
                f"192.168.1.0/24,127.0.0.1/32: {error}."
            ) from None

    def permits(self, text: str) -> bool:
        address = ip_address(text)
        if any(address in network for network in IPV4_INSIDE):
            address = IPv4Address(address.packed[-4:])
        return is_public(address) or any(address in network for network in self._allowed)

    def refuses(self, host: str, port: int) -> bool:
        """Warns early of a private host. A name that does not resolve is judged when it does."""
        with Timeout(defaults.WEBHOOK_LOOKUP_SECONDS, False), suppress(OSError):
            return not self.addresses(host, port)
        return False

    def addresses(self, host: str, port: int) -> list[str]:
        """Those of the host's addresses that may be reached."""
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        return list(filter(self.permits, (str(address[0]) for *_, address in found)))
