"""Which sentences and spans answer what, when, where, who and why."""
