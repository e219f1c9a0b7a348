snag_layer(report)
target_link_libraries(snag_report PUBLIC snag_study PkgConfig::jansson)
