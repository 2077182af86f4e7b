"""The two observers."""

import json
import os
import sys

import pytest
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import InMemoryMetricReader

from tests.production.shop import eventually
from tests.support.cli import run
from toolhints import Conversation, Event
from toolhints.telemetry import EventLog
from toolhints.telemetry.otel import EventMetrics

SHOWN = Event("shown", "search.survey", "v", "normal", 9)


def converse(hints):
    """Two searches, and the read that the second suggests."""
    conversation = Conversation()
    for path in ("private-a.py", "private-b.py"):
        advice = hints.compose("search", "hasResults", {"topPath": path}, args={"pattern": path})
        hints.tailor(advice, conversation=conversation)
    advice = hints.compose("read", "hasResults", args={"path": "private-b.py"})
    hints.tailor(advice, conversation=conversation)


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_the_log_has_counts_and_no_values(hints, tmp_path):
    path = tmp_path / "new" / "events.jsonl"
    with EventLog(path, every=3600) as log:
        hints.observe(log)
        converse(hints)
    totals = {}
    for line in lines(path):
        key = line["version"], line["kind"], line["id"], line.get("succeeded")
        totals[key] = totals.get(key, 0) + line["count"]
    assert totals == {
        (1, "shown", "search.hasResults", None): 1,
        (1, "suppressed", "search.hasResults", None): 1,
        (1, "shown", "search.readTop", None): 2,
        (1, "followed", "search.readTop", True): 1,
    }
    assert "private" not in path.read_text()


def test_the_log_is_written_meanwhile_and_can_be_rotated(tmp_path):
    path = tmp_path / "events.jsonl"
    with EventLog(path, every=0.01) as log:
        log(SHOWN)
        eventually(path.read_text)
        path.rename(tmp_path / "old.jsonl")
        log(SHOWN)
    assert [len(lines(file)) for file in (path, tmp_path / "old.jsonl")] == [1, 1]


def test_counts_outlast_a_failed_write(tmp_path, caplog):
    path = tmp_path / "events.jsonl"
    with EventLog(path, every=3600) as log:
        path.unlink()
        path.mkdir()
        for _ in range(3):
            log(SHOWN)
            log.flush()
        log._repeater.stop()
        path.rmdir()
    assert [line["count"] for line in lines(path)] == [3]
    assert caplog.text.count("cannot write") == 1


def test_a_torn_line_does_not_spoil_the_next(tmp_path):
    path = tmp_path / "events.jsonl"
    path.write_text('{"vers')
    with EventLog(path) as log:
        log(SHOWN)
    assert json.loads(path.read_text().splitlines()[1])["id"] == "search.survey"


def test_a_log_that_cannot_be_opened_is_refused_at_once(tmp_path):
    with pytest.raises(OSError, match=tmp_path.name):
        EventLog(tmp_path)


FORKING = """
import os, sys
from toolhints import Event
from toolhints.telemetry import EventLog

log = EventLog(sys.argv[1], every=0.002)
log(Event("shown", "before", "", "normal"))
child = os.fork()
for tokens in range(500):
    log(Event("shown", "after", "", "normal", tokens))
if child:
    os.waitpid(child, 0)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this platform cannot fork")
def test_forked_processes_share_a_log_count_once_and_flush_at_exit(tmp_path):
    path = tmp_path / "events.jsonl"
    run(sys.executable, "-c", FORKING, path)
    ids = [json.loads(line)["id"] for line in path.read_text().splitlines() if line]
    assert (ids.count("before"), ids.count("after")) == (1, 1000)


def test_metrics(hints):
    reader, events = InMemoryMetricReader(), []
    hints.observe(EventMetrics(MeterProvider([reader], shutdown_on_exit=False)))
    hints.observe(events.append)
    converse(hints)
    data = reader.get_metrics_data()
    points = {
        (metric.name.removeprefix("toolhints.hint."), point.attributes["toolhints.hint.id"]): point
        for metric in data.resource_metrics[0].scope_metrics[0].metrics
        for point in metric.data.data_points
    }

    def tokens(id_):
        return sum(event.tokens for event in events if (event.kind, event.id) == ("shown", id_))

    assert {key: point.value for key, point in points.items()} == {
        ("shown", "search.hasResults"): 1,
        ("shown", "search.readTop"): 2,
        ("suppressed", "search.hasResults"): 1,
        ("followed", "search.readTop"): 1,
        ("tokens", "search.hasResults"): tokens("search.hasResults"),
        ("tokens", "search.readTop"): tokens("search.readTop"),
    }
    assert points["followed", "search.readTop"].attributes["toolhints.call.succeeded"] is True
    assert "private" not in data.to_json()
