"""Do hints help a model recover from a setback? See docs/evaluation.md."""
