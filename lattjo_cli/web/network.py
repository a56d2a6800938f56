"""The addresses on which the server listens."""

import errno
import ipaddress
import socket
from contextlib import ExitStack, suppress

from lattjo_cli.core.errors import LattjoError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_ELSEWHERE = ("192.0.2.1", 9)


def _routed_address() -> str:
    """Connecting a datagram socket sends nothing, and makes the system pick its way out."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ELSEWHERE)
        return str(probe.getsockname()[0])


def home_address() -> str:
    try:
        address = _routed_address()
    except OSError:
        raise LattjoError("no home network was found; name its address with --host") from None
    if not ipaddress.ip_address(address).is_private:
        cause = f"this computer's address, {address}, is not one of a home network"
        raise LattjoError(f"{cause}; --host {address} shares the board there all the same")
    return address


def in_url(host: str) -> str:
    return f"[{ipaddress.ip_address(host)}]" if ":" in host else host.lower()


def listeners(host: str | None, port: int | None, preferred: list[int]) -> list[socket.socket]:
    """They listen for this computer and the host, on the given port, a preferred one, or any."""
    hosts = [LOOPBACK]
    if host:
        try:
            address = str(socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)[0][4][0])
        except (OSError, UnicodeError):
            raise LattjoError(f"--host: '{host}' is no address, and no known name") from None
        hosts = [address] if address in (LOOPBACK, EVERYWHERE) else [LOOPBACK, address]
    for each in [] if port else preferred:
        with suppress(LattjoError):
            return _bound(hosts, each)
    return _bound(hosts, port or 0)


def _bound(hosts: list[str], port: int) -> list[socket.socket]:
    bound = []
    with ExitStack() as opened:
        for host in hosts:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            try:
                bound.append(
                    opened.enter_context(socket.create_server((host, port), family=family))
                )
            except OSError as error:
                cause = (error.strerror or str(error)).partition(" (")[0]
                if error.errno == errno.EADDRNOTAVAIL:
                    raise LattjoError(f"--host: {host} is no address of this computer") from None
                cause = f"can't listen on port {port}: {cause}"
                raise LattjoError(f"{cause}; --port 0 takes any") from None
            port = bound[0].getsockname()[1]
        opened.pop_all()
    return bound
