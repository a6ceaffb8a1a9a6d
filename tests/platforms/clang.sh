# Sourced by ./dev try. Builds and tests with Clang, libc++ and plain POSIX, as macOS would have it.
# The preset works around Debian 12: its Boost expects std::unary_function, and its shared libc++ is
# older than the headers, so the static one fills the gaps.
install "${build_packages[@]}" clang-22 libc++-22-dev libc++abi-22-dev
mkdir -p "$root/build-clang"
clang++-22 -std=c++20 -stdlib=libc++ -fPIC $(pkg-config --cflags Qt6Core) \
  -c "$root/tests/platforms/qt_with_libcxx.cpp" -o "$root/build-clang/qt_with_libcxx.o"
ar rcs "$root"/build-clang/qt_with_libcxx.{a,o}
build clang build-clang
# The window cannot run: it would pass QMaps, which wrap a std::map, between the two libraries.
run_tests build-clang --label-regex 'core|io'
