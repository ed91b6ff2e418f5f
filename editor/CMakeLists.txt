add_subdirectory(document)
add_subdirectory(layout)
add_subdirectory(diagram)
add_subdirectory(panels)
