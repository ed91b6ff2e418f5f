# All of the editor that needs no Qt.
foreach(part lua edit geometry layout templates chart exchange pack debugger cli)
    add_subdirectory(${part})
endforeach()
