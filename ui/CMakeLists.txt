# The state has no widgets, so the threading tests can link it alone.
file(GLOB state_sources CONFIGURE_DEPENDS state/*.cpp state/*.h)
add_library(bochner_state STATIC ${state_sources})
unite_folders(bochner_state)
compile_quickly(bochner_state qt_widgets)
target_link_libraries(bochner_state PUBLIC bochner_io Qt6::Widgets)

file(GLOB_RECURSE ui_sources CONFIGURE_DEPENDS *.cpp *.h)
list(REMOVE_ITEM ui_sources ${state_sources})
if(EMSCRIPTEN)
  list(FILTER ui_sources EXCLUDE REGEX file_dialogs.cpp) # packaging/web has the browser's own.
endif()
add_library(bochner_ui STATIC ${ui_sources})
unite_folders(bochner_ui widgets+sidebar+dialogs+lessons)
compile_quickly(bochner_ui qt_widgets)
target_link_libraries(bochner_ui
  PUBLIC bochner_state
  PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::Svg GIF::GIF)

# The manual is the Markdown of docs/, with what that links to.
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/pictures/*.png)
qt_add_resources(bochner_ui manual BASE ${PROJECT_SOURCE_DIR} PREFIX /manual
  FILES ${manual} ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/resources/data/NOTICE)

set_target_properties(bochner_state bochner_ui PROPERTIES AUTOMOC ON)
