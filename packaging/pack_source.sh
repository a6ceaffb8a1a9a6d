#!/usr/bin/env bash
# Usage: pack_source.sh LIBRARY_SOURCES ARCHIVE
# The archive is not compressed, because nearly all that it holds already is.
set -euo pipefail
libraries=$1 archive=$2
name=$(basename "$archive" .tar)
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# A clone may hold private files that git does not track. An unpacked source package has only builds.
list_files() {
  if [[ -e .git ]]; then
    git ls-files -z
  else
    find . -path './build*' -prune -o -type f -printf '%P\0'
  fi
}

options=(--file "$archive" --owner=0 --group=0 --numeric-owner --sort=name)
list_files | tar --create "${options[@]}" --transform "s|^|$name/bochner/|S" --null --files-from -
tar --append "${options[@]}" --transform "s|^\.|$name/libraries|S" --directory "$libraries" .
find "$libraries" -name MISSING.txt -exec cat {} + >&2
