"""Finds servers, tokens and certificates by the rules of the `fairsweep` command."""

import ipaddress
import json
import os
import re
import ssl
from dataclasses import dataclass, field
from pathlib import Path

from fairsweep._errors import InvalidArgumentError, UnavailableError

AnyPath = str | os.PathLike[str]

_BYTE_ORDER_MARK = "\ufeff".encode()


@dataclass(frozen=True)
class Server:
    address: str
    token: str = field(repr=False)
    tls: bool = False
    # In PEM form. None: those that gRPC chooses.
    authorities: bytes | None = field(default=None, repr=False)


def _read(path: AnyPath) -> bytes:
    try:
        return Path(path).expanduser().read_bytes().removeprefix(_BYTE_ORDER_MARK)
    except OSError as error:
        raise InvalidArgumentError(f"cannot read {path}: {error.strerror}") from None


def _checked_token(text: bytes, source: object) -> str:
    token = text.removeprefix(_BYTE_ORDER_MARK).strip()
    if not token:
        raise InvalidArgumentError(f"{source} holds no token")
    if not re.fullmatch(rb"[!-~]+", token):
        raise InvalidArgumentError(
            f"{source} must hold one token of ASCII characters, with no spaces"
        )
    return token.decode()


def _load_token(token: str | None, token_file: AnyPath | None) -> str:
    if token is not None and token_file:
        raise InvalidArgumentError("pass token or token_file, not both")
    if token is not None:
        return _checked_token(os.fsencode(token), "the argument token")
    if token_file:
        return _checked_token(_read(token_file), token_file)
    if "FAIRSWEEP_TOKEN" in os.environ:
        return _checked_token(os.fsencode(os.environ["FAIRSWEEP_TOKEN"]), "FAIRSWEEP_TOKEN")
    raise InvalidArgumentError("a token is needed: set FAIRSWEEP_TOKEN or pass token_file")


def _load_authorities(tls_ca: AnyPath | None) -> bytes | None:
    if tls_ca:
        pem = _read(tls_ca)
        if b"CERTIFICATE-----" not in pem:
            raise InvalidArgumentError(f"{tls_ca} holds no CERTIFICATE in PEM form")
        return pem
    if os.environ.get("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH"):
        return None
    # grpcio would trust a list of its own, which lacks the authorities that a lab has installed.
    trusted = ssl.get_default_verify_paths().cafile
    return _read(trusted) if trusted else None


def _host_of(address: str) -> str:
    found = re.fullmatch(r"([^/]+):([0-9]+)", address)
    if found is None or int(found[2]) > 65535:
        raise InvalidArgumentError(f"an address is HOST:PORT, not {address!r}")
    if int(found[2]) == 0:
        raise InvalidArgumentError("a server's port cannot be 0")
    return found[1]


def _is_loopback(host: str) -> bool:
    try:
        return host in ("localhost", "[::1]") or ipaddress.IPv4Address(host).is_loopback
    except ValueError:
        return False


class NamedServers:
    """Servers of one database, as `--server` names them."""

    def __init__(
        self,
        addresses: str,
        token: str | None,
        token_file: AnyPath | None,
        tls_ca: AnyPath | None,
        insecure: bool,
    ) -> None:
        if insecure and tls_ca:
            raise InvalidArgumentError("insecure rules out tls_ca")
        if not insecure:
            tls_ca = tls_ca or os.environ.get("FAIRSWEEP_TLS_CA")
        token = _load_token(token, token_file)
        authorities = None if insecure else _load_authorities(tls_ca)
        self._servers = []
        for address in map(str.strip, addresses.split(",")):
            is_loopback = _is_loopback(_host_of(address))
            tls = not insecure and (bool(tls_ca) or not is_loopback)
            self._servers.append(Server(address, token, tls, authorities))

    def __len__(self) -> int:
        return len(self._servers)

    def __str__(self) -> str:
        return ",".join(server.address for server in self._servers)

    def pick(self, turn: int) -> Server:
        return self._servers[turn % len(self._servers)]


def _home() -> Path:
    if home := os.environ.get("FAIRSWEEP_HOME"):
        return Path(home).absolute()
    data = Path(os.environ.get("XDG_DATA_HOME", ""))
    return (data if data.is_absolute() else Path.home() / ".local/share") / "fairsweep"


class LocalStack:
    """The server that `fairsweep up` starts. Each call looks it up."""

    def __init__(self) -> None:
        self._home = _home()

    def __len__(self) -> int:
        return 1

    def __str__(self) -> str:
        return f"the local stack in {self._home}"

    def pick(self, turn: int) -> Server:
        address = self._address()
        if address is None:
            raise UnavailableError(
                f"{self} is not running; start it with `fairsweep up`, or name a server"
            )
        token_file = self._home / "token"
        return Server(address, _checked_token(_read(token_file), token_file))

    def _address(self) -> str | None:
        # Its socket, since any user could take its port. A server that was killed leaves its
        # files, and the record, from client/local/daemon.cc, tells it from all others of its pid.
        folder = self._home / "server"
        try:
            pid, birth = (folder / "server.pid").read_bytes().split(b"\n")[:2]
            stat = Path(f"/proc/{int(pid)}/stat").read_bytes().rpartition(b")")[2].split()
            boot = Path("/proc/sys/kernel/random/boot_id").read_bytes().strip()
            if stat[0] in (b"X", b"Z") or birth.split() != [boot, stat[19]]:
                return None
            return "unix:" + str(json.loads((folder / "server.ready").read_bytes())["socket"])
        except PermissionError as error:
            raise InvalidArgumentError(f"cannot read {error.filename}: {error.strerror}") from None
        except (OSError, ValueError, LookupError):
            return None


def find_servers(
    server: str | None,
    token: str | None,
    token_file: AnyPath | None,
    tls_ca: AnyPath | None,
    insecure: bool,
) -> NamedServers | LocalStack:
    if addresses := server or os.environ.get("FAIRSWEEP_SERVER", "").strip():
        return NamedServers(addresses, token, token_file, tls_ca, insecure)
    if token is not None or token_file:
        raise InvalidArgumentError("a token goes with server; the local stack has one of its own")
    if tls_ca:
        raise InvalidArgumentError("tls_ca goes with server; the local stack uses no TLS")
    return LocalStack()
