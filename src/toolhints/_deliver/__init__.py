"""From `Advice` to what the model reads."""
