"""All that is the same for every framework."""
