# The program lists the candidates. If it has none, bash offers files.
_loopgraph() {
    mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f 1)
}
complete -o default -F _loopgraph loopgraph loopgraph-editor loopgraph-player
