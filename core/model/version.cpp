#include "core/model/version.hpp"

namespace loopgraph {

std::string_view version() {
    return LOOPGRAPH_VERSION;
}

}  // namespace loopgraph
