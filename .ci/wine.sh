# Builds the command for Windows, and judges a few programs and a dialogue with it under Wine.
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
mkdir -p game/data game/output_validators/jury && cp -r tests game/data/secret
echo 'validation: custom interactive' > game/problem.yaml
x86_64-w64-mingw32-gcc-posix -Wall -Wextra -Werror -O2 jury.c -o jury.exe
mv jury.exe game/output_validators/jury/run

export WINEPREFIX=$scratch/wine WINEDEBUG=-all
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
# Arguments: the problem, what the program does, and the verdict for that.
gets() {
    wine contest.exe judge "$1" --json --time-limit 2 --memory-limit 100 -- pupil.exe "$2" > report || true
    grep -oE '"(verdict|seconds|memory_bytes)":[^,}]*' report | paste -s
    grep -q "\"verdict\":\"$3\"" report
}
gets tests right AC
gets tests wrong WA
gets tests endless TLE
gets tests greedy MLE
gets tests parent AC
gets game right AC
gets game wrong WA
grep -q '"from":"program","text":"4' report
sleep 1
# One that has ended and is not yet reaped does not count.
if pgrep -x --runstates R,S,D pupil.exe; then exit 1; fi
