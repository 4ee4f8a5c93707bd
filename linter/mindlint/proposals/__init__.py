"""What `mindlint init` proposes for a project: packs, constants and fences."""
