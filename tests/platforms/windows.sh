# Sourced by ./dev try. Under Wine, in a fresh prefix: runs the tests, installs, upgrades, passes files
# to and from the Linux build, and uninstalls.
install wine wine64 xvfb xauth python3
"$root/dev" package windows
build_for_windows
build release build bochner
export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
rm -rf "$WINEPREFIX"
display=$(mktemp)
Xvfb -displayfd 3 3>"$display" &
trap 'wineserver -k; kill $(jobs -p); rm "$display"' EXIT
until [[ -s $display ]]; do sleep 0.1; done
export DISPLAY=:$(cat "$display")
mkdir -p "$WINEPREFIX" && wineserver --persistent && wine winecfg -v win10 &>/dev/null

x86_64-w64-mingw32-g++-posix -std=c++20 -static -DNOMINMAX -I"$root" \
  "$root/tests/platforms/windows/saving_test.cpp" -o "$WINEPREFIX/drive_c/saving_test.exe"
(cd "$WINEPREFIX/drive_c" && wine saving_test.exe)
python3 "$root/tests/platforms/windows/packaging_test.py"
python3 "$root/tests/platforms/installer_test.py" "$root"/build-windows/bochner-*-windows.exe "$root/build/bochner"
mkdir "$WINEPREFIX/drive_c/fonts"
cp /usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold}.ttf "$WINEPREFIX/drive_c/fonts"
# Whichever program starts Wine's desktop lends it its pipes, and CTest would wait for them.
wine notepad &>/dev/null &
sleep 3
# Wine hides variables that start with QT_, and renames these to take their place.
WINEPATH="$cache/windows/bin;$root/build-windows/core" WINEQT_PLUGIN_PATH=Z:$cache/windows/plugins \
  WINEQT_FORCE_STDERR_LOGGING=1 WINEQT_QPA_FONTDIR=C:/fonts run_tests build-windows
