# Libraries that the log readers link.
pkg_check_modules(log_libraries REQUIRED IMPORTED_TARGET libarchive libpcre2-8 libxxhash zlib)
find_library(CSV_LIBRARY csv REQUIRED)
target_link_libraries(snag_ingest PRIVATE PkgConfig::log_libraries ${CSV_LIBRARY})
