# Cross-compiles for 64-bit Windows with Debian's mingw-w64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# GCC aligns the stack to only 16 bytes on Windows, yet spills AVX registers to it with instructions
# that need 32. The assembler swaps them for the unaligned ones, which are as fast.
set(CMAKE_C_FLAGS_INIT -Wa,-muse-unaligned-vector-move)
# GCC would let a caller rely on the registers that its own copy of a template leaves alone, though
# the linker may keep another file's copy, which uses them.
string(APPEND CMAKE_C_FLAGS_INIT " -fno-ipa-ra")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})

# Where dependencies.sh installs the libraries.
set(CMAKE_FIND_ROOT_PATH $ENV{BOCHNER_WINDOWS_PREFIX})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} $ENV{BOCHNER_WINDOWS_PREFIX}/lib/pkgconfig)

# moc and rcc are Debian's.
set(QT_HOST_PATH /usr CACHE PATH "")
set(QT_HOST_PATH_CMAKE_DIR /usr/lib/x86_64-linux-gnu/cmake CACHE PATH "")
