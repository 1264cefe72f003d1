"""Where bytes come from: paths, folders and archives."""
