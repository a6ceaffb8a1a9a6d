file(GLOB app_sources CONFIGURE_DEPENDS *.cpp)
add_executable(bochner ${app_sources})
unite_folders(bochner)
compile_quickly(bochner qt_widgets)
set_target_properties(bochner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(bochner PRIVATE BOCHNER_VERSION="${PROJECT_VERSION}")
target_link_libraries(bochner PRIVATE bochner_ui)
install(TARGETS bochner)

# A Windows program is marked as either a window's or a console's. The copy is the console's, and a
# shell that is told "bochner" finds .com before .exe.
if(WIN32)
  enable_language(RC)
  target_sources(bochner PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/bochner.rc)
  target_link_options(bochner PRIVATE -mwindows)
  add_custom_command(TARGET bochner POST_BUILD
    COMMAND ${CMAKE_OBJCOPY} --strip-all --subsystem console $<TARGET_FILE:bochner> ${PROJECT_BINARY_DIR}/bochner.com)
  install(PROGRAMS ${PROJECT_BINARY_DIR}/bochner.com TYPE BIN)
endif()
