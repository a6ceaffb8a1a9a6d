# The state has no widgets, so the threading tests can link it alone.
file(GLOB state_sources CONFIGURE_DEPENDS state/*.cpp state/*.h)
add_library(bochner_state STATIC ${state_sources})
unite_folders(bochner_state)
compile_quickly(bochner_state qt_widgets)
target_link_libraries(bochner_state PUBLIC bochner_io Qt6::Widgets)

file(GLOB_RECURSE ui_sources CONFIGURE_DEPENDS *.cpp *.h)
list(REMOVE_ITEM ui_sources ${state_sources})
add_library(bochner_ui STATIC ${ui_sources})
unite_folders(bochner_ui tabs+shell widgets+sidebar+dialogs+lessons)
compile_quickly(bochner_ui qt_widgets)
target_link_libraries(bochner_ui
  PUBLIC bochner_state
  PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::Svg GIF::GIF)

set_target_properties(bochner_state bochner_ui PROPERTIES AUTOMOC ON)
