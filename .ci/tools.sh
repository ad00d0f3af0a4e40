# Installs whatever the other steps need and this machine lacks.
# shellcheck shell=bash
source .ci/common.sh

install_packages default-jdk-headless fp-compiler g++ golang-go libllvm14 libseccomp-dev mono-mcs pypy3 \
    python3-dev python3-venv shellcheck
command -v node > /dev/null || install_packages nodejs

mkdir -p "$tools"
if [ ! -d "$tools/rustc-1.63" ]; then
    # Unpacked, not installed, so that it cannot shadow the current toolchain.
    apt-get update -qq
    (cd "$scratch" && apt-get download -qq rustc libstd-rust-1.63 libstd-rust-dev)
    for package in "$scratch"/*.deb; do dpkg -x "$package" "$scratch/rust"; done
    mv "$scratch/rust" "$tools/rustc-1.63"
fi
if [ ! -x "$tools/rust-1.70/bin/cargo" ]; then
    micromamba create --quiet --yes --prefix "$tools/rust-1.70" --channel conda-forge rust=1.70
fi
if [ ! -x "$tools/rust-windows/bin/cargo" ]; then
    micromamba create --quiet --yes --prefix "$tools/rust-windows" --channel conda-forge \
        rust=1.95 rust-src=1.95 rust-std-x86_64-pc-windows-msvc=1.95
fi

if [ ! -x "$tools/python-2/bin/python2" ]; then
    micromamba create --quiet --yes --prefix "$tools/python-2" --channel conda-forge python=2.7
fi

# Each gets an environment of its own, because their dependencies clash.
# Arguments: a command that the packages bring, then the packages.
python_tool() {
    if [ ! -x "$tools/$1/bin/$1" ]; then
        python3 -m venv "$tools/$1"
        "$tools/$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
    fi
}
python_tool verifyproblem problemtools==1.20260907
python_tool ruff ruff mypy
python_tool p2d p2d==0.4.0
python_tool dmoj-cli dmoj==4.1.0
