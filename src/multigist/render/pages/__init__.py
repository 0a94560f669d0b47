"""Self-contained HTML pages: a template each, over one frame and one stylesheet."""
