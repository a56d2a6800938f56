"""Runs the application, for this computer and perhaps for guests."""

import logging
import os
import secrets
import threading
import time

from waitress.server import create_server

from lattjo_cli.jobs.serve import USUAL_PORT, ServeSpec
from lattjo_cli.web import network
from lattjo_cli.web.app import make_app
from lattjo_cli.web.guards import LARGEST_REQUEST, Guard
from lattjo_cli.web.guests import Guests
from lattjo_cli.web.library import Library
from lattjo_cli.web.limits import REQUESTS_AT_ONCE
from lattjo_cli.web.tables import builder

_THREADS = 32
"""The owner has so many. A search holds one, and so does each page that waits for a change."""
_CONNECTIONS_A_THREAD = 4


class Server:
    def __init__(self, spec: ServeSpec) -> None:
        host = spec.host or (network.home_address() if spec.share else None)
        guests = self._guests = Guests(os.getcwd() if host else None)
        try:
            self._start(spec, host)
        except BaseException:
            guests.close()
            raise

    def _start(self, spec: ServeSpec, host: str | None) -> None:
        guests = self._guests
        library = self._library = Library(os.getcwd(), guests)
        opened = [library.open_file(path, spec.hints(), spec.encoding) for path in spec.files]
        first = f"#board/{opened[0].id}" if opened else ""
        # A guest's browser keeps its secret for one port, so the last one comes first.
        preferred = [guests.port] * bool(guests.port) + [USUAL_PORT] * (spec.port is None)
        listeners = network.listeners(host, spec.port, preferred)
        port, token = listeners[0].getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{network.LOOPBACK}:{port}/?token={token}{first}"
        self.link = ""
        if host:
            reached = network.home_address() if host == network.EVERYWHERE else host
            guests.origin, guests.port = f"http://{network.in_url(reached)}:{port}", port
            guests.save()
            self.link = guests.link()
        threads = _THREADS + (REQUESTS_AT_ONCE.together if host else 0)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            make_app(library, Guard(port, token, guests, host), spec.lang),
            sockets=listeners,
            threads=threads,
            connection_limit=_CONNECTIONS_A_THREAD * threads,
            asyncore_use_poll=True,
            # With this, a request can tell that its page has gone.
            channel_request_lookahead=1,
            # Up to here the body is read, so that the browser gets to see the refusal.
            max_request_body_size=8 * LARGEST_REQUEST,
        )

    def run(self) -> None:
        """It runs until Ctrl-C. Waitress itself would swallow that, and wait for every search."""
        serving = threading.Thread(target=self._server.run, daemon=True)
        serving.start()
        while serving.is_alive():
            time.sleep(0.5)

    def close(self) -> list[bytes]:
        """Returns the records that could not be saved."""
        builder.stop()
        self._guests.close()
        return self._library.close()
