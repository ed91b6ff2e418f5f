#pragma once

#include <QTreeWidget>

#include "editor/tools/pack/pack.hpp"

namespace loopgraph {

/// The files of a pack's plan, with a tick for each that is packed.
class ExportFileList final : public QTreeWidget {
public:
    explicit ExportFileList(const QString& gamePath);

    /// The ticks that the user has changed for this game before are changed again.
    void showPlan(const pack::PackPlan& plan);
    /// The plan that is shown, as the user has ticked it.
    pack::PackPlan tickedPlan() const;
    void rememberTicks() const;

private:
    void showCount();

    QString setting_;
    pack::PackPlan plan_;
};

}  // namespace loopgraph
