"""Ways to show an event to an audience: links, the event store and followed broadcasts."""
