# What keeps the first build short. Most of a compiler's time would otherwise go on reading Eigen's
# and Qt's headers again for each file.

option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)
# No target need wait for the libraries that it will be linked with.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC would spend a tenth of its time collecting garbage, to save a tenth of its memory.
  add_compile_options(--param=ggc-min-heapsize=1048576)
endif()

# Makes one unit of each folder's sources, or of several folders' that are given as "a+b". Each
# template is then compiled once for them all, but their private names must differ.
function(unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  # Highway includes each of these in itself, once for every instruction set.
  list(FILTER sources EXCLUDE REGEX "linalg/(simd|wave_tile|rounded_rows)")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    foreach(group IN LISTS ARGN)
      if("+${group}+" MATCHES "\\+${name}\\+")
        string(REPLACE "+" "_" name ${group})
      endif()
    endforeach()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${name}")
  endforeach()
endfunction()

# For code that leaves the heavy arithmetic to bochner_numerics. In a release, less than -O1 would be
# a trap: the linker keeps one copy of each template, and might give the arithmetic an unoptimised
# one. A sanitized build runs its tests only once, and -O1 would cost more time than it saved.
function(optimise_lightly target)
  if(BOCHNER_SANITIZERS AND NOT BOCHNER_SANITIZERS MATCHES fuzzer)
    target_compile_options(${target} PRIVATE -Og)
  else()
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  if(WIN32)
    # Qt's macros change Windows's headers, so all who share a precompiled one need them.
    target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:Qt6::Platform,INTERFACE_COMPILE_DEFINITIONS>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # At -O1, GCC 12 raises these inside std::string's operator+.
    target_compile_options(${target} PRIVATE -Wno-array-bounds -Wno-stringop-overflow)
  endif()
endfunction()

# Precompiles cmake/precompiled/NAME.h, which holds only headers of the given libraries. GCC keeps
# the level of optimisation in it, so it serves only code that is optimised lightly.
function(add_precompiled name)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(precompiled_${name} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  set_target_properties(precompiled_${name} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  optimise_lightly(precompiled_${name})
  target_link_libraries(precompiled_${name} PRIVATE ${ARGN})
  target_precompile_headers(precompiled_${name} PRIVATE cmake/precompiled/${name}.h)
endfunction()

add_precompiled(eigen Eigen3::Eigen)
add_precompiled(qt_widgets Eigen3::Eigen Qt6::Widgets)

# Optimises lightly, with one of those headers.
function(compile_quickly target name)
  optimise_lightly(${target})
  # A program's own flag for position-independent code would differ from the header's.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE ${CMAKE_CXX_COMPILE_OPTIONS_PIC})
  target_precompile_headers(${target} REUSE_FROM precompiled_${name})
endfunction()
