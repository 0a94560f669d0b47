"""The first words of the shipped table, so that the aspect model that is trained on them stays small."""

import sys
from pathlib import Path

from multigist.storage.models import save_model

from multigist.text.word_vectors import NAME, Lexicon, Table, WordVectors, load_word_vectors

whole = load_word_vectors()
table = Table(whole.table.values[:501], whole.table.scale[:501])
save_model(Path(sys.argv[1]), NAME, WordVectors(Lexicon(whole.lexicon.terms[:500]), table).to_model())
