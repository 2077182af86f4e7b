"""Every rule of the catalog fires from a real result, and the calls that it suggests work."""

import pytest
import yaml
from jsonschema import validate

from tests.examples.web.github import api_answers, primary_limit
from tests.examples.web.loopback import Answer
from tests.support.paths import ROOT
from toolhints.catalogs.web import hints

CATALOG = yaml.safe_load((ROOT / "metadata" / "web.yaml").read_bytes())
RULES = [f"{name}.{rule['use']}" for name, t in CATALOG["tools"].items() for rule in t["rules"]]

ROCKET = {"repo": "acme/rocket"}
# The arguments that make each rule fire. `settings` and `api` set the scene.
CASES = {
    "searxng_search.readTop": {"query": "tides"},
    "searxng_search.readRepository": {"query": "rocket"},
    "searxng_search.moreResults": {"query": "knots"},
    "searxng_search.enginesFailed": {"query": "spring tides"},
    "searxng_search.trySuggestion": {"query": "tydes"},
    "searxng_search.dropOperators": {"query": '"tides" site:sea.test -neap'},
    "searxng_search.broaden": {"query": "volcanoes"},
    "searxng_search.giveQuery": {"query": " "},
    "searxng_search.fetchInstead": {
        "query": "{site}/tides",
        "settings": {"search_url": "{closed}"},
    },
    "searxng_search.fetchKnown": {"query": "tides", "settings": {"search_url": "{closed}"}},
    "searxng_search.searchSetup": {"query": "tides", "settings": {"search_url": None}},
    "fetch_url.moved": {"url": "{site}/to?url=http://other.test:{port}/tides"},
    "fetch_url.useRepository": {"url": "{github}/acme/rocket"},
    "fetch_url.scripted": {"url": "{site}/app"},
    "fetch_url.blank": {"url": "{site}/blank"},
    "fetch_url.giveAddress": {"url": "tides"},
    "fetch_url.keptOut": {"url": "{site}/tides", "settings": {"allowed": ()}},
    "fetch_url.goUp": {"url": "{site}/docs/gone?x=1"},
    "fetch_url.otherSource": {"url": "{site}/hang", "settings": {"fetch_timeout": 0.1}},
    "fetch_url.otherFormat": {"url": "{site}/report.pdf"},
    "github_repo.renamed": {"repo": "acme/missile"},
    "github_repo.archived": {"repo": "fan/rocket"},
    "github_repo.forked": {"repo": "fan/rocket", "action": "summary"},
    "github_repo.readReadme": ROCKET,
    "github_repo.readRest": ROCKET | {"action": "summary"},
    "github_repo.readManifest": ROCKET | {"action": "summary", "path": "web"},
    "github_repo.readFile": ROCKET | {"action": "tree", "path": "src"},
    "github_repo.descend": {"repo": "acme/huge", "action": "tree"},
    "github_repo.readWhole": ROCKET | {"action": "config"},
    "github_repo.listFiles": ROCKET | {"action": "package", "path": "docs"},
    "github_repo.noCommits": {"repo": "acme/empty", "action": "commits"},
    "github_repo.giveRepository": {"repo": "rocket"},
    "github_repo.findRepository": {"repo": "acme/secret"},
    "github_repo.dropRef": {"repo": "{github}/acme/rocket/tree/gone/src", "action": "tree"},
    "github_repo.givePath": ROCKET | {"action": "file", "path": "../x"},
    "github_repo.listParent": ROCKET | {"action": "file", "path": "makefile"},
    "github_repo.listFolder": ROCKET | {"action": "file", "path": "src"},
    "github_repo.readInstead": ROCKET | {"action": "tree", "path": "Makefile"},
    "github_repo.readAsText": ROCKET | {"action": "package", "path": "broken"},
    "github_repo.unreadable": ROCKET | {"action": "file", "path": "logo.png"},
    "github_repo.rateLimited": ROCKET | {"action": "tree", "api": primary_limit(429)},
    "github_repo.addToken": ROCKET | {"api": primary_limit()},
    "github_repo.readRaw": ROCKET | {"action": "file", "path": "data/large.csv"},
    "github_repo.denied": ROCKET | {"settings": {"github_token": "expired"}},
    "github_repo.githubDown": ROCKET | {"api": Answer("Unicorn!", 502)},
    "calculate.rounded": {"expression": "1/3"},
    "calculate.convertInstead": {"expression": "6ft to cm"},
    "calculate.syntax": {"expression": "two and two"},
    "calculate.smaller": {"expression": "9^9^9"},
    "calculate.noValue": {"expression": "1/0"},
    "convert_units.usMeasure": {"expression": "2 pints to l"},
    "convert_units.calculateInstead": {"expression": "14*3+9"},
    "convert_units.form": {"expression": "6ft"},
    "convert_units.closestUnit": {"expression": "6 feeet to centimetrs"},
    "convert_units.lookUp": {"expression": "5 USD to EUR"},
    "convert_units.sameKind": {"expression": "5 kg to m"},
}


@pytest.fixture
def shown():
    ids = []
    stop = hints.observe(lambda event: event.kind == "shown" and ids.append(event.id))
    yield ids
    stop()


@pytest.fixture
def check_rule(connect, shown, site, github, closed_url, dns):
    dns["other.test"] = [["127.0.0.1"]]
    places = {"site": site.url, "port": site.port, "github": github.url, "closed": closed_url}

    def placed(values):
        return {n: v.format(**places) if isinstance(v, str) else v for n, v in values.items()}

    def check(rule, **settings):
        args = placed(CASES[rule])
        tools = connect(**settings | placed(args.pop("settings", {})))
        if answer := args.pop("api", None):
            github.override = api_answers(answer)
        result = tools(rule.partition(".")[0], **args)
        assert rule in shown, result
        github.override = None
        for call in result.get("next", []):
            schema = hints.about_tool(call["tool"]).definition()["inputSchema"]
            validate(call["args"] | dict.fromkeys(call.get("fill", []), "x"), schema)
            if "fill" not in call:
                assert tools.follow(call)["status"] != "error", call
        key = CATALOG["tools"][rule.partition(".")[0]]["hints"]["dynamic"][rule.partition(".")[2]]
        if isinstance(key[0], dict) and "call" in key[0]:
            assert key[0]["call"]["tool"] in [call["tool"] for call in result["next"]], "withheld"

    return check


def test_each_rule_has_a_key_and_a_case_of_its_own():
    assert sorted(RULES) == sorted(CASES)


@pytest.mark.parametrize("rule", RULES)
def test_the_rule_fires(check_rule, rule):
    check_rule(rule)


@pytest.mark.live
@pytest.mark.parametrize("rule", [rule for rule in RULES if rule.startswith("searxng_search.")])
def test_the_rule_fires_on_searx(check_rule, rule, real_searx):
    check_rule(rule, search_url=real_searx)
