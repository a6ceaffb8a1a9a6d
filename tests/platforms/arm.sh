# Sourced by ./dev try. Runs the core's tests for 64-bit ARM, under qemu.
source "$root/tests/platforms/roots.bash"
install g++-aarch64-linux-gnu qemu-user
export BOCHNER_ARM_ROOT=$cache/arm
libraries=$(printf '%s\n' "${build_packages[@]}" libstdc++-12-dev qt6-qpa-plugins | grep -e -dev$ -e ^qt6 | paste -sd,)
if [[ $(cat "$BOCHNER_ARM_ROOT/packages" 2>/dev/null) != "$libraries" ]]; then
  make_root "$BOCHNER_ARM_ROOT" bookworm --variant=extract --architectures=arm64 --include="$libraries"
  find "$BOCHNER_ARM_ROOT"/{lib,usr/lib} -lname '/*' -printf '%l\0%p\0' |
    xargs -0 -n 2 sh -c 'ln -sfn "$0$1" "$2"' "$BOCHNER_ARM_ROOT"
  ln -s lapack-openblas.pc "$BOCHNER_ARM_ROOT/usr/lib/aarch64-linux-gnu/openblas-pthread/pkgconfig/lapack.pc"
  echo "$libraries" >"$BOCHNER_ARM_ROOT/packages"
fi
build arm build-arm core_tests
QT_PLUGIN_PATH=$BOCHNER_ARM_ROOT/usr/lib/aarch64-linux-gnu/qt6/plugins run_tests build-arm --label-regex core
