# The compiler versions that the docs name.
# shellcheck shell=bash
source .ci/common.sh
use_tested_build

old_rustc() {
    local root=$tools/rustc-1.63/usr
    LD_LIBRARY_PATH=$root/lib/$(uname -m)-linux-gnu "$root/bin/rustc" --sysroot "$root" "$@"
}
old_cargo() { PATH=$tools/rust-1.70/bin:$PATH CARGO_TARGET_DIR=$scratch/target cargo "$@"; }
old_rustc --version | grep '^rustc 1\.63\.'
old_cargo --version | grep '^cargo 1\.70\.'

echo "The README's example, in a project of its own, on cargo and rustc 1.70"
copy_checkout "$scratch/clone"
for features in --no-default-features --default-features; do
    project=$scratch/example$features
    old_cargo new --quiet --vcs none "$project"
    # shellcheck disable=SC2016
    sed -n '/^```rust$/,/^```$/{/^```/!p}' README.md > "$project/src/main.rs"
    for crate in "${core[@]}"; do
        old_cargo add --quiet --manifest-path "$project/Cargo.toml" "$crate" --git "file://$scratch/clone" $features
    done
    old_cargo run --quiet --manifest-path "$project/Cargo.toml" | diff - <(printf '123 8 57 10 102\n1\n')
done

echo "Bundles, in four editions and on rustc 1.63"
for problem in "${problems[@]}"; do
    source=$scratch/$problem.rs
    contest bundle "$problem" --out "$source"
    contest bundle "$problem" --files in.txt out.txt --out "$scratch/$problem-files.rs"
    for edition in 2015 2018 2021 2024; do
        rustc -D warnings -O --edition $edition "$source" -o "$scratch/edition-$edition"
        accepted "$problem" -- "$scratch/edition-$edition"
        rustc -D warnings --edition $edition --emit metadata "$scratch/$problem-files.rs" --out-dir "$scratch"
    done
    old_rustc -D warnings -O "$source" -o "$scratch/rustc-1.63"
    accepted "$problem" -- "$scratch/rustc-1.63"
    contest package "$problem" --out "$scratch/package-$problem" > /dev/null 2>&1
    for other in "$scratch/$problem-files.rs" "$scratch/package-$problem"/submissions/*/*.rs; do
        old_rustc -D warnings --emit metadata "$other" --out-dir "$scratch"
    done
done

echo "A user's own program, bundled with the reader"
cat > "$scratch/own.rs" <<'RUST'
use contest_io::input;
fn main() {
    input! { teams: [u32; 32] }
    let best = |half: std::ops::Range<usize>| half.max_by_key(|&team| teams[team]).unwrap();
    println!("{}", std::cmp::min_by_key(best(0..16), best(16..32), |&team| teams[team]) + 1);
}
RUST
contest bundle "$scratch/own.rs" --out "$scratch/whole.rs"
old_rustc -D warnings -O "$scratch/whole.rs" -o "$scratch/whole"
accepted runner -- "$scratch/whole"
rustc -D warnings --edition 2024 --emit metadata "$scratch/whole.rs" --out-dir "$scratch"

echo "The whole reader, on rustc 1.63"
old_rustc -D warnings --edition 2021 --crate-type lib --emit metadata crates/contest-io/src/lib.rs --out-dir "$scratch"
