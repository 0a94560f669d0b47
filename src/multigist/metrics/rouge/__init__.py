"""ROUGE (Lin, 2004). `engine` imports numba; `variants`, `settings` and `compilation` do not."""
