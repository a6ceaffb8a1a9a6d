# Sourced by ./dev try. Builds and tests with Clang, libc++ and plain POSIX, as macOS would have it.
install clang-22 libc++-22-dev libc++abi-22-dev
build clang build-clang
run_tests build-clang
