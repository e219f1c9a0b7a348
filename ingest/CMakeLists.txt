pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)

snag_layer(ingest)
target_link_libraries(snag_ingest PUBLIC snag_core snag_navref PRIVATE PkgConfig::jansson)

include(logs/libraries.cmake)
include(maps/libraries.cmake)
