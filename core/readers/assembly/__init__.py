"""From drafts to a `Tournament`."""
