# What all of Bochner's code needs under Emscripten.

# Eigen 3.4 has no code for WebAssembly's SIMD, but Emscripten can translate its code for SSE.
add_compile_options(-msse4.1)
add_compile_options(-fexperimental-library) # It has std::stop_token.
add_compile_options(-Wshorten-64-to-32)
add_compile_definitions(BOOST_NO_CXX98_FUNCTION_BASE QT_NO_PRINTER)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
unset(CMAKE_CXX_COMPILE_OPTIONS_PIC)

# A static library does not say what it needs.
set_property(TARGET LibArchive::LibArchive APPEND PROPERTY INTERFACE_LINK_LIBRARIES
  -L$ENV{BOCHNER_WEB_PREFIX}/lib bz2 lzma zstd ZLIB::ZLIB)

# Below 2 GB, every address and size fits in an Index.
add_link_options(-lembind -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=128MB -sMAXIMUM_MEMORY=2GB
  -sDEFAULT_PTHREAD_STACK_SIZE=2MB -Wno-pthreads-mem-growth)
