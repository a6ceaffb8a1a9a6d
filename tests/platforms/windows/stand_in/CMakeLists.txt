# Bochner's own packaging, around whatever is in the folder FILES in place of the program.
cmake_minimum_required(VERSION 3.25)
project(StandIn VERSION 1.0 LANGUAGES NONE)
set(CMAKE_OBJDUMP x86_64-w64-mingw32-objdump)
install(DIRECTORY ${FILES}/ DESTINATION .)
cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../../..)
add_subdirectory(${PROJECT_SOURCE_DIR}/packaging packaging)
