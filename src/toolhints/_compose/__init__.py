"""From the facts of one result to its `Advice`."""
