"""The kinds of words that `trim` may delete from an English sentence."""
