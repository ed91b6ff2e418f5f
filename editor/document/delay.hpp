#pragma once

#include <utility>

#include <QTimer>

namespace loopgraph {

/// A timer that calls `call` once, that long after it was last started.
template <class Owner, class Call>
QTimer* makeDelay(Owner* owner, int milliseconds, Call call) {
    auto* timer = new QTimer(owner);
    timer->setInterval(milliseconds);
    timer->setSingleShot(true);
    QObject::connect(timer, &QTimer::timeout, owner, std::move(call));
    return timer;
}

}  // namespace loopgraph
