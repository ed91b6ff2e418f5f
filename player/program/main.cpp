#include "loopgraph/player.hpp"

int main(int argc, char** argv) {
    return loopgraph::runPlayer(argc, argv, {});
}
