# The program lists the candidates. If it has none, fish offers files.
function __loopgraph_candidates
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    $words[1] --complete $words[2..] "$word" 2>/dev/null | string match -r '.+'; or __fish_complete_path "$word"
end
complete -c (status basename | string replace .fish '') -f -a '(__loopgraph_candidates)'
