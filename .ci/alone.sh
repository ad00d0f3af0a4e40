# The solvers, the reader, xtask and the benchmarks, in a copy that has no tool.
# shellcheck shell=bash
source .ci/common.sh

copy_checkout "$scratch/clone"
cd "$scratch/clone"
rm -r crates/contest
export CARGO_TARGET_DIR=$target/ci-alone
# A test that an earlier run built still holds the path of that run's copy, which is gone.
find . -name '*.rs' -exec touch {} +

cargo xtask check-samples
cargo test --quiet
cargo package --quiet --allow-dirty --no-verify "${core[@]/#/--package=}"
if cargo xtask judge pens pens.cpp; then exit 1; fi

echo "Each benchmark once: its rivals must agree with us"
cargo test --quiet --bench races > "$scratch/report" || { cat "$scratch/report"; exit 1; }
head -n 1 "$scratch/report" | grep '^Testing oscar-50-digits/ours'
