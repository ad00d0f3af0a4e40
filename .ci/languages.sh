# The judge on every language that it knows.
# shellcheck shell=bash
source .ci/common.sh

PATH=$tools/python-2/bin:$PATH cargo test --workspace --test contest -- --ignored
