# `cargo xtask new` in a scratch copy, and every command on the result.
# shellcheck shell=bash
source .ci/common.sh

copy_checkout "$scratch/clone"
cd "$scratch/clone"
build_copies_plainly
contest() { cargo xtask "$@"; }

for name in runner-up anyhow 'Two Words' match; do
    if cargo xtask new "$name"; then exit 1; fi
done
test -z "$(git status --porcelain)"
cargo xtask new widest-gap
test "$(git diff --numstat -- . ':!Cargo.lock' | awk '{ n += $1 + $2 } END { print n }')" -le 5

cargo fmt --check
cargo clippy --quiet --package widest-gap --package contest-problems --all-targets -- -D warnings
cargo test --quiet --package widest-gap --package contest-problems
cargo xtask check-samples gap
cargo xtask --version
# xtask lists the tool's commands by itself, so that its help needs no build.
cargo xtask --help | tail -n 1 | tr -d , | xargs -n 1 |
    diff - <("$CI_COPIES/debug/contest" --help | awk '/^  [a-z]/ && $1 != "help" { print $1 }')
cargo xtask statement gap | grep 'The Widest Gap'
cargo xtask statement gap --out gap.html
cargo xtask hint gap 2 --lang ru | grep 'Sort the places'
cargo xtask solution gap cpp > gap.cpp
accepted gap gap.cpp
cargo xtask bundle gap --out gap.rs
accepted gap gap.rs
cargo xtask gen gap --out tests
cargo xtask package gap --out kattis
for format in polygon dmoj; do
    cargo xtask package gap --format $format --out $format
    accepted $format.zip gap.cpp
done
mkdir class && cp gap.cpp class/Kim_gap.cpp
cargo xtask grade class --out results
grep 'Kim,100,100' results/results.csv
"$tools/verifyproblem/bin/verifyproblem" kattis -t 1 -p config data validators submissions

cargo xtask judge gap crates/contest/problems/widest-gap/solutions/wrong/does_not_sort.rs --search 0 --json > report.json || true
grep -o '"name":"does-not-sort"' report.json
grep -oE '"input":"3\\n[0-9] [0-9] [0-9]\\n"' report.json

echo "A new sample is noticed, and one language is enough"
for kind in md ftl; do mv crates/contest/problems/widest-gap/statement/{en,kk}.$kind; done
cargo xtask statement gap | grep 'Уақыт шектеуі'
cargo xtask package gap --out kattis --force
test "$(ls kattis/problem_statement)" = problem.kk.tex
printf '2\n1 4\n' > crates/widest-gap/samples/2.in
printf '3\n' > crates/widest-gap/samples/2.ans
cargo xtask judge gap gap.rs | grep -E 'samples +2/2'
