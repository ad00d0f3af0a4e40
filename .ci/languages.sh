# The judge on every language that it knows.
# shellcheck shell=bash
source .ci/common.sh

cargo test --workspace --test contest -- --ignored
