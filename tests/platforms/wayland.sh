# Sourced by ./dev try. Opens the window under a headless compositor at 200%, and photographs it.
install weston qt6-wayland
build release build bochner
XDG_RUNTIME_DIR=$(mktemp -d)
export XDG_RUNTIME_DIR XDG_{CONFIG,DATA}_HOME=$XDG_RUNTIME_DIR WAYLAND_DISPLAY=bochner
unset DISPLAY
trap 'kill $(jobs -p); wait; rm -rf "$XDG_RUNTIME_DIR"' EXIT
cd "$XDG_RUNTIME_DIR"
weston --backend=headless-backend.so --use-pixman --debug --socket=bochner --log=log \
  --width=1440 --height=900 --scale=2 &
until [[ -S bochner ]]; do sleep 0.1; done
QT_QPA_PLATFORM=wayland WAYLAND_DEBUG=client "$root/build/bochner" 2>requests &
sleep 8
kill -0 $!
grep -q 'set_buffer_scale(2)' requests
weston-screenshooter
mv ./*.png "$root/build/wayland.png"
echo "The window is in $root/build/wayland.png"
