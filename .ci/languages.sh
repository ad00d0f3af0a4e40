# The judge on every language that it knows.
# shellcheck shell=bash
source .ci/common.sh

awkward="$scratch/мои решения"
mkdir "$awkward"
cp benches/cpp/pens.cpp crates/contest/tests/programs/* "$awkward"
accepted pens "$awkward/pens.cpp"
accepted runner "$awkward/runner_up.c"
TMPDIR=$awkward accepted runner "$awkward/runner_up.java" --stress 10
accepted oscar "$awkward/oscar_votes.py" --stress 50
