#include "ui/panels/listing_view.h"

#include "ui/panels/listing_header.h"
#include "ui/panels/table_clipboard.h"
#include "ui/style/widgets.h"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace cutpoint {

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
        else if (!listing.asPictures() && index.row() % 2 == 1)
            painter->fillRect(option.rect, option.palette.alternateBase());
        if (listing.asPictures()) {
            painter->setRenderHint(QPainter::Antialiasing);
            listing.paintPicture({*painter, theme, job_}, *row, option.rect);
        } else {
            paintCell(*painter, listing.cell(*row, index.column()), view_.measures_.value(index.column()),
                      view_.header_->fit().padded(option.rect));
        }
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            painter->setPen(QPen(theme.colour(Ink::Accent), 1, Qt::DotLine));
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
        }
    }

private:
    void paintCell(QPainter& painter, const Sheet::Cell& cell, const ColumnMeasure& column, QRectF box) const {
        const Theme& theme = screenTheme();
        const ListingFit& fit = view_.header_->fit();
        paintCellMarks(painter, theme, cell, box, fit.textSize);
        if (!cell.histogram.isEmpty())
            return;
        box.setLeft(box.left() + cellMarksWidth(cell, fit.textSize));
        painter.setFont(fit.font());
        painter.setPen(theme.colour(Ink::Text));
        const QFontMetricsF metrics(painter.font());
        const int flags = Qt::AlignVCenter | Qt::TextDontClip;
        if (!column.numbers) {
            painter.drawText(box, flags,
                             linesOfWords(cell.text, metrics, box.width() + fit.sparePadding(),
                                          fit.wrap == ListingFit::Wrap::Everything, Qt::ElideMiddle));
            return;
        }
        const auto [number, interval] = fit.linesOfNumber(cell);
        const double rise = interval.isEmpty() ? 0 : 0.55 * fit.textSize;
        painter.drawText(box.translated(-column.decimals.spaceAfter(number, metrics), -rise), flags | Qt::AlignRight,
                         number);
        if (interval.isEmpty())
            return;
        painter.setFont(fit.intervalFont());
        painter.setPen(theme.colour(Ink::Muted));
        painter.drawText(box.translated(0, rise), flags | Qt::AlignRight, interval);
    }

    const ListingView& view_;
    Job job_;
};

ListingView::ListingView(QWidget* parent)
    : QTableView(parent), model_(new ListingModel(this)), header_(new ListingHeader(*model_, this)) {
    setHorizontalHeader(header_);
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
        makeSlim(*bar);
    connect(this, &QTableView::clicked, this, &ListingView::choose);
    connect(header_, &ListingHeader::queryChanged, this, &QTableView::scrollToTop);
    connect(model_, &ListingModel::arranged, this, &ListingView::fitColumns);
}

void ListingView::showListing(Listing listing, const std::shared_ptr<const Selection>& selection) {
    const bool one = selection && selection->rows.size() == 1 && selection->table == listing.table();
    highlighted_ = one ? std::optional(selection->rows.front()) : std::nullopt;
    const bool reshaped = !listing.sameShapeAs(model_->listing());
    {
        const QScopedValueRollback later(fitting_, true);
        model_->setListing(std::move(listing));
    }
    if (reshaped)
        measures_.clear();
    fitColumns();
}

void ListingView::copy(const QString& note) {
    constexpr qint64 mostCellsAtOnce = 20000;
    const qint64 cells = qint64{model_->rowCount()} * model_->columnCount();
    const auto say = [this](const QString& text) {
        QToolTip::showText(mapToGlobal(rect().center()), asPlainText(text));
    };
    const auto work = [cells, note, make = model_->sheetMaker()](const Job& job) {
        checkCopySize(cells);
        return TableClipping({{}, make(job), note});
    };
    const auto done = [say](const TableClipping& table) {
        table.putOnClipboard();
        say(tr("The table is on the clipboard."));
    };
    if (cells <= mostCellsAtOnce)
        done(work(Job()));
    else
        copier_.emplace().start(work, done, [say](const InputError& error) { say(error.message()); });
}

void ListingView::scrollTo(const QModelIndex& index, ScrollHint hint) {
    QTableView::scrollTo(index, hint);
    const int hidden = header_->frozenWidth() - columnViewportPosition(index.column());
    if (index.column() >= header_->frozenCount() && hidden > 0)
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() - hidden);
}

bool ListingView::event(QEvent* event) {
    // All that lies outside the viewport is a grey corner between the scroll bars.
    return event->type() == QEvent::Paint || QTableView::event(event);
}

void ListingView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (horizontalOffset() == 0)
        return;
    const Theme& theme = screenTheme();
    const int frozen = header_->frozenCount();
    const QRect band(0, 0, header_->frozenWidth(), viewport()->height());
    QPainter painter(viewport());
    painter.fillRect(band, theme.paper());
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    for (int row = std::max(0, rowAt(0)); row < model_->rowCount() && rowViewportPosition(row) < band.height(); ++row)
        for (int column = 0; column < frozen; ++column) {
            option.rect = visualRect(model_->index(row, column)).translated(horizontalOffset(), 0);
            itemDelegate()->paint(&painter, option, model_->index(row, column));
        }
    painter.fillRect(band.adjusted(band.width() - 1, 0, 0, 0), tint(theme, theme.colour(Ink::Muted), 0.55));
}

void ListingView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitColumns();
}

void ListingView::changeEvent(QEvent* event) {
    QTableView::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        measures_.clear();
        fitColumns();
    }
}

void ListingView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        choose(currentIndex());
    else if (event->matches(QKeySequence::Copy))
        copy();
    else if (event->matches(QKeySequence::Find))
        header_->focusSearch();
    else if (event->key() == Qt::Key_S && event->modifiers() == Qt::NoModifier)
        header_->cycleSort(currentIndex().column());
    else if (event->text().isEmpty()) // Typing would search every row.
        QTableView::keyPressEvent(event);
    else
        event->ignore();
}

void ListingView::scrollContentsBy(int dx, int dy) {
    QTableView::scrollContentsBy(dx, dy);
    // Scrolling has shifted the picture of the frozen columns too.
    if (dx != 0)
        for (QWidget* part : {viewport(), header_->viewport()})
            part->update();
    fitColumns();
}

void ListingView::choose(const QModelIndex& index) {
    const Listing& listing = model_->listing();
    if (const auto row = model_->listedRow(index); row && listing.table())
        Q_EMIT rowChosen(TablePtr(listing.table()), listing.tableRow(*row));
    else if (row)
        Q_EMIT sheetRowChosen(*row);
}

void ListingView::startSizes(const ListingFit& fit) {
    const Theme& theme = screenTheme();
    const bool pictures = model_->listing().asPictures();
    const QSize size = pictures ? Listing::pictureSize(theme) : QSize(6 * fit.textSize, fit.rowHeight());
    header_->setFit(fit);
    measures_.clear();
    horizontalHeader()->setVisible(!pictures);
    if (horizontalHeader()->defaultSectionSize() != size.width())
        horizontalHeader()->setDefaultSectionSize(size.width());
    if (verticalHeader()->defaultSectionSize() != size.height()) {
        const QSignalBlocker quiet(verticalHeader()); // it would announce each of a million rows
        verticalHeader()->setDefaultSectionSize(size.height());
        scheduleDelayedItemsLayout();
    }
}

/// Chooses the fit again once the measures are gone, the room has changed or a column has grown.
void ListingView::fitText() {
    const QSize room = size() - QSize(0, header_->searchHeight());
    const bool fresh = measures_.isEmpty();
    if (!fresh && room == fittedRoom_ && measureInView() <= fittedWidth_)
        return;
    if (const ListingFit fit = fitListing(model_->listing(), room); fresh || fit != header_->fit())
        startSizes(fit);
    fittedRoom_ = room;
    fittedWidth_ = measureInView();
}

/// Returns the width that those columns want.
int ListingView::measureInView() {
    int width = 0;
    for (const int column : header_->fit().inView) {
        measure(column);
        width += measures_[column].width;
    }
    return width;
}

/// Columns only grow, so that they do not shiver as numbers change.
void ListingView::fitColumns() {
    // Fitting can scroll or resize the view, which would fit it again.
    if (fitting_)
        return;
    const QScopedValueRollback guard(fitting_, true);
    fitText();
    const int room = viewport()->width();
    if (model_->listing().asPictures()) {
        model_->setPicturesPerRow(std::max(1, room / Listing::pictureSize(screenTheme()).width()));
        for (int column = 0; column < model_->columnCount(); ++column)
            setColumnWidth(column, room / model_->columnCount());
        return;
    }
    QScrollBar* const bar = horizontalScrollBar();
    const bool atEnd = bar->value() > 0 && bar->value() == bar->maximum();
    shareWidth(room);
    // There may be thousands of others, which are measured only as they come into view.
    const int first = std::max(static_cast<int>(header_->fit().inView.size()), header_->visualIndexAt(0));
    for (int place = first; place < model_->columnCount(); ++place) {
        const int column = header_->logicalIndex(place);
        if (columnViewportPosition(column) >= room && !atEnd)
            break;
        measure(column);
        setColumnWidth(column, measures_[column].width);
    }
    if (atEnd) {
        updateGeometries();
        bar->setValue(bar->maximum());
    }
}

/// The columns in view spread over spare width, or give up some of their padding, so that the last ends at the edge.
void ListingView::shareWidth(int room) {
    const ListingFit& fit = header_->fit();
    auto left = static_cast<int>(fit.inView.size());
    const int padding = left * fit.sparePadding();
    const int words = widthForWords(room + padding);
    int spare = room;
    for (const int column : fit.inView)
        spare -= measures_[column].widthWithin(words);
    spare = std::max(spare, -padding);
    for (const int column : fit.inView) {
        const int share = spare / left--;
        setColumnWidth(column, measures_[column].widthWithin(words) + share);
        spare -= share;
    }
}

/// Takes in the cells that are in view.
void ListingView::measure(int column) {
    const int first = std::max(0, rowAt(0));
    const int end = std::min(model_->rowCount(), first + height() / verticalHeader()->defaultSectionSize() + 1);
    std::vector<int> rows;
    for (int row = first; row < end; ++row)
        rows.push_back(model_->listedRow(model_->index(row, column)).value_or(0));
    measures_[column].add(model_->listing(), column, rows, header_->fit());
}

/// The most that a column of words may take, so that long names do not push a table's numbers out of view.
int ListingView::widthForWords(int room) const {
    constexpr int whole = std::numeric_limits<int>::max();
    if (model_->listing().table())
        return whole;
    std::vector<int> words;
    for (const int column : header_->fit().inView) {
        if (measures_[column].numbers)
            room -= measures_[column].width;
        else
            words.push_back(measures_[column].width);
    }
    // Short columns keep their width, and the others share what is left.
    std::ranges::sort(words);
    for (int index = 0; index < std::ssize(words); room -= words[index++])
        if (const int share = room / static_cast<int>(std::ssize(words) - index); words[index] > share)
            return std::max(share, 5 * header_->fit().textSize);
    return whole;
}

} // namespace cutpoint
