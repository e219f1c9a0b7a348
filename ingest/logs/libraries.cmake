# Libraries that the log readers link.
pkg_check_modules(log_libraries REQUIRED IMPORTED_TARGET libarchive libpcre2-8 libxxhash libisal)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
target_include_directories(snag_ingest SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(snag_ingest PRIVATE PkgConfig::log_libraries ${CSV_LIBRARY})

# Where libxxhash can choose its vector code at run time, digests take half as long.
include(CheckLibraryExists)
check_library_exists(xxhash XXH3_128bits_update_dispatch "" XXHASH_DISPATCHES)
if(XXHASH_DISPATCHES)
  target_compile_definitions(snag_ingest PRIVATE XXHASH_DISPATCHES)
endif()
