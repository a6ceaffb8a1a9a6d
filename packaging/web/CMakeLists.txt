# The window as a WebAssembly program. make_site.sh puts it together with the page that runs it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(bochner_web OBJECT ${sources})
unite_folders(bochner_web)
compile_quickly(bochner_web qt_widgets)
set_target_properties(bochner_web PROPERTIES AUTOMOC ON)
target_compile_definitions(bochner_web PRIVATE BOCHNER_VERSION="${PROJECT_VERSION}")
target_link_libraries(bochner_web PUBLIC bochner_ui)

# Qt brings the regular weight only.
set(fonts /usr/share/fonts/truetype/dejavu)
qt_add_resources(bochner_web fonts BASE ${fonts} PREFIX /fonts FILES ${fonts}/DejaVuSans-Bold.ttf)

target_link_options(bochner_web INTERFACE
  -O2
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/library.js
  -sMODULARIZE -sEXPORT_NAME=createBochner -sENVIRONMENT=web,worker -sINVOKE_RUN=0
  -sDYNAMIC_EXECUTION=0 # The page's security policy forbids eval.
  -sPTHREAD_POOL_SIZE=2 # library.js starts more workers once the window is open.
  -sEXPORTED_FUNCTIONS=_main,_malloc,_onChosen,_onDropped,_onLink,_onProblem,_onHidden,_onFullScreenEnded,_pastesAsTable,_describeWindow,_countCurrentMaps
  -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,JSEvents,UTF16ToString,callMain,ccall,specialHTMLTargets,stringToUTF16)

# The page fetches the fused program if the browser has relaxed SIMD, and otherwise the plain one.
add_custom_target(bochner)
foreach(kind plain fused)
  add_executable(${kind})
  target_link_libraries(${kind} PRIVATE bochner_web bochner_${kind}_product)
  set_target_properties(${kind} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/library.js)
  add_dependencies(bochner ${kind})
endforeach()
