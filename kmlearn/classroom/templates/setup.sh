#!/usr/bin/env bash
# Gradescope runs this once, to build its image. Its own Python is too old for kmlearn, so uv
# fetches Python {{ python_version }}, unless that is installed already.
set -euo pipefail
umask 022
cd "$(dirname "$(readlink -f "$0")")"
[ -d kmlearn ] || cd source

if ! python3 -m pip --version; then
    apt-get update
    apt-get install -y python3-pip
fi

# Students' code needs Python but has no access to source/, so Python is installed beside it.
runtime="$(dirname "$PWD")/runtime"
export UV_PYTHON_INSTALL_DIR="$runtime/python" UV_LINK_MODE=copy
python3 -m pip install --upgrade --target "$runtime/tools" "uv<1"
"$runtime/tools/bin/uv" venv --allow-existing --python {{ python_version }} "$runtime/venv"
"$runtime/tools/bin/uv" pip install --python "$runtime/venv" --compile-bytecode {{ requirements | join(" ") }}
"$runtime/venv/bin/python" -m compileall -q kmlearn
chmod -R a+rX,go-w "$runtime"
