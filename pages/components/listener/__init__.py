"""The listener's page, and the routes that serve it beside the app."""
