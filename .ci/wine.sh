# Builds the command for Windows, and judges four programs with it under Wine.
# shellcheck shell=bash
source .ci/common.sh

install_packages g++-mingw-w64-x86-64-posix procps wine wine64
triple=x86_64-pc-windows-gnu
RUSTC_BOOTSTRAP=1 CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=0 \
    windows_cargo build --quiet --package contest --target $triple -Zbuild-std
cp "$target/ci-windows/$triple/debug/contest.exe" .ci/windows/* "$scratch"
cd "$scratch"
x86_64-w64-mingw32-gcc-posix -Wall -Wextra -Werror -shared random.c -o bcryptprimitives.dll -ladvapi32
x86_64-w64-mingw32-gcc-posix -Wall -Wextra -Werror -O2 pupil.c -o pupil.exe
mkdir tests && echo '1 2' > tests/1.in && echo 3 > tests/1.ans

export WINEPREFIX=$scratch/wine WINEDEBUG=-all
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
# Arguments: what the program does, and the verdict for that.
gets() {
    wine contest.exe judge tests --json --time-limit 2 --memory-limit 100 -- pupil.exe "$1" > report || true
    grep -oE '"(verdict|seconds|memory_bytes)":[^,}]*' report | paste -s
    grep -q "\"verdict\":\"$2\"" report
}
gets right AC
gets wrong WA
gets endless TLE
gets greedy MLE
gets parent AC
sleep 1
if pgrep -x pupil.exe; then exit 1; fi
