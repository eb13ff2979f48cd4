"""Trains the chest X-ray reader. See docs/training.md."""
