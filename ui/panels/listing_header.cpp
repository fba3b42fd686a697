#include "ui/panels/listing_header.h"

#include "core/base/index_range.h"
#include "core/base/text.h"

#include <QLabel>
#include <QLineEdit>
#include <QMouseEvent>

#include <algorithm>
#include <utility>

namespace cutpoint {

ListingHeader::ListingHeader(ListingModel& model, QWidget* parent)
    : QHeaderView(Qt::Horizontal, parent), model_(model), search_(new QLineEdit(this)), status_(new QLabel(this)) {
    search_->setObjectName("tableSearch");
    search_->setAccessibleName(tr("Search the rows"));
    search_->setPlaceholderText(tr("Search"));
    search_->setClearButtonEnabled(true);
    search_->hide();
    status_->setObjectName("tableStatus");
    status_->setForegroundRole(QPalette::PlaceholderText);
    status_->hide();
    connect(search_, &QLineEdit::textEdited, this, [this](const QString& text) {
        ListingQuery query = model_.query();
        query.search = text.trimmed();
        model_.setQuery(query);
        Q_EMIT queryChanged();
    });
    connect(&model, &ListingModel::arranged, this, &ListingHeader::followModel);
}

void ListingHeader::cycleSort(int column) {
    if (column < 0 || model_.listing().asPictures())
        return;
    ListingQuery query = model_.query();
    const bool again = query.sortColumn == column;
    query.sortColumn = again && query.direction == Qt::DescendingOrder ? std::nullopt : std::optional(column);
    query.direction = again ? Qt::DescendingOrder : Qt::AscendingOrder;
    model_.setQuery(query);
    Q_EMIT queryChanged();
}

void ListingHeader::focusSearch() {
    if (search_->isVisible())
        search_->setFocus();
}

void ListingHeader::setFit(const ListingFit& fit) {
    std::vector<int> order = indexRange<int>(count());
    std::ranges::stable_partition(order, [&](int column) { return std::ranges::binary_search(fit.inView, column); });
    for (int place = 0; place < count(); ++place)
        moveSection(visualIndex(order[place]), place);
    if (std::exchange(fit_, fit) != fit)
        Q_EMIT geometriesChanged();
}

int ListingHeader::frozenCount() const {
    const int most = std::min(model_.listing().keyColumns(), count());
    int frozen = 0;
    for (int used = 0; frozen < most && (used += sectionSize(frozen)) <= 0.6 * width();)
        ++frozen;
    return frozen;
}

int ListingHeader::frozenWidth() const {
    const int frozen = frozenCount();
    return frozen > 0 ? sectionPosition(frozen - 1) + sectionSize(frozen - 1) : 0;
}

QSize ListingHeader::sizeHint() const {
    return {0, fit_.headingHeight() + searchHeight()};
}

int ListingHeader::searchHeight() const {
    return model_.listing().isSearchable() ? 2 * screenTheme().textSize : 0;
}

void ListingHeader::followModel() {
    const bool searchable = model_.listing().isSearchable();
    if (searchable == search_->isHidden()) {
        search_->setVisible(searchable);
        status_->setVisible(searchable);
        Q_EMIT geometriesChanged();
    }
    if (search_->text().trimmed() != model_.query().search)
        search_->setText(model_.query().search);
    const QString found = tr("%1 of %2").arg(formatCount(model_.rowCount()), formatCount(model_.listing().rowCount()));
    status_->setText(model_.isArranging() ? tr("Working…") : model_.query().search.isEmpty() ? QString() : found);
    viewport()->update();
}

void ListingHeader::paintEvent(QPaintEvent* event) {
    QHeaderView::paintEvent(event);
    QPainter painter(viewport());
    for (int section = 0; offset() > 0 && section < frozenCount(); ++section)
        paintSection(&painter, {sectionPosition(section), 0, sectionSize(section), height()}, section);
}

void ListingHeader::paintSection(QPainter* painter, const QRect& rect, int section) const {
    const Theme& theme = screenTheme();
    painter->fillRect(rect, theme.paper());
    painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), tint(theme, theme.colour(Ink::Muted), 0.55));
    const bool sorted = model_.query().sortColumn == section;
    const QRectF box = fit_.padded(rect.adjusted(0, searchHeight(), 0, 0));
    const QString text =
        linesOfWords(model_.listing().header(section), QFontMetricsF(fit_.headingFont()),
                     box.width() + fit_.sparePadding(), fit_.wrap != ListingFit::Wrap::Nothing, Qt::ElideRight);
    const int alignment = model_.headerData(section, Qt::Horizontal, Qt::TextAlignmentRole).toInt();
    painter->setFont(fit_.headingFont());
    painter->setPen(theme.colour(sorted ? Ink::Accent : Ink::Text));
    QRectF drawn;
    painter->drawText(box, alignment | Qt::TextDontClip, text, &drawn);
    if (!sorted)
        return;
    // Over the text, where it needs no width of its own.
    const double half = 0.3 * fit_.textSize;
    const double rise = model_.query().direction == Qt::AscendingOrder ? -half / 2 : half / 2;
    const QPointF centre(drawn.center().x(), box.top() + half);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    painter->setBrush(theme.colour(Ink::Accent));
    painter->drawPolygon(QPolygonF({{0, rise}, {half, -rise}, {-half, -rise}}).translated(centre));
    painter->setRenderHint(QPainter::Antialiasing, false);
}

void ListingHeader::mouseReleaseEvent(QMouseEvent* event) {
    QHeaderView::mouseReleaseEvent(event);
    const QPoint at = event->position().toPoint();
    if (event->button() == Qt::LeftButton && rect().contains(at) && at.y() >= searchHeight())
        cycleSort(logicalIndexAt(at.x() < frozenWidth() ? at.x() - offset() : at.x()));
}

void ListingHeader::resizeEvent(QResizeEvent* event) {
    QHeaderView::resizeEvent(event);
    const int em = screenTheme().textSize;
    search_->setGeometry(em / 2, 1, std::min(18 * em, width() / 2), 2 * em - 2);
    const int left = search_->geometry().right() + em;
    status_->setGeometry(left, 1, width() - left, 2 * em - 2);
}

} // namespace cutpoint
