"""What pages share: state, caches, charts, tables, loaders and text escaping."""
