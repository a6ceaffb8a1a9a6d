cmake_minimum_required(VERSION 3.25)
project(Example LANGUAGES CXX)

find_package(Bochner REQUIRED)
add_executable(example main.cpp)
target_link_libraries(example PRIVATE Bochner::core)
