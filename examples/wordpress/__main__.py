"""Serve a WordPress site as an MCP server on standard input and output."""

import argparse
import os

from examples.wordpress.server import create_server
from examples.wordpress.site import Site

# Not an argument: other users of the machine can read those.
_PASSWORD_VARIABLE = "WORDPRESS_APP_PASSWORD"


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m examples.wordpress",
        description=__doc__,
        epilog=f"The user's application password is read from {_PASSWORD_VARIABLE}.",
    )
    parser.add_argument("url", help="the site's address, such as https://example.com")
    parser.add_argument("user", help="the login name to act as")
    options = parser.parse_args()
    if not (password := os.environ.get(_PASSWORD_VARIABLE, "").strip()):
        parser.error(f"set {_PASSWORD_VARIABLE} to an application password of {options.user}")
    try:
        site = Site(options.url, options.user, password)
    except ValueError as error:
        parser.error(str(error))
    create_server(site).run()


if __name__ == "__main__":
    main()
