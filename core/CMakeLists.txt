if(EMSCRIPTEN)
  set(system platform/web/*.cpp platform/threaded/*.cpp platform/posix/output_file.cpp
    platform/posix/paths.cpp linalg/portable/blas.cpp)
elseif(WIN32)
  set(system platform/windows/*.cpp platform/threaded/*.cpp linalg/openblas/*.cpp)
elseif(LINUX AND NOT BOCHNER_PLAIN_POSIX)
  set(system platform/posix/*.cpp platform/linux/*.cpp linalg/openblas/*.cpp)
else()
  set(system platform/posix/*.cpp platform/plain/*.cpp linalg/openblas/*.cpp)
endif()

# The arithmetic.
file(GLOB numeric_sources CONFIGURE_DEPENDS
  base/*.cpp platform/*.cpp ${system} linalg/*.cpp data/*.cpp kernels/*.cpp features/*.cpp
  model/*.cpp measures/*.cpp solvers/*.cpp processes/*.cpp scaling/*.cpp unlabelled/*.cpp)
add_library(bochner_numerics STATIC ${numeric_sources})
unite_folders(bochner_numerics platform+posix+linux+plain+base+data linalg+openblas
  model+measures+solvers+processes+unlabelled)
target_precompile_headers(bochner_numerics PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled/eigen.h)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # GCC 12 crashes on <arm_sve.h> after a precompiled header.
  set_source_files_properties(linalg/simd.cpp linalg/wave_tile.cpp linalg/rounded_rows.cpp
    PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endif()
target_include_directories(bochner_numerics PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(bochner_numerics SYSTEM PUBLIC ${FAST_FLOAT_FOLDER} PRIVATE ${LBFGS_FOLDER} ${NANOFLANN_FOLDER})
target_link_libraries(bochner_numerics
  PUBLIC Eigen3::Eigen Threads::Threads
  PRIVATE Boost::headers PkgConfig::Highway $<TARGET_NAME_IF_EXISTS:PkgConfig::Blas> ${SVM_LIBRARY})
if(EMSCRIPTEN)
  target_link_options(bochner_numerics INTERFACE --js-library=${CMAKE_CURRENT_SOURCE_DIR}/platform/web/library.js)
  # A browser without relaxed SIMD refuses a whole program that has any. So the one loop that gains
  # from it is compiled both ways, and each program links with one of them.
  foreach(kind plain fused)
    add_library(bochner_${kind}_product OBJECT linalg/portable/packed_product.cpp)
    target_link_libraries(bochner_${kind}_product PRIVATE bochner_numerics)
  endforeach()
  target_compile_options(bochner_fused_product PRIVATE -mrelaxed-simd -ffp-contract=off)
endif()

file(GLOB core_sources CONFIGURE_DEPENDS
  settings/*.cpp training/*.cpp validation/*.cpp search/*.cpp analyses/*.cpp explain/*.cpp
  experiments/*.cpp figures/*.cpp views/*.cpp)
add_library(bochner_core STATIC ${core_sources})
unite_folders(bochner_core settings+training+validation+search analyses+explain+experiments)
compile_quickly(bochner_core eigen)
target_link_libraries(bochner_core PUBLIC bochner_numerics)

# Only these two parts of the core may use Qt. The readers loop over every byte of a file.
file(GLOB table_sources CONFIGURE_DEPENDS
  io/files/*.cpp io/cells/*.cpp io/formats/*.cpp io/workbooks/*.cpp io/columns/*.cpp io/tables/*.cpp)
add_library(bochner_tables STATIC ${table_sources})
unite_folders(bochner_tables files+cells+formats+workbooks columns+tables)
target_compile_definitions(bochner_tables PRIVATE BOCHNER_VERSION="${PROJECT_VERSION}")
target_link_libraries(bochner_tables PUBLIC bochner_core Qt6::Core
  PRIVATE Qt6::Gui LibArchive::LibArchive PkgConfig::Expat PkgConfig::Nettle ZLIB::ZLIB)

file(GLOB io_sources CONFIGURE_DEPENDS io/migration/*.cpp io/models/*.cpp io/workspaces/*.cpp io/reports/*.cpp)
add_library(bochner_io STATIC ${io_sources})
unite_folders(bochner_io migration+models+workspaces+reports)
compile_quickly(bochner_io eigen)
target_compile_definitions(bochner_io PRIVATE BOCHNER_VERSION="${PROJECT_VERSION}")
target_include_directories(bochner_io SYSTEM PRIVATE ${PROTOZERO_FOLDER})
target_link_libraries(bochner_io PUBLIC bochner_tables PRIVATE ZLIB::ZLIB)
set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB embedded CONFIGURE_DEPENDS
  ${resources}/data/*.csv ${resources}/data/*.png ${resources}/desktop/*.ico ${resources}/export/*.py
  ${resources}/lessons/*.bochner-lesson)
qt_add_resources(bochner_io embedded BASE ${resources} PREFIX / FILES ${embedded})

if(EMSCRIPTEN)
  return()
endif()

# The installed library. Its headers are those in api/bochner, and it exports nothing else.
add_library(bochner_library SHARED api/predictor.cpp)
set_target_properties(bochner_library PROPERTIES
  OUTPUT_NAME bochner EXPORT_NAME core VERSION ${PROJECT_VERSION} SOVERSION 0)
compile_quickly(bochner_library eigen)
target_compile_features(bochner_library PUBLIC cxx_std_20)
target_sources(bochner_library PUBLIC FILE_SET HEADERS BASE_DIRS api FILES api/bochner/predictor.h)
target_link_libraries(bochner_library PRIVATE bochner_io)
if(NOT APPLE)
  target_link_options(bochner_library PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map)
endif()

# On Windows, only programs from the same compiler could use it.
if(WIN32)
  return()
endif()
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Bochner)
write_basic_package_version_file(BochnerConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS bochner_library EXPORT Bochner FILE_SET HEADERS)
install(EXPORT Bochner FILE BochnerConfig.cmake NAMESPACE Bochner:: DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/BochnerConfigVersion.cmake DESTINATION ${package_folder})
