#include "loopgraph/editor.hpp"

int main(int argc, char** argv) {
    return loopgraph::runEditor(argc, argv, {});
}
