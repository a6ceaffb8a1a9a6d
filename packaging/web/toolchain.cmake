# Compiles for WebAssembly, with what environment.sh sets up.
include($ENV{EMSDK}/lib/emscripten-4.0.9/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_C_FLAGS_INIT $ENV{BOCHNER_WEB_FLAGS})
set(CMAKE_CXX_FLAGS_INIT $ENV{BOCHNER_WEB_FLAGS})

# Where dependencies.sh installs the libraries.
list(APPEND CMAKE_FIND_ROOT_PATH $ENV{BOCHNER_WEB_PREFIX})
set(ENV{PKG_CONFIG_PATH} $ENV{BOCHNER_WEB_PREFIX}/lib/pkgconfig)

# moc and rcc must be of the same version as the libraries, so they are conda-forge's.
set(QT_HOST_PATH $ENV{EMSDK} CACHE PATH "")
