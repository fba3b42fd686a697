#include "ui/forms/picker.h"

#include "core/base/text.h"
#include "ui/style/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QStylePainter>
#include <QTableView>

namespace cutpoint {
namespace {

constexpr int mostRowsInSight = 14;

class PickerPopup : public QFrame {
public:
    PickerPopup(const Offer& offer, Picker* picker)
        : QFrame(picker, Qt::Popup), picker_(picker), many_(offer.many), list_(new PickList(offer, this)),
          search_(new QLineEdit), view_(makeRowView(list_, {"list", picker->accessibleName()})) {
        setAttribute(Qt::WA_DeleteOnClose);
        // Or a click on the box would close the list and open it again.
        setAttribute(Qt::WA_NoMouseReplay);
        setFrameShape(QFrame::StyledPanel);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(6, 6, 6, 6);
        column->addWidget(search_);
        column->addWidget(view_);
        if (many_)
            column->addLayout(makeTickButtons());
        setUpSearch();
        setUpView();
    }

    void dropDown() {
        const QRect room = picker_->screen()->availableGeometry();
        const QPoint below = picker_->mapToGlobal(picker_->rect().bottomLeft());
        resize(std::max(picker_->width(), 22 * screenTheme().textSize), sizeHint().height());
        move(std::min(below.x(), room.right() - width()),
             below.y() + height() <= room.bottom() ? below.y() : below.y() - picker_->height() - height());
        show();
        view_->scrollTo(view_->currentIndex());
        (search_->isHidden() ? static_cast<QWidget*>(view_) : search_)->setFocus();
    }

    bool eventFilter(QObject* watched, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key == Qt::Key_Return || key == Qt::Key_Enter || (key == Qt::Key_Space && watched == view_)) {
            choose(view_->currentIndex());
            return true;
        }
        if (watched == search_ && (key == Qt::Key_Up || key == Qt::Key_Down)) {
            view_->setFocus();
            QApplication::sendEvent(view_, event);
            return true;
        }
        return false;
    }

private:
    void setUpSearch() {
        identify(search_, {"search", Text::tr("Search")});
        search_->setPlaceholderText(Text::tr("Search"));
        search_->setHidden(list_->rowCount() <= mostRowsInSight);
        search_->installEventFilter(this);
        connect(search_, &QLineEdit::textChanged, this, [this](const QString& words) {
            list_->search(words);
            lastTicked_.reset();
            view_->selectRow(0);
        });
    }

    void setUpView() {
        view_->setSelectionMode(QAbstractItemView::SingleSelection);
        view_->horizontalHeader()->hide();
        view_->horizontalHeader()->setResizeContentsPrecision(100);
        view_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
        view_->resizeColumnToContents(1);
        view_->setFixedHeight(std::clamp(list_->rowCount(), 1, mostRowsInSight) *
                                  view_->verticalHeader()->defaultSectionSize() +
                              2 * view_->frameWidth());
        view_->installEventFilter(this);
        int current = many_ ? 0 : list_->rowCount() - 1;
        while (current > 0 && !list_->isPicked(current))
            --current;
        view_->selectRow(current);
        connect(view_, &QTableView::clicked, this, &PickerPopup::choose);
    }

    QLayout* makeTickButtons() {
        const auto tickShown = [this](bool ticked) {
            return [this, ticked] { tick(0, list_->rowCount() - 1, ticked); };
        };
        auto* line = new QHBoxLayout;
        line->addWidget(makeButton(
            {"all", Text::tr("All"), Text::tr("Ticks all that are listed. Shift and a click ticks a range.")},
            tickShown(true)));
        line->addWidget(
            makeButton({"none", Text::tr("None"), Text::tr("Unticks all that are listed.")}, tickShown(false)));
        line->addWidget(makeButton({"done", Text::tr("Done")}, [this] { close(); }));
        return line;
    }

    void choose(const QModelIndex& index) {
        if (!index.isValid())
            return;
        const int row = index.row();
        if (!many_) {
            close();
            Q_EMIT picker_->picked({list_->nameAt(row)});
            return;
        }
        const bool range = QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
        const int from = range ? lastTicked_.value_or(row) : row;
        tick(std::min(from, row), std::max(from, row), !list_->isPicked(row));
        lastTicked_ = row;
    }

    void tick(int firstRow, int lastRow, bool ticked) {
        list_->tick(firstRow, lastRow, ticked);
        Q_EMIT picker_->picked(list_->picked());
    }

    Picker* picker_;
    bool many_;
    PickList* list_;
    QLineEdit* search_;
    QTableView* view_;
    std::optional<int> lastTicked_;
};

} // namespace

Picker::Picker(const Identity& identity, std::function<Offer()> offer)
    : help_(identity.help), offer_(std::move(offer)) {
    identify(this, identity);
    addItem({});
}

void Picker::setSummary(const QString& summary) {
    if (summary != currentText())
        setItemText(0, summary);
}

void Picker::showPopup() {
    (new PickerPopup(offer_(), this))->dropDown();
    // The box took the press, and will never see its release.
    QComboBox::hidePopup();
}

void Picker::paintEvent(QPaintEvent*) {
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const QRect room = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    option.currentText = fontMetrics().elidedText(currentText(), Qt::ElideMiddle, room.width() - 2);
    setToolTip(option.currentText == currentText() ? help_ : asPlainText(currentText() + '\n' + help_));
    QStylePainter painter(this);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

void Picker::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down || event->key() == Qt::Key_Return)
        showPopup();
    else
        QComboBox::keyPressEvent(event);
}

QTableView* makeRowView(QAbstractItemModel* model, const Identity& identity) {
    auto* view = new QTableView;
    view->setObjectName(identity.key);
    view->setAccessibleName(identity.label);
    view->verticalHeader()->hide();
    view->verticalHeader()->setDefaultSectionSize(2 * screenTheme().textSize);
    view->horizontalHeader()->setHighlightSections(false);
    view->setModel(model);
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->setTextElideMode(Qt::ElideMiddle);
    view->setTabKeyNavigation(false);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    return view;
}

} // namespace cutpoint
