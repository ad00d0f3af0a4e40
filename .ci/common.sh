# What every step starts from.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

# The steps read reports.
export LC_ALL=C.UTF-8
unset LANGUAGE

core=(contest-io stepan-pens runner-up oscar-votes)
problems=(stepan-pens runner-up oscar-votes)
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
tools=${CI_TOOLS:-$target/ci-tools}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The limit is wide because speed is for the benchmarks to measure.
accepted() {
    cargo xtask judge --time-limit 30 "$@" > "$scratch/report" || { cat "$scratch/report"; return 1; }
    echo "AC ${*//$scratch\//}"
}

# The files that git knows or would add, as they are now, in a repository of their own.
copy_checkout() {
    mkdir "$1"
    git ls-files -z --cached --others --exclude-standard | tar --null -T - --ignore-failed-read -c | tar -x -C "$1"
    git -C "$1" init --quiet
    git -C "$1" add --all
    git -C "$1" -c user.name=ci -c user.email=ci@localhost commit --quiet --message copy
}
