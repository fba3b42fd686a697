#include "ui/style/search_list.h"

#include "ui/style/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTableView>

namespace cutpoint {
namespace {

constexpr int mostRowsInSight = 14;

} // namespace

SearchList::SearchList(const Offer& offer, const QString& accessibleName)
    : many_(offer.many), list_(new PickList(offer, this)), search_(new QLineEdit),
      view_(makeRowView(list_, "list", accessibleName)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(search_);
    column->addWidget(view_);
    setUpSearch();
    setUpView();
    setFocusProxy(search_->isHidden() ? static_cast<QWidget*>(view_) : search_);
}

void SearchList::setUpSearch() {
    search_->setObjectName("search");
    search_->setAccessibleName(tr("Search"));
    search_->setPlaceholderText(tr("Search"));
    search_->setHidden(list_->rowCount() <= mostRowsInSight);
    search_->installEventFilter(this);
    connect(search_, &QLineEdit::textChanged, this, [this](const QString& words) {
        list_->search(words);
        lastTicked_.reset();
        view_->selectRow(0);
    });
}

void SearchList::setUpView() {
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    view_->horizontalHeader()->hide();
    view_->horizontalHeader()->setResizeContentsPrecision(100);
    view_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    view_->resizeColumnToContents(1);
    const int rowHeight = view_->verticalHeader()->defaultSectionSize();
    view_->setFixedHeight(std::clamp(list_->rowCount(), 1, mostRowsInSight) * rowHeight + 2 * view_->frameWidth());
    view_->installEventFilter(this);
    int current = many_ ? 0 : list_->rowCount() - 1;
    while (current > 0 && !list_->isPicked(current))
        --current;
    view_->selectRow(current);
    connect(view_, &QTableView::clicked, this, &SearchList::choose);
}

void SearchList::tickListed(bool ticked) {
    list_->tick(0, list_->rowCount() - 1, ticked);
}

int SearchList::widthFor(const QString& name) const {
    return fontMetrics().horizontalAdvance(name) + view_->columnWidth(1) + 4 * fontMetrics().height();
}

void SearchList::showEvent(QShowEvent*) {
    view_->scrollTo(view_->currentIndex());
    setFocus();
}

bool SearchList::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter || (key == Qt::Key_Space && watched == view_)) {
        choose(view_->currentIndex());
        return true;
    }
    const bool moves = key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    if (watched != search_ || !moves)
        return false;
    // Space ticks a row only while the list has the focus.
    if (many_)
        view_->setFocus();
    QApplication::sendEvent(view_, event);
    event->accept();
    return true;
}

void SearchList::choose(const QModelIndex& index) {
    if (!index.isValid())
        return;
    const int row = index.row();
    if (many_) {
        const bool range = QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
        const int from = range ? lastTicked_.value_or(row) : row;
        list_->tick(std::min(from, row), std::max(from, row), !list_->isPicked(row));
        lastTicked_ = row;
    }
    Q_EMIT chosen(list_->placeAt(row));
}

QTableView* makeRowView(QAbstractItemModel* model, const QString& objectName, const QString& accessibleName) {
    auto* view = new QTableView;
    view->setObjectName(objectName);
    view->setAccessibleName(accessibleName);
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
