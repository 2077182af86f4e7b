"""Web tools with no model inside, a router from a request to a plan, and its executor."""
