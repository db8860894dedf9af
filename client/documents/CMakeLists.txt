# The page and its style sheet are compiled into the program.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.html style.css)
file(READ page.html page)
file(READ style.css style)
configure_file(assets.cc.in assets.cc @ONLY)
add_library(fairsweep_document_assets STATIC "${CMAKE_CURRENT_BINARY_DIR}/assets.cc")
target_include_directories(fairsweep_document_assets PUBLIC "${FAIRSWEEP_ROOT}")

fairsweep_library(fairsweep_documents PCH service_pch
  DEPS fairsweep_document_assets fairsweep_planning fairsweep_render absl::flat_hash_map)
