"""Where bytes come from: paths, folders, archives and encodings. Knows no format."""
