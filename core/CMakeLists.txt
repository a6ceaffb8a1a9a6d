file(GLOB core_sources CONFIGURE_DEPENDS
  base/*.cpp linalg/*.cpp data/*.cpp kernels/*.cpp features/*.cpp learn/*.cpp run/*.cpp
  figures/*.cpp)
add_library(bochner_core STATIC ${core_sources})
target_include_directories(bochner_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(bochner_core
  PUBLIC Eigen3::Eigen Threads::Threads
  PRIVATE Boost::headers hwy::hwy PkgConfig::Blas ${SVM_LIBRARY})

# Only this part of the core may use Qt.
file(GLOB io_sources CONFIGURE_DEPENDS io/*.cpp)
add_library(bochner_io STATIC ${io_sources})
target_link_libraries(bochner_io PUBLIC bochner_core Qt6::Core
  PRIVATE ${CSV_LIBRARY} LibArchive::LibArchive ZLIB::ZLIB)
file(GLOB bundled_data CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/data/*.csv)
qt_add_resources(bochner_io bundled_data BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${bundled_data})
