find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(test_support OBJECT support/main.cpp support/data.cpp)
compile_quickly(test_support qt_widgets)
target_link_libraries(test_support PUBLIC bochner_io Qt6::Test Qt6::Widgets)
string(COMPARE NOTEQUAL "${BOCHNER_SANITIZERS}" "" sanitized)
target_compile_definitions(test_support PUBLIC FIXTURES="fixtures/" SANITIZED=${sanitized})

# A test that runs this long has hung. Emulated arithmetic is far slower.
if(CMAKE_CROSSCOMPILING_EMULATOR MATCHES qemu)
  set(hung_seconds 7200)
else()
  set(hung_seconds 900)
endif()

# One executable per folder, and one CTest test per NAME_test.cpp in it.
function(add_suites folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX /posix_)
  endif()
  if(EMSCRIPTEN) # These need other processes, or OpenBLAS.
    list(FILTER sources EXCLUDE REGEX "/(posix_|shell_test|predictor_test)")
  endif()
  add_executable(${folder}_tests ${sources})
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  compile_quickly(${folder}_tests qt_widgets)
  set_target_properties(${folder}_tests PROPERTIES AUTOMOC ON)
  target_link_libraries(${folder}_tests PRIVATE test_support ${ARGN})
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM suite)
    add_test(NAME ${folder}/${suite} COMMAND ${folder}_tests ${suite}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${folder}/${suite} PROPERTIES
      LABELS ${folder}
      TIMEOUT ${hung_seconds}
      ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QTEST_FUNCTION_TIMEOUT=${hung_seconds}000;\
BOCHNER=${PROJECT_BINARY_DIR}/bochner${CMAKE_EXECUTABLE_SUFFIX};LSAN_OPTIONS=suppressions=support/leaks.supp;\
TSAN_OPTIONS=halt_on_error=1:ignore_noninstrumented_modules=1")
  endforeach()
endfunction()

if(EMSCRIPTEN)
  include(platforms/web/node.cmake)
  return()
endif()

add_suites(core PkgConfig::Blas)
target_sources(core_tests PRIVATE $<IF:$<PLATFORM_ID:Windows>,platforms,support>/lapack.cpp)
set_source_files_properties(platforms/lapack.cpp support/lapack.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_suites(io LibArchive::LibArchive PkgConfig::Blas bochner_library)
target_sources(io_tests PRIVATE fuzz/bundles.cpp)
add_suites(ui bochner_ui)
target_sources(ui_tests PRIVATE ui/lessons/lesson_claims.cpp ui/lessons/later_claims.cpp ui/lessons/training_claims.cpp)
add_suites(threading bochner_state)
add_suites(cli)
add_dependencies(cli_tests bochner)

if(NOT BOCHNER_SANITIZERS AND NOT CMAKE_CROSSCOMPILING)
  file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(bochner_bench ${bench_sources})
  compile_quickly(bochner_bench qt_widgets)
  target_link_libraries(bochner_bench PRIVATE bochner_ui)

  # Built here for the compiler's warnings and clang-tidy, and by the test against an installation.
  set(example ${PROJECT_SOURCE_DIR}/docs/example)
  add_executable(example ${example}/main.cpp)
  target_link_libraries(example PRIVATE bochner_library)
  add_test(NAME install/install_test
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/install_test.sh ${PROJECT_BINARY_DIR} ${example})
  # The default generator needs make, which a Ninja build may lack.
  set_tests_properties(install/install_test PROPERTIES
    ENVIRONMENT "CMAKE_GENERATOR=${CMAKE_GENERATOR};CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
endif()

# Every build compiles the fuzzer; only clang's can link it.
add_library(fuzzer_entry OBJECT fuzz/read_fuzzer.cpp fuzz/bundles.cpp)
compile_quickly(fuzzer_entry eigen)
target_link_libraries(fuzzer_entry PUBLIC bochner_io)
if(BOCHNER_SANITIZERS MATCHES fuzzer-no-link)
  add_executable(read_fuzzer)
  target_link_libraries(read_fuzzer PRIVATE fuzzer_entry)
  target_link_options(read_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
