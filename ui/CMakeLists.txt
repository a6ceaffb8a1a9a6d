file(GLOB_RECURSE ui_sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(bochner_ui STATIC ${ui_sources})
unite_folders(bochner_ui state+shell widgets+sidebar+dialogs+lessons)
compile_quickly(bochner_ui qt_widgets)
set_target_properties(bochner_ui PROPERTIES AUTOMOC ON)
target_link_libraries(bochner_ui
  PUBLIC bochner_io Qt6::Widgets
  PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::Svg GIF::GIF)
