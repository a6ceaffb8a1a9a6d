# Sourced by ./dev try. Under Wine, in a fresh prefix: runs the tests, installs, passes files to and
# from the Linux build, and uninstalls.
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

python3 "$root/tests/platforms/installer_test.py" "$root"/build-windows/bochner-*-windows.exe "$root/build/bochner"
WINEPATH="$cache/windows/bin;$root/build-windows/core" QT_PLUGIN_PATH=Z:$cache/windows/plugins \
  QT_QPA_FONTDIR=Z:/usr/share/fonts/truetype/dejavu run_tests build-windows
