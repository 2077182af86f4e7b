"""Debian's MediaWiki on SQLite, served by PHP on a loopback address."""

import os
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from tests.examples.web.loopback import free_port, serving
from tests.support.cli import run

HOME = Path("/usr/share/mediawiki")
GAUGES = "".join(f"Gauge {n} records the height of the water each hour.\n\n" for n in range(150))
PAGES = {
    "Tide": f"A '''tide''' is the rise and fall of the sea, caused by the [[Moon]].\n\n{GAUGES}"
    "== Spring tides ==\nThe range is greatest when the Sun and the Moon line up.",
    "Tides": "#REDIRECT [[Tide]]",
    "Spring tide": "#REDIRECT [[Tide#Spring tides]]",
    "Current": f"{GAUGES[:4_300]}\n== Rips ==\nThey run out to sea.",
    "Rip": "#REDIRECT [[Current#Rips]]",
    "Moon": "The Moon is the Earth's only natural satellite.",
    "Ada Lovelace": "Ada Lovelace wrote the first published program, for the Analytical Engine.",
    "Mercury": "It may mean:\n* [[Mercury (planet)|a planet]]\n* [[Mercury (element)|a metal]]",
    "Mercury (planet)": "Mercury is the planet nearest to the Sun.",
    "Mercury (element)": "Mercury is a metal that is liquid at room temperature.",
}
# Debian's defaults write under /var.
SETTINGS = "$wgCacheDirectory = __DIR__; $wgDBerrorLog = false; $wgDebugLogGroups = [];\n"
# Debian lacks the extension Disambiguator, which sets this property on Wikipedia.
DISAMBIGUATE = (
    "INSERT INTO page_props (pp_page, pp_propname, pp_value)"
    " SELECT page_id, 'disambiguation', '' FROM page WHERE page_title = 'Mercury'"
)


@contextmanager
def real_mediawiki(folder, pages=PAGES):
    """Gives the address of the API."""
    port, settings = free_port(), folder / "LocalSettings.php"
    url, environment = f"http://127.0.0.1:{port}", {"PATH": os.environ["PATH"]}

    def maintain(script, *arguments):
        run("php", HOME / "maintenance" / script, *arguments, cwd=folder, env=environment)

    places = f"--dbpath={folder}", f"--confpath={folder}", f"--server={url}", "--scriptpath="
    options = "--dbtype=sqlite", "--extensions=TextExtracts", "--pass=only-for-these-tests"
    maintain("install.php", *places, *options, "Wiki", "Admin")
    settings.write_text(settings.read_text() + SETTINGS)
    environment["MW_CONFIG_FILE"] = str(settings)
    for title, text in pages.items():
        (folder / f"{title}.txt").write_text(text)
    maintain("importTextFiles.php", *(f"{title}.txt" for title in pages))
    maintain("runJobs.php")
    with closing(sqlite3.connect(folder / "my_wiki.sqlite")) as connection, connection:
        connection.execute(DISAMBIGUATE)
    with serving(["php", "-S", f"127.0.0.1:{port}", "-t", HOME], environment, port, folder):
        yield f"{url}/api.php"
