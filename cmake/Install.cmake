# What `cmake --install` puts in place, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS snag)
if(TARGET manual)
  install(FILES ${PROJECT_BINARY_DIR}/snag.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(FILES include/snag_log.h TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples fixtures TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/navref)
install(TARGETS snag_navref snag_detour navref_follower EXPORT navref INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES navref/navref.h navref/detour.h navref/follower.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/navref)
install(EXPORT navref NAMESPACE navref:: FILE navrefConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(navrefConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/navrefConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The snag authors" CACHE STRING "The Debian package's maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "snag reads game bots' logs and gives a measurement table for a pull request,
ranked spots on the navigation mesh, and replays of them without the game.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot, fonts-dejavu-core")
include(CPack)
