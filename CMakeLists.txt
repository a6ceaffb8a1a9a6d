cmake_minimum_required(VERSION 3.25)
project(Bochner VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Qt 6.4's moc cannot parse <numbers>, and has no need to read Eigen.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_NUMBERS -DEIGEN_CORE_H)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(BOCHNER_TESTS "Build the tests and benchmarks" ON)
option(BOCHNER_PLAIN_POSIX "Ask nothing of Linux that other POSIX systems lack" OFF)
set(BOCHNER_SANITIZERS "" CACHE STRING "Sanitizers to build with, such as address,undefined")

# A class in a file's anonymous namespace looks to GCC like a header's once files are united.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow
  $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC 12 raises it inside std::string's operator+.
endif()
if(BOCHNER_SANITIZERS)
  add_compile_options(-w) # Sanitizers cause false warnings. The release build judges the true ones.
  add_compile_options(-fsanitize=${BOCHNER_SANITIZERS} -fno-sanitize-recover=all)
  if(NOT BOCHNER_SANITIZERS MATCHES fuzzer)
    # These test every use of a pointer, which nearly doubles the time to compile. The address
    # sanitizer reports a bad pointer when it is followed.
    add_compile_options(-fno-sanitize=null,alignment,vptr,pointer-overflow,object-size)
  endif()
  add_link_options(-fsanitize=${BOCHNER_SANITIZERS})
endif()

find_package(Boost 1.74 REQUIRED)
find_package(Eigen3 3.4 REQUIRED)
find_path(FAST_FLOAT_FOLDER fast_float/fast_float.h REQUIRED)
find_package(GIF 5.1 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(PkgConfig REQUIRED)
find_path(PROTOZERO_FOLDER protozero/pbf_builder.hpp REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg)
if(NOT EMSCRIPTEN)
  find_package(Qt6 REQUIRED COMPONENTS PrintSupport)
  pkg_check_modules(Blas REQUIRED IMPORTED_TARGET openblas lapacke)
endif()
find_package(QCustomPlotQt6 REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_path(LBFGS_FOLDER LBFGSB.h REQUIRED)
find_path(NANOFLANN_FOLDER nanoflann.hpp REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(Nettle REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(Expat REQUIRED IMPORTED_TARGET expat)
find_library(SVM_LIBRARY svm REQUIRED)

if(WIN32)
  set(CMAKE_INSTALL_BINDIR .)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
  # Without a futex, GCC 12's own semaphore can miss a wake-up, and every stop token waits on one.
  add_compile_definitions(_GLIBCXX_USE_POSIX_SEMAPHORE)
  add_compile_options(-Wa,-mbig-obj) # A folder's templates need over 65,536 sections.
endif()
if(EMSCRIPTEN)
  include(packaging/web/compiling.cmake)
endif()
include(GNUInstallDirs)

include(cmake/fast_build.cmake)

# Dependencies point one way: app → ui → core.
add_subdirectory(core)
add_subdirectory(ui)
if(EMSCRIPTEN)
  add_subdirectory(packaging/web)
else()
  add_subdirectory(app)
  add_subdirectory(packaging)
endif()

if(BOCHNER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
