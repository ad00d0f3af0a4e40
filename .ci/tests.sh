# The README's commands, and each benchmark once: its rivals must agree with us.
# shellcheck shell=bash
source .ci/common.sh

cargo test --workspace
cargo xtask check-samples
cargo test --quiet --workspace --bench '*' > "$scratch/report" || { cat "$scratch/report"; exit 1; }
echo "$(grep -c '^Success' "$scratch/report") benchmarks ran"
