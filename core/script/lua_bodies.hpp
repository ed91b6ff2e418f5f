#pragma once

#include <memory>
#include <string>

#include "core/script/limits.hpp"
#include "core/script/script_body.hpp"

namespace loopgraph {

namespace script {
struct SharedScriptState;
}

/// Makes the Lua bodies of one run, and must outlive them and all that they keep.
/// Each file is read and compiled once, when it is first needed.
class LuaBodies {
public:
    explicit LuaBodies(const ScriptLimits& limits);
    ~LuaBodies();

    /// The file runs in the body's init().
    std::unique_ptr<ScriptBody> makeBody(const std::string& path);

private:
    std::unique_ptr<script::SharedScriptState> shared_;
};

}  // namespace loopgraph
