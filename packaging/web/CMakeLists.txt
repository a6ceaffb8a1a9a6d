# The window as a WebAssembly program. make_site.sh puts it together with the page that runs it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(bochner ${sources})
unite_folders(bochner)
compile_quickly(bochner qt_widgets)
set_target_properties(bochner PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/library.js)
target_compile_definitions(bochner PRIVATE BOCHNER_VERSION="${PROJECT_VERSION}")
target_link_libraries(bochner PRIVATE bochner_ui)

# Qt brings the regular weight only.
set(fonts /usr/share/fonts/truetype/dejavu)
qt_add_resources(bochner fonts BASE ${fonts} PREFIX /fonts FILES ${fonts}/DejaVuSans-Bold.ttf)

target_link_options(bochner PRIVATE
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/library.js
  -sMODULARIZE -sEXPORT_NAME=createBochner -sENVIRONMENT=web,worker -sINVOKE_RUN=0
  -sDYNAMIC_EXECUTION=0 # The page's security policy forbids eval.
  -sPTHREAD_POOL_SIZE=2 # library.js starts more workers once the window is open.
  -sEXPORTED_FUNCTIONS=_main,_malloc,_onChosen,_onDropped,_onLink,_onProblem,_onHidden,_onFullScreenEnded,_pastesAsTable,_describeWindow,_countCurrentMaps
  -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,JSEvents,UTF16ToString,callMain,ccall,specialHTMLTargets,stringToUTF16)
