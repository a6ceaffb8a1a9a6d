#!/usr/bin/env bash
# Installs into an empty folder, runs the program from there, and builds the example against it.
set -euo pipefail
build=$1 example=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

cmake --install "$build" --prefix prefix
prefix/bin/bochner train builtin:iris --save-model iris.bochner-model
prefix/bin/bochner export iris.bochner-model -o iris.py
prefix/bin/bochner plot maps builtin:iris -o maps.pdf
for file in applications/bochner.desktop mime/packages/bochner.xml \
  icons/hicolor/scalable/apps/bochner.svg; do
  test -s "prefix/share/$file"
done
test "$(cd prefix/include && find . -type f)" = ./bochner/predictor.h

cmake -S "$example" -B example -DCMAKE_PREFIX_PATH="$folder/prefix"
cmake --build example
test "$(example/example | xargs)" = "same different different same"
