"""From the `Advice` that applies to the `Advice` this reader should get."""
