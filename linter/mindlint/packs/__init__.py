"""Prompt packs and plans: units, their fields, their order and their boundaries."""
