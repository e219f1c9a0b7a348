pkg_check_modules(gsl REQUIRED IMPORTED_TARGET gsl)

snag_layer(stats)
target_link_libraries(snag_stats PUBLIC snag_ingest PRIVATE PkgConfig::gsl)
