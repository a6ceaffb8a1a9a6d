# Puts Emscripten on the path, after installing it and Qt's tools from conda-forge with $conda if need be.

# web_tools FOLDER PACKAGE…
web_tools() {
  [[ $(cat "$1/packages" 2>/dev/null) != "${*:2}" ]] || return 0
  "$conda" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}"
  echo "${*:2}" >"$1/packages"
}

export EMSDK=$BOCHNER_WEB_TOOLS/compiler
# The Binaryen that comes with this Emscripten is too old for it, and fails at -O2.
export EM_BINARYEN_ROOT=$BOCHNER_WEB_TOOLS/binaryen
web_tools "$EMSDK" emscripten=4.0.9 qt6-main=6.8.2
web_tools "$EM_BINARYEN_ROOT" binaryen=121

# Qt finds the compiler through this file.
echo "EMSCRIPTEN_ROOT = 'lib/emscripten-4.0.9'" >"$EMSDK/.emscripten"
export EMSDK_PYTHON=$EMSDK/bin/python3
export PATH=$EMSDK/lib/emscripten-4.0.9:$PATH
export BOCHNER_WEB_FLAGS='-pthread -fwasm-exceptions -msimd128'
