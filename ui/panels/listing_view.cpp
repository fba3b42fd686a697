#include "ui/panels/listing_view.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace cutpoint {
namespace {

/// Longer text is cut short, and whole in its tooltip.
constexpr int longestCellText = 120;

constexpr const char* slimScrollBar = R"(
    QScrollBar { background: transparent; }
    QScrollBar:vertical { width: 11px; }
    QScrollBar:horizontal { height: 11px; }
    QScrollBar::handle { background: rgba(128, 136, 150, 40%); border-radius: 3px; margin: 2px; }
    QScrollBar::handle:vertical { min-height: 24px; }
    QScrollBar::handle:horizontal { min-width: 24px; }
    QScrollBar::handle:hover { background: rgba(128, 136, 150, 75%); }
    QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
    QScrollBar::add-page, QScrollBar::sub-page { background: none; })";

QString oneLine(const QString& text) {
    return text.size() > longestCellText ? text.left(longestCellText).simplified() + u'…'
                                         : QString(text).replace('\n', ' ');
}

QRectF paddedCell(const QRect& rect) {
    const double padding = screenTheme().textSize / 2.0;
    return QRectF(rect).adjusted(padding, 0, -padding, 0);
}

QFont headingFont(QFont font) {
    font.setBold(true);
    return font;
}

/// Plain headings over a rule, as on the page.
class QuietHeader : public QHeaderView {
public:
    explicit QuietHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) {}

    QSize sizeHint() const override { return {0, 2 * screenTheme().textSize}; }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override {
        const Theme& theme = screenTheme();
        painter->fillRect(rect, theme.paper());
        painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), tint(theme, theme.colour(Ink::Muted), 0.55));
        painter->setFont(headingFont(font()));
        painter->setPen(theme.colour(Ink::Text));
        const int alignment = model()->headerData(section, Qt::Horizontal, Qt::TextAlignmentRole).toInt();
        painter->drawText(paddedCell(rect), alignment | Qt::TextDontClip,
                          oneLine(model()->headerData(section, Qt::Horizontal).toString()));
    }
};

} // namespace

class ListingView::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(ListingView* view) : QStyledItemDelegate(view), view_(*view) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const auto row = view_.model_->listedRow(index);
        if (!row)
            return;
        const Listing& listing = view_.model_->listing();
        const Theme& theme = screenTheme();
        if (listing.table() && view_.highlighted_ == listing.tableRow(*row))
            painter->fillRect(option.rect, areaColour(theme, Ink::Accent));
        else if (!listing.asPictures() && *row % 2 == 1)
            painter->fillRect(option.rect, option.palette.alternateBase());
        if (listing.asPictures()) {
            painter->setRenderHint(QPainter::Antialiasing);
            listing.paintPicture({*painter, theme, job_}, *row, option.rect);
        } else {
            paintCell(*painter, listing.cell(*row, index.column()), paddedCell(option.rect));
        }
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            painter->setPen(QPen(theme.colour(Ink::Accent), 1, Qt::DotLine));
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
        }
    }

private:
    void paintCell(QPainter& painter, const Sheet::Cell& cell, QRectF box) const {
        const Theme& theme = screenTheme();
        paintCellMarks(painter, theme, cell, box, theme.textSize);
        if (!cell.histogram.isEmpty())
            return;
        box.setLeft(box.left() + cellMarksWidth(cell, theme.textSize));
        painter.setFont(view_.font());
        painter.setPen(theme.colour(Ink::Text));
        const Qt::Alignment alignment = Qt::AlignVCenter | (cell.number ? Qt::AlignRight : Qt::AlignLeft);
        painter.drawText(box, alignment.toInt() | Qt::TextDontClip, oneLine(cell.text));
    }

    const ListingView& view_;
    Job job_;
};

ListingView::ListingView(QWidget* parent) : QTableView(parent), model_(new ListingModel(this)) {
    setHorizontalHeader(new QuietHeader(this));
    setModel(model_);
    setItemDelegate(new Delegate(this));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setFocusPolicy(Qt::TabFocus);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->setMinimumSectionSize(1);
        header->setSectionResizeMode(QHeaderView::Fixed);
    }
    for (QScrollBar* bar : {horizontalScrollBar(), verticalScrollBar()})
        bar->setStyleSheet(slimScrollBar);
    connect(this, &QTableView::clicked, this, &ListingView::choose);
}

void ListingView::showListing(Listing listing, const std::shared_ptr<const Selection>& selection) {
    const bool one = selection && selection->rows.size() == 1 && selection->table == listing.table();
    highlighted_ = one ? std::optional(selection->rows.front()) : std::nullopt;
    const bool reshaped = !listing.sameShapeAs(model_->listing());
    model_->setListing(std::move(listing));
    if (reshaped)
        startSizes();
    fitColumns();
}

bool ListingView::event(QEvent* event) {
    // All that lies outside the viewport is a grey corner between the scroll bars.
    return event->type() == QEvent::Paint || QTableView::event(event);
}

void ListingView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitColumns();
}

void ListingView::changeEvent(QEvent* event) {
    QTableView::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        startSizes();
        fitColumns();
    }
}

void ListingView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        choose(currentIndex());
    else if (event->text().isEmpty()) // Typing would search every row.
        QTableView::keyPressEvent(event);
    else
        event->ignore();
}

void ListingView::scrollContentsBy(int dx, int dy) {
    QTableView::scrollContentsBy(dx, dy);
    fitColumns();
}

void ListingView::choose(const QModelIndex& index) {
    const Listing& listing = model_->listing();
    if (const auto row = model_->listedRow(index); row && listing.table())
        Q_EMIT rowChosen(TablePtr(listing.table()), listing.tableRow(*row));
    else if (row)
        Q_EMIT sheetRowChosen(*row);
}

void ListingView::startSizes() {
    const Theme& theme = screenTheme();
    const bool pictures = model_->listing().asPictures();
    const QSize size = pictures ? Listing::pictureSize(theme) : QSize(6 * theme.textSize, 7 * theme.textSize / 4);
    neededWidths_.clear();
    horizontalHeader()->setVisible(!pictures);
    if (horizontalHeader()->defaultSectionSize() != size.width())
        horizontalHeader()->setDefaultSectionSize(size.width());
    if (verticalHeader()->defaultSectionSize() != size.height())
        verticalHeader()->setDefaultSectionSize(size.height());
}

/// Columns only grow, so that they do not shiver as numbers change. They spread over spare width, and give up
/// some of their padding if that keeps the last one in sight whole.
void ListingView::fitColumns() {
    // Fitting can scroll or resize the view, which would fit it again.
    if (fitting_)
        return;
    const QScopedValueRollback guard(fitting_, true);
    const int room = viewport()->width();
    if (model_->listing().asPictures()) {
        model_->setPicturesPerRow(std::max(1, room / Listing::pictureSize(screenTheme()).width()));
        for (int column = 0; column < model_->columnCount(); ++column)
            setColumnWidth(column, room / model_->columnCount());
        return;
    }
    QScrollBar* const bar = horizontalScrollBar();
    const bool atEnd = bar->value() > 0 && bar->value() == bar->maximum();
    const int first = std::max(0, columnAt(0));
    int end = first;
    int used = model_->columnCount() > 0 ? columnViewportPosition(first) : 0;
    for (; end < model_->columnCount() && (used < room || atEnd); ++end)
        used += neededWidths_[end] = std::max(neededWidths_.value(end), neededWidth(end));
    const bool spread = horizontalOffset() == 0 && used - room <= end * screenTheme().textSize / 2;
    int spare = spread ? room - used : 0;
    for (int column = first; column < end; ++column) {
        const int share = spare / (end - column);
        setColumnWidth(column, neededWidths_[column] + share);
        spare -= share;
    }
    if (atEnd) {
        updateGeometries();
        bar->setValue(bar->maximum());
    }
}

int ListingView::neededWidth(int column) const {
    const Listing& listing = model_->listing();
    const int em = screenTheme().textSize;
    const QFontMetricsF metrics(font());
    double widest = QFontMetricsF(headingFont(font())).horizontalAdvance(oneLine(listing.header(column)));
    const int first = std::max(0, rowAt(0));
    const int end = std::min(listing.rowCount(), first + height() / verticalHeader()->defaultSectionSize() + 1);
    for (int row = first; row < end; ++row) {
        const Sheet::Cell cell = listing.cell(row, column);
        const double text = cell.histogram.isEmpty() ? metrics.horizontalAdvance(oneLine(cell.text)) : 0;
        widest = std::max(widest, cellMarksWidth(cell, em) + text);
    }
    return static_cast<int>(widest) + em + 2;
}

} // namespace cutpoint
