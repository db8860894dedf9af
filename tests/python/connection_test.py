"""Finding the server, its token and its certificates."""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fairsweep
import grpc
import pytest
from fairsweep import Client
from fairsweep.v1 import sweep_service_pb2 as api
from fairsweep.v1.token_service_pb2 import ListTokensRequest
from fairsweep.v1.token_service_pb2_grpc import TokenServiceStub
from harness import run

# It leads to 127.0.0.1, but counts as another machine for the choice of TLS.
ELSEWHERE = "[::ffff:127.0.0.1]"


def slots(*arguments, **options):
    with Client(*arguments, **options) as client:
        return client.workers()["slots"].tolist()


@pytest.fixture
def token(stack, monkeypatch):
    monkeypatch.setenv("FAIRSWEEP_TOKEN", stack.token_file.read_text())


@pytest.fixture(scope="module")
def tls_server(stack, tmp_path_factory):
    """Its port, and its certificate."""
    folder = tmp_path_factory.mktemp("tls")
    key, certificate = folder / "key", folder / "certificate"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1,IP:::ffff:127.0.0.1"]
    run(
        Path(sys.prefix, "bin/openssl"),
        *request.split(),
        *names,
        "-keyout",
        key,
        "-out",
        certificate,
    )
    with stack.another_server(folder, "--tls-cert", certificate, "--tls-key", key) as (_, address):
        yield address.rpartition(":")[2], certificate


def test_the_local_stack_is_found_where_the_command_keeps_it(stack, monkeypatch, tmp_path):
    # These describe a named server only.
    monkeypatch.setenv("FAIRSWEEP_TOKEN", "another")
    monkeypatch.setenv("FAIRSWEEP_TLS_CA", str(tmp_path / "absent"))
    monkeypatch.setenv("FAIRSWEEP_SERVER", " ")
    assert slots() == [2]
    monkeypatch.setenv("FAIRSWEEP_HOME", "")
    monkeypatch.setenv("XDG_DATA_HOME", str(stack.home.parent))
    assert slots() == [2]
    (tmp_path / ".local").mkdir()
    (tmp_path / ".local/share").symlink_to(stack.home.parent)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", "relative")
    assert slots() == [2]


def test_the_files_of_a_dead_local_server_are_not_followed(stack, tmp_path, monkeypatch, impatient):
    monkeypatch.setenv("FAIRSWEEP_HOME", str(tmp_path))
    with pytest.raises(fairsweep.UnavailableError, match=r"not running; .* `fairsweep up`"):
        slots()
    # Its port and its pid have both gone to others.
    (tmp_path / "server").mkdir()
    (tmp_path / "token").write_text(stack.token_file.read_text())
    (tmp_path / "server/server.ready").write_text((stack.home / "server/server.ready").read_text())
    birth = (stack.home / "server/server.pid").read_text().partition("\n")[2]
    (tmp_path / "server/server.pid").write_text(f"{os.getpid()}\n{birth}")
    with pytest.raises(fairsweep.UnavailableError, match="not running"):
        slots()


def test_arguments_go_before_variables(stack, dead_address, monkeypatch, tmp_path):
    monkeypatch.setenv("FAIRSWEEP_SERVER", dead_address)
    monkeypatch.setenv("FAIRSWEEP_TOKEN", "wrong")
    secret = stack.token_file.read_text().strip()
    (tmp_path / "token").write_text(f"\ufeff{secret}\r\n")
    assert slots(stack.address, token_file=tmp_path / "token") == [2]
    assert slots(stack.address, token=secret) == [2]
    assert secret not in repr(Client(stack.address, token=secret))


def test_calls_pass_over_a_dead_server(stack, token, dead_address, monkeypatch, impatient):
    monkeypatch.setenv("FAIRSWEEP_SERVER", f"{dead_address} , {stack.address}")
    with Client() as client, ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: len(client.workers()), range(8))) == [1] * 8
    with Client() as client:
        assert len(client.stub().ListWorkers(api.ListWorkersRequest()).workers) == 1
    with pytest.raises(ConnectionError, match=f"at {dead_address}: connection refused$"):
        slots(dead_address)


def test_no_proxy_is_used(dead_address, monkeypatch):
    for name in ("grpc_proxy", "https_proxy", "http_proxy"):
        monkeypatch.setenv(name, f"http://{dead_address}")
    for name in ("no_grpc_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    assert slots() == [2]


def test_tls(stack, tls_server, token, monkeypatch, impatient):
    port, certificate = tls_server
    plain_port = stack.address.rpartition(":")[2]
    assert slots(f"127.0.0.1:{port}", tls_ca=certificate) == [2]
    for address, options, cause in [
        (f"127.0.0.1:{port}", {}, "on loopback pass tls_ca"),
        (f"{ELSEWHERE}:{port}", {}, "not trusted; name its authority with tls_ca"),
        (f"localhost:{port}", {"tls_ca": certificate}, "for another host name"),
        (f"{ELSEWHERE}:{plain_port}", {}, "insecure=True connects without"),
    ]:
        with pytest.raises(fairsweep.UnavailableError, match=cause):
            slots(address, **options)
    monkeypatch.setenv("FAIRSWEEP_TLS_CA", str(certificate))
    assert slots(f"127.0.0.1:{port}") == [2]
    assert slots(f"{ELSEWHERE}:{plain_port}", insecure=True) == [2]


def test_the_system_s_authorities_are_trusted(tls_server, token, monkeypatch):
    port, certificate = tls_server
    monkeypatch.delenv("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH", raising=False)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert slots(f"{ELSEWHERE}:{port}") == [2]


def test_tokens_and_roles(stack, quickstart):
    with pytest.raises(fairsweep.AccessError, match="refused the token"):
        slots(stack.address, token="wrong")
    secret = stack.cli("token", "create", "reader", "--role", "read")["secret"]
    with Client(stack.address, token=secret) as reader:
        assert reader.wait(quickstart).ended
        with pytest.raises(fairsweep.AccessError, match="not allowed with this token"):
            reader.rerun(quickstart, seed=0)
        with pytest.raises(grpc.RpcError) as raised:
            TokenServiceStub(reader.channel()).ListTokens(ListTokensRequest())
        assert raised.value.code() == grpc.StatusCode.PERMISSION_DENIED


def test_a_closed_client_says_so(client):
    client.close()
    with pytest.raises(fairsweep.Error, match="closed"):
        client.sweeps()


@pytest.mark.parametrize(
    ("server", "options", "cause"),
    [
        (None, {"token": "t"}, "the local stack has one of its own"),
        (None, {"tls_ca": __file__}, "the local stack uses no TLS"),
        ("localhost:1", {}, "set FAIRSWEEP_TOKEN"),
        ("localhost:1", {"token": " "}, "holds no token"),
        ("localhost:1", {"token": "two words"}, "with no spaces"),
        ("localhost:1", {"token": "t", "token_file": __file__}, "not both"),
        ("localhost:1", {"token_file": "/absent"}, "cannot read /absent: No such file"),
        ("localhost:1", {"token": "t", "tls_ca": os.devnull}, "holds no CERTIFICATE"),
        ("localhost:1", {"token": "t", "tls_ca": __file__, "insecure": True}, "rules out"),
        ("localhost", {"token": "t"}, "HOST:PORT, not 'localhost'"),
        ("http://localhost:1", {"token": "t"}, "HOST:PORT"),
        ("localhost:1,", {"token": "t"}, "HOST:PORT, not ''"),
        ("localhost:65536", {"token": "t"}, "HOST:PORT"),
        ("localhost:0", {"token": "t"}, "port cannot be 0"),
    ],
)
def test_bad_settings_are_refused_before_any_call(server, options, cause):
    with pytest.raises(fairsweep.InvalidArgumentError, match=re.escape(cause)):
        Client(server, **options)
