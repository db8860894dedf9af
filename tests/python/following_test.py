"""Watching and rerunning, with servers that restart, die or lose a reply."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import fairsweep
import grpc
import pytest
from harness import PATIENCE, held_until

RESULT = """echo '{"val_loss": 1}'"""


@contextmanager
def relay(client, after_call):
    """Yields the address of a go-between, which calls `after_call` before it passes a reply on."""
    channel = client.channel()

    class Relay(grpc.GenericRpcHandler):
        def service(self, details):
            def forward(request, context):
                try:
                    reply = channel.unary_unary(details.method)(request)
                except grpc.RpcError as failure:
                    context.abort(failure.code(), failure.details())
                after_call(details.method.rpartition("/")[2], context)
                return reply

            return grpc.unary_unary_rpc_method_handler(forward)

    with ThreadPoolExecutor(1) as pool:
        server = grpc.server(pool, [Relay()])
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        try:
            yield f"127.0.0.1:{port}"
        finally:
            server.stop(None).wait()


def test_watch_follows_its_sweep_through_a_restart_on_another_port(client, stack, tmp_path):
    sweep = stack.submit_script("restarted", held_until(tmp_path / "gate"))
    updates = client.watch("restarted", timeout=PATIENCE)
    progress = next(progress for progress in updates if progress.running)
    assert (progress.state, progress.ended, progress.online_workers) == ("active", False, 1)
    stack.submit_script("restarted", RESULT, seeds=2)  # It takes over the name.
    old_address = stack.address
    with ThreadPoolExecutor(1) as pool, socket.socket() as squatter:
        rest = pool.submit(list, updates)
        try:
            stack.cli("down")
            squatter.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            squatter.bind(("127.0.0.1", int(old_address.rpartition(":")[2])))
            squatter.listen()
        finally:
            (tmp_path / "gate").touch()
            stack.up()
        last = rest.result()[-1]
    assert stack.address != old_address
    assert (last.sweep_id, last.state, last.succeeded, last.share) == (sweep, "finished", 1, 1)
    assert client.workers(include_gone=True)["state"].tolist()[:2] == ["online", "stopped"]


def test_watch_moves_on_from_a_server_that_dies(stack, tmp_path):
    sweep = stack.submit_script("moved", held_until(tmp_path / "gate"))
    with (
        stack.another_server(tmp_path) as (server, address),
        fairsweep.Client(f"{address},{stack.address}", token_file=stack.token_file) as client,
    ):
        updates = client.watch(sweep, timeout=PATIENCE)
        assert not next(updates).ended
        server.kill()
        server.wait()
        (tmp_path / "gate").touch()
        assert list(updates)[-1].succeeded == 1


def test_watch_gives_up_in_the_end(stack, tmp_path, monkeypatch, impatient):
    monkeypatch.setattr("fairsweep._progress.LONGEST_OUTAGE", 0.3)
    sweep = stack.submit_script("abandoned", held_until(tmp_path / "gate"))
    with (
        stack.another_server(tmp_path) as (server, address),
        fairsweep.Client(address, token_file=stack.token_file) as client,
    ):
        updates = client.watch(sweep, timeout=PATIENCE)
        next(updates)
        server.kill()
        server.wait()
        with pytest.raises(fairsweep.UnavailableError, match=address):
            list(updates)
        # With no first answer, it does not wait for an outage to end.
        monkeypatch.setattr("fairsweep._progress.LONGEST_OUTAGE", 2 * PATIENCE)
        with pytest.raises(fairsweep.UnavailableError, match="connection refused"):
            client.wait(sweep, timeout=PATIENCE)
    stack.cli("delete", sweep)


def test_a_timeout_a_pause_a_cancel_and_a_delete(client, stack, tmp_path):
    sweep = stack.submit_script("stopped", held_until(tmp_path / "gate"))
    with pytest.raises(TimeoutError, match=r"gave up after 0\.2 s"):
        client.wait(sweep, timeout=0.2)
    updates = client.watch(sweep, timeout=PATIENCE)
    stack.cli("pause", sweep)
    assert next(updates).state == "paused"
    stack.cli("cancel", sweep)
    assert str(list(updates)[-1]) == f"sweep {sweep} (stopped) cancelled: 1 cancelled"

    assert client.rerun(sweep, state="cancelled") == 1
    updates = client.watch(sweep, timeout=PATIENCE)
    next(updates)
    stack.cli("delete", sweep)
    with pytest.raises(fairsweep.NotFoundError, match=r"\(stopped\) was deleted"):
        list(updates)


def test_rerun_takes_the_chosen_runs_and_keeps_their_history(client, stack, tmp_path):
    script = f"[ $0 = 0 -o -e '{tmp_path}/mended' ] || {{ echo broken; exit 3; }}; {RESULT}"
    sweep = stack.submit_script("mended", script, seeds=2)
    assert client.wait(sweep).failed == 1
    (run,) = client.runs(sweep, state="failed")["run"]
    (tmp_path / "mended").touch()
    assert client.rerun(sweep, state=["failed", "diverged"]) == 1
    assert client.wait(sweep).succeeded == 2
    assert client.runs(sweep)["attempt"].tolist() == [1, 3]
    assert client.attempts(run)["state"].tolist() == ["failed", "failed", "succeeded"]
    assert client.logs(run, attempt=1)["text"].tolist() == ["broken"]
    assert client.metrics(run, "val_loss")["attempt"].tolist() == [3]


def test_a_rerun_counts_only_if_it_is_to_replace(client, stack, tmp_path):
    result = tmp_path / "result"
    result.write_text('{"val_loss": 3}')
    sweep = stack.submit_script("again", f"cat '{result}'")
    client.wait(sweep)
    result.write_text('{"val_loss": 2}')
    client.rerun(sweep, seed=0)
    client.wait(sweep)
    assert client.runs(sweep).loc[0, ["value", "rerun_value"]].tolist() == [3, 2]
    client.rerun(sweep, seed=0, replace=True)
    client.wait(sweep)
    assert client.runs(sweep).loc[0, ["value", "replaced_value"]].tolist() == [2, 3]
    assert "replaced-results" in client.report(sweep).findings["code"].tolist()


def test_a_repeated_rerun_queues_nothing_twice(client, stack, monkeypatch):
    monkeypatch.setattr("fairsweep._connection.PATIENCE", PATIENCE)
    sweep = stack.submit_script("repeated", RESULT)
    client.wait(sweep)
    calls = []

    def lose_the_first_reply(method, context):
        calls.append(method)
        if len(calls) == 1:
            client.wait(sweep)  # A second request would now find a run to queue.
            context.abort(grpc.StatusCode.UNAVAILABLE, "lost")

    with (
        relay(client, lose_the_first_reply) as address,
        fairsweep.Client(address, token="t") as far,
    ):
        assert far.rerun(sweep, seed=0) == 1
    assert calls == ["RerunRuns", "RerunRuns"]
    client.wait(sweep)
    assert client.runs(sweep)["attempt_count"].tolist() == [2]

    for _ in range(2):
        assert client.rerun(sweep, seed=0, request_id="mine") == 1
        client.wait(sweep)
    assert client.runs(sweep)["attempt_count"].tolist() == [3]
    with pytest.raises(fairsweep.InvalidArgumentError, match="request"):
        client.rerun(sweep, state="succeeded", request_id="mine")


def test_pages_stay_with_their_attempt(client, stack):
    sweep = stack.submit_script("paged", f"seq 1100 | sed s/^/$$-/; {RESULT}")
    client.wait(sweep)
    run = client.runs(sweep)["run"][0]
    first = client.logs(run)

    def rerun(method, context):
        client.rerun(sweep, seed=0)
        client.wait(sweep)

    with relay(client, rerun) as address, fairsweep.Client(address, token="t") as far:
        assert far.logs(run).equals(first)
    assert len(first) == 1100
    assert client.logs(run)["attempt"][0] == 3


def test_a_sweep_deleted_during_a_listing_is_left_out(client, stack, quickstart):
    sweep = stack.submit_script("fleeting", RESULT)

    def delete(method, context):
        if method == "ListRuns":
            stack.cli("delete", sweep)

    with relay(client, delete) as address, fairsweep.Client(address, token="t") as far:
        listed = set(far.runs(seed=0)["sweep_id"])
    assert quickstart in listed
    assert sweep not in listed
