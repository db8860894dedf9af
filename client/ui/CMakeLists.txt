# The frame, its style sheet and its script are compiled into the program.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS frame.html live.css live.js)
file(READ frame.html frame)
file(READ live.css style)
file(READ live.js script)
configure_file(assets.cc.in assets.cc @ONLY)
add_library(fairsweep_ui_assets STATIC "${CMAKE_CURRENT_BINARY_DIR}/assets.cc")
target_include_directories(fairsweep_ui_assets PUBLIC "${FAIRSWEEP_ROOT}")

find_package(CURL REQUIRED)
find_package(ZLIB REQUIRED)
# The header alone: the package's target would link TLS and zstd, which a page on loopback does
# without.
find_path(HTTPLIB_FOLDER httplib.h REQUIRED)
fairsweep_library(fairsweep_ui PCH service_pch
  DEPS fairsweep_documents fairsweep_session fairsweep_ui_assets CURL::libcurl ZLIB::ZLIB)
target_include_directories(fairsweep_ui SYSTEM PRIVATE "${HTTPLIB_FOLDER}")
set_source_files_properties(server.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
