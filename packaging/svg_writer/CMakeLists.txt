# QSvgGenerator alone, from Qt SVG's SOURCES, installed as if it were the whole module.
cmake_minimum_required(VERSION 3.25)
project(Qt6Svg VERSION 6.4.2 LANGUAGES CXX)
find_package(Qt6 REQUIRED COMPONENTS Gui)

set(headers ${PROJECT_BINARY_DIR}/include)
file(COPY ${SOURCES}/qsvggenerator.h DESTINATION ${headers})
file(WRITE ${headers}/QSvgGenerator "#include <qsvggenerator.h>\n")
file(WRITE ${headers}/QtSvg/qtsvgglobal.h "#define Q_SVG_EXPORT\n")

add_library(Svg STATIC ${SOURCES}/qsvggenerator.cpp)
target_include_directories(Svg PRIVATE ${headers})
target_compile_definitions(Svg PRIVATE QT_USE_QSTRINGBUILDER)
target_link_libraries(Svg PUBLIC Qt6::Gui PRIVATE $<BUILD_INTERFACE:Qt6::GuiPrivate>)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(Qt6SvgConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS Svg EXPORT Svg INCLUDES DESTINATION include)
install(DIRECTORY ${headers} DESTINATION .)
install(EXPORT Svg FILE Qt6SvgConfig.cmake NAMESPACE Qt6:: DESTINATION lib/cmake/Qt6Svg)
install(FILES ${PROJECT_BINARY_DIR}/Qt6SvgConfigVersion.cmake DESTINATION lib/cmake/Qt6Svg)
