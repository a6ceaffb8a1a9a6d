#!/usr/bin/env bash
# Usage: make_site.sh BUILD_FOLDER [--pack]
# Puts the program, its page and its licences together in BUILD_FOLDER/site. With --pack, it also
# makes a zip of that folder and an archive of the source.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$here/../.. build=$1 site=$1/site
name=bochner-$(sed -n 's/^CMAKE_PROJECT_VERSION:.*=//p' "$build/CMakeCache.txt")-web

# Lessons that someone has put in the site are theirs, and stay.
mkdir -p "$site/lessons"
find "$site" -mindepth 1 -maxdepth 1 ! -name lessons -exec rm -rf {} +

mkdir "$site/version"
cp "$here"/site/*.js "$build"/{plain,fused}.js "$root/resources/desktop/bochner.svg" "$site/version"
mv "$site/version/service-worker.js" "$site"
for kind in plain fused; do
  gzip -9 --no-name <"$build/$kind.wasm" >"$site/version/$kind.bin"
done
# The folder is named after its contents, so that no cache can mix the files of two versions.
folder=version-$(cat "$site"/version/* "$here/site/index.html" | sha256sum | cut -c 1-12)
mv "$site/version" "$site/$folder"
sed "s/@FOLDER@/$folder/; s/@BYTES@/$(stat -c %s "$site/$folder/plain.bin")/" \
  "$here/site/index.html" >"$site/index.html"

cp -r "$BOCHNER_WEB_PREFIX/licences" "$root/LICENSE" "$site"
cp "$root/resources/data/NOTICE" "$site/licences/data.txt"
sed "s/@NAME@/$name/" "$here/SOURCE.txt.in" >"$site/SOURCE.txt"
echo 'A file NAME.bochner-lesson in this folder opens at the address of the site with ?lesson=NAME after it.' \
  >"$site/lessons/README.txt"
[[ ${2:-} == --pack ]] || exit 0

rm -f "$build/$name.zip"
(cd "$site" && cmake -E tar cf "../$name.zip" --format=zip $(ls | grep -vx lessons) lessons/README.txt)
"$here/../pack_source.sh" "$BOCHNER_WEB_PREFIX/sources" "$build/$name-source.tar"
echo "The site is $site. It is packed in $build/$name.zip, and its source in $name-source.tar." >&2
