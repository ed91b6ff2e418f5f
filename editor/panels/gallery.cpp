#include "editor/panels/gallery.hpp"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QListView>
#include <QPainter>
#include <QPushButton>
#include <QStringListModel>
#include <QStyledItemDelegate>

#include "editor/panels/panel_style.hpp"
#include "editor/shell/standard_widgets.hpp"

namespace loopgraph {
namespace {

constexpr int tileMargin = 8;

/// Typing finds a file by its own name too, as most paths start with the same folder.
class GalleryNames final : public QStringListModel {
public:
    using QStringListModel::QStringListModel;

    QModelIndexList match(const QModelIndex& start, int role, const QVariant& value, int hits,
                          Qt::MatchFlags flags) const override {
        QModelIndexList found = QStringListModel::match(start, role, value, hits, flags);
        if (!found.isEmpty()) return found;
        return QStringListModel::match(start, role, QString("/" + value.toString()), hits,
                                       Qt::MatchContains | Qt::MatchWrap);
    }
};

class TileDelegate final : public QStyledItemDelegate {
public:
    TileDelegate(QObject* parent, Gallery::PictureOf pictureOf)
        : QStyledItemDelegate(parent), pictureOf_(std::move(pictureOf)) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return Gallery::pictureSize + QSize(2 * tileMargin, 2 * tileMargin + option.fontMetrics.height() + 2);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected))
            drawRounded(*painter, option.rect, colourOf(Tone::Chosen, option.palette),
                        colourOf(Tone::Accent, option.palette));
        const QRect room(option.rect.topLeft() + QPoint(tileMargin, tileMargin), Gallery::pictureSize);
        painter->fillRect(room, colourOf(Tone::Hover, option.palette));
        drawFitted(*painter, room,
                   pictureOf_(index.row(), Gallery::pictureSize * painter->device()->devicePixelRatioF()));
        const QRect caption(room.left(), room.bottom(), room.width(), option.rect.bottom() - room.bottom());
        drawElidedText(*painter, caption, index.data().toString(), option.palette.text().color(),
                       Qt::AlignHCenter);
        painter->restore();
    }

private:
    Gallery::PictureOf pictureOf_;
};

}  // namespace

Gallery::Gallery(QWidget& parent, const QString& title, const QStringList& names, PictureOf pictureOf)
    : QDialog(&parent),
      list_(new QListView),
      fault_(plainLabel("fault")),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    setWindowTitle(title);
    setName(*list_, "gallery");
    list_->setModel(new GalleryNames(names, this));
    list_->setEditTriggers(QListView::NoEditTriggers);
    list_->setUniformItemSizes(true);
    resize(pictureOf ? QSize(800, 580) : QSize(440, 360));
    if (pictureOf) {
        list_->setViewMode(QListView::IconMode);
        list_->setMovement(QListView::Static);
        list_->setResizeMode(QListView::Adjust);
        list_->setSpacing(4);
        list_->setItemDelegate(new TileDelegate(this, std::move(pictureOf)));
    }
    QPushButton* choose = buttons_->button(QDialogButtonBox::Ok);
    choose->setText("Choose");
    choose->setEnabled(false);
    fault_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(list_);
    layout->addWidget(fault_);
    layout->addWidget(buttons_);
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] { setFault({}); });
    connect(list_, &QListView::doubleClicked, choose, &QPushButton::click);
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

int Gallery::row() const {
    return list_->selectionModel()->selectedIndexes().value(0).row();
}

void Gallery::setRow(int row) {
    list_->setCurrentIndex(list_->model()->index(row, 0));
}

void Gallery::setFault(const QString& fault) {
    fault_->setText(fault);
    fault_->setVisible(!fault.isEmpty());
    buttons_->button(QDialogButtonBox::Ok)->setEnabled(row() >= 0 && fault.isEmpty());
}

}  // namespace loopgraph
