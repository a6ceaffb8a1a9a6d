# What keeps the first build short. Most of a compiler's time would otherwise go on reading Eigen's
# and Qt's headers again for each file.

option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)
# No target need wait for the libraries that it will be linked with.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

# Makes one unit of each folder's sources. Their private names must therefore differ.
function(unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  # Highway includes each of these in itself, once for every instruction set.
  list(FILTER sources EXCLUDE REGEX "linalg/(simd|wave_tile)")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${name}")
  endforeach()
endfunction()

# For code that leaves the heavy arithmetic to bochner_numerics. Less than -O1 would be a trap: the
# linker keeps one copy of each template, and might give the arithmetic an unoptimised one.
function(optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # At -O1, GCC 12 raises these inside std::string's operator+.
    target_compile_options(${target} PRIVATE -Wno-array-bounds -Wno-stringop-overflow)
  endif()
endfunction()

# Precompiles cmake/precompiled/NAME.h, which holds only other projects' headers.
function(precompile target name)
  target_precompile_headers(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled/${name}.h)
endfunction()
