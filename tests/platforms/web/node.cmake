# The tests of the core and its files, for Node. They run off the main thread, which must be free to
# start workers.
add_suites(core)
add_suites(io LibArchive::LibArchive)
target_sources(io_tests PRIVATE fuzz/bundles.cpp ../core/api/predictor.cpp)
target_include_directories(io_tests PRIVATE ../core/api)
target_link_libraries(core_tests PRIVATE bochner_fused_product)
target_link_libraries(io_tests PRIVATE bochner_plain_product)
foreach(target core_tests io_tests)
  target_sources(${target} PRIVATE platforms/lapack.cpp)
  target_link_options(${target} PRIVATE -O1 -lnodefs.js -sPROXY_TO_PTHREAD -sEXIT_RUNTIME
    --pre-js=${CMAKE_CURRENT_LIST_DIR}/environment.js)
endforeach()
