# The package for find_package(loopgraph). The build folder holds it too, where an installed copy would.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package cmake/loopgraph)

function(export_library name)
    set_target_properties(loopgraph_${name} PROPERTIES EXPORT_NAME ${name})
    set(targets loopgraph_${name})
    foreach(part ${ARGN})
        set_target_properties(loopgraph_${part} PROPERTIES EXPORT_NAME private_${part})
        list(APPEND targets loopgraph_${part})
    endforeach()
    install(TARGETS ${targets} EXPORT ${name}
            ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/loopgraph
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/${name}/include/ TYPE INCLUDE)
    install(EXPORT ${name} NAMESPACE loopgraph:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/${package})
    export(EXPORT ${name} NAMESPACE loopgraph:: FILE ${PROJECT_BINARY_DIR}/lib/${package}/${name}.cmake)
endfunction()

export_library(core model format platform disk machine media world tiled script lua runtime play ui symbolic check)
if(TARGET loopgraph_player)
    export_library(player arguments assets console)
endif()

install(TARGETS loopgraph_c EXPORT c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT c NAMESPACE loopgraph:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/${package})
export(EXPORT c NAMESPACE loopgraph:: FILE ${PROJECT_BINARY_DIR}/lib/${package}/c.cmake)
# Its paths are relative to itself, so that an installed copy can be moved.
file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(loopgraph.pc.in loopgraph.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/loopgraph.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(version_file ${PROJECT_BINARY_DIR}/lib/${package}/loopgraphConfigVersion.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY AnyNewerVersion)
foreach(file loopgraphConfig.cmake add_editor.cmake)
    configure_file(${file} ${PROJECT_BINARY_DIR}/lib/${package} COPYONLY)
endforeach()
install(FILES loopgraphConfig.cmake add_editor.cmake ${version_file} DESTINATION ${CMAKE_INSTALL_LIBDIR}/${package})
