# Libraries that the mesh and map readers link.
pkg_check_modules(liblzma REQUIRED IMPORTED_TARGET GLOBAL liblzma)
target_link_libraries(snag_ingest PRIVATE PkgConfig::liblzma)
target_link_libraries(snag_ingest PUBLIC snag_detour)
