pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)

find_package(Iconv REQUIRED)

snag_layer(ingest)
target_link_libraries(snag_ingest PUBLIC snag_core snag_navref Iconv::Iconv PRIVATE PkgConfig::jansson)

include(logs/libraries.cmake)
include(maps/libraries.cmake)
