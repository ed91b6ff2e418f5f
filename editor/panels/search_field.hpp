#pragma once

#include <QLineEdit>

namespace loopgraph {

class EntryList;

/// A field whose Up, Down and Enter go to the list that it filters.
QLineEdit* makeSearchField(const QString& placeholder, EntryList& list);

}  // namespace loopgraph
