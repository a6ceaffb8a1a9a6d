# Cross-compiles for 64-bit ARM, against the root that arm.sh unpacks.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_SYSROOT $ENV{BOCHNER_ARM_ROOT})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# No package was configured, so OpenBLAS is not among the alternatives.
set(libraries ${CMAKE_SYSROOT}/usr/lib/aarch64-linux-gnu)
set(library_path ${libraries}/openblas-pthread:${libraries}:${CMAKE_SYSROOT}/lib/aarch64-linux-gnu)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CMAKE_SYSROOT})
set(ENV{PKG_CONFIG_LIBDIR} ${libraries}/openblas-pthread/pkgconfig:${libraries}/pkgconfig)
set(CMAKE_CXX_STANDARD_LIBRARIES -Wl,-rpath-link,${library_path})

# A Cortex-A72 has NEON, and no later vectors.
set(CMAKE_CROSSCOMPILING_EMULATOR
  qemu-aarch64 -cpu cortex-a72 -L ${CMAKE_SYSROOT} -E LD_LIBRARY_PATH=${library_path})
set(QT_HOST_PATH /usr CACHE PATH "")
set(QT_HOST_PATH_CMAKE_DIR /usr/lib/x86_64-linux-gnu/cmake CACHE PATH "")
