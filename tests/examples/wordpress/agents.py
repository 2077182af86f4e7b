"""One role at the server, through a real MCP client."""

import os
import sys
import uuid
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters

from examples.wordpress.server import create_server
from examples.wordpress.site import Site
from tests.support.paths import ROOT

FILLS = {
    "title": "Feeding a starter",
    "heading": "Flour and water",
    "text": "Equal weights, once a day.",
    "items": ["Rye", "Wheat"],
    "alt": "A jar of starter",
    "query": "Hello",
    "discard": True,
}


def paragraph(text):
    return f"<!-- wp:paragraph -->\n<p>{text}</p>\n<!-- /wp:paragraph -->"


def suggestions(response):
    """Every call that a response suggests, a batch's included."""
    calls = []
    for result in response.get("results", [response]):
        step = result.get("workflowGuidance", {}).get("next")
        calls += [*result.get("next", []), *([step] if step else [])]
    return calls


def actions(response):
    return [call["args"]["action"] for call in response.get("next", [])]


class Agent:
    """`word` is in the title of each post that `seed` makes, and of no other."""

    def __init__(self, client, wordpress, role):
        self.client, self.wordpress, self.role = client, wordpress, role
        self.word = uuid.uuid4().hex

    async def call(self, tool, action, **args):
        result = await self.client.call_tool(tool, {"action": action, **args})
        response = result.structured_content
        assert response is not None, result.content
        assert result.is_error == (response["status"] == "error")
        return response

    async def ok(self, tool, action, **args):
        response = await self.call(tool, action, **args)
        assert response["status"] != "error", (self.role, tool, action, args, response)
        return response

    async def follow(self, call):
        """Make a suggested call, adding only what its `fill` asks for. It must not be refused."""
        filled = {name: FILLS[name] for name in call.get("fill", [])}
        return await self.ok(call["tool"], **call["args"], **filled)

    def seed(self, status="draft", *, by=None, route="posts", **fields):
        """A post of this role's, or of the role `by`, made behind the server's back."""
        fields = {"title": f"On {self.word}", "content": paragraph("Seeded."), **fields}
        fields["author"] = self.wordpress.ids[by or self.role]
        first = "draft" if status == "trash" else status
        post_id = self.wordpress.request("POST", route, status=first, **fields)["id"]
        if status == "trash":
            self.wordpress.request("DELETE", f"{route}/{post_id}")
        return post_id

    def discussed(self, **fields):
        post_id = self.seed("publish", **fields)
        self.comment(post_id, "approved")
        return post_id

    def comment(self, post_id, status):
        author = {"author_name": "Ann", "author_email": "ann@example.com", "status": status}
        self.wordpress.request(
            "POST", "comments", post=post_id, content="Fish &amp; chips", **author
        )

    async def opened(self, status="draft", **fields):
        post_id = self.seed(status, **fields)
        await self.ok("content", "open", id=post_id)
        return post_id

    async def edited(self, **fields):
        post_id = await self.opened(**fields)
        await self.ok("blocks", "add-paragraph", text="Mine.")
        return post_id

    async def overtaken(self):
        """An open draft with edits, which someone else has changed since."""
        post_id = await self.edited()
        self.wordpress.request("POST", f"posts/{post_id}", content=paragraph("Theirs."))
        return post_id


@asynccontextmanager
async def connected(wordpress, role, *, url=None, password=None, timeout=60, **options):
    """The server in this process, where a test can observe its hints."""
    site = Site(url or wordpress.url, role, password or wordpress.passwords[role], timeout)
    async with Client(create_server(site), **options) as client:
        yield Agent(client, wordpress, role)


@asynccontextmanager
async def launched(wordpress, role):
    """The server as its README starts it."""
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "examples.wordpress", wordpress.url, role],
        env={**os.environ, "WORDPRESS_APP_PASSWORD": wordpress.passwords[role]},
        cwd=ROOT,
    )
    async with Client(command) as client:
        yield Agent(client, wordpress, role)
