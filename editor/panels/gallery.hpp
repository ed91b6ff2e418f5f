#pragma once

#include <functional>

#include <QDialog>
#include <QImage>

class QDialogButtonBox;
class QLabel;
class QListView;

namespace loopgraph {

/// A dialog for choosing one of several things, by their pictures or from a plain list.
class Gallery final : public QDialog {
public:
    static constexpr QSize pictureSize{224, 126};

    /// Asked only for the rows that are in view. It may give a null image.
    using PictureOf = std::function<QImage(int row, QSize pixels)>;

    Gallery(QWidget& parent, const QString& title, const QStringList& names, PictureOf pictureOf = {});

    QListView& list() const { return *list_; }
    QDialogButtonBox& buttons() const { return *buttons_; }
    /// -1 for none.
    int row() const;
    void setRow(int row);
    /// Says why the current row cannot be chosen. Empty if it can.
    void setFault(const QString& fault);

private:
    QListView* list_;
    QLabel* fault_;
    QDialogButtonBox* buttons_;
};

}  // namespace loopgraph
