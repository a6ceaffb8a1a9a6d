# ICU's three libraries, from its SOURCES, under the names that CMake's FindICU looks for.
cmake_minimum_required(VERSION 3.25)
project(ICU LANGUAGES CXX ASM)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
include_directories(${SOURCES}/common)

file(GLOB common ${SOURCES}/common/*.cpp)
add_library(icuuc STATIC ${common})
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION)

file(GLOB i18n ${SOURCES}/i18n/*.cpp)
add_library(icuin STATIC ${i18n})
target_compile_definitions(icuin PRIVATE U_I18N_IMPLEMENTATION)
target_include_directories(icuin PRIVATE ${SOURCES}/i18n)

file(GLOB data ${SOURCES}/data/in/icudt*l.dat)
string(REGEX MATCH "(icudt[0-9]+)l.dat$" _ ${data})
file(WRITE ${PROJECT_BINARY_DIR}/data.s "\
.section .rdata,\"dr\"
.balign 16
.globl ${CMAKE_MATCH_1}_dat
${CMAKE_MATCH_1}_dat: .incbin \"${data}\"
")
add_library(icudt STATIC ${PROJECT_BINARY_DIR}/data.s)

install(TARGETS icuuc icuin icudt)
install(DIRECTORY ${SOURCES}/common/unicode ${SOURCES}/i18n/unicode DESTINATION include)
