#pragma once

#include <QtGlobal>

#include <grp.h>
#include <unistd.h>

namespace loopgraph::test {

/// Permissions do not bind root, who is therefore somebody else while this lives.
class PlainUser {
public:
    static constexpr uid_t nobody = 65534;

    PlainUser() : wasRoot_(geteuid() == 0 && setresuid(nobody, nobody, 0) == 0) {}
    ~PlainUser() {
        if (wasRoot_ && setresuid(0, 0, 0) != 0) qFatal("There is no way back to being root.");
    }

private:
    bool wasRoot_;
};

}  // namespace loopgraph::test
