// A host's save slots: the state as a line of JSON, and a line with its checksum.

#include <stdexcept>

#include "core/format/checkpoint_file.hpp"
#include "core/model/text.hpp"
#include "core/session/session.hpp"
#include "core/world/digest.hpp"

namespace loopgraph {

std::string withChecksum(std::string_view state) {
    return concat(state, "\n", Digest().add(state).value(), "\n");
}

std::string Session::save() const {
    if (!run_.isRunning())
        throw std::runtime_error("The game is over or has halted, so it has no state to save.");
    return withChecksum(writeState(run_.wholeState()));
}

void Session::restore(std::string_view bytes) {
    if (playback_) throw std::runtime_error("A state cannot be restored while a play file gives the input.");
    const std::string_view json = bytes.substr(0, bytes.find('\n'));
    if (bytes.size() > limits::fileBytes || bytes != withChecksum(json))
        throw std::runtime_error(
            "The bytes are no saved state, or are damaged: their checksum does not match.");
    StoredState state = readState(Source("state", std::string(json)));
    // The save has these for all slots, and an old slot must not take a best score back.
    if (save_) state.saved.clear();
    run_.restore(state);
    resetClock();
}

}  // namespace loopgraph
