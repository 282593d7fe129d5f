"""Where the server listens, and the addresses by which students reach it."""

import errno
import re
import socket
import ssl
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import urlsplit

from cryptography import x509

from tutor.core.errors import TutorError

LOOPBACK = "127.0.0.1"
_LOOPBACK_NAMES = (LOOPBACK, "localhost", "::1")
_EVERY_ADDRESS = ("", "0.0.0.0", "::")
_BACKLOG = 512
_AUTHORITY = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


@dataclass(frozen=True)
class Certificate:
    context: ssl.SSLContext
    names: list[str]  # those that it is good for; one may begin with *


@dataclass(frozen=True)
class Site:
    """The page's address, and the names by which it may be asked for."""

    page: str
    names: tuple[str, ...]

    def allows_host(self, host: str) -> bool:
        """Say whether a Host header names this server. Another site's name that leads here must not be served."""
        found = _AUTHORITY.fullmatch(host.lower())
        return found is not None and any(fnmatchcase(found["address"] or found["name"], one) for one in self.names)

    def allows_origin(self, origin: str, host: str) -> bool:
        """Say whether a request comes from this server's own page. A proxy may have changed the scheme and Host."""
        return origin.lower() in (_origin(self.page), _origin(f"http://{host}"), _origin(f"https://{host}"))


def _origin(url: str) -> str:
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc.removesuffix(_DEFAULT_PORTS[parts.scheme])}"


def listen(host: str, port: int, option: str) -> socket.socket:
    """Listen on a host's address, or with no host on all. `option` is the one that sets the port."""
    try:
        if not host and socket.has_dualstack_ipv6():
            return socket.create_server(("", port), family=socket.AF_INET6, backlog=_BACKLOG, dualstack_ipv6=True)
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError, TypeError) as error:  # a name that can't be encoded is a TypeError
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise TutorError(f"port {port} is in use", f"stop what has it, or choose another with {option}") from None
        if number == errno.EACCES:
            raise TutorError(f"this account may not use port {port}", f"choose one from 1024 with {option}") from None
        cause = f"can't listen on '{host[:200]}'"
        raise TutorError(cause, "give --host a name or an address of this machine, or leave it out") from None


def load_certificate(cert: Path, key: Path) -> Certificate:
    """Read a certificate and its key."""
    chain = cert.read_bytes()
    key.open("rb").close()  # so that an error names the file
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key, password="")  # with none, OpenSSL would stop to ask for it
        extensions = x509.load_pem_x509_certificate(chain).extensions
    except (ssl.SSLError, ValueError):
        remedy = "give --cert and --key in PEM form, with no passphrase"
        raise TutorError(f"this and {key} are not a certificate and its key", remedy, str(cert)) from None
    names: list[str] = []
    with suppress(x509.ExtensionNotFound):
        subjects = extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        names += [name.lower() for name in subjects.get_values_for_type(x509.DNSName)]
        names += map(str, subjects.get_values_for_type(x509.IPAddress))
    return Certificate(context, names)


def machine_name(host: str) -> str:
    """Give the name that students are to use for this machine."""
    return (socket.gethostname() if host in _EVERY_ADDRESS else host).lower()


def find_site(host: str, port: int, certificate: Certificate | None, url: str | None) -> Site:
    """Work out the page's address: a proxy's, or else one that the certificate is good for, or else loopback."""
    machine = machine_name(host)
    names = [*_LOOPBACK_NAMES, machine]
    page = f"http://{LOOPBACK}:{port}/"
    if certificate:
        names += certificate.names
        exact = [name for name in certificate.names if "*" not in name]
        is_covered = any(fnmatchcase(machine, name) for name in certificate.names)
        name = exact[0] if exact and not is_covered else machine
        page = f"https://[{name}]:{port}/" if ":" in name else f"https://{name}:{port}/"
    if url:
        page, name = _read_url(url)
        names.append(name)
    return Site(page, tuple(names))


def _read_url(url: str) -> tuple[str, str]:
    """Give a proxy's address for the page, and the host's name in it."""
    parts = re.fullmatch(r"(https?)://([^/]+)((?:/[\w.~%-]+)*)/?", url, re.ASCII)
    found = _AUTHORITY.fullmatch(parts[2].lower()) if parts else None
    if not parts or not found:
        raise TutorError(f"--url '{url[:200]}' is not an address", "write one such as https://example.edu/tutor/")
    name = found["address"] or found["name"]
    if parts[1] == "http" and name not in _LOOPBACK_NAMES:
        raise TutorError("with http://, the links' secrets would cross the network in the clear", "use https://")
    return f"{parts[1]}://{found[0]}{parts[3]}/", name
