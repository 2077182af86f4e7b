"""Conversations in a real Redis, which each live test starts on a socket of its own."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import httpx2
import pytest
import redis
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.production.shop import eventually
from tests.support.paths import ROOT
from toolhints import Conversation
from toolhints.integrations import redis as stores
from toolhints.integrations.redis import RedisStore

ADVICE = "Paths are relative."
KEYS = [f"reader {number}" for number in range(24)]
PATIENT = 30  # Seconds, for tests that are not about the timeout.


@contextmanager
def process(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as running:
        try:
            yield running
        finally:
            running.kill()


class Server:
    def __init__(self, folder, stack, *options):
        self.folder, self.stack, self.url = folder, stack, f"unix://{folder}/redis"
        self.options = options
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        options = "--port", "0", "--unixsocket", f"{self.folder}/redis", "--save", ""
        options += self.options
        self.process = self.stack.enter_context(process("redis-server", *options, cwd=self.folder))
        eventually(self.answers)

    def answers(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def server(tmp_path_factory):
    with ExitStack() as stack:
        yield Server(tmp_path_factory.mktemp("r"), stack)


class Cluster:
    """Three nodes on loopback, each with a third of the slots."""

    def __init__(self, folders, stack):
        with ExitStack() as held:
            free = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(6)]
            ports = [listening.getsockname()[1] for listening in free]
        self.port, self.nodes = ports[0], []
        self.url = f"redis://127.0.0.1:{self.port}"
        for index, (port, bus) in enumerate(zip(ports[:3], ports[3:], strict=True)):
            options = f"--bind 127.0.0.1 --port {port} --cluster-port {bus} --cluster-enabled yes"
            options += " --cluster-require-full-coverage no"
            node = Server(folders.mktemp("c"), stack, *options.split())
            node.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
            node.client.execute_command("CLUSTER", "ADDSLOTS", *range(2**14)[index * 5462 :][:5462])
            node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", ports[0], ports[3])
            self.nodes.append(node)
        eventually(self.is_formed)

    def is_formed(self):
        states = [node.client.cluster("INFO") for node in self.nodes]
        return all((s["cluster_state"], s["cluster_slots_ok"]) == ("ok", "16384") for s in states)


@pytest.fixture
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory, stack)


@pytest.fixture
def search(hints):
    """The change that an integration makes."""
    advice = hints.compose("search", "hasResults")
    return lambda conversation: hints.tailor(advice, conversation=conversation).texts


def calls(conversation):
    return conversation and conversation.calls


def test_with_nothing_listening_a_call_goes_on(search, tmp_path_factory, caplog):
    with RedisStore(f"unix://{tmp_path_factory.mktemp('r')}/absent", timeout=PATIENT) as store:
        assert store.update("k", search) == (ADVICE,)
        assert asyncio.run(store.aupdate("k", search)) == (ADVICE,)
    assert caplog.text.count("Redis failed") == 1


def test_making_a_store_opens_no_connection():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.setblocking(False)
        RedisStore(f"redis://127.0.0.1:{listening.getsockname()[1]}").close()
        with pytest.raises(BlockingIOError):
            listening.accept()


def test_a_silent_store_blocks_neither_the_call_nor_the_loop():
    """The client has no timeout, so only the store's own bound can end the wait."""

    async def race(store):
        order = []
        asyncio.get_running_loop().call_later(0.001, order.append, "loop")
        order.append(await store.aupdate("k", calls))
        return order

    with socket.create_server(("127.0.0.1", 0)) as silent:
        client = redis.Redis(
            *silent.getsockname(), socket_timeout=None, retry=Retry(NoBackoff(), 0)
        )
        store = RedisStore(client, timeout=0.05)
        assert store.update("k", calls) is None
        assert asyncio.run(race(store)) == ["loop", None]
    store.close()


@pytest.mark.parametrize("options", [{"ttl": 0}, {"timeout": -1}, {"repeat_after": 0}])
def test_a_wrong_setting_is_refused_at_once(options, tmp_path):
    with pytest.raises(ValueError, match=next(iter(options))):
        RedisStore(f"unix://{tmp_path}/absent", **options)


def test_an_unset_url_is_refused():
    with pytest.raises(TypeError, match="takes a URL"):
        RedisStore(None)


def test_an_async_client_is_refused(tmp_path):
    with pytest.raises(TypeError, match="synchronous"):
        RedisStore(redis.asyncio.Redis(unix_socket_path=f"{tmp_path}/absent"))


@pytest.mark.live
@pytest.mark.parametrize("decode", [False, True])
def test_state_is_kept_by_key_and_expires(server, search, decode):
    client = redis.Redis.from_url(server.url, decode_responses=decode)
    with RedisStore(client, ttl=500, timeout=PATIENT) as store:
        assert [store.update(key, search) for key in ("s3cret", "s3cret", "}\ud800")] == [
            (ADVICE,),
            (),
            (ADVICE,),
        ]
    keys = server.client.keys()
    assert [400 < server.client.ttl(key) <= 500 for key in keys] == [True, True]
    assert all(key.startswith(b"toolhints:v1:") and b"s3cret" not in key for key in keys)

    server.client.set(keys[0], b"corrupt")
    server.client.pexpire(keys[1], 0)
    with RedisStore(client, timeout=PATIENT) as store:
        assert [store.update("s3cret", search) for _ in range(2)] == [(ADVICE,), ()]


@pytest.mark.live
def test_concurrent_replicas_lose_no_update_and_count_no_event_twice(
    server, hints, search, monkeypatch
):
    monkeypatch.setattr(stores, "LEASE_MS", PATIENT * 1000)
    events = []
    hints.observe(events.append)

    async def burst(store):
        return await asyncio.gather(*(store.aupdate("k", search) for _ in range(50)))

    def replica(_):
        with RedisStore(server.url, timeout=PATIENT, repeat_after=1000) as store:
            return asyncio.run(burst(store))

    with ThreadPoolExecutor(4) as pool:
        said = Counter(texts for answers in pool.map(replica, range(4)) for texts in answers)
    assert said == {(ADVICE,): 1, (): 199}
    assert Counter(event.kind for event in events) == {"shown": 1, "suppressed": 199}
    [key] = server.client.keys()
    assert Conversation.from_json(server.client.get(key)).calls == 200


@pytest.mark.live
def test_a_stalled_replica_loses_its_lock_and_undoes_nothing(server, search):
    holding, release = threading.Event(), threading.Event()

    def stall(conversation):
        holding.set()
        release.wait(PATIENT)

    with RedisStore(server.url, timeout=PATIENT) as other:
        with RedisStore(server.url, timeout=PATIENT) as slow, ThreadPoolExecutor() as pool:
            pool.submit(slow.update, "k", stall)
            holding.wait(PATIENT)
            assert [other.update("k", search) for _ in range(2)] == [(ADVICE,), ()]
            release.set()
        assert other.update("k", search) == ()


@pytest.mark.live
def test_a_failing_change_raises_and_frees_the_conversation(server, caplog):
    with RedisStore(server.url, timeout=PATIENT) as store, pytest.raises(ZeroDivisionError):
        store.update("k", lambda conversation: 1 // 0)
    assert (server.client.keys("*:lock"), caplog.text) == ([], "")


@pytest.mark.live
def test_it_recovers_from_a_frozen_and_from_a_restarted_server(server, search, monkeypatch):
    monkeypatch.setattr(stores, "PAUSE_SECONDS", 0.05)
    with RedisStore(server.url) as store:
        eventually(lambda: store.update("k", search) == ())
        server.process.send_signal(signal.SIGSTOP)
        assert store.update("k", search) == (ADVICE,)
        server.process.send_signal(signal.SIGCONT)
        eventually(lambda: store.update("k", search) == ())
        server.kill()
        assert store.update("k", search) == (ADVICE,)
        server.start()
        eventually(lambda: store.update("k", search) == ())


@pytest.mark.live
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_shares_the_conversation(server, search):
    with RedisStore(server.url, timeout=5) as store:
        store.update("k", search)
        eventually(lambda: not server.client.keys("*:lock"))
        if not (child := os.fork()):
            try:
                os._exit(len(store.update("k", search)))
            finally:
                os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


@pytest.mark.live
def test_a_cluster_is_reached_by_the_url_of_one_node(cluster, search, caplog):
    with RedisStore(cluster.url, timeout=PATIENT) as store, ThreadPoolExecutor(8) as pool:
        for expected in ((ADVICE,), ()):
            assert set(pool.map(lambda key: store.update(key, search), KEYS)) == {expected}
    held = [node.client.dbsize() for node in cluster.nodes]
    assert (sum(held), all(held), caplog.text) == (len(KEYS), True, "")


@pytest.mark.live
def test_it_outlives_the_node_of_its_url_and_then_the_cluster(cluster, search, monkeypatch):
    monkeypatch.setattr(stores, "PAUSE_SECONDS", 0)

    def remembered():
        return sum(store.update(key, search) == () for key in KEYS)

    with RedisStore(cluster.url, timeout=PATIENT) as store:
        assert [remembered(), remembered()] == [0, len(KEYS)]
        cluster.nodes[0].kill()
        assert 0 < remembered() < len(KEYS)
        for node in cluster.nodes[1:]:
            node.kill()
        assert remembered() == 0
        for node in cluster.nodes:
            node.start()
        eventually(lambda: remembered() == len(KEYS))


@pytest.mark.live
def test_a_client_that_cannot_serve_a_cluster_is_told_why(cluster, search, caplog):
    plain = redis.Redis("127.0.0.1", cluster.port)
    for given, reason in ((plain, "is a cluster"), (cluster.nodes[0].url, "Unix Domain Socket")):
        with RedisStore(given, timeout=PATIENT) as store:
            assert {store.update(key, search) for key in KEYS} == {(ADVICE,)}
        assert reason in caplog.text
        for node in cluster.nodes:
            node.client.flushall()


@pytest.mark.live
def test_two_servers_advise_once_between_them_and_outlive_redis(server):
    async def ask(url, conversation):
        async with (
            httpx2.AsyncClient(
                headers={"x-conversation": conversation}, timeout=120, trust_env=False
            ) as http,
            Client(streamable_http_client(url, http_client=http)) as client,
        ):
            found = (await client.call_tool("search", {"pattern": "x"})).structured_content
        assert found["data"] == ["a.py", "b.py"]
        return ADVICE in found.get("hints", ())

    def advised(*turns):
        return [asyncio.run(ask(*turn)) for turn in turns]

    def start(stack):
        with socket.create_server(("127.0.0.1", 0)) as listening:
            fd = listening.fileno()
            command = sys.executable, "-m", "tests.production.replica", server.url, str(fd)
            stack.enter_context(process(*command, cwd=ROOT, pass_fds=[fd]))
            return f"http://127.0.0.1:{listening.getsockname()[1]}/mcp"

    with ExitStack() as stack:
        a, b = start(stack), start(stack)
        assert advised((a, "one"), (b, "one"), (a, "one")) == [True, False, False]
        assert advised((b, "two"), (a, "two")) == [True, False]
        server.kill()
        assert advised((a, "one"), (b, "one"), (a, "two")) == [True, True, True]
