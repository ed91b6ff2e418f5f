#pragma once

#include <memory>
#include <string>

#include "core/script/limits.hpp"
#include "core/script/script_body.hpp"

namespace loopgraph {

namespace script {
struct Shared;
}

/// Makes the Lua bodies of one run, and must outlive them and all that they keep.
/// Each file is read and compiled once, when it is first needed.
class Scripts {
public:
    explicit Scripts(const ScriptLimits& limits);
    ~Scripts();

    /// The file runs in the body's init().
    std::unique_ptr<ScriptBody> makeBody(const std::string& path);

private:
    std::unique_ptr<script::Shared> shared_;
};

}  // namespace loopgraph
