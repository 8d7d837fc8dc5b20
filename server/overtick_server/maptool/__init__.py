"""The `overtick-map` command: lists, checks, soaks and draws maps."""
