# snag_detour reaches Recast through recast/, the only C++. Without the library it builds all the
# same, and whatever needs Recast says what to install.
option(SNAG_RECAST "Use Recast and Detour when they are installed" ON)

if(NOT WIN32)
  find_package(Threads REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(snag_detour STATIC ${sources})
snag_warnings(snag_detour)
target_compile_definitions(snag_detour PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(snag_detour PUBLIC snag_navref ${CMAKE_THREAD_LIBS_INIT})
set_target_properties(snag_detour PROPERTIES
  OUTPUT_NAME navref_detour EXPORT_NAME detour POSITION_INDEPENDENT_CODE ON)
add_library(navref::detour ALIAS snag_detour)

set(found ${SNAG_RECAST})
find_path(RECAST_INCLUDE_DIR DetourCrowd.h PATH_SUFFIXES recastnavigation)
foreach(name DetourCrowd DetourTileCache Detour Recast)
  find_library(RECAST_${name}_LIBRARY ${name})
  list(APPEND libraries ${RECAST_${name}_LIBRARY})
  if(NOT RECAST_${name}_LIBRARY OR NOT RECAST_INCLUDE_DIR)
    set(found OFF)
  endif()
endforeach()
if(found)
  include(CheckLanguage)
  check_language(CXX)
endif()

if(found AND CMAKE_CXX_COMPILER)
  enable_language(CXX)
  file(GLOB bridge CONFIGURE_DEPENDS recast/*.cpp)
  target_sources(snag_detour PRIVATE ${bridge})
  set_target_properties(snag_detour PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
  target_include_directories(snag_detour SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
  target_link_libraries(snag_detour PUBLIC ${libraries} ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  # The library has no type information for the sanitizers to check a subclass against.
  target_compile_options(snag_detour PRIVATE
    $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-fno-exceptions -fno-rtti>)
else()
  set_source_files_properties(problem.c PROPERTIES COMPILE_DEFINITIONS NAV_WITHOUT_RECAST)
  if(SNAG_RECAST)
    message(WARNING "Building without Recast: to bake, query and replay Detour meshes, install "
                    "a C++ compiler and Recast (librecast-dev on Debian, recastnavigation in vcpkg)")
  endif()
endif()
