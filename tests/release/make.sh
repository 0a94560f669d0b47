#!/usr/bin/env bash
# How made/ was written. Run it from the repository's root, with multigist 0.1.0 installed.
set -euo pipefail
made=tests/release/made
multigist() { python -m multigist "$@"; }
rated=(examples/topics.jsonl examples/summaries.jsonl)

multigist batch examples/topics.jsonl -o $made/summaries.jsonl
multigist score "${rated[@]}" --metrics rouge2,pyramid --stem -o $made/scores.jsonl
multigist score "${rated[@]}" --metrics rouge2,pyramid --stem -o $made/scores.csv
multigist digest examples/feed/wednesday.jsonl --top 2 --format topics -o $made/topics.jsonl

multigist train background examples/monday examples/tuesday -o $made/background
multigist train concepts examples/topics.jsonl -o $made/concepts
multigist train openings examples/monday examples/tuesday examples/feed -o $made/openings
multigist train regression examples/topics.jsonl -o $made/regression
multigist train content "${rated[@]}" --rating relevance -o $made/content
multigist train simetrix "${rated[@]}" --rating relevance -o $made/simetrix
multigist train pyramid-auto "${rated[@]}" -o $made/pyramid-auto
multigist train polyu tests/release/labels.jsonl --folds 2 -o $made/polyu
python tests/release/make_word_vectors.py $made/aspects
multigist train aspects tests/release/labels.jsonl --folds 0 -o $made/aspects

# ratings-Ann.jsonl and ratings-Bo.jsonl were saved from this page, by a script that typed made-up grades.
multigist judge "${rated[@]}" -o rate.html
