# All of the editor that needs no Qt.
foreach(part edit fixes geometry layout templates chart exchange merge pack debugger cli)
    add_subdirectory(${part})
endforeach()
add_subdirectory(icu_stub)
